package source

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxZstdWindow bounds the memory that a header can claim. It is what zstd itself allows without --long.
const MaxZstdWindow = 128 << 20

// IsWindowTooLarge reports whether an error is the refusal of a window past MaxZstdWindow.
func IsWindowTooLarge(err error) bool {
	return errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded)
}

// Member is a file inside another.
type Member struct {
	Name string // with forward slashes; "" for the one stream of a compressed or UTF-16 file
	Size uint64 // as the archive states it, or 0
	// Open may be called once, before the next member is taken.
	Open func() (io.Reader, error)
}

// Members lists what a packed file holds. An error says what is wrong with the file, and ends the list.
type Members func(Contents) iter.Seq2[Member, error]

var packings = []struct {
	offset  int
	magic   string
	members Members
}{
	{0, "PK\x03\x04", zipMembers},
	{0, "PK\x05\x06", zipMembers},
	{0, "\x1f\x8b", stream("gzip", openGzip)},
	{0, "\x28\xb5\x2f\xfd", stream("zstd", openZstd)},
	{0, "\xff\xfe", stream("UTF-16", openUTF16)},
	{0, "\xfe\xff", stream("UTF-16", openUTF16)},
	{257, "ustar\x00", tarMembers},
	{257, "ustar  \x00", tarMembers},
}

// LongestMagic is how many bytes a file must have for Unpacker to be sure.
const LongestMagic = 265

// Unpacker returns the way to unpack a file that starts with head, or nil if it is not packed.
func Unpacker(head []byte) Members {
	for _, p := range packings {
		if bytes.HasPrefix(head[min(p.offset, len(head)):], []byte(p.magic)) {
			return p.members
		}
	}
	return nil
}

func openGzip(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }

func openZstd(r io.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(MaxZstdWindow))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}

func openUTF16(r io.Reader) (io.ReadCloser, error) {
	return io.NopCloser(transform.NewReader(r, unicode.BOMOverride(transform.Nop))), nil
}

func (c Contents) buffered() io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(c, 0, c.Size), int(min(c.Size, chunkSize)))
}

func stream(name string, open func(io.Reader) (io.ReadCloser, error)) Members {
	return func(packed Contents) iter.Seq2[Member, error] {
		return func(yield func(Member, error) bool) {
			plain, err := open(packed.buffered())
			if err != nil {
				yield(Member{}, fmt.Errorf("is a damaged %s file: %w", name, err))
				return
			}
			defer plain.Close()
			yield(Member{Open: func() (io.Reader, error) { return plain, nil }}, nil)
		}
	}
}

func zipMembers(packed Contents) iter.Seq2[Member, error] {
	return func(yield func(Member, error) bool) {
		archive, err := zip.NewReader(packed, packed.Size)
		if err != nil {
			yield(Member{}, fmt.Errorf("is a damaged or cut-off zip file: %w", err))
			return
		}
		inflater := flate.NewReader(nil)
		archive.RegisterDecompressor(zip.Deflate, func(r io.Reader) io.ReadCloser {
			_ = inflater.(flate.Resetter).Reset(r, nil) // it fails only with a dictionary
			return io.NopCloser(inflater)
		})
		for _, file := range archive.File {
			name := strings.ReplaceAll(file.Name, `\`, "/") // as PowerShell writes them
			if strings.HasSuffix(name, "/") {
				continue
			}
			open := func() (io.Reader, error) {
				const encrypted = 1
				if file.Flags&encrypted != 0 {
					return nil, errors.New("it is encrypted")
				}
				return file.Open()
			}
			if !yield(Member{memberName(name), file.UncompressedSize64, open}, nil) {
				return
			}
		}
	}
}

func tarMembers(packed Contents) iter.Seq2[Member, error] {
	return func(yield func(Member, error) bool) {
		archive := tar.NewReader(packed.buffered())
		open := func() (io.Reader, error) { return archive, nil }
		for {
			header, err := archive.Next()
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield(Member{}, fmt.Errorf("is a damaged or cut-off tar file: %w", err))
				return
			}
			if header.Typeflag != tar.TypeReg {
				continue
			}
			if !yield(Member{memberName(header.Name), uint64(header.Size), open}, nil) {
				return
			}
		}
	}
}

// memberName takes off the "./" that `tar c .` puts first, which would read as a hidden folder.
func memberName(name string) string { return path.Clean("/" + name)[1:] }
