package source

import (
	"errors"
	"io"
	"slices"
)

// ErrRewritten is the refusal to read text from a file that no longer holds what its index describes.
var ErrRewritten = errors.New("it was rewritten after it was read")

// Growing is a reader that can tell that its file has become longer, which may or may not have kept what was there.
type Growing interface{ Grown() bool }

// edge is how many bytes, at each end of what was indexed, tell a file that grew from one that was rewritten.
const edge = 256

// File is bytes that are read once to make an index, and then again wherever text is wanted.
type File struct {
	Reader     io.ReaderAt
	indexed    int64
	head, tail []byte
}

// Indexed is how many of the file's bytes have been indexed.
func (f *File) Indexed() int64 { return f.indexed }

// Head is the first few bytes that were indexed.
func (f *File) Head() []byte { return f.head }

// Advance notes that the next bytes have been indexed.
func (f *File) Advance(chunk []byte) {
	if f.indexed == int64(len(f.head)) {
		f.head = append(f.head, chunk[:min(len(chunk), edge-len(f.head))]...)
	}
	f.tail = append(f.tail, chunk[max(0, len(chunk)-edge):]...)
	f.tail = slices.Delete(f.tail, 0, max(0, len(f.tail)-edge))
	f.indexed += int64(len(chunk))
}

// Rewind starts the indexing again from the first byte.
func (f *File) Rewind() { *f = File{Reader: f.Reader} }

// ContinuedBy reports whether other bytes start with those that were indexed, as far as their two ends tell.
func (f *File) ContinuedBy(other io.ReaderAt) bool {
	return holds(other, f.head, 0) && holds(other, f.tail, f.indexed-int64(len(f.tail)))
}

func holds(r io.ReaderAt, want []byte, offset int64) bool {
	if len(want) == 0 {
		return true
	}
	got := make([]byte, len(want))
	return ReadFull(r, got, offset) == nil && slices.Equal(got, want)
}

// ReadAt reads bytes that were indexed. It fails if they are known to have changed since.
func (f *File) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.Reader.ReadAt(p, offset)
	if f.isRewritten() {
		return 0, ErrRewritten
	}
	return n, err
}

func (f *File) isRewritten() bool {
	growing, ok := f.Reader.(Growing)
	return ok && growing.Grown() && !f.ContinuedBy(f.Reader)
}

// ReadFull fills p from an offset, or says why it cannot.
func ReadFull(r io.ReaderAt, p []byte, offset int64) error {
	n, err := r.ReadAt(p, offset)
	if n == len(p) {
		return nil
	}
	return err
}
