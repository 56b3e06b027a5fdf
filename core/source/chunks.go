package source

import (
	"context"
	"io"
	"sync"
)

// chunkSize is large enough to make each read cheap, and small enough to index in one turn.
const chunkSize = 4 << 20

var buffers = sync.Pool{New: func() any { return new([chunkSize]byte) }}

// Contents is all the bytes of a file, as a host hands them over.
type Contents struct {
	Reader io.ReaderAt
	Size   int64
	Head   []byte // its first bytes, if the host has them in hand. Nothing keeps them
}

// ReadAt reads from Head where that spares asking the host.
func (c Contents) ReadAt(p []byte, offset int64) (int, error) {
	if offset >= 0 && offset+int64(len(p)) <= int64(len(c.Head)) {
		return copy(p, c.Head[offset:]), nil
	}
	return c.Reader.ReadAt(p, offset)
}

// Chunks reads a file from one end to the other. It keeps the next few chunks of a long one on their way.
type Chunks struct {
	contents Contents
	buffer   *[chunkSize]byte
	fetched  []Wait
	next     int64 // the offset of fetched[0]
}

// NewChunks returns a reader that must be closed.
func NewChunks(contents Contents) *Chunks {
	contents.Head = contents.Head[:min(int64(len(contents.Head)), contents.Size)]
	return &Chunks{contents: contents, buffer: buffers.Get().(*[chunkSize]byte)}
}

// Close gives the buffer back. No chunk is valid afterwards.
func (c *Chunks) Close() { buffers.Put(c.buffer) }

// Head returns the file's first bytes, which are valid until From is asked for more. From will not read them again.
func (c *Chunks) Head(ctx context.Context) ([]byte, error) {
	head, err := c.From(ctx, 0)
	c.contents.Head = head
	return head, err
}

// From returns the bytes that follow an offset, which are valid until the next call. With an error, it returns
// those that came before it.
func (c *Chunks) From(ctx context.Context, offset int64) ([]byte, error) {
	if offset < int64(len(c.contents.Head)) {
		return c.contents.Head[offset:], nil
	}
	if len(c.contents.Head) > 0 && &c.contents.Head[0] == &c.buffer[0] {
		c.contents.Head = nil // it is about to be overwritten
	}
	left := c.contents.Size - offset
	chunk := c.buffer[:min(chunkSize, left)]
	if left > chunkSize || len(c.fetched) > 0 {
		wait := c.fetch(ctx, offset)
		if err := wait(chunk); err == nil {
			return chunk, nil
		}
		// A failed fetch does not say why. The read below does.
	}
	n, err := c.contents.Reader.ReadAt(chunk, offset)
	if n == len(chunk) {
		return chunk, nil
	}
	return chunk[:n], err
}

// fetch starts the chunk at an offset and the next few, unless they are on their way, and returns the first.
func (c *Chunks) fetch(ctx context.Context, offset int64) Wait {
	if offset != c.next {
		c.fetched = nil
	}
	file := &File{Reader: c.contents.Reader}
	at := offset + int64(len(c.fetched))*chunkSize
	for ; len(c.fetched) < batchesAhead && at < c.contents.Size; at += chunkSize {
		c.fetched = append(c.fetched, Fetch(ctx, []Range{{file, at, min(chunkSize, c.contents.Size-at)}}))
	}
	first := c.fetched[0]
	c.fetched = c.fetched[1:]
	c.next = offset + chunkSize
	return first
}
