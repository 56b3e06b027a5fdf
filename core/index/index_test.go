package index

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"banyan/core/formats"
	"banyan/core/formats/claude"
	"banyan/core/jsonl"
	"banyan/core/source"
	"banyan/core/transcript"
)

func read(t *testing.T, all formats.List, path, content string) (entries []Entry) {
	t.Helper()
	indexer := Indexer{Formats: all, NewSpill: source.NewMemorySpill}
	in := Input{Path: path, Contents: source.Contents{Reader: strings.NewReader(content), Size: int64(len(content))}}
	if err := indexer.Read(t.Context(), in, func(e Entry) { entries = append(entries, e) }); err != nil {
		t.Fatal(err)
	}
	return entries
}

// table is a client whose files are not JSON: a signature, and then one prompt in capitals.
var table = &transcript.Format{
	Name: "table",
	Decode: func(_ *transcript.Event, records []string) transcript.Body {
		return transcript.Body{Text: records[0]}
	},
	Binary: &transcript.Binary{Signature: "TABLE\x00", Extensions: []string{".tbl"}, Open: openTable},
}

func openTable(ctx context.Context, f *transcript.File, contents source.Contents, store *source.Store) error {
	row := contents.Head[len("TABLE\x00"):]
	if len(row) == 0 {
		return errors.New("it has no rows")
	}
	return store.Keep(ctx, bytes.NewReader(bytes.ToLower(row)), func(kept source.Contents, fault error) error {
		f.Source = &source.File{Reader: kept.Reader}
		prompt := transcript.Event{ID: 1, Kind: transcript.Prompt, Span: transcript.Span{Length: kept.Size}}
		f.Threads = []*transcript.Thread{{File: f, Session: "s", Events: []transcript.Event{prompt}}}
		return fault
	})
}

func TestAFormatCanOpenAFileThatIsNotJSON(t *testing.T) {
	all := append(formats.List{table}, formats.All...)
	if !all.Wants("data/a.tbl") || formats.All.Wants("data/a.tbl") {
		t.Error("a listing does not go by the format's extension")
	}
	thread := read(t, all, "a.tbl", "TABLE\x00FIX THE CART")[0].File.Threads[0]
	step := transcript.Step{Event: &thread.Events[0], Thread: thread}
	if body, err := step.Body(); body.Text != "fix the cart" || err != nil {
		t.Errorf("the prompt is %q, %v", body.Text, err)
	}
	if got := read(t, all, "a.tbl", "TABLE\x00")[1].Problems[0].Message; !strings.Contains(got, "it has no rows") {
		t.Errorf("the problem is %q", got)
	}
}

func tarred(files ...[2]string) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, file := range files {
		_ = w.WriteHeader(&tar.Header{Name: file[0], Size: int64(len(file[1]))})
		_, _ = w.Write([]byte(file[1]))
	}
	w.Close()
	return out.String()
}

func TestATarIsReadAsAFolder(t *testing.T) {
	const prompt = `{"type":"user","sessionId":"s","uuid":"u","message":{"content":"Go."}}`
	plain := tarred([2]string{"./projects/p/s.jsonl", prompt}, [2]string{"./settings.json", "{}"})
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(plain))
	w.Close()
	for name, content := range map[string]string{".claude.tar": plain, ".claude.tar.gz": packed.String()} {
		got := map[string]bool{}
		for _, e := range read(t, formats.All, name, content) {
			got[e.Path] = e.File != nil && len(e.Problems) == 0
		}
		want := map[string]bool{name + "/projects/p/s.jsonl": true, name + "/settings.json": false}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
	entries := read(t, formats.All, "cut.tar", plain[:1100])
	if last := entries[len(entries)-1]; entries[0].File == nil ||
		!strings.Contains(last.Problems[0].Message, "cut-off tar") {
		t.Errorf("a cut-off tar gave %+v", entries)
	}
}

func TestANestedListOverTheLimitIsAProblem(t *testing.T) {
	prompt := `{"type":"user","sessionId":"s","message":{"content":"Go."}}` + "\n"
	wide := `{"type":"user","message":{"content":[1` + strings.Repeat(",1", jsonl.MaxValues) + "]}}\n"
	problems := read(t, formats.List{claude.Format}, "s.jsonl", prompt+wide)[0].Problems
	if len(problems) != 1 || problems[0].Kind != transcript.TooLarge || problems[0].Line != 2 {
		t.Errorf("the problems are %v", problems)
	}
}
