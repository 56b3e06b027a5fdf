package library

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"banyan/core/transcript"
)

// Limits on what one input may inflate to, in all. Real transcripts shrink 5 to 30 times.
const (
	InflateRatio = 200
	InflateLeast = 256 << 20
	InflateMost  = 16 << 30
	MaxNesting   = 4
)

// maxZstdWindow bounds the memory that a header can claim. It is what zstd itself allows without --long.
const maxZstdWindow = 128 << 20

// packing is a way in which a file's bytes must be transformed before they are UTF-8.
type packing struct {
	name, magic string
	open        func(io.Reader) (io.ReadCloser, error) // nil for zip
}

func openUTF16(r io.Reader) (io.ReadCloser, error) {
	return io.NopCloser(transform.NewReader(r, unicode.BOMOverride(transform.Nop))), nil
}

var packings = []packing{
	{"zip", "PK\x03\x04", nil},
	{"zip", "PK\x05\x06", nil},
	{"gzip", "\x1f\x8b", func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }},
	{"zstd", "\x28\xb5\x2f\xfd", func(r io.Reader) (io.ReadCloser, error) {
		d, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		return d.IOReadCloser(), nil
	}},
	{"UTF-16", "\xff\xfe", openUTF16},
	{"UTF-16", "\xfe\xff", openUTF16},
}

// longestMagic is how many bytes a file must have had for its packing to be known.
const longestMagic = 4

func packingOf(head []byte) *packing {
	for i := range packings {
		if bytes.HasPrefix(head, []byte(packings[i].magic)) {
			return &packings[i]
		}
	}
	return nil
}

// unpacking is the store and the allowance of everything inside one input.
type unpacking struct {
	size    int64 // of the input
	spill   Spill
	written int64
	nesting int
}

func (u *unpacking) limit() int64 { return min(max(u.size*InflateRatio, InflateLeast), InflateMost) }

var errInflated = errors.New("it inflates past the limit")

func (l *Library) unpack(ctx context.Context, in Input, e *entry, p *packing, u *unpacking) error {
	e.abandoned, e.inner = true, []*entry{}
	if u.nesting++; u.nesting > MaxNesting {
		e.fail(transcript.TooLarge, fmt.Sprintf("was not read: the limit is %d archives inside each other", MaxNesting))
	}
	defer func() { u.nesting-- }()
	if e.failure != nil {
		return nil
	}
	source := in.Source
	if int64(len(in.Head)) >= in.Size {
		source = bytes.NewReader(in.Head)
	}
	if p.open == nil {
		return l.unzip(ctx, in, source, e, u)
	}
	contents, err := p.open(bufio.NewReaderSize(io.NewSectionReader(source, 0, in.Size), int(min(in.Size, chunkSize))))
	if err != nil {
		e.fail(transcript.Unreadable, fmt.Sprintf("is a damaged %s file: %v", p.name, err))
		return nil
	}
	defer contents.Close()
	return l.spill(ctx, Input{ID: in.ID + "\x00", Path: in.Path, Listed: in.Listed}, contents, e, u)
}

func (l *Library) unzip(ctx context.Context, in Input, source io.ReaderAt, e *entry, u *unpacking) error {
	archive, err := zip.NewReader(source, in.Size)
	if err != nil {
		e.fail(transcript.Unreadable, fmt.Sprintf("is a damaged or cut-off zip file: %v", err))
		return nil
	}
	inflater := flate.NewReader(nil)
	archive.RegisterDecompressor(zip.Deflate, func(r io.Reader) io.ReadCloser {
		_ = inflater.(flate.Resetter).Reset(r, nil) // it fails only with a dictionary
		return io.NopCloser(inflater)
	})
	for i, member := range archive.File {
		name := strings.ReplaceAll(member.Name, `\`, "/") // as PowerShell writes them
		inner := Input{ID: fmt.Sprintf("%s\x00%d", in.ID, i), Path: in.Path + "/" + name, Listed: true}
		var contents io.Reader
		switch {
		case strings.HasSuffix(name, "/"):
			continue
		case !Wants(strings.TrimSuffix(in.Path[strings.LastIndex(in.Path, "/")+1:], ".zip") + "/" + name):
			l.Skip(name)
			continue
		case member.Flags&1 != 0:
			contents = failing{errors.New("it is encrypted")}
		case member.UncompressedSize64 > uint64(max(u.limit()-u.written, 0)):
			contents = failing{errInflated}
		default:
			if contents, err = member.Open(); err != nil {
				contents = failing{err}
			}
		}
		if err := l.spill(ctx, inner, contents, e, u); err != nil {
			return err
		}
	}
	return nil
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// addInner reads the transcripts that a reader found inside strings.
func (l *Library) addInner(ctx context.Context, in Input, e *entry, files []transcript.InnerFile, u *unpacking) error {
	if u.nesting++; u.nesting > MaxNesting && len(files) > 0 {
		e.fail(transcript.TooLarge, fmt.Sprintf("was not read in full: the limit is %d files inside each other", MaxNesting))
		files = nil
	}
	defer func() { u.nesting-- }()
	for i, file := range files {
		if err := l.spill(ctx, Input{ID: fmt.Sprintf("%s\x00%d", in.ID, i), Path: in.Path + "/" + file.Name}, bytes.NewReader(file.Data), e, u); err != nil {
			return err
		}
	}
	return nil
}

// spill stores contents and reads them as a file inside outer. What came before a fault is kept.
func (l *Library) spill(ctx context.Context, in Input, contents io.Reader, outer *entry, u *unpacking) (err error) {
	if u.spill == nil {
		if u.spill, err = l.host.Spill(); err != nil {
			outer.fail(transcript.Unreadable, "could not be unpacked: "+err.Error())
			return nil
		}
	}
	buf := chunks.Get().(*[chunkSize]byte)
	defer chunks.Put(buf)
	start := u.written
	var fault error
	for fault == nil {
		n := 0
		for more := 0; n < len(buf) && fault == nil; n += more {
			more, fault = contents.Read(buf[n:])
		}
		if in.Head = nil; u.written == start && fault != nil {
			in.Head = buf[:n]
		}
		n, err = u.spill.Write(buf[:n])
		if u.written += int64(n); err != nil {
			fault = err
		} else if n > 0 && u.written > u.limit() {
			fault = errInflated
		}
		if err := l.host.Pause(ctx); err != nil {
			return err
		}
	}
	in.Size = u.written - start
	in.Source = io.NewSectionReader(u.spill, start, in.Size)
	switch {
	case errors.Is(fault, errInflated):
		outer.file.Problems = append(outer.file.Problems, transcript.Problem{Kind: transcript.TooLarge, Path: in.Path, Message: fmt.Sprintf(
			"was not read: %v of %d MB (%d times the archive's size, within %d MB and %d GB). Unpack it first",
			fault, u.limit()>>20, InflateRatio, InflateLeast>>20, InflateMost>>30)})
		return nil
	case errors.Is(fault, zstd.ErrWindowSizeExceeded) || errors.Is(fault, zstd.ErrDecoderSizeExceeded):
		outer.file.Problems = append(outer.file.Problems, transcript.Problem{Kind: transcript.TooLarge, Path: in.Path, Message: fmt.Sprintf(
			"was not read in full: its zstd window is over the limit of %d MB. Unpack it first", maxZstdWindow>>20)})
	case !errors.Is(fault, io.EOF):
		outer.file.Problems = append(outer.file.Problems, transcript.Problem{Kind: transcript.Unreadable, Path: in.Path, Message: "could not be unpacked in full: " + fault.Error()})
	}
	return l.add(ctx, in, outer, u)
}
