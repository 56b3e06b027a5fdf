package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnInterruptedExportLeavesTheFolderAsItWas(t *testing.T) {
	dir := t.TempDir()
	earlier := filepath.Join(dir, "earlier.md")
	check(t, os.WriteFile(earlier, []byte("whole"), 0o644))
	for _, path := range []string{earlier, filepath.Join(dir, "new.md")} {
		err := writeOutput(path, func(out io.Writer) error {
			_, _ = io.WriteString(out, "half")
			return context.Canceled
		})
		if err == nil || !strings.HasSuffix(err.Error(), "was not written: interrupted") {
			t.Errorf("%s gave %v", path, err)
		}
	}
	content, err := os.ReadFile(earlier)
	check(t, err)
	names := namesIn(t, dir)
	if string(content) != "whole" || len(names) != 1 {
		t.Errorf("the earlier export is %q, among %v", content, names)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// namesIn lists a folder, which may be absent.
func namesIn(t *testing.T, dir string) []string {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(dir, "*"))
	check(t, err)
	return names
}
