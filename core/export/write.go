package export

import (
	"cmp"
	"context"
	"encoding/base64"
	"io"
	"strings"
	"unicode"

	"github.com/klauspost/compress/gzip"

	"banyan/core/formats/bundle"
	"banyan/core/seal"
	"banyan/core/text"
)

// WriteBundle writes the selection in Banyan's own format.
func (s *Selection) WriteBundle(ctx context.Context, out io.Writer) error {
	return bundle.Write(out, s.Session, s.bodies(ctx))
}

// WritePageData writes the data block that makes the pristine page an export of the selection.
func (s *Selection) WritePageData(ctx context.Context, out io.Writer) error {
	return PageData(out, func(w io.Writer) error { return s.WriteBundle(ctx, w) })
}

// PageData writes the bundle that write gives as a page's data block: gzip in base64, which cannot end its element.
func PageData(out io.Writer, write func(io.Writer) error) error {
	text := base64.NewEncoder(base64.StdEncoding, out)
	compressed := gzip.NewWriter(text)
	if err := write(compressed); err != nil {
		return err
	}
	return cmp.Or(compressed.Close(), text.Close())
}

// Seal compresses the selection's bundle and encrypts it under a new key.
func (s *Selection) Seal(ctx context.Context) (sealed []byte, key string, err error) {
	w := seal.NewWriter()
	if err := s.WriteBundle(ctx, w); err != nil {
		return nil, "", err
	}
	return w.Finish()
}

// FileName suggests a name for the export, without an extension, from its redacted title.
func (s *Selection) FileName() string {
	words := strings.FieldsFunc(strings.ToLower(text.Line(s.Session.Title, 50)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return cmp.Or(strings.Join(words, "-"), "session")
}
