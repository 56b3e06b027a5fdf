//go:build js && wasm

// Command worker is the link service on Cloudflare Workers, with R2 as its store.
package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"syscall/js"
	"time"

	"banyan/core/links"
)

func main() {
	serve(newHandler, func(env js.Value, now time.Time) error {
		return links.Sweep(context.Background(), bucket{env.Get("LINKS")}, now)
	})
}

// newHandler wires the service to the bindings that wrangler.toml names.
func newHandler(env js.Value) http.Handler {
	return links.NewHandler(links.Config{
		Store:       bucket{env.Get("LINKS")},
		Page:        page(env.Get("ASSETS")),
		UploadToken: strings.TrimSpace(text(env.Get("BANYAN_UPLOAD_TOKEN"))),
		OpenUploads: text(env.Get("BANYAN_OPEN_UPLOADS")) == "true",
		Hosts:       strings.Fields(strings.ReplaceAll(text(env.Get("BANYAN_HOSTS")), ",", " ")),
		Reads:       limiter(env.Get("READS")),
		Writes:      limiter(env.Get("WRITES")),
	})
}

func page(assets js.Value) func(context.Context) (io.ReadCloser, error) {
	return func(context.Context) (io.ReadCloser, error) {
		// The binding reads the path and ignores the host.
		response, err := await(assets, "fetch", "https://assets.invalid/index.html")
		if err != nil {
			return nil, err
		}
		status := response.Get("status").Int()
		if status != http.StatusOK {
			return nil, fmt.Errorf("the static assets hold no index.html (status %d)", status)
		}
		return stream{response.Get("body")}, nil
	}
}

func limiter(binding js.Value) links.Limiter {
	return func(client string) (bool, error) {
		outcome, err := await(binding, "limit", object{"key": client})
		if err != nil {
			return false, err
		}
		return outcome.Get("success").Bool(), nil
	}
}
