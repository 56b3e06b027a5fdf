//go:build js && wasm

package main

import (
	"errors"
	"io"
	"syscall/js"
	"time"

	"banyan/core/source"
)

// timeSlice is how long the engine works before it lets the worker take messages.
const timeSlice = 20 * time.Millisecond

// host gives the engine the worker's files and event loop.
type host struct {
	bridge  js.Value
	due     time.Time
	waiting []chan struct{}
	wake    js.Func
}

func newHost(bridge js.Value) *host {
	h := &host{bridge: bridge}
	h.wake = js.FuncOf(func(js.Value, []js.Value) any {
		h.due = time.Now().Add(timeSlice)
		close(h.waiting[0])
		h.waiting = h.waiting[1:]
		return nil
	})
	return h
}

func (h *host) Yield() {
	if time.Now().Before(h.due) {
		return
	}
	woken := make(chan struct{})
	h.waiting = append(h.waiting, woken)
	h.bridge.Call("later", h.wake)
	<-woken
}

func (h *host) Source(number int, version int64) io.ReaderAt {
	return heldFile{h.bridge, number, version}
}

func (h *host) NewSpill() (source.Spill, error) {
	return heldFile{bridge: h.bridge, number: h.bridge.Call("spill").Int()}, nil
}

// heldFile is a file or a spill store that the worker holds.
type heldFile struct {
	bridge  js.Value
	number  int
	version int64 // the worker refuses to read one that a rewrite has replaced
}

// ReadAt has to wait in WebKit on file://, where the page does the reading. Its request keeps the engine's turn
// meanwhile, so nothing that is loaded changes under it.
func (f heldFile) ReadAt(p []byte, offset int64) (int, error) {
	got := await(f.bridge.Call("read", f.number, f.version, offset, len(p)))
	if got.Type() == js.TypeString {
		return 0, errors.New(got.String())
	}
	n := js.CopyBytesToGo(p, got)
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

func (f heldFile) Grown() bool { return f.bridge.Call("grown", f.number, f.version).Bool() }

func (f heldFile) Write(p []byte) (int, error) {
	f.bridge.Call("append", f.number, toJS(p))
	return len(p), nil
}
