package export_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"banyan/core/export"
	"banyan/core/export/exporttest"
	"banyan/core/library/librarytest"
	"banyan/core/seal"
	"banyan/core/transcript"
	"banyan/example/script"
)

// shop is a small run with a nested, a failed, a missing and a refused agent, and a teammate.
func shop() map[string]string {
	s := script.New("shop")
	s.Title("Fix the cart")
	s.Main.Prompt("Why is the total wrong?")
	s.Main.Think("Perhaps VAT.")
	s.Main.Say("I will have it planned.")
	plan := s.Main.Spawn(script.Start{Description: "Plan the fix", Brief: "Plan a fix for the cart.", Type: "Plan"})
	plan.Read("src/cart.js", "const vat = 0.2;\n")
	trace := plan.Delegate("Trace VAT", "Find where VAT is added.")
	trace.Bash("npm test", "1 failing\n```\nexpected 12", 1, 3*time.Second)
	trace.Edit("src/cart.js", "0.2", "0.19")
	trace.Reply("It is added twice:\n\n```js\ntotal += vat;")
	plan.Await(trace)
	plan.Reply("Remove the second addition.")
	s.Main.Await(plan)
	s.Main.Wait(time.Hour)
	lost := s.Main.Delegate("Check stock", "Check the stock.")
	lost.Reply("Stock is fine.")
	s.Main.Await(lost)
	s.Main.Refuse(script.Start{Description: "Ask nobody", Brief: "Hello?", Type: "nobody"})
	mate := s.Main.Spawn(script.Start{Description: "Write notes", Brief: "Write the notes.", Name: "writer"})
	mate.Send(s.Main, "Draft", "The draft is ready.")
	mate.Retry(429, time.Minute)
	mate.Fail(429, "Rate limited")
	s.Main.Await(mate)
	s.Main.Record(script.Object{"type": "from-the-future", "payload": "unknown to all"})
	s.Main.Reply("Fixed.")
	files := s.Files()
	for path := range files {
		if strings.Contains(path, lost.ID) {
			delete(files, path)
		}
	}
	return files
}

func only(t *testing.T, files map[string]string) *transcript.Session {
	t.Helper()
	sessions := librarytest.Load(t, files).Sessions()
	if len(sessions) != 1 {
		t.Fatalf("%d sessions", len(sessions))
	}
	return sessions[0]
}

func agentNamed(s *transcript.Session, label string) *transcript.Agent {
	return s.Agents[slices.IndexFunc(s.Agents, func(a *transcript.Agent) bool { return a.Label() == label })]
}

// stepSaying returns the id of the first step whose text or command holds the words.
func stepSaying(t *testing.T, s *transcript.Session, kind transcript.Kind, words string) string {
	t.Helper()
	for _, step := range s.Steps() {
		if body := must(step.Body()); step.Kind == kind && strings.Contains(body.Text+body.Command+body.Path, words) {
			return step.ID.String()
		}
	}
	t.Fatalf("no %s says %q", kind, words)
	return ""
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func markdownOf(t *testing.T, selection *export.Selection) string {
	t.Helper()
	var out strings.Builder
	if err := selection.WriteMarkdown(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// everyExport returns the selection in each format, decoded, and its file name.
func everyExport(t *testing.T, selection *export.Selection) map[string]string {
	t.Helper()
	var data bytes.Buffer
	if err := selection.WritePageData(t.Context(), &data); err != nil {
		t.Fatal(err)
	}
	sealed, key, err := selection.Seal(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return map[string]string{
		"Markdown": markdownOf(t, selection),
		"bundle":   exporttest.Bundle(t, selection),
		"page":     string(must(io.ReadAll(must(gzip.NewReader(base64.NewDecoder(base64.StdEncoding, &data)))))),
		"link":     string(must(seal.Open(sealed, key))),
	}
}

func wantInNone(t *testing.T, selection *export.Selection, texts ...string) {
	t.Helper()
	for format, content := range everyExport(t, selection) {
		for _, text := range texts {
			if at := strings.Index(content+selection.FileName(), text); at >= 0 {
				t.Errorf("the %s holds %q: %.200s", format, text, content[min(max(at-100, 0), len(content)):])
			}
		}
	}
}

func wantInAll(t *testing.T, selection *export.Selection, texts ...string) {
	t.Helper()
	for format, content := range everyExport(t, selection) {
		for _, text := range texts {
			if !strings.Contains(content, text) {
				t.Errorf("the %s lacks %q", format, text)
			}
		}
	}
}
