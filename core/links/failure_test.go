//go:build !js

package links_test

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"

	"banyan/core/links"
	"banyan/core/links/folder"
	"banyan/core/links/server"
)

// TestMain turns the test binary into a server for the test that kills one.
func TestMain(m *testing.M) {
	dir := os.Getenv("BANYAN_TEST_SERVE")
	if dir != "" {
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		log.Print(server.Run(ctx, server.Options{Dir: dir, Addr: ":0", Ready: func(url string) { fmt.Println(url) }}))
		return
	}
	m.Run()
}

func TestAKilledServerLosesNoAcknowledgedLink(t *testing.T) {
	dir := t.TempDir()
	child := exec.CommandContext(t.Context(), must(os.Executable()))
	child.Env = append(os.Environ(), "BANYAN_TEST_SERVE="+dir)
	output := bufio.NewReader(must(child.StdoutPipe()))
	wantError(t, child.Start(), nil)
	client := must(links.NewClient(strings.TrimSpace(must(output.ReadString('\n')))))

	const size = 100_000
	var (
		all          sync.WaitGroup
		mu           sync.Mutex
		acknowledged = map[links.Receipt][]byte{}
	)
	for i := range 200 {
		all.Go(func() {
			data := bytes.Repeat([]byte{byte(i)}, size)
			receipt, err := client.Upload(t.Context(), data, 1, "")
			if err != nil {
				return
			}
			mu.Lock()
			defer mu.Unlock()
			acknowledged[receipt] = data
			if len(acknowledged) == 20 {
				wantError(t, child.Process.Kill(), nil)
			}
		})
	}
	all.Wait()
	exit := child.Wait()
	if exit == nil || len(acknowledged) < 20 {
		t.Fatalf("the server was not killed; it acknowledged %d uploads", len(acknowledged))
	}

	restarted, _ := startNative(t, server.Options{Dir: dir})
	for _, entry := range must(os.ReadDir(dir)) {
		if links.ValidID(entry.Name()) && must(entry.Info()).Size() != size {
			t.Errorf("link %s is partial", entry.Name())
		}
	}
	for receipt, data := range acknowledged {
		restarted.wantStored(t, receipt.ID, data)
		wantError(t, restarted.Delete(t.Context(), receipt.ID, receipt.DeleteToken), nil)
	}
}

// failingStore fails while it is broken; a Put fails half-way through.
type failingStore struct {
	links.Store
	broken atomic.Bool
}

var errDisk = errors.New("/srv/links: input/output error")

func (s *failingStore) Put(ctx context.Context, id string, body io.Reader, size int64) error {
	if s.broken.Load() {
		body = io.MultiReader(io.LimitReader(body, size/2), iotest.ErrReader(errDisk))
	}
	return s.Store.Put(ctx, id, body, size)
}

func (s *failingStore) Get(ctx context.Context, id string) (io.ReadCloser, int64, error) {
	if s.broken.Load() {
		return nil, 0, errDisk
	}
	return s.Store.Get(ctx, id)
}

func (s *failingStore) Delete(ctx context.Context, id string) error {
	if s.broken.Load() {
		return errDisk
	}
	return s.Store.Delete(ctx, id)
}

func startHandler(t *testing.T, config links.Config) deployment {
	config.OpenUploads = true
	s := httptest.NewServer(links.NewHandler(config))
	t.Cleanup(s.Close)
	return deployment{Client: must(links.NewClient(s.URL))}
}

func TestAFailingStoreAcknowledgesNothing(t *testing.T) {
	dir := t.TempDir()
	data := []byte("sealed")
	store := &failingStore{Store: must(folder.Open(dir))}
	var logged strings.Builder
	d := startHandler(t, links.Config{Store: store, Log: log.New(&logged, "", 0)})
	receipt := must(d.Upload(t.Context(), data, 1, ""))

	store.broken.Store(true)
	_, uploadErr := d.Upload(t.Context(), data, 1, "")
	_, downloadErr := d.Download(t.Context(), receipt.ID)
	deleteErr := d.Delete(t.Context(), receipt.ID, receipt.DeleteToken)
	for _, err := range []error{uploadErr, downloadErr, deleteErr} {
		if err == nil || err.Error() != links.ErrUnavailable.Message {
			t.Errorf("got %v, want %v", err, links.ErrUnavailable)
		}
	}
	files := must(os.ReadDir(dir))
	if len(files) != 1 || strings.Count(logged.String(), errDisk.Error()) != 3 {
		t.Errorf("files: %v; log: %s", files, &logged)
	}
	store.broken.Store(false)
	d.wantStored(t, receipt.ID, data)
}

func TestExpiryNeedsNoSweep(t *testing.T) {
	var now atomic.Int64
	now.Store(1_800_000_000)
	d := startHandler(t, links.Config{
		Store: must(folder.Open(t.TempDir())),
		Now:   func() time.Time { return time.Unix(now.Load(), 0) },
	})
	id := must(d.Upload(t.Context(), []byte("x"), 1, "")).ID
	now.Add(24*60*60 - 1)
	d.wantStored(t, id, []byte("x"))
	now.Add(1)
	_, err := d.Download(t.Context(), id)
	wantError(t, err, links.ErrExpired)
}

func TestTheFolderKeepsNoShortBodyAndOverwritesNothing(t *testing.T) {
	store := must(folder.Open(t.TempDir()))
	id := strings.Repeat("f", 40)
	wantError(t, store.Put(t.Context(), id, strings.NewReader("fir"), 5), io.ErrUnexpectedEOF)
	wantError(t, store.Put(t.Context(), id, strings.NewReader("first"), 5), nil)
	wantError(t, store.Put(t.Context(), id, strings.NewReader("other"), 5), fs.ErrExist)
	startHandler(t, links.Config{Store: store}).wantStored(t, id, []byte("first"))
}
