package search_test

import (
	"fmt"
	"strings"
	"testing"

	"banyan/core/formats/formattest"
	"banyan/core/library/librarytest"
	"banyan/core/search"
	"banyan/example/audit"
	"banyan/example/samples"
	"banyan/example/script"
)

// hiding has text in each place that a view leaves out, rewrites or divides.
func hiding() *script.Session {
	s := script.New("hiding")
	s.Main.Prompt("See [the hooks](https://pre-commit.com \"a title\"), **bold** text &amp; `code`.\r\n\r\n1. one\n2. two")
	s.Main.Say(`{"quoted":"say \"hello\"","nested":{"a":[1,2]}}`)
	edit := s.Main.Call("Edit", script.Object{
		"file_path": "a.css", "old_string": ".far-above {}\nold", "new_string": ".far-above {}\nnew",
	})
	s.Main.Record(script.Object{
		"type": "user",
		"message": script.Object{"role": "user", "content": []script.Object{
			{"type": "tool_result", "tool_use_id": edit, "content": "Updated."},
		}},
		"toolUseResult": script.Object{"filePath": "a.css", "structuredPatch": []script.Object{
			{"oldStart": 9, "oldLines": 1, "newStart": 9, "newLines": 1, "lines": []string{"-old", "+new"}},
		}},
	})
	s.Main.Tool("mcp__crm__find", script.Object{
		"long_input": strings.Repeat("word ", 60), "coloured": "a\x1b[31mb", "where": script.Object{"name": "\"x\"\ny"},
	}, "none", script.Quick)
	var lines strings.Builder
	for i := range 600 {
		fmt.Fprintf(&lines, "line \x1b[1m%d\x1b[0m\n", i)
	}
	s.Main.Bash("make", lines.String(), 0, script.Quick)
	child := s.Main.Delegate("Only in the description", "Look.")
	child.Reply("Seen.")
	s.Main.Await(child)
	s.Main.Line("{damaged")
	return s
}

// Each format's own fixtures go through the same check in formattest.Run.
func TestEveryHitShowsItsMatch(t *testing.T) {
	team, _ := samples.TeamRun()
	for name, files := range map[string]map[string]string{
		"hiding": hiding().Files(), "team": team.Files(), "audit": audit.Files(),
	} {
		t.Run(name, func(t *testing.T) { formattest.HitsShowTheirMatches(t, librarytest.Load(t, files).Sessions()) })
	}
}

func TestUnquoted(t *testing.T) {
	for query, want := range map[string]string{
		`"rate limit"`: "rate limit", `“rate limit” `: "rate limit", `'a'`: "a",
		`"`: "", `""`: "", `"a": "b"`: "", `"open`: "", "plain": "",
	} {
		if got := (search.Query{Text: query}).Unquoted(); got != want {
			t.Errorf("%s without quotes is %q, want %q", query, got, want)
		}
	}
}
