package export_test

import (
	"io"
	"testing"

	"banyan/core/export"
	"banyan/core/export/exporttest"
	"banyan/core/library/librarytest"
	"banyan/core/search"
	"banyan/example/audit"
)

// BenchmarkExport times each stage on the built-in example, in bytes of transcript.
func BenchmarkExport(b *testing.B) {
	files, size := audit.Files(), 0
	for _, content := range files {
		size += len(content)
	}
	s := librarytest.Load(b, files).Sessions()[0]
	reading := must(export.Read(s, search.ReadLater, exporttest.NoTick))
	selection := must(reading.Select(s.Root, export.Options{}))
	for name, stage := range map[string]func() error{
		"read":     func() error { _, err := export.Read(s, search.ReadLater, exporttest.NoTick); return err },
		"redact":   func() error { return must(reading.Select(s.Root, export.Options{})).Review(exporttest.NoTick) },
		"bundle":   func() error { return selection.WriteBundle(io.Discard, exporttest.NoTick) },
		"markdown": func() error { return selection.WriteMarkdown(io.Discard, exporttest.NoTick) },
		"seal":     func() error { _, _, err := selection.Seal(exporttest.NoTick); return err },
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
