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

// TestSharingRealSessionsOnwardChangesNothing shows that a placeholder is never taken for a secret.
func TestSharingRealSessionsOnwardChangesNothing(t *testing.T) {
	roots, _ := filepath.Glob(filepath.Join(os.Getenv("BANYAN_DATA"), "samples/*"))
	for _, root := range roots {
		for _, s := range librarytest.Load(t, filesUnder(t, root)).Sessions() {
			received := exporttest.ReadBack(t, exporttest.Select(t, s, s.Root, export.Options{}))
			onward := exporttest.Select(t, received, received.Root, export.Options{})
			if err := onward.Review(t.Context()); err != nil {
				t.Fatal(err)
			}
			for _, r := range onward.Replacements() {
				t.Errorf("in %s, %q is replaced the second time: %s", s.ID, r.Original, r.Reason)
			}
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
