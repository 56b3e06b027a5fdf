package query

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"banyan/core/library"
	"banyan/core/search"
)

// memoryHost keeps every file in memory.
type memoryHost struct{ sources []string }

type memorySpill struct{ bytes.Buffer }

func (s *memorySpill) ReadAt(p []byte, at int64) (int, error) {
	return bytes.NewReader(s.Bytes()).ReadAt(p, at)
}

func (*memoryHost) Spill() (library.Spill, error) { return &memorySpill{}, nil }
func (*memoryHost) Yield()                        {}
func (h *memoryHost) Source(n int) io.ReaderAt    { return strings.NewReader(h.sources[n]) }

func (*memoryHost) Fetch(ranges []search.Range) func([]byte) error { return search.ReadLater(ranges) }

// loaded returns an engine that has been handed the files as the page hands them.
func loaded(t *testing.T, files map[string]string) *Engine {
	t.Helper()
	host := &memoryHost{}
	var in batch
	for i, path := range slices.Sorted(maps.Keys(files)) {
		host.sources = append(host.sources, files[path])
		in.Files = append(in.Files, batchFile{Source: i, Path: path, Size: int64(len(files[path])), Listed: true})
	}
	e := New(host)
	ask[struct{}](t, e, "add", in)
	return e
}

// exchange is all that passes between the page and the engine for one request.
type exchange struct {
	Request  any               `json:"request"`
	Partials []json.RawMessage `json:"partials,omitempty"`
	Answer   json.RawMessage   `json:"answer"`
	Output   bytes.Buffer      `json:"-"`
}

func send(t *testing.T, e *Engine, name string, request any) *exchange {
	t.Helper()
	text, err := json.Marshal(request)
	if err != nil {
		t.Fatal(err)
	}
	x := &exchange{Request: request}
	x.Answer, err = e.Answer(t.Context(), Request{
		Name: name, JSON: text, Output: &x.Output,
		OnPartial: func(partial []byte) { x.Partials = append(x.Partials, partial) },
	})
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return x
}

func ask[Out any](t *testing.T, e *Engine, name string, request any) Out {
	t.Helper()
	var out Out
	if err := json.Unmarshal(send(t, e, name, request).Answer, &out); err != nil {
		t.Fatal(err)
	}
	return out
}

// golden compares an exchange with testdata/NAME.ts, which tsc checks against the page's types.
// UPDATE=1 rewrites the file.
func golden(t *testing.T, e *Engine, name string, request any) {
	t.Helper()
	text, err := json.MarshalIndent(send(t, e, name, request), "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintf("import type { Exchange } from \"../../../web/src/engine/queries\";\n\n"+
		"export default %s satisfies Exchange<%q>;\n", text, name)
	path := "testdata/" + name + ".ts"
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, _ := os.ReadFile(path)
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s differs; UPDATE=1 rewrites it (-want +got):\n%s", path, diff)
	}
}
