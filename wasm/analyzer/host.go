//go:build js && wasm

package main

import (
	"errors"
	"io"
	"syscall/js"
	"time"

	"banyan/core/library"
)

// slice is how long the engine works before it lets the worker take messages.
const slice = 20 * time.Millisecond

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
		h.due = time.Now().Add(slice)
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

func (h *host) Source(number int) io.ReaderAt { return source{h.bridge, number} }

func (h *host) Spill() (library.Spill, error) {
	return source{h.bridge, h.bridge.Call("spill").Int()}, nil
}

// source is a file or a spill store that the worker holds.
type source struct {
	bridge js.Value
	number int
}

func (s source) ReadAt(p []byte, offset int64) (int, error) {
	got := s.bridge.Call("read", s.number, offset, len(p))
	if got.Type() == js.TypeString {
		return 0, errors.New(got.String())
	}
	n := js.CopyBytesToGo(p, got)
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

func (s source) Write(p []byte) (int, error) {
	s.bridge.Call("append", s.number, toJS(p))
	return len(p), nil
}
