package query

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"banyan/core/library/librarytest"
	"banyan/core/source"
)

// memoryHost keeps every file in memory.
type memoryHost struct{ sources []string }

func (*memoryHost) NewSpill() (source.Spill, error)     { return source.NewMemorySpill() }
func (*memoryHost) Yield()                              {}
func (h *memoryHost) Source(n int, _ int64) io.ReaderAt { return strings.NewReader(h.sources[n]) }

func (*memoryHost) Fetch(ranges []source.Range) source.Wait {
	return source.Fetch(context.Background(), ranges)
}

// loaded returns an engine that has been handed the files as the page hands them.
func loaded(t *testing.T, files map[string]string) *Engine {
	t.Helper()
	host := &memoryHost{}
	var in batch
	for i, path := range slices.Sorted(maps.Keys(files)) {
		host.sources = append(host.sources, files[path])
		in.Files = append(in.Files, BatchFile{Source: i, Path: path, Size: int64(len(files[path])), Listed: true})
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

// golden compares an exchange with testdata/NAME.json. The schema's tests check those against the page's types.
func golden(t *testing.T, e *Engine, name string, request any) {
	t.Helper()
	text, err := json.MarshalIndent(send(t, e, name, request), "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	librarytest.Golden(t, name+".json", string(text)+"\n")
}
