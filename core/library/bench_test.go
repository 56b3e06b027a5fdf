package library_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"banyan/core/library"
	"banyan/core/library/librarytest"
	"banyan/example/audit"
)

// benchInputs are the files under $BANYAN_BENCH, or else the example's, in memory.
func benchInputs(b *testing.B) (inputs []library.Input) {
	all := audit.Files()
	if root := os.Getenv("BANYAN_BENCH"); root != "" {
		clear(all)
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && strings.HasSuffix(path, ".jsonl") {
				content, _ := os.ReadFile(path)
				all[path] = string(content)
			}
			return err
		})
	}
	var size int64
	for path, content := range all {
		in := librarytest.Input(path, content)
		in.Head = []byte(content)
		inputs = append(inputs, in)
		size += int64(len(content))
	}
	b.SetBytes(size)
	b.ReportAllocs()
	runtime.GC()
	return inputs
}

func indexAll(b *testing.B, inputs []library.Input) *library.Library {
	lib := librarytest.New()
	for _, in := range inputs {
		_ = lib.Add(b.Context(), in)
	}
	return lib
}

func BenchmarkIndex(b *testing.B) {
	inputs := benchInputs(b)
	for b.Loop() {
		indexAll(b, inputs)
	}
}

func BenchmarkLink(b *testing.B) {
	lib := indexAll(b, benchInputs(b))
	for b.Loop() {
		_ = lib.SetPrices(nil) // makes every session stale
		lib.Sessions()
	}
}
