package source

import (
	"bytes"
	"context"
	"fmt"
	"io"
)

// Spill is temporary storage for bytes that had to be unpacked. What is written can be read at once.
type Spill interface {
	io.Writer
	io.ReaderAt
}

// NewSpill makes an empty Spill: a temporary file under the command, and a Blob in the page.
type NewSpill func() (Spill, error)

// NewMemorySpill is a NewSpill that keeps everything in memory.
func NewMemorySpill() (Spill, error) { return &memorySpill{}, nil }

type memorySpill struct{ bytes.Buffer }

func (s *memorySpill) ReadAt(p []byte, offset int64) (int, error) {
	return bytes.NewReader(s.Bytes()).ReadAt(p, offset)
}

// Limits on what one input may inflate to, in all. Real transcripts shrink 5 to 30 times.
const (
	InflateRatio = 200
	InflateLeast = 256 << 20
	InflateMost  = 16 << 30
)

// InflatedError is the refusal to unpack more of an input.
type InflatedError struct{ Limit int64 }

func (e *InflatedError) Error() string {
	return fmt.Sprintf("it inflates past the limit of %d MB (%d times the archive's size, within %d MB and %d GB)",
		e.Limit>>20, InflateRatio, InflateLeast>>20, InflateMost>>30)
}

// Store holds everything that is unpacked from one input, up to that input's limit.
type Store struct {
	newSpill NewSpill
	spill    Spill
	limit    int64
	written  int64
}

// NewStore returns the store for an input of a size. It makes its Spill when that is first needed.
func NewStore(newSpill NewSpill, inputSize int64) *Store {
	return &Store{newSpill: newSpill, limit: min(max(inputSize*InflateRatio, InflateLeast), InflateMost)}
}

// Admit refuses a member of an archive whose stated size is already past the limit.
func (s *Store) Admit(size uint64) error {
	if size > uint64(max(s.limit-s.written, 0)) {
		return &InflatedError{s.limit}
	}
	return nil
}

// Keep stores all that r gives, and calls use with it. If r fails or the limit is met, use gets the cause beside
// the bytes that came before. Keep's own error is ctx's, or that of use.
func (s *Store) Keep(ctx context.Context, r io.Reader, use func(kept Contents, fault error) error) error {
	if s.spill == nil {
		spill, err := s.newSpill()
		if err != nil {
			return use(Contents{}, err)
		}
		s.spill = spill
	}
	buffer := buffers.Get().(*[chunkSize]byte)
	defer buffers.Put(buffer)
	start := s.written
	var chunk []byte
	var fault error
	for fault == nil {
		chunk, fault = fill(buffer[:], r)
		if err := s.write(chunk); err != nil {
			fault = err
		}
		if err := Pause(ctx); err != nil {
			return err
		}
	}
	kept := Contents{Size: s.written - start}
	kept.Reader = io.NewSectionReader(s.spill, start, kept.Size)
	if int64(len(chunk)) == kept.Size {
		kept.Head = chunk
	}
	if fault == io.EOF { //nolint:errorlint // a reader that ends well gives this very value
		fault = nil
	}
	return use(kept, fault)
}

// fill is io.ReadFull, except that it tells a reader's own io.ErrUnexpectedEOF, as of a cut-off gzip, from its end.
func fill(buffer []byte, r io.Reader) ([]byte, error) {
	filled := 0
	for filled < len(buffer) {
		n, err := r.Read(buffer[filled:])
		filled += n
		if err != nil {
			return buffer[:filled], err
		}
	}
	return buffer, nil
}

func (s *Store) write(chunk []byte) error {
	n, err := s.spill.Write(chunk)
	s.written += int64(n)
	if err == nil && n > 0 && s.written > s.limit {
		return &InflatedError{s.limit}
	}
	return err
}
