//go:build realdata

package export_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"banyan/core/export"
	"banyan/core/export/exporttest"
	"banyan/core/formats"
	"banyan/core/library/librarytest"
)

// TestRealSessions takes every session under BANYAN_DATA, and some sub-trees of each, through a bundle.
func TestRealSessions(t *testing.T) {
	data := os.Getenv("BANYAN_DATA")
	if data == "" {
		t.Fatal("BANYAN_DATA must name the unpacked data")
	}
	for _, pattern := range []string{"recordings/*/*", "samples/*", "history/projects/*"} {
		roots, _ := filepath.Glob(filepath.Join(data, pattern))
		for _, root := range roots {
			t.Run(root[len(data):], func(t *testing.T) {
				for _, s := range librarytest.Load(t, filesUnder(t, root)).Sessions() {
					exporttest.CheckRoundTrip(t, s)
					for _, a := range s.Agents[1:min(len(s.Agents), 6)] {
						if !a.NoLog {
							checkSubtree(t, exporttest.ReadBack(t, exporttest.Select(t, s, a, export.Options{})), s.Subtree(a))
						}
					}
				}
			})
		}
	}
}

func filesUnder(t *testing.T, root string) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !formats.All.Wants(filepath.Base(path)) {
			return err
		}
		content, err := os.ReadFile(path)
		files[filepath.ToSlash(path)] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
