package export_test

import (
	"io"
	"testing"

	"banyan/core/export"
	"banyan/core/library/librarytest"
	"banyan/example/audit"
)

// BenchmarkExport times each stage on the built-in example, in bytes of transcript.
func BenchmarkExport(b *testing.B) {
	files, size := audit.Files(), 0
	for _, content := range files {
		size += len(content)
	}
	s := librarytest.Load(b, files).Sessions()[0]
	original := must(export.ReadOriginal(b.Context(), s))
	selection := must(original.Select(s.Root, export.Options{}))
	for name, stage := range map[string]func() error{
		"read":     func() error { _, err := export.ReadOriginal(b.Context(), s); return err },
		"redact":   func() error { return must(original.Select(s.Root, export.Options{})).Review(b.Context()) },
		"bundle":   func() error { return selection.WriteBundle(b.Context(), io.Discard) },
		"markdown": func() error { return selection.WriteMarkdown(b.Context(), io.Discard) },
		"seal":     func() error { _, _, err := selection.Seal(b.Context()); return err },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(size))
			for b.Loop() {
				if err := stage(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
