// Package formattest holds the checks that every format's fixtures go through.
package formattest

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"banyan/core/export/exporttest"
	"banyan/core/library"
	"banyan/core/library/librarytest"
)

// Fixture returns the files of a folder under testdata, by their paths from testdata.
func Fixture(t testing.TB, name string) map[string]string {
	t.Helper()
	files := map[string]string{}
	testdata := os.DirFS("testdata")
	err := fs.WalkDir(testdata, name, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(testdata, file)
		files[file] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// fixtures returns the names of the folders under testdata.
func fixtures(t testing.TB) []string {
	t.Helper()
	entries, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		if entry.IsDir() && entry.Name() != "fuzz" {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Run checks each fixture against testdata/<fixture>.golden, and that it is the same in pieces,
// dropped twice and from a bundle, and that every hit of a search shows its match.
func Run(t *testing.T) {
	for _, name := range fixtures(t) {
		files := Fixture(t, name)
		t.Run(name+"/golden", func(t *testing.T) {
			librarytest.Golden(t, name+".golden", librarytest.DumpSteps(librarytest.Load(t, files)))
		})
		t.Run(name+"/pieces", func(t *testing.T) { pieces(t, files) })
		t.Run(name+"/twice", func(t *testing.T) { twice(t, files) })
		t.Run(name+"/bundle", func(t *testing.T) {
			for _, s := range librarytest.Load(t, files).Sessions() {
				exporttest.CheckRoundTrip(t, s)
			}
		})
		t.Run(name+"/hits", func(t *testing.T) { hits(t, files) })
		t.Run(name+"/altered", func(t *testing.T) { altered(t, files) })
	}
}

// hits searches the sessions as they were written, and as they are when they have been shared.
func hits(t *testing.T, files map[string]string) {
	sessions := librarytest.Load(t, files).Sessions()
	HitsShowTheirMatches(t, sessions)
	for _, s := range sessions {
		bundle := exporttest.Bundle(t, exporttest.Select(t, s, s.Root, exporttest.Everything))
		HitsShowTheirMatches(t, librarytest.Load(t, map[string]string{"shared.jsonl": bundle}).Sessions())
	}
}

// snapshot is the dump, and all that the index holds of each step.
func snapshot(lib *library.Library) string {
	var out strings.Builder
	out.WriteString(librarytest.DumpSteps(lib))
	for _, s := range lib.Sessions() {
		for ref, step := range s.Steps() {
			fmt.Fprintln(
				&out, ref.Agent.ID, step.ID, step.Tool, step.Time, step.Size, step.Digest, step.Flags, step.Pair, step.Paid != nil,
			)
		}
	}
	return out.String()
}

// pieces lets the files grow by any bytes in any order, as they do while a session runs.
func pieces(t *testing.T, files map[string]string) {
	want := snapshot(librarytest.Load(t, files))
	rapid.Check(t, func(t *rapid.T) {
		lib := librarytest.New()
		written := map[string]int{}
		for growing := slices.Sorted(maps.Keys(files)); len(growing) > 0; {
			i := rapid.IntRange(0, len(growing)-1).Draw(t, "file")
			file := growing[i]
			size := len(files[file])
			written[file] = min(written[file]+rapid.IntRange(size/16+1, size).Draw(t, "bytes"), size)
			librarytest.Add(t, lib, file, files[file][:written[file]])
			if err := lib.Check(); err != nil {
				t.Fatal(err)
			}
			if written[file] == size {
				growing = slices.Delete(growing, i, i+1)
			}
		}
		if diff := cmp.Diff(want, snapshot(lib)); diff != "" {
			t.Fatalf("read in pieces (-whole +pieces):\n%s", diff)
		}
	})
}

// twice drops a second copy of the files, which must add nothing.
func twice(t *testing.T, files map[string]string) {
	both := maps.Clone(files)
	for file, text := range files {
		both[path.Join("copy", file)] = text
	}
	diff := cmp.Diff(
		snapshot(librarytest.Load(t, files)), strings.ReplaceAll(snapshot(librarytest.Load(t, both)), "copy/", ""),
	)
	if diff != "" {
		t.Errorf("(-once +twice):\n%s", diff)
	}
}

// Fuzz checks that whatever is made of a fixture loads, keeps the model's rules, and can be shown.
func Fuzz(f *testing.F) {
	for _, name := range fixtures(f) {
		for _, text := range Fixture(f, name) {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) { Survives(t, map[string]string{"fuzzed.jsonl": text}) })
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// altered keeps the files well-formed, which random bytes seldom do, and puts other keys and values in them.
func altered(t *testing.T, files map[string]string) {
	paths := slices.Sorted(maps.Keys(files))
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		odds := rapid.IntRange(4, 100).Draw(t, "odds")
		changed := map[string]string{}
		for _, file := range paths {
			text, from := files[file], 0
			words := jsonString.FindAllString(text, -1)
			var out strings.Builder
			for _, at := range jsonString.FindAllStringIndex(text, -1) {
				if random.IntN(odds) > 0 {
					continue
				}
				word := words[random.IntN(len(words))]
				if !strings.HasPrefix(text[at[1]:], ":") {
					word = []string{word, word, `""`, "null", "{}", "[]", "[" + word + "]", "-1", "true"}[random.IntN(9)]
				}
				out.WriteString(text[from:at[0]] + word)
				from = at[1]
			}
			changed[file] = out.String() + text[from:]
		}
		Survives(t, changed)
	})
}
