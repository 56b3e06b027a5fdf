package library

import (
	"context"
	"io"
	"path"
	"slices"
	"sync"

	"banyan/core/formats"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// MaxFiles is how many files a library takes, those inside archives included.
const MaxFiles = 500_000

// Input is a file to read.
type Input struct {
	// ID is the host's identity for the file. Given the same ID again, the library reads only what
	// was appended, or all of it if the file was rewritten.
	ID     string
	Path   string // with forward slashes
	Size   int64
	Source io.ReaderAt
	Head   []byte // its first bytes, if the host has them in hand; not retained
	// Fetch, if set, starts to read a range and returns a function that waits for it. The wait may let others run, as Pause does.
	Fetch  func(offset, length int64) (wait func(into []byte) error)
	Listed bool // found by listing a folder, and not handed over itself
}

// chunkSize is large enough to make each read cheap, and small enough to index in one turn.
const chunkSize = 4 << 20

var chunks = sync.Pool{New: func() any { return new([chunkSize]byte) }}

// edge is how many bytes, at each end of what was read, tell a file that grew from one that was rewritten.
const edge = 256

// Add reads a file. Its only error is ctx's: bad input becomes Problems, and the rest loads.
func (l *Library) Add(ctx context.Context, in Input) error {
	return l.add(ctx, in, nil, &unpacking{size: in.Size})
}

// Unreadable notes a file or folder that the host could not open.
func (l *Library) Unreadable(filePath string, cause error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.newEntry(Input{Path: filePath})
	e.fail(transcript.Unreadable, cause.Error())
	l.inputs["\x00"+filePath] = e
}

func (l *Library) add(ctx context.Context, in Input, outer *entry, u *unpacking) error {
	if formats.IsOutput(in.Path) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.outputs[path.Base(in.Path)] = Input{Source: in.Source, Size: in.Size}
		return nil
	}
	e := l.entryFor(in, outer)
	if e == nil {
		return nil
	}
	defer l.touch(e)
	buf := chunks.Get().(*[chunkSize]byte)
	defer chunks.Put(buf)
	ahead := readAhead{in: &in}
	for e.read < in.Size && !e.abandoned {
		chunk, err := ahead.chunk(e.read, buf[:])
		if e.read == 0 {
			if packing := packingOf(chunk); packing != nil {
				in.Head = chunk
				return l.unpack(ctx, in, e, packing, u)
			}
		}
		if e.feed(chunk); err != nil {
			e.fail(transcript.Unreadable, "could not be read to its end: "+err.Error())
			break
		}
		if e.read < in.Size && e.family != nil {
			e.settle()
		}
		if e.read < in.Size {
			if err := l.host.Pause(ctx); err != nil {
				e.settle()
				return err
			}
		}
	}
	if e.finish() { // its format showed only in its last record
		return l.add(ctx, in, outer, u)
	}
	inner := e.file.Inner
	e.file.Inner = nil
	return l.addInner(ctx, in, e, inner, u)
}

// chunk returns the next bytes from an offset.
func (in *Input) chunk(offset int64, buf []byte) ([]byte, error) {
	if head := in.Head[:min(int64(len(in.Head)), in.Size)]; offset < int64(len(head)) {
		return head[offset:], nil
	}
	buf = buf[:min(int64(len(buf)), in.Size-offset)]
	n, err := in.Source.ReadAt(buf, offset)
	if n == len(buf) {
		err = nil
	}
	return buf[:n], err
}

// readAhead keeps the next few chunks of a long file on their way while one is indexed.
type readAhead struct {
	in      *Input
	next    int64 // offset of the first that is on its way
	pending []func(into []byte) error
}

func (r *readAhead) chunk(offset int64, buf []byte) ([]byte, error) {
	const depth = 3
	in, size := r.in, int64(len(buf))
	if in.Fetch == nil || offset < int64(len(in.Head)) || len(r.pending) == 0 && in.Size-offset <= size {
		return in.chunk(offset, buf)
	}
	if offset != r.next {
		r.pending = nil
	}
	for at := offset + int64(len(r.pending))*size; len(r.pending) < depth && at < in.Size; at += size {
		r.pending = append(r.pending, in.Fetch(at, min(size, in.Size-at)))
	}
	wait := r.pending[0]
	r.pending, r.next, buf = r.pending[1:], offset+size, buf[:min(size, in.Size-offset)]
	if wait(buf) != nil {
		return in.chunk(offset, buf) // for the cause
	}
	return buf, nil
}

// entryFor returns the entry to read the input into, or nil if there are too many.
func (l *Library) entryFor(in Input, outer *entry) *entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.inputs[in.ID]
	switch {
	case e == nil && len(l.inputs) >= MaxFiles:
		l.refused++
		return nil
	case e != nil && e.grewInto(in):
		e.file.Source, e.failure = in.Source, nil
		for _, t := range e.file.Threads { // the sessions made so far point into these
			t.Events = slices.Clone(t.Events)
		}
		return e
	case e != nil:
		l.retire(e)
	}
	e = l.newEntry(in)
	if l.inputs[in.ID] = e; outer != nil {
		outer.inner = append(outer.inner, e)
	}
	return e
}

func (l *Library) newEntry(in Input) *entry {
	e := &entry{id: in.ID, listed: in.Listed, file: &transcript.File{Path: in.Path, Source: in.Source, Beside: l.output}}
	e.scanner = jsonl.Scanner{OnRecord: e.record, OnFault: e.fault}
	return e
}

func (l *Library) retire(e *entry) {
	e.replaced, l.changed[e] = true, true
	delete(l.inputs, e.id)
	for _, inner := range e.inner {
		l.retire(inner)
	}
}

func (l *Library) touch(e *entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.changed[e] = true
}

// grewInto reports whether the input starts with what was read before.
func (e *entry) grewInto(in Input) bool {
	if in.Size < e.read || e.abandoned || e.inner != nil || e.read > 0 && e.read < longestMagic && in.Size > e.read {
		return false
	}
	same := func(known []byte, offset int64) bool {
		now, err := in.chunk(offset, make([]byte, len(known)))
		return err == nil && len(now) >= len(known) && slices.Equal(now[:len(known)], known)
	}
	return e.read == 0 || same(e.head, 0) && same(e.tail, e.read-int64(len(e.tail)))
}

// output returns the text of a tool result that has a file of its own.
func (l *Library) output(name string) (string, bool) {
	l.mu.Lock()
	in, ok := l.outputs[name]
	l.mu.Unlock()
	if !ok || in.Size > jsonl.MaxRecord {
		return "", false
	}
	text, err := in.chunk(0, make([]byte, in.Size))
	return string(text), err == nil
}
