//go:build !js

package links_test

import (
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"banyan/core/links"
	"banyan/core/links/folder"
	"banyan/core/links/server"
)

func startNative(t *testing.T, options server.Options) (d deployment, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	ready := make(chan string, 1)
	done := make(chan error, 1)
	options.Page = []byte("<!doctype html>")
	options.Addr = ":0"
	options.Ready = func(url string) { ready <- url }
	go func() { done <- server.Run(ctx, options) }()
	stop = sync.OnceFunc(func() {
		http.DefaultClient.CloseIdleConnections()
		cancel()
		wantError(t, <-done, nil)
	})
	select {
	case err := <-done:
		t.Fatal(err)
	case url := <-ready:
		d.Client = must(links.NewClient(url))
	}
	t.Cleanup(stop)
	d.sweep = func(t *testing.T, now time.Time) {
		wantError(t, links.Sweep(t.Context(), must(folder.Open(options.Dir)), now), nil)
	}
	return d, stop
}

func TestNativeContract(t *testing.T) {
	dir := t.TempDir()
	d, stop := startNative(t, server.Options{Dir: dir, UploadToken: uploadToken})
	testContract(t, d)
	stop()
	for _, entry := range must(os.ReadDir(dir)) {
		if !links.ValidID(entry.Name()) {
			t.Errorf("%s was left behind", entry.Name())
		}
	}
}

func TestUploadsAreOpenOnlyToThisComputer(t *testing.T) {
	for want, options := range map[links.Uploads]server.Options{
		links.UploadsOpen:     {},
		links.UploadsDisabled: {Hosts: []string{"links.example"}},
		links.UploadsToken:    {UploadToken: uploadToken, OpenUploads: true},
	} {
		options.Dir = t.TempDir()
		d, _ := startNative(t, options)
		info := must(d.Info(t.Context()))
		if info.Uploads != want || !info.Loopback {
			t.Errorf("got %+v, want uploads %s on loopback", info, want)
		}
		_, err := d.Upload(t.Context(), []byte("x"), 1, "")
		if (err == nil) != (want == links.UploadsOpen) {
			t.Errorf("uploads %s: an upload without a token gave %v", want, err)
		}
	}
}

func TestEachSignOfAProxyClosesThisComputersFreeUploads(t *testing.T) {
	d, _ := startNative(t, server.Options{Dir: t.TempDir()})
	for name, value := range (headers{
		"Forwarded": "for=192.0.2.1", "Via": "1.1 proxy", "X-Real-IP": "192.0.2.1",
		"X-Forwarded-For": "", "X-Forwarded-Host": "links.example", "X-Forwarded-Proto": "https",
	}) {
		response, _ := d.send(t, "POST /api/links", headers{name: value}, strings.NewReader("x"))
		if response.StatusCode != links.ErrUploadsDisabled.Status {
			t.Errorf("an upload with %s gave %s", name, response.Status)
		}
	}

	conn := d.connect(t)
	must(io.WriteString(conn, "POST /api/links HTTP/1.0\r\nHost: 127.0.0.1\r\nContent-Length: 1\r\n\r\nx"))
	answer := string(must(io.ReadAll(conn)))
	if !strings.Contains(answer, links.ErrUploadsDisabled.Code) {
		t.Errorf("an upload over HTTP/1.0 gave %s", answer)
	}
}

func TestStoppingLetsAnUploadFinish(t *testing.T) {
	dir := t.TempDir()
	d, stop := startNative(t, server.Options{Dir: dir})
	conn := d.startUpload(t)
	for len(must(os.ReadDir(dir))) == 0 {
		time.Sleep(time.Millisecond)
	}
	go stop()
	time.Sleep(50 * time.Millisecond)
	must(io.WriteString(conn, "half"))
	answer := string(must(io.ReadAll(conn)))
	if !strings.HasPrefix(answer, "HTTP/1.1 201") {
		t.Errorf("got %s", answer)
	}
}

func TestStartingSweepsOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	survives := map[string]bool{
		strings.Repeat("0", 40): false, ".banyan-upload-1": false,
		strings.Repeat("f", 40): true, "00-notes.txt": true,
	}
	for name := range survives {
		path := filepath.Join(dir, name)
		yesterday := time.Now().AddDate(0, 0, -1)
		wantError(t, os.WriteFile(path, nil, 0o600), nil)
		wantError(t, os.Chtimes(path, yesterday, yesterday), nil)
	}
	_, stop := startNative(t, server.Options{Dir: dir})
	stop()
	for name, want := range survives {
		_, err := os.Stat(filepath.Join(dir, name))
		survived := err == nil
		if survived != want {
			t.Errorf("%s: %v, want it to survive: %t", name, err, want)
		}
	}
}
