//go:build unix

package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"banyan/core/links"
	"banyan/core/links/folder"
)

// sender is a user with a home folder, a transcript and a link service of their own.
type sender struct {
	home, store, tokens, server string
}

// newSender puts proxy, which may be nil, in front of the service. The proxy reports whether it has answered.
func newSender(t *testing.T, proxy func(http.ResponseWriter, *http.Request) bool) sender {
	s := sender{home: t.TempDir(), store: t.TempDir()}
	t.Setenv("HOME", s.home)
	t.Setenv("XDG_CONFIG_HOME", s.home)
	tokens, err := deleteTokenFile("")
	check(t, err)
	s.tokens = tokens
	const run = `{"banyan_bundle":1,"session":"s"}` + "\n" + `{"type":"prompt","text":"Fix the cart"}` + "\n"
	check(t, os.WriteFile(filepath.Join(s.home, "run.jsonl"), []byte(run), 0o644))

	store, err := folder.Open(s.store)
	check(t, err)
	service := links.NewHandler(links.Config{Store: store, OpenUploads: true})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answered := false
		if proxy != nil {
			answered = proxy(w, r)
		}
		if !answered {
			service.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	s.server = server.URL
	return s
}

func (s sender) share(t *testing.T) *exec.Cmd {
	return exec.CommandContext(t.Context(), "banyan", "share", filepath.Join(s.home, "run.jsonl"), "--server", s.server)
}

func unshare(t *testing.T, args ...string) (string, error) {
	output, err := exec.CommandContext(t.Context(), "banyan", append([]string{"unshare"}, args...)...).CombinedOutput()
	return string(output), err
}

func (s sender) wantLinks(t *testing.T, want int) {
	t.Helper()
	stored := namesIn(t, s.store)
	tokens := namesIn(t, s.tokens)
	if len(stored) != want || len(tokens) != want {
		t.Errorf("%d links are stored and %d tokens kept, want %d of each", len(stored), len(tokens), want)
	}
}

func closedPipe(t *testing.T) *os.File {
	reader, writer, err := os.Pipe()
	check(t, err)
	check(t, reader.Close())
	t.Cleanup(func() { _ = writer.Close() })
	return writer
}

func TestEveryLinkOfConcurrentRunsCanBeRevoked(t *testing.T) {
	s := newSender(t, nil)
	made := make([]string, 12)
	var all sync.WaitGroup
	for i := range made {
		command := s.share(t)
		command.Stderr = closedPipe(t) // as after `2>&1 | head -1`
		all.Go(func() {
			link, err := command.Output()
			if err != nil {
				t.Error(err)
			}
			made[i] = string(link)
		})
	}
	all.Wait()
	s.wantLinks(t, len(made))
	for _, file := range namesIn(t, s.tokens) {
		info, err := os.Stat(file)
		check(t, err)
		if info.Mode() != 0o600 {
			t.Errorf("a token's mode is %v", info.Mode())
		}
	}
	for _, link := range made {
		_, err := unshare(t, link)
		check(t, err)
	}
	s.wantLinks(t, 0)
}

func TestALinkThatCannotBeWrittenIsDeleted(t *testing.T) {
	s := newSender(t, nil)
	var stderr strings.Builder
	command := s.share(t)
	command.Stdout = closedPipe(t)
	command.Stderr = &stderr
	err := command.Run()
	if err == nil || !strings.Contains(stderr.String(), "could not be written") {
		t.Errorf("got %v: %s", err, &stderr)
	}
	s.wantLinks(t, 0)
}

func TestATokenThatCannotBeSavedIsShownOrTheLinkIsDeleted(t *testing.T) {
	s := newSender(t, nil)
	check(t, os.MkdirAll(filepath.Dir(s.tokens), 0o700))
	check(t, os.WriteFile(s.tokens, nil, 0o600)) // a file where the folder should be

	output, err := s.share(t).CombinedOutput()
	check(t, err)
	firstLine, _, _ := strings.Cut(string(output), "\n")
	_, arguments, _ := strings.Cut(firstLine, "banyan unshare ")
	_, err = unshare(t, strings.Fields(arguments)...)
	check(t, err)

	unheard := s.share(t)
	unheard.Stderr = closedPipe(t)
	link, err := unheard.Output()
	if err == nil || len(link) > 0 {
		t.Errorf("got the link %q and %v", link, err)
	}
	s.wantLinks(t, 0)
}

func TestAnUploadThatWasCancelledTooLateIsDeleted(t *testing.T) {
	s := newSender(t, nil)
	client, err := links.NewClient(s.server)
	check(t, err)
	receipt, err := client.Upload(t.Context(), []byte("sealed"), 1, "")
	check(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = handOver(ctx, client, links.Link{Server: s.server, ID: receipt.ID}, receipt)
	if err == nil || err.Error() != "interrupted, so the upload was deleted" {
		t.Errorf("got %v", err)
	}
	s.wantLinks(t, 0)
}

func TestASignInPageRevokesNothingAndTheTokenStays(t *testing.T) {
	s := newSender(t, func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodDelete {
			return false
		}
		_, _ = io.WriteString(w, "<html>Sign in</html>")
		return true
	})
	link, err := s.share(t).Output()
	check(t, err)
	output, err := unshare(t, string(link))
	if err == nil || !strings.Contains(output, "not revoked") || !strings.Contains(output, "sign-in page") {
		t.Errorf("got %v: %s", err, output)
	}
	s.wantLinks(t, 1)
}

// The format of a token's file has not changed since the first release: the bare token, named by the link's id.
func TestATokenFileOfTheFirstReleaseRevokes(t *testing.T) {
	s := newSender(t, nil)
	client, err := links.NewClient(s.server)
	check(t, err)
	receipt, err := client.Upload(t.Context(), []byte("sealed"), 1, "")
	check(t, err)
	config, err := os.UserConfigDir()
	check(t, err)
	dir := filepath.Join(config, "banyan", "delete-tokens")
	check(t, os.MkdirAll(dir, 0o700))
	check(t, os.WriteFile(filepath.Join(dir, receipt.ID), []byte(receipt.DeleteToken), 0o600))
	_, err = unshare(t, s.server+"/s/"+receipt.ID+"/")
	check(t, err)
	s.wantLinks(t, 0)
}
