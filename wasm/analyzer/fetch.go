//go:build js && wasm

package main

import (
	"errors"
	"io"
	"syscall/js"

	"banyan/core/source"
)

// Fetch has the browser read the ranges as one Blob, while the engine goes on working.
func (h *host) Fetch(ranges []source.Range) source.Wait {
	var numbers []any // four for each range
	for _, r := range ranges {
		file, start := locate(r.File.Reader)
		numbers = append(numbers, file.number, file.version, start+r.Offset, r.Length)
	}
	done, arrived := newCallback()
	h.bridge.Call("readRanges", numbers, done)
	return func(into []byte) error {
		bytes := <-arrived
		if bytes.IsUndefined() || bytes.Length() < len(into) {
			return errors.New("a file has changed since it was dropped")
		}
		js.CopyBytesToGo(into, bytes)
		return nil
	}
}

// locate finds the file that holds a reader's bytes, and where they start in it.
// A file that was unpacked is a section of a spill store.
func locate(r io.ReaderAt) (heldFile, int64) {
	section, ok := r.(*io.SectionReader)
	if !ok {
		return r.(heldFile), 0
	}
	outer, offset, _ := section.Outer()
	file, start := locate(outer)
	return file, start + offset
}
