package claude_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"banyan/core/formats/formattest"
	"banyan/core/library/librarytest"
	"banyan/example/audit"
)

func streamed(parent, fields string) string {
	return fmt.Sprintf(`{%s,"parent_tool_use_id":%s,"session_id":"s"}`+"\n", fields, parent)
}

func piece(parent, event string) string {
	return streamed("null", `"type":"stream_event","event":{"parent_tool_use_id":`+parent+`,`+event+`}`)
}

func toolResult(call, text string) string {
	return fmt.Sprintf(`"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":%q,"content":%q}]}`,
		call, text)
}

const work = `{"description":"Work","prompt":"Do it.","subagent_type":"general"}`

// stream has a call that comes only in pieces, an agent's text both ways, and the agent's id only at its end.
var stream = streamed("null", `"type":"system","subtype":"init","cwd":"/shop"`) +
	piece(
		"null",
		`"type":"message_start","message":{"id":"m-c1","model":"claude-opus-5","usage":{"input_tokens":1000,`+
			`"output_tokens":1}}`,
	) +
	piece("null", `"type":"content_block_start","index":0,"content_block":`+toolUse("c1", "Task", "{}")) +
	piece("null", fmt.Sprintf(`"type":"content_block_delta","index":0,"delta":{"partial_json":%q}`, work[:20])) +
	piece("null", fmt.Sprintf(`"type":"content_block_delta","index":0,"delta":{"partial_json":%q}`, work[20:])) +
	piece("null", `"type":"content_block_stop","index":0`) +
	piece("null", `"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"output_tokens":100}`) +
	streamed(`"c1"`, `"type":"user","message":{"content":"Do it."}`) +
	streamed(`"c1"`, message("m-r", toolUse("r", "Read", "{}"), "null", 1)) +
	streamed(`"c1"`, toolResult("r", "text")) +
	piece(
		`"c1"`,
		`"type":"message_start","message":{"id":"m-a-3","model":"claude-opus-5","usage":{"input_tokens":1000,`+
			`"output_tokens":1}}`,
	) +
	piece(`"c1"`, `"type":"content_block_start","index":0,"content_block":`+text("")) +
	piece(`"c1"`, `"type":"content_block_delta","index":0,"delta":{"text":"Do"}`) +
	piece(`"c1"`, `"type":"content_block_delta","index":0,"delta":{"text":"ne."}`) +
	streamed(`"c1"`, message("m-a-3", text("Done."), "null", 1)) +
	streamed("null", toolResult("c1", "Done.")+`,"tool_use_result":{"status":"completed","agentId":"a"}`)

func TestStreamRoutesEventsAndAssemblesPieces(t *testing.T) {
	lines := strings.SplitAfter(stream, "\n")
	live := librarytest.Load(t, files{"stdin": strings.Join(lines[:14], "")})
	same(t, shape(live), "s\n  c1 agent running <c1> by id")
	same(t, steps(t, live, "c1"), "prompt Do it.\ncall Read\nresult text\nreply Done.")

	lib := librarytest.Load(t, files{"stdin": stream})
	same(t, shape(lib), "s\n  a agent completed <c1> by id")
	same(t, steps(t, lib, "s"), "call Task Work Do it.\nresult Done.")
	same(t, steps(t, lib, "a"), "prompt Do it.\ncall Read\nresult text\nreply Done.")
	if own := lib.Sessions()[0].Root.Own; own.Usage.Output != 100 || own.LowerBound {
		t.Errorf("the main thread's usage is %+v", own)
	}
}

func TestStreamAndFilesAreOneSession(t *testing.T) {
	all := files{
		"s.jsonl": mainLog("s").user("Go.").call("c1", "Task", work).at(10).result(
			"c1", "Done.", `{"agentId":"a"}`,
		).String(),
		"agent-a.jsonl": agentLog("a", 3).user("Do it.").call("r", "Read", "{}").result("r", "text", "").reply("Done.").
			String(),
	}
	want := librarytest.DumpSteps(librarytest.Load(t, all))
	all["benchmark.txt"] = stream
	same(t, shape(librarytest.Load(t, files{"benchmark.txt": stream})), "s\n  a agent completed <c1> by id")
	same(t, librarytest.DumpSteps(librarytest.Load(t, all)), want)
}

func TestAnyPiecesInAnyOrderGiveTheSameResult(t *testing.T) {
	all := audit.Files()
	all["stdin"] = "starting\n" + stream + "{\"torn\n"
	want := librarytest.DumpSteps(librarytest.Load(t, all))
	paths := slices.Sorted(maps.Keys(all))
	rapid.Check(t, func(t *rapid.T) {
		lib, given := librarytest.New(), map[string]int{}
		for range 12 {
			path := rapid.SampledFrom(paths).Draw(t, "path")
			given[path] = rapid.IntRange(given[path], len(all[path])).Draw(t, "size")
			librarytest.Add(t, lib, path, all[path][:given[path]])
			if err := lib.Check(); err != nil {
				t.Fatal(err)
			}
		}
		for _, path := range rapid.Permutation(paths).Draw(t, "order") {
			librarytest.Add(t, lib, path, all[path])
			lib.Sessions()
		}
		if got := librarytest.DumpSteps(lib); got != want {
			t.Fatalf("got:\n%s\nwant:\n%s", got, want)
		}
	})
}

func FuzzReader(f *testing.F) {
	f.Add(stream, "")
	f.Add(minimal("c", `"agentId: a"`), bare("Plan.")+minimal("d", `"agentId: a"`))
	f.Add(
		mainLog("s").queue("enqueue", notification("a", "failed")).task("c", "d", "p").result(
			"c", "", `{"agentId":"a","runId":"r","status":"async_launched"}`,
		).String(),
		agentLog("a", 1).after("s-2").user(`<teammate-message teammate_id="x">p</teammate-message>`).apiError().String())
	f.Add(
		`{"type":"system","subtype":"task_started","task_type":"local_agent","task_id":"a","parent_task_id":"b",`+
			`"tool_use_id":"c","session_id":"s"}`,
		`{"type":"progress","uuid":"u","sessionId":"s","parentToolUseID":"c","data":{"type":"agent_progress",`+
			`"agentId":"b","message":`+bare("x")[:42]+"}}")
	f.Fuzz(func(t *testing.T, main, agent string) {
		all := files{"s.jsonl": main, "s/subagents/agent-a.jsonl": agent}
		formattest.Survives(t, all)
		whole := librarytest.DumpSteps(librarytest.Load(t, all))
		lib := librarytest.Load(t, files{"s.jsonl": main[:len(main)/2], "s/subagents/agent-a.jsonl": agent})
		librarytest.Add(t, lib, "s.jsonl", main)
		if librarytest.DumpSteps(lib) != whole {
			t.Fatalf("in two pieces:\n%s\nwhole:\n%s", librarytest.DumpSteps(lib), whole)
		}
	})
}
