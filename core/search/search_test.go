package search

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"banyan/core/library/librarytest"
	"banyan/core/transcript"
	"banyan/example/script"
)

func newSearch(t *testing.T, sessions []*transcript.Session, q Query, found *[]string) *Search {
	t.Helper()
	matcher, err := Compile(q)
	if err != nil {
		t.Fatal(err)
	}
	return &Search{
		Matcher: matcher, Sessions: sessions,
		Found: func(h Hit) bool {
			*found = append(*found, fmt.Sprintf("%s, %s: %s[%s]%s", h.AgentLabel, h.Label, h.Before, h.Match, h.After))
			return true
		},
	}
}

func hits(t *testing.T, files map[string]string, q Query) (found []string) {
	t.Helper()
	if unreadable, err := newSearch(t, librarytest.Load(t, files).Sessions(), q, &found).Run(t.Context()); err != nil ||
		unreadable != nil {
		t.Fatal(unreadable, err)
	}
	return found
}

func shop() map[string]string {
	s := script.New("search")
	s.Main.Prompt("Почему static/css/main.css пуст?")
	child := s.Main.Delegate("Look", "Find the style sheet.")
	child.Bash("ls static", "\x1b[32mmain\x1b[0m.css (empty)", 0, script.Quick)
	child.Tool("mcp__files__stat", script.Object{"where": script.Object{"name": `say "ΟΔΟΣ"`}}, "0 bytes", script.Quick)
	child.Read("a.txt", "first line\nsecond line\n")
	child.Reply("Done.")
	s.Main.Await(child)
	s.Main.Line(
		`{"type":"user","uuid":"u1","sessionId":"` + s.ID +
			`","message":{"role":"user","content":"Caf\u00e9 \u0061nd a\/b \ud83c\udf33"}}`,
	)
	return s.Files()
}

func TestFindsAWordThatWasStreamedInPieces(t *testing.T) {
	stream := `{"type":"block:upsert","payload":{"block":{"id":"m","type":"assistant_text","content":"The or"}},` +
		`"context":{}}
{"type":"block:delta","payload":{"blockId":"m","delta":"chard."},"context":{}}`
	if found := hits(t, map[string]string{"events.jsonl": stream}, Query{Text: "orchard"}); len(found) != 1 {
		t.Errorf("found %q", found)
	}
}

func TestFinds(t *testing.T) {
	for _, c := range []struct {
		query Query
		want  []string
	}{
		{Query{Text: "STATIC/css/main.css"}, []string{"main, Prompt: Почему [static/css/main.css] пуст?"}},
		{Query{Text: "почему"}, []string{"main, Prompt: [Почему] static/css/main.css пуст?"}},
		{Query{Text: `"οδος"`}, []string{`Look, files › stat: say ["ΟΔΟΣ"]`}},
		{Query{Text: "main.css (empty"}, []string{"Look, Bash result: [main.css (empty])"}},
		{Query{Text: "line\nsecond"}, []string{"Look, Read result: first [line second] line"}},
		{Query{Text: "CAFÉ and a/b 🌳"}, []string{"main, Prompt: [Café and a/b 🌳]"}},
		{
			Query{Text: `^\d BYTES?$|^ls `, Regex: true},
			[]string{"Look, Bash: [ls ]static", "Look, files › stat result: [0 bytes]"},
		},
		{Query{Text: `^ls|empty`, Regex: true}, []string{"Look, Bash: [ls] static"}},
		{Query{Text: "m..n"}, nil},
		{Query{Text: "sessionId"}, nil},
	} {
		if diff := cmp.Diff(c.want, hits(t, shop(), c.query)); diff != "" {
			t.Errorf("%+v: %s", c.query, diff)
		}
	}
}

func TestBadQueries(t *testing.T) {
	for query, want := range map[Query]string{
		{}:                                      "empty",
		{Text: "(", Regex: true}:                "missing closing )",
		{Text: "x*", Regex: true}:               "matches empty text",
		{Text: strings.Repeat("x", MaxQuery+1)}: "limit",
	} {
		if _, err := Compile(query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %q", query.Text, err, want)
		}
	}
}

func TestFindsPersistedOutput(t *testing.T) {
	s := script.New("overflow")
	s.Main.Prompt("Build it.")
	stem := strings.TrimSuffix(s.Main.Path(), ".jsonl")
	s.Main.Result(s.Main.Call("Bash", script.Object{"command": "make"}),
		"<persisted-output>\nOutput too large (40KB). Full output saved to: /home/dev/.claude/"+stem+
			"/tool-results/b1.txt\n\nPreview (first 2KB):\nstart\n</persisted-output>")
	files := s.Files()
	files[stem+"/tool-results/b1.txt"] = "start\nneedle"
	if diff := cmp.Diff([]string{"main, Bash result: start [needle]"}, hits(t, files, Query{Text: "needle"})); diff != "" {
		t.Error(diff)
	}
}

func TestCopiedHistoryIsFoundOnce(t *testing.T) {
	s := script.New("origin")
	s.Main.Prompt("The needle.")
	s.Main.Reply("Seen.")
	files := s.Files()
	files["projects/p/fork.jsonl"] = strings.ReplaceAll(files[s.Main.Path()], s.ID, "fork") +
		`{"type":"user","uuid":"u9","sessionId":"fork","timestamp":"2026-12-01T00:00:00Z","message":{"role":"user",` +
		`"content":"More."}}` + "\n"
	sessions := librarytest.Load(t, files).Sessions()
	for _, searched := range [][]*transcript.Session{sessions, sessions[:1], sessions[1:]} {
		var found []string
		if _, err := newSearch(t, searched, Query{Text: "needle"}, &found).Run(t.Context()); err != nil || len(found) != 1 {
			t.Errorf("%d sessions give %q, %v", len(searched), found, err)
		}
	}
}

func TestSpansSeveralBatches(t *testing.T) {
	s := script.New("large")
	s.Main.Prompt("Go.")
	const steps, half = 8, 3 << 20 // of a batch
	for i := range steps {
		s.Main.Say(strings.Repeat(" ", half) + fmt.Sprint("needle ", i))
	}
	found := hits(t, s.Files(), Query{Text: "needle"})
	if len(found) != steps || !strings.HasSuffix(found[steps-1], fmt.Sprint("[needle] ", steps-1)) {
		t.Errorf("found %q", found)
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var found []string
	_, err := newSearch(t, librarytest.Load(t, shop()).Sessions(), Query{Text: "e"}, &found).Run(ctx)
	if !errors.Is(err, context.Canceled) || len(found) > 1 {
		t.Errorf("found %q, %v", found, err)
	}
}

type gone struct{}

func (gone) ReadAt([]byte, int64) (int, error) { return 0, io.ErrUnexpectedEOF }

func TestAChangedFileLosesOnlyItsOwnHits(t *testing.T) {
	sessions := librarytest.Load(t, shop()).Sessions()
	file := sessions[0].Root.Steps[0].Thread.File
	file.Source.Reader = gone{}
	var found []string
	unreadable, err := newSearch(t, sessions, Query{Text: "static"}, &found).Run(t.Context())
	if err != nil || len(unreadable) != 1 || !strings.HasPrefix(unreadable[0].Error(), file.Path) ||
		!cmp.Equal(found, []string{"Look, Bash: ls [static]"}) {
		t.Errorf("found %q, left out %q, %v", found, unreadable, err)
	}
}
