package claude_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"banyan/core/export"
	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

// relayMessage is a response through a relay that gives all of them one id.
func relayMessage(block, stop string, input int) string {
	return strings.Replace(message("relay", block, stop, 100), `"input_tokens":1000`,
		fmt.Sprintf(`"input_tokens":%d`, input), 1)
}

func (l *log) relayed(block string, input int) *log {
	return l.add("%s", relayMessage(block, `"end_turn"`, input))
}

// turns adds a prompt and a relayed reply for each input count.
func (l *log) turns(inputs ...int) *log {
	for _, input := range inputs {
		l.user("Go on.").relayed(text("Done."), input)
	}
	return l
}

func wantPaid(t librarytest.T, all files, responses, input int64) {
	t.Helper()
	got := librarytest.Total(librarytest.Load(t, all)).Usage
	if want := (transcript.Usage{Input: input, Output: 100 * responses}); got != want {
		t.Fatalf("paid for %+v, want %+v", got, want)
	}
}

func TestResponsesWithOneIDInOneThread(t *testing.T) {
	read := func(id string) string { return toolUse(id, "Read", "{}") }
	again := mainLog("s").turns(1000, 2000)
	again.raw(again.lines[0]).raw(again.lines[1])
	blankAgain := mainLog("s").relayed(text(" "), 1000).relayed(text("a"), 1000).turns(2000)
	blankAgain.raw(blankAgain.lines[0]).raw(blankAgain.lines[1])
	countedLate := mainLog("s")
	for _, input := range []int{1000, 2000} {
		id := fmt.Sprint(input)
		countedLate.add("%s", relayMessage(read(id), "null", 0)).result(id, "", "").relayed(text("a"), input).user("Go.")
	}
	for name, c := range map[string]struct {
		log              *log
		responses, input int64
	}{
		"prompts between":    {mainLog("s").turns(1000, 2000, 3000), 3, 6000},
		"a result between":   {mainLog("s").relayed(read("a"), 1000).result("a", "", "").relayed(text("b"), 2000), 2, 3000},
		"an earlier count":   {mainLog("s").turns(1000, 2000, 1000), 3, 4000},
		"the same count":     {mainLog("s").relayed(read("a"), 1000).result("a", "", "").relayed(read("b"), 1000), 1, 1000},
		"nothing between":    {mainLog("s").relayed(text("a"), 1000).relayed(text("b"), 2000), 1, 2000},
		"appended again":     {again, 2, 3000},
		"with a blank line":  {blankAgain, 2, 3000},
		"counted at the end": {countedLate, 2, 3000},
	} {
		t.Run(name, func(t *testing.T) { wantPaid(t, files{"s.jsonl": c.log.String()}, c.responses, c.input) })
	}
}

func TestSessionsAndAgentsThroughOneRelayPayEachTheirOwn(t *testing.T) {
	all := files{
		"s.jsonl":       mainLog("s").turns(1000, 2000).String(),
		"t.jsonl":       mainLog("t").at(100).turns(1000, 2000).String(),
		"u.jsonl":       mainLog("u").at(200).turns(4000).String(),
		"agent-a.jsonl": agentLog("a", 10).turns(500).String(),
		"agent-b.jsonl": agentLog("b", 20).turns(500).String(),
	}
	wantPaid(t, all, 7, 11000)
	if dump := librarytest.DumpSteps(librarytest.Load(t, all)); strings.Contains(dump, "inherited") {
		t.Errorf("a reply is taken for a copy:\n%s", dump)
	}
}

