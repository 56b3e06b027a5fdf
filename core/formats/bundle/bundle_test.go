package bundle_test

import (
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"banyan/core/export/exporttest"
	"banyan/core/formats/formattest"
	"banyan/core/library"
	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

func read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func load(t testing.TB, content string) *library.Library {
	t.Helper()
	return librarytest.Load(t, map[string]string{"run.jsonl": content})
}

// Links and exported files outlive releases: testdata/version1.jsonl must never be changed or written again.
func TestVersion1StaysReadable(t *testing.T) {
	lib := load(t, read(t, "testdata/version1.jsonl"))
	librarytest.Golden(t, "version1.txt", librarytest.DumpSteps(lib))
	exporttest.CheckRoundTrip(t, lib.Sessions()[0])
}

func TestTheManualsExample(t *testing.T) {
	example := regexp.MustCompile("(?s)```jsonl\n(.*?)```").FindStringSubmatch(read(t, "../../../docs/bundle.md"))[1]
	librarytest.Golden(t, "manual.txt", librarytest.DumpSteps(load(t, example)))
}

const twoSteps = `{"banyan_bundle":1,"session":"NAME"}
{"type":"prompt","id":1,"text":"Go."}
{"type":"call","id":2,"tool":"delegate","call_id":"c1","response":"r1"}
{"type":"response","id":"r1","model":"claude-haiku-4-5","usage":{"input":1000000}}
{"type":"agent","id":"research-assistant","call_id":"c1"}
{"type":"reply","agent":"research-assistant","id":1,"text":"Half done.","flags":["mid_turn"]}
{"type":"agent","id":"research-assistant","status":"failed"}
`

func TestPlainIdsMayRecurInOtherSessions(t *testing.T) {
	lib := librarytest.Load(t, map[string]string{
		"one.jsonl": strings.ReplaceAll(twoSteps, "NAME", "one"), "two.jsonl": strings.ReplaceAll(twoSteps, "NAME", "two"),
	})
	if len(lib.Sessions()) != 2 {
		t.Fatal(librarytest.Dump(lib))
	}
	for _, s := range lib.Sessions() {
		if len(s.Agents) != 2 || s.Agents[1].Call() == nil || s.Agents[1].Status != transcript.Failed ||
			s.Root.Total.CostText() != "≥$1.00" {
			t.Fatal(librarytest.DumpSteps(lib))
		}
	}
}

func TestWhatCannotBeReadSaysWhy(t *testing.T) {
	for content, want := range map[string]string{
		twoSteps + twoSteps: "a second bundle starts here",
		`{"banyan_bundle":2,"session":"s"}` + "\n" + `{"type":"prompt"}`: "this bundle is version 2, " +
			"and this Banyan reads version 1: update Banyan",
		`{"banyan_bundle":"one","session":"s"}`:                                    "must be the number 1",
		`{"banyan_bundle":1}`:                                                      `must give its "session" id`,
		`{"type":"prompt"}` + "\n" + `{"banyan_bundle":1,"session":"s"}`:           "must start with its header",
		`{"banyan_bundle":1,"session":"s"}` + "\n" + `{"type":"agent"}`:            `must have an "id"`,
		`{"banyan_bundle":1,"session":"s","steps":3}` + "\n" + `{"type":"prompt"}`: "holds 1 of its 3 steps",
	} {
		if problems := load(t, content).Problems(); len(problems) != 1 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("%s gave %v, want %q", content, problems, want)
		}
	}
}

const hostile = `{"banyan_bundle":1,"session":"s","bill":{"cost_usd":-1e400}}
{"type":"agent","id":"a","parent":"b","status":"<b>","kind":"main","linked_by":"x","start":9e99}
{"type":"agent","id":"b","parent":"a","call_id":"c"}
{"type":"call","agent":"b","call_id":"c","tool":"<img>","size":-5,"flags":["x",7],"input":{"a":"\q"}}
{"type":"reply","agent":"a","usage":{"input":-1,"output":1e300,"cache_write_1h":9},"cost":{"input":-5,"output":1e308}}
{"type":"prompt","images":[{"media_type":"image/png","data":"x) ![](https://example.test/p"}]}
{"type":"outcome","agent":"nobody","status":"failed","step":"nothing"}
{"type":"from-the-future","text":"kept"}
`

func TestAStrangersBundleKeepsTheModelsRules(t *testing.T) {
	lib := load(t, hostile)
	librarytest.Golden(t, "hostile.txt", librarytest.DumpSteps(lib))
	s := lib.Sessions()[0]
	var markdown strings.Builder
	if err := exporttest.Select(t, s, s.Root, exporttest.Everything).WriteMarkdown(t.Context(), &markdown); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(markdown.String(), "example.test") || !strings.Contains(markdown.String(), `"kept"`) {
		t.Error(markdown.String())
	}
}

func FuzzBundle(f *testing.F) {
	for _, seed := range []string{twoSteps, hostile, read(f, "testdata/version1.jsonl")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		formattest.Survives(t, map[string]string{"fuzzed.jsonl": content})
		for _, s := range load(t, content).Sessions() {
			exporttest.Figures(s)
			for _, top := range s.Agents[:min(len(s.Agents), 3)] {
				selection, err := exporttest.Try(s, top, exporttest.Everything)
				if err != nil {
					continue
				}
				if err := selection.WriteMarkdown(t.Context(), io.Discard); err != nil {
					t.Fatal(err)
				}
				load(t, exporttest.Bundle(t, selection))
			}
		}
	})
}
