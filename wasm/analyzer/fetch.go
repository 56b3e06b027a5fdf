//go:build js && wasm

package main

import (
	"errors"
	"io"
	"syscall/js"

	"banyan/core/search"
)

// Fetch has the browser read the ranges as one Blob, while the engine goes on working.
func (h *host) Fetch(ranges []search.Range) func(into []byte) error {
	var triples []any
	for _, r := range ranges {
		// A file that was unpacked is a section of a spill store.
		for section, ok := r.Source.(*io.SectionReader); ok; section, ok = r.Source.(*io.SectionReader) {
			outer, start, _ := section.Outer()
			r.Source, r.Offset = outer, r.Offset+start
		}
		triples = append(triples, r.Source.(source).number, r.Offset, r.Length)
	}
	arrived := make(chan js.Value, 1)
	var done js.Func
	done = js.FuncOf(func(_ js.Value, args []js.Value) any {
		done.Release()
		arrived <- args[0]
		return nil
	})
	h.bridge.Call("readRanges", triples, done)
	return func(into []byte) error {
		if bytes := <-arrived; bytes.IsUndefined() || js.CopyBytesToGo(into, bytes) < len(into) {
			return errors.New("a file has changed since it was dropped")
		}
		return nil
	}
}