func TestCopiesOfRelayedResponsesArePaidOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		inputs := make([]int, rapid.IntRange(1, 5).Draw(t, "turns"))
		sum := 0
		for i := range inputs {
			inputs[i] = 1000 * (i + 1)
			sum += inputs[i]
		}
		origin := mainLog("s").turns(inputs...)
		all := files{"s.jsonl": origin.String()}
		shared := bundleOf(t, all, "s", export.Options{})
		from := rapid.IntRange(0, len(inputs)-1).Draw(t, "first copied turn")
		copied := strings.Join(origin.lines[2*from:], "\n") + "\n"
		forked := strings.ReplaceAll(copied, `"sessionId":"s"`, `"sessionId":"t"`)
		var stream strings.Builder
		for _, input := range inputs[from:] {
			stream.WriteString(streamed("null", toolResult("c", "")))
			stream.WriteString(streamed("null", relayMessage(text("Done."), "null", input)))
		}
		copies := map[string]string{
			"fork":                forked,
			"fork with new uuids": strings.ReplaceAll(forked, `"s-`, `"t-`),
			"stream":              strings.ReplaceAll(copied, `"sessionId"`, `"session_id"`),
			"stream with no uuid": stream.String(),
			"bundle":              shared,
		}
		for _, name := range []string{"fork", "fork with new uuids", "stream", "stream with no uuid", "bundle"} {
			if rapid.Bool().Draw(t, name) {
				all[name+".jsonl"] = copies[name]
			}
		}
		wantPaid(t, all, int64(len(inputs)), int64(sum))
		wantPaid(t, files{"bundle.jsonl": shared}, int64(len(inputs)), int64(sum))
	})
}

func TestRelayedResponsesInProgressLinesArePaidOnce(t *testing.T) {
	agent := agentLog("a", 2).turns(200, 300, 400)
	m := mainLog("s").relayed(toolUse("c", "Task", work), 1000)
	for _, line := range agent.lines[2:] {
		m.add(`"type":"progress","parentToolUseID":"c","data":{"type":"agent_progress","agentId":"a","message":%s}`, line)
	}
	wantPaid(t, files{"s.jsonl": m.String()}, 3, 1700)
	wantPaid(t, files{"s.jsonl": m.String(), "agent-a.jsonl": agent.String()}, 4, 1900)
}

func TestAForkedAgentsCopyOfARelayedCallIsItsParents(t *testing.T) {
	call := toolUse("c", "Task", work)
	wantPaid(t, files{
		"s.jsonl":       mainLog("s").turns(1000).user("Fork.").relayed(call, 2000).String(),
		"agent-a.jsonl": agentLog("a", 10).relayed(call, 2000).turns(3000).String(),
	}, 3, 6000)
}

func TestRelayedPiecesThatAreCountedAtTheirEnd(t *testing.T) {
	var stream strings.Builder
	for _, input := range []int{1000, 2000} {
		start := piece("null", `"type":"message_start","message":{"id":"relay","model":"m","usage":{"input_tokens":0}}`)
		stream.WriteString(start +
			piece("null", `"type":"content_block_start","index":0,"content_block":`+text("Done.")) +
			piece("null", `"type":"message_delta","delta":{"stop_reason":"end_turn"},`+
				fmt.Sprintf(`"usage":{"input_tokens":%d,"output_tokens":100}`, input)) +
			streamed("null", toolResult("c", "")))
	}
	wantPaid(t, files{"stdin": stream.String()}, 2, 3000)
}

func TestAStreamsEarlyCountIsNoOtherResponse(t *testing.T) {
	wantPaid(t, files{
		"s.jsonl": mainLog("s").turns(5000).String(),
		"stdin":   streamed("null", relayMessage(text("Done."), "null", 1000)),
	}, 1, 5000)
}

func TestRelayedTurnsWhosePromptsAStreamDoesNotPrint(t *testing.T) {
	reply := func(parent string, input int) string {
		return streamed(parent, `"agent_id":"a",`+relayMessage(text("Done."), `"end_turn"`, input))
	}
	for between, parent := range map[string]string{
		`{"type":"result","subtype":"success","session_id":"s"}` + "\n":   "null",
		system("init", `"cwd":"/shop"`):                                   "null",
		system("task_started", `"task_type":"local_agent","task_id":"a"`): `"c"`,
	} {
		wantPaid(t, files{"stdin": reply(parent, 1000) + between + reply(parent, 2000)}, 2, 3000)
	}
}
