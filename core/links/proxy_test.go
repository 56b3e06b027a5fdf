//go:build !js

package links_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"banyan/core/links"
	"banyan/core/links/folder"
)

// startBehind runs the service with a folder, behind a proxy that is given each request and the service.
func startBehind(t *testing.T, dir string, proxy func(http.ResponseWriter, *http.Request, http.Handler)) deployment {
	service := links.NewHandler(links.Config{Store: must(folder.Open(dir)), OpenUploads: true})
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { proxy(w, r, service) }))
	t.Cleanup(s.Close)
	return deployment{Client: must(links.NewClient(s.URL))}
}

func TestADeletionThatAProxySwallowedIsNoRevocation(t *testing.T) {
	d := startBehind(t, t.TempDir(), func(w http.ResponseWriter, r *http.Request, service http.Handler) {
		if r.Method == http.MethodDelete {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		service.ServeHTTP(w, r)
	})
	receipt := must(d.Upload(t.Context(), []byte("x"), 1, ""))
	wantError(t, d.Delete(t.Context(), receipt.ID, receipt.DeleteToken), links.ErrForeignAnswer)
}

func TestAnUploadCancelledAfterItWasStoredStillGivesItsReceipt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	d := startBehind(t, t.TempDir(), func(w http.ResponseWriter, r *http.Request, service http.Handler) {
		service.ServeHTTP(w, r) // its answer is sent when this function returns
		cancel()
	})
	receipt, err := d.Upload(ctx, []byte("x"), 1, "")
	wantError(t, err, nil)
	wantError(t, d.Delete(t.Context(), receipt.ID, receipt.DeleteToken), nil)
}

func TestAnUploadCancelledOnItsWayIsNotStored(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	dir := t.TempDir()
	returned := make(chan struct{})
	served := make(chan struct{})
	d := startBehind(t, dir, func(w http.ResponseWriter, r *http.Request, service http.Handler) {
		defer close(served)
		cancel()
		<-returned
		service.ServeHTTP(w, r)
	})
	_, err := d.Upload(ctx, make([]byte, links.MaxBytes), 1, "")
	close(returned)
	<-served
	wantError(t, err, context.Canceled)
	files := must(os.ReadDir(dir))
	if len(files) > 0 {
		t.Errorf("the store holds %v", files)
	}
}
