// Package librarytest loads files into a library for tests, and dumps what it made of them.
package librarytest

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"banyan/core/cost"
	"banyan/core/index"
	"banyan/core/library"
	"banyan/core/source"
	"banyan/core/text"
	"banyan/core/transcript"
)

// T is the part of testing.TB that property tests have too.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// New returns an empty library that unpacks into memory.
func New() *library.Library { return library.New(source.NewMemorySpill) }

// Input is a file with some contents, whose path is its id.
func Input(path, content string) library.Input {
	contents := source.Contents{Reader: strings.NewReader(content), Size: int64(len(content))}
	return library.Input{ID: path, Input: index.Input{Path: path, Contents: contents}}
}

// Add gives the library one file, or a file's new contents.
func Add(t T, lib *library.Library, path, content string) {
	t.Helper()
	if err := lib.Add(context.Background(), Input(path, content)); err != nil {
		t.Fatalf("adding %s: %v", path, err)
	}
}

// Load reads files, given by path, and checks the model's rules.
func Load(t T, files map[string]string) *library.Library {
	t.Helper()
	lib := New()
	for _, path := range slices.Sorted(maps.Keys(files)) {
		Add(t, lib, path, files[path])
	}
	if err := lib.Check(); err != nil {
		t.Fatalf("%v", err)
	}
	return lib
}

// Total is what all the sessions spent.
func Total(lib *library.Library) transcript.Totals {
	var sum transcript.Totals
	for _, s := range lib.Sessions() {
		cost.Add(&sum, s.Root.Total)
	}
	return sum
}

// Dump writes every session as a tree, and then the problems.
func Dump(lib *library.Library) string { return dump(lib, false) }

// DumpSteps is Dump with each agent's steps.
func DumpSteps(lib *library.Library) string { return dump(lib, true) }

func dump(lib *library.Library, steps bool) string {
	var out strings.Builder
	for _, s := range lib.Sessions() {
		fmt.Fprintf(&out, "session %s (%s) %q\n", s.ID, s.Format, s.Title)
		for _, a := range s.Agents {
			indent := strings.Repeat("  ", a.Depth+1)
			u := a.Own.Usage
			facts := []string{string(a.Kind), string(a.Status), a.Type, a.Name, a.Group, a.Phase}
			if a.Parent != nil {
				facts = append(facts, "by "+string(a.LinkedBy))
			}
			if a.Own.Recorded {
				facts = append(facts, fmt.Sprintf("%d/%d/%d/%d", u.Input, u.Output, u.CacheRead, u.CacheWrite), a.Own.CostText())
			}
			fmt.Fprintf(
				&out, "%s%s: %s\n", indent, a.Label(),
				strings.Join(slices.DeleteFunc(facts, func(f string) bool { return f == "" }), ", "),
			)
			for i := 0; steps && i < len(a.Steps); i++ {
				fmt.Fprintf(&out, "%s  | %s\n", indent, Step(&a.Steps[i]))
			}
		}
	}
	for _, p := range lib.Problems() {
		fmt.Fprintf(&out, "%s %s:%d: %s\n", p.Kind, p.Path, p.Line, p.Message)
	}
	return out.String()
}

// Step describes a step in a line: its kind, marks and text.
func Step(step *transcript.Step) string {
	words := []string{step.Kind.String()}
	for flag, word := range map[transcript.Flags]string{
		transcript.IsError: "(error)", transcript.Abandoned: "(abandoned)", transcript.Inherited: "(inherited)",
	} {
		if step.Flags.Has(flag) {
			words = append(words, word)
		}
	}
	slices.Sort(words[1:])
	if step.Kind == transcript.Call {
		words = append(words, step.Name)
	}
	body, err := step.Body()
	if err != nil {
		return err.Error()
	}
	for _, field := range body.Texts() {
		if *field != "" {
			words = append(words, *field)
		}
	}
	return text.Line(strings.Join(words, " "), 100)
}

// Golden compares text with testdata/name. With UPDATE=1 it writes the file.
func Golden(t testing.TB, name, text string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if os.Getenv("UPDATE") != "" {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), text); diff != "" {
		t.Errorf("%s differs (-want +got); UPDATE=1 rewrites it:\n%s", path, diff)
	}
}
