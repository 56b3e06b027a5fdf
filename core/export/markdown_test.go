package export_test

import (
	"fmt"
	"strings"
	"testing"

	"banyan/core/export"
	"banyan/core/export/exporttest"
	"banyan/core/library/librarytest"
)

func TestMarkdown(t *testing.T) {
	s := only(t, shop())
	librarytest.Golden(t, "shop.md", markdownOf(t, exporttest.Select(t, s, s.Root, export.Options{})))
}

func TestFilters(t *testing.T) {
	s := only(t, shop())
	for _, c := range []struct {
		options    export.Options
		kept, gone []string
		note       string
	}{
		{export.Options{Thinking: true}, []string{"Perhaps VAT."}, nil, "**Thinking**"},
		{
			export.Options{NoTools: true}, []string{"It is added twice", "Fixed."}, []string{"npm test", "cart.js", "Tool Use"},
			"Sub-Agent Delegation",
		},
		{
			export.Options{AgentsOnly: true}, []string{"npm test"}, []string{"total wrong", "Fixed.", "## Claude"},
			"> **Claude (Plan Mode)**",
		},
		{
			export.Options{MaxDepth: new(1)}, []string{"const vat"}, []string{"npm test"},
			"> ⚠️  Maximum nesting depth (1) exceeded",
		},
		{
			export.Options{Since: "2026-11-10 09:30"}, []string{"Fixed."}, []string{"total wrong", "npm test"},
			"(Sub-agent log file not found)",
		},
		{
			export.Options{Until: "2026-11-10T10:30:00+01:00"}, []string{"npm test"}, []string{"Fixed.", "The draft"},
			"Trace VAT",
		},
		{export.Options{Since: "2026-11-10", Until: "2026-11-10"}, []string{"total wrong", "Fixed."}, nil, ""},
	} {
		selection := exporttest.Select(t, s, s.Root, c.options)
		wantInAll(t, selection, c.kept...)
		wantInNone(t, selection, c.gone...)
		if !strings.Contains(markdownOf(t, selection), c.note) {
			t.Errorf("%+v: the Markdown lacks %q", c.options, c.note)
		}
	}
	for _, bad := range []export.Options{
		{Since: "yesterday"}, {Since: "2026-02-01", Until: "2026-01-01"}, {MaxDepth: new(-1)},
	} {
		if _, err := exporttest.Try(s, s.Root, bad); err == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}

const loop = `{"banyan_bundle":1,"session":"s"}
{"type":"call","tool":"delegate","call_id":"1"}
{"type":"agent","id":"a","call_id":"1","linked_by":"text"}
{"type":"call","agent":"a","tool":"delegate","call_id":"2"}
{"type":"agent","id":"b","call_id":"2","linked_by":"text"}
{"type":"call","agent":"b","tool":"delegate","call_id":"3","circular":"a"}
`

func TestMarkdownNotesACycle(t *testing.T) {
	s := only(t, map[string]string{"loop.jsonl": loop})
	if got := markdownOf(t, exporttest.Select(t, s, s.Root, export.Options{})); !strings.Contains(
		got, "\n> > ⚠️  Circular delegation detected: a\n",
	) {
		t.Error(got)
	}
}

func TestDeepAgentsAreLeftOutOnlyOnRequest(t *testing.T) {
	chain := []byte(`{"banyan_bundle":1,"session":"0"}`)
	for i := 1; i <= 12; i++ {
		chain = fmt.Appendf(
			chain, "\n"+`{"type":"agent","id":"%d","parent":"%d"}`+"\n"+`{"type":"reply","agent":"%[1]d","text":"level %[1]d"}`,
			i, i-1,
		)
	}
	s := only(t, map[string]string{"chain.jsonl": string(chain)})
	wantInAll(t, exporttest.Select(t, s, s.Root, export.Options{}), "level 12")
	ten := exporttest.Select(t, s, s.Root, export.Options{MaxDepth: new(10)})
	wantInNone(t, ten, "level 11")
	if md := markdownOf(t, ten); !strings.Contains(md, strings.Repeat("> ", 10)+"level 10") ||
		!strings.Contains(md, "depth (10) exceeded") {
		t.Error(md)
	}
}

func TestHostileTextStaysTextInEveryField(t *testing.T) {
	for _, hostile := range []string{
		`</script><img src=x onerror=alert(1)>`, `![a](https://x.test/p.png)`, `[a](javascript:alert(1))`,
		`\n\n[a]: javascript:x\n\n[a]`,
		"`\\n```\\n<b>", "```", "a|`<b>`|\\n-|-|-", `\u001b]0;title\u0007\u001b[2J\u009b\r\u202e`,
	} {
		s := only(t, map[string]string{
			"s.jsonl": strings.ReplaceAll(everyField, "TEXT", hostile) + `{"type":"prompt","text":"END"}`,
		})
		selection := exporttest.Select(t, s, s.Root, exporttest.Everything)
		if active, depth := export.ActiveParts(markdownOf(t, selection)); len(active) > 0 || depth != 0 {
			t.Errorf("with %s the Markdown holds %v, and ends at depth %d", hostile, active, depth)
		}
		wantInNone(t, selection, "\x1b", "\a", "\r", "\u009b", "\u202e")
	}
}
