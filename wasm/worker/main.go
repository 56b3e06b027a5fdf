//go:build js && wasm

// Command worker is the link service on Cloudflare Workers, with R2 as its store.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall/js"
	"time"

	"banyan/core/links"
)

// main hands JavaScript the Service that runtime.d.ts declares, and never returns.
func main() {
	// One request pays for a whole collection. At the default, 100, that takes about 15 ms, and at 25 under half that.
	debug.SetGCPercent(25)
	log.SetOutput(console{})
	log.SetFlags(0)
	js.Global().Set("banyanService", object{
		"fetch":     async(fetch),
		"scheduled": async(sweep),
		"warmUp":    async(warmUp),
	})
	select {}
}

// console takes the log. A write to os.Stderr calls back into Go while Go runs, which go.ts would take for a cut-off.
type console struct{}

func (console) Write(line []byte) (int, error) {
	js.Global().Get("console").Call("error", strings.TrimSpace(string(line)))
	return len(line), nil
}

func fetch(args []js.Value) (any, error) {
	request := args[0]
	env := args[1]
	return answer(newHandler(env), request), nil
}

func sweep(args []js.Value) (any, error) {
	now := time.UnixMilli(int64(args[0].Float()))
	env := args[1]
	return nil, links.Sweep(context.Background(), bucket{env.Get("LINKS")}, now)
}

// warmUp runs the costly code that the requests of warmup.ts do not reach: a receipt's JSON and the garbage collector.
func warmUp([]js.Value) (any, error) {
	_, err := json.Marshal(links.Receipt{})
	runtime.GC()
	return nil, err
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
