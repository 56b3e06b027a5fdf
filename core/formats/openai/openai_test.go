package openai_test

import (
	"strings"
	"testing"

	"banyan/core/formats/formattest"
	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

func TestFixtures(t *testing.T) { formattest.Run(t) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f) }

const run = `{"role":"user","content":"Count the trees."}
{"role":"assistant","tool_calls":[{"id":"call_0","function":{"name":"task","arguments":"{\"prompt\":\"Count.\"}"}}]}
{"role":"tool","tool_call_id":"call_0","content":"41"}
{"role":"assistant","content":"Done.","model":"m","usage":{"prompt_tokens":100,"completion_tokens":5,` +
	`"prompt_tokens_details":{"cached_tokens":60}}}`

func wrapped(lines string) string {
	return `{"messages":[` + strings.ReplaceAll(lines, "\n", ",") + "]}\n"
}

func TestEveryShapeOfOneListIsOneSession(t *testing.T) {
	lib := librarytest.Load(t, map[string]string{
		"lines.jsonl": run, "array.json": "[\n" + strings.ReplaceAll(run, "\n", ",\n") + "\n]", "object.json": wrapped(run),
	})
	if n, usage := len(lib.Sessions()), librarytest.Total(lib).Usage; n != 1 ||
		usage != (transcript.Usage{Input: 40, CacheRead: 60, Output: 5}) {
		t.Errorf("%d sessions, with usage %+v", n, usage)
	}
}

func TestRunsOfOnePromptStayApart(t *testing.T) {
	other := strings.Replace(run, "41", "42", 1)
	for _, files := range []map[string]string{
		{"a.jsonl": run, "b.jsonl": other}, {"both.jsonl": wrapped(run) + wrapped(other)},
	} {
		lib := librarytest.Load(t, files)
		if dump := librarytest.DumpSteps(lib); len(lib.Sessions()) != 2 ||
			strings.Count(dump, "Count.: agent, completed") != 2 || strings.Contains(dump, "inherited") {
			t.Error(dump)
		}
	}
}
