package claude_test

import (
	"fmt"
	"strings"
	"testing"

	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

func system(subtype, fields string) string {
	return fmt.Sprintf(`{"type":"system","subtype":%q,"session_id":"s",%s}`+"\n", subtype, fields)
}

func TestAdviceIsTheResultOfACall(t *testing.T) {
	for content, want := range map[string]string{
		`{"type":"advisor_result","text":"Round last."}`:                 "result Round last.",
		`{"type":"advisor_redacted_result","encrypted_content":"AAAA"}`:  "result (The advice is encrypted.)",
		`{"type":"advisor_tool_result_error","error_code":"overloaded"}`: "result (error) overloaded",
	} {
		m := mainLog("s").block("m", `{"type":"server_tool_use","id":"v","name":"advisor","input":{}}`, "null", 1)
		m.block("m", `{"type":"advisor_tool_result","tool_use_id":"v","content":`+content+"}", "null", 1)
		same(t, conversation(t, m), "call advisor\n"+want)
	}
}

func TestBookkeepingIsHiddenAndAFallbackIsANote(t *testing.T) {
	m := mainLog("s").user("Go.")
	for _, kind := range []string{"file-history-delta", "worktree-state", "relocated", "bridge-session", "frame-link"} {
		m.raw(`{"type":"` + kind + `","sessionId":"s"}`)
	}
	m.block("m", `{"type":"fallback","from":{"model":"big"},"to":{"model":"small"}},`+text("Done."), `"end_turn"`, 1)
	same(t, conversation(t, m), "prompt Go.\ninfo big → small\nreply Done.")
}

func TestConsoleNoiseInAStreamIsReportedOnceAndLosesNothing(t *testing.T) {
	noise := "{\n  resource: {\n    attributes: {}\n  },\n  body: 'request'\n}\n"
	reply := streamed("null", message("m", text("Done."), `"end_turn"`, 100))
	lib := librarytest.Load(t, files{"stdin": noise + reply + noise + noise})
	same(t, shape(lib), "s\nbad_line stdin:1")
	same(t, steps(t, lib, "s"), "damage not JSON {\nreply Done.")
	if total := librarytest.Total(lib); total.LowerBound || total.Usage.Output != 100 {
		t.Errorf("the total is %+v", total)
	}
}

func TestTheSDKsNotes(t *testing.T) {
	lib := librarytest.Load(t, files{"stdin": system("session_state_changed", `"state":"running"`) +
		system("commands_changed", `"commands":[]`) +
		`{"type":"tool_use_summary","summary":"Read two files","session_id":"s"}` + "\n" +
		`{"type":"prompt_suggestion","suggestion":"Run the tests","session_id":"s"}` + "\n" +
		system("notification", `"text":"Low on disk"`) +
		system("memory_recall", `"memories":[{"path":"tax.md"}]`) +
		system("local_command_output", `"content":"<3 sessions>"`) +
		system("brand_new", `"state":"odd"`),
	})
	same(t, steps(t, lib, "s"), "info Read two files\ninfo Low on disk\ninfo tax.md\noutput <3 sessions>\nunknown")
}

func TestAnIdleSessionHasEndedItsTurn(t *testing.T) {
	turn := streamed("null", message("m", toolUse("r", "Read", "{}"), `"tool_use"`, 1)) +
		streamed("null", toolResult("r", "text"))
	for state, want := range map[string]transcript.Status{
		"idle": transcript.Completed, "requires_action": transcript.Running,
	} {
		lib := librarytest.Load(t, files{"stdin": turn + system("session_state_changed", `"state":"`+state+`"`)})
		if got := lib.Sessions()[0].Root.Status; got != want {
			t.Errorf("after %s the status is %s", state, got)
		}
	}
}

func TestADeniedCallIsMarkedInItsAgent(t *testing.T) {
	start := streamed("null", message("m", toolUse("c", "Task", work), `"tool_use"`, 1)) +
		streamed(`"c"`, message("n", toolUse("b", "Bash", "{}"), `"tool_use"`, 1))
	result := streamed(`"c"`, strings.Replace(toolResult("b", "No."), `"content":"No."`, `"is_error":true`, 1))
	denial := system("permission_denied",
		`"tool_name":"Bash","tool_use_id":"b","agent_id":"a","decision_reason":"a deny rule","message":"No."`)
	atTheEnd := `{"type":"result","subtype":"success","session_id":"s","permission_denials":[{"tool_use_id":"b"}]}`
	for _, rest := range []string{denial + result, result + denial, result + atTheEnd} {
		agent := librarytest.Load(t, files{"stdin": start + rest}).Sessions()[0].Agents[1]
		if !agent.Steps[agent.Steps[0].Pair].Flags.Has(transcript.Denied) {
			t.Errorf("not marked as denied:\n%s", rest)
		}
	}
	lib := librarytest.Load(t, files{"stdin": start + denial + result})
	same(t, steps(t, lib, "c"), "call Bash\ninfo Bash: a deny rule\nresult (error)")
}

func TestRetractedMessagesAreAbandonedAndStillPaid(t *testing.T) {
	dropped := func() *log {
		return mainLog("s").user("Go.").block("m", text("I will")+","+toolUse("c", "Task", work), "null", 100).
			failure("c", "Dropped.")
	}
	const want = `
		prompt Go.
		reply (abandoned) I will
		call (abandoned) Task Work Do it.
		result (abandoned) (error) Dropped.
		reply Done.`
	const named = `["s-2","s-3","never seen"]`
	retry := message("n", text("Done."), `"end_turn"`, 100)
	for _, field := range []string{"supersedes", "supersedesUuids"} {
		lib := librarytest.Load(t, files{"s.jsonl": dropped().add(`%q:%s,%s`, field, named, retry).String()})
		same(t, steps(t, lib, "s"), want)
		same(t, shape(lib), "s")
		if output := librarytest.Total(lib).Usage.Output; output != 200 {
			t.Errorf("%d output tokens are paid", output)
		}
	}
	for _, field := range []string{"retracted_message_uuids", "retractedMessageUuids"} {
		m := dropped().add("%s", retry)
		logged := m.String()
		m.add(`"type":"system","subtype":"model_refusal_fallback","content":"Switched.",%q:%s`, field, named)
		stream := strings.ReplaceAll(m.String(), "sessionId", "session_id")
		for _, all := range []files{{"s.jsonl": m.String()}, {"stdin": stream}, {"s.jsonl": logged, "stdin": stream}} {
			same(t, steps(t, librarytest.Load(t, all), "s"), want+"\ninfo Switched.")
		}
	}
}

func TestAnAgentThatARetractedCallStartedIsKept(t *testing.T) {
	m := mainLog("s").task("c", "Work", "Go.").result("c", "ok", `{"agentId":"a"}`)
	m.add(`"supersedes":["s-1","s-2"],%s`, message("n", text("Done."), `"end_turn"`, 1))
	lib := librarytest.Load(t, files{"s.jsonl": m.String(), "agent-a.jsonl": agentLog("a", 1).reply("ok").String()})
	same(t, shape(lib), "s\n  a agent completed <c> by id")
}
