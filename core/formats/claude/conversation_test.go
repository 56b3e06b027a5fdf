package claude_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

func conversation(t *testing.T, content fmt.Stringer) string {
	t.Helper()
	return steps(t, librarytest.Load(t, files{"s.jsonl": content.String()}), "s")
}

func TestMachineWrittenUserRecords(t *testing.T) {
	m := mainLog("s")
	for _, text := range []string{
		"<command-message>x</command-message>\n<command-name>/fix</command-name>\n<command-args>cart</command-args>",
		"<local-command-stdout>ok</local-command-stdout>",
		"<bash-input>ls</bash-input>", "<bash-stdout>a.js</bash-stdout><bash-stderr></bash-stderr>",
		"<system-reminder>Mind.</system-reminder>",
		"<ide_opened_file>a.js</ide_opened_file>", "[Request interrupted by user]",
		"<system-reminder>Mind.</system-reminder>\nWhat is <task-notification>?",
	} {
		m.user(text)
	}
	m.add(`"type":"user","isMeta":true,"message":{"content":"Skill text"}`).add(`"type":"brand-new"`).block(
		"m", `{"type":"hologram"}`, "null", 1,
	)
	same(t, conversation(t, m), `
		command /fix cart
		output ok
		command !ls
		output a.js
		context <system-reminder>Mind.</system-reminder>
		context <ide_opened_file>a.js</ide_opened_file>
		interrupt [Request interrupted by user]
		prompt What is <task-notification>? <system-reminder>Mind.</system-reminder>
		context Skill text
		unknown
		unknown`)
}

func TestOnlyARewindAbandonsABranch(t *testing.T) {
	m := mainLog("s").user("One.").call("a", "Read", "{}").call("b", "Read", "{}").after("s-2").result("a", "A", "").
		after("s-3").result("b", "B", "").reply("Both.")
	m.user("Two.").reply("Wrong way.").after("s-6").user("Two, better.").reply("Right.")
	same(t, conversation(t, m), `
		prompt One.
		call Read
		call Read
		result A
		result B
		reply Both.
		prompt (abandoned) Two.
		reply (abandoned) Wrong way.
		prompt Two, better.
		reply Right.`)
}

func TestPromptTypedMidTurnIsShownOnce(t *testing.T) {
	attach := func(l *log) *log {
		return l.add(`"type":"attachment","attachment":{"type":"queued_command","prompt":"Also b."}`)
	}
	for name, write := range map[string]func(*log) *log{
		"attachment only":  attach,
		"queue rows only":  func(l *log) *log { return l.queue("enqueue", "Also b.").queue("remove", "") },
		"rows, attachment": func(l *log) *log { return attach(l.queue("enqueue", "Also b.").queue("remove", "")) },
		"attachment, rows": func(l *log) *log { return attach(l.queue("enqueue", "Also b.")).queue("remove", "") },
		"dequeued":         func(l *log) *log { return l.queue("enqueue", "Also b.").queue("dequeue", "").user("Also b.") },
		"edited":           func(l *log) *log { return l.queue("enqueue", "Alos").queue("popAll", "Alos").user("Also b.") },
	} {
		t.Run(name, func(t *testing.T) {
			same(
				t, conversation(t, write(mainLog("s").user("Do a.")).reply("Both.")), "prompt Do a.\nprompt Also b.\nreply Both.",
			)
		})
	}
}

func TestRecordsAppendedAgainAreShownOnce(t *testing.T) {
	m := mainLog("s").user("One.").reply("First.").add(
		`"type":"system","subtype":"compact_boundary"`,
	).user("Two.").reply("Second.")
	m.raw(m.lines[0]).raw(m.lines[1]).add(`"type":"system","subtype":"compact_boundary"`).add(
		`"type":"user","isCompactSummary":true,"message":{"content":"So far."}`,
	)
	same(
		t, conversation(t, m),
		"prompt One.\nreply First.\ncompaction\nprompt Two.\nreply Second.\ncompaction\nsummary So far.",
	)
	if total := librarytest.Total(librarytest.Load(t, files{"s.jsonl": m.String()})); total.Usage.Output != 200 ||
		!total.LowerBound {
		t.Errorf("two responses and two unlogged compactions gave %+v", total)
	}
}

func TestTitles(t *testing.T) {
	content := mainLog("s").user("Do this:\n\n# Fix the cart.\nDetails.").reply("ok").String()
	all := files{"s.jsonl": content}
	for _, step := range [][3]string{
		{"other.jsonl", "", "Do this: Fix the cart."},
		{"other.jsonl", `{"type":"summary","summary":"From elsewhere","leafUuid":"s-2"}`, "From elsewhere"},
		{"s.jsonl", `{"type":"ai-title","aiTitle":"Generated","sessionId":"s"}`, "Generated"},
		{
			"s.jsonl",
			`{"type":"custom-title","customTitle":"Mine","sessionId":"s"}` + "\n" +
				`{"type":"ai-title","aiTitle":"Later","sessionId":"s"}`,
			"Mine",
		},
	} {
		all[step[0]] += step[1] + "\n"
		if sessions := librarytest.Load(t, all).Sessions(); len(sessions) != 1 || sessions[0].Title != step[2] {
			t.Errorf("the title is %q of %d sessions, want %q", sessions[0].Title, len(sessions), step[2])
		}
	}
}

func TestToolBodies(t *testing.T) {
	m := mainLog("s").call("r", "Read", `{"file_path":"/a.js","limit":2}`).result(
		"r", "     7→one\n     8→two\n\n<system-reminder>Mind.</system-reminder>", "",
	).
		call("b", "Bash", `{"command":"make","description":"Build"}`).failure("b", "Exit code 2\nbroken").
		call("e", "Edit", `{"file_path":"/a.js","old_string":"x","new_string":"y"}`).
		result(
			"e", "ok",
			`{"filePath":"/a.js","structuredPatch":[{"oldStart":3,"oldLines":1,"newStart":3,"newLines":1,"lines":["-x","+y"]}]}`,
		).
		call("p", "Bash", `{}`).result(
		"p", "<persisted-output>\nFull output saved to: C:\\s\\tool-results\\big.txt\n\nPreview</persisted-output>", "",
	)
	root := librarytest.Load(t, files{"s.jsonl": m.String(), "s/tool-results/big.txt": "All of it."}).Sessions()[0].Root
	for i, want := range []transcript.Body{
		{CallID: "r", Path: "/a.js", Input: []byte(`{"limit":2}`)},
		{CallID: "r", Text: "one\ntwo", FirstLine: 7, Note: "<system-reminder>Mind.</system-reminder>"},
		{CallID: "b", Command: "make", Title: "Build"},
		{CallID: "b", Text: "broken", Exit: new(2)},
		{CallID: "e", Path: "/a.js", Edits: []transcript.Change{{Path: "/a.js", Old: "x", New: "y"}}},
		{CallID: "e", Text: "ok", Edits: []transcript.Change{{Path: "/a.js", Patch: "@@ -3,1 +3,1 @@\n-x\n+y\n"}}},
		{CallID: "p"},
		{CallID: "p", Text: "All of it.", Exit: new(0)},
	} {
		if got, _ := root.Steps[i].Body(); !cmp.Equal(want, got) {
			t.Errorf("step %d: %s", i, cmp.Diff(want, got))
		}
	}
	if detail := root.Steps[7].Detail; detail == nil || detail.Overflow.File != "big.txt" {
		t.Error("the persisted result is not marked")
	}
}

func TestDamagedShapes(t *testing.T) {
	line := func(n int, text string) string {
		return fmt.Sprintf(`{"type":"user","uuid":"u%d","sessionId":"s","message":{"content":"%s"}}`, n, text)
	}
	a, b := line(1, "a"), line(2, "b")
	for name, c := range map[string]struct{ content, steps, problems string }{
		"raw U+2028":     {line(1, "a\u2028b"), "prompt a b", ""},
		"lone surrogate": {line(1, `\udcb2`), "prompt \ufffd", ""},
		"two on a line":  {a + b + "\n", "prompt a\nprompt b", ""},
		"spliced": {
			a + "\n" + a[:20] + b + "\n", "prompt a\ndamage (error) not valid JSON " + a[:20] + "\nprompt b",
			"bad_line s.jsonl:2",
		},
		"NUL padding":   {a + "\n" + b + strings.Repeat("\x00", 5000), "prompt a\nprompt b", ""},
		"being written": {a + "\n" + b[:30], "prompt a", "bad_line s.jsonl:2"},
		"log text between": {
			"npm warn one\n" + a + "\n[debug] two\n" + b + "\nthree", "damage not JSON npm warn one\nprompt a\nprompt b",
			"bad_line s.jsonl:1",
		},
		"unknown first": {`{"type":"brand-new"}` + "\n" + a, "unknown\nprompt a", ""},
	} {
		t.Run(name, func(t *testing.T) {
			lib := librarytest.Load(t, files{"s.jsonl": c.content})
			same(t, steps(t, lib, "s"), c.steps)
			same(t, shape(lib), "s\n"+c.problems)
			if name == "log text between" && !strings.Contains(lib.Problems()[0].Message, "3 lines") {
				t.Errorf("no count in %q", lib.Problems()[0].Message)
			}
		})
	}
}

func TestFifteenMegabyteLine(t *testing.T) {
	output := strings.Repeat("a line of output\n", 15<<20/17)
	root := librarytest.Load(t, files{
		"s.jsonl": mainLog("s").call("b", "Bash", "{}").result("b", output, "").reply("Long.").String(),
	}).Sessions()[0].Root
	if body, err := root.Steps[1].Body(); err != nil || body.Text != output || int(root.Steps[1].Size) != len(output) ||
		len(root.Steps) != 3 {
		t.Errorf("got %d of %d bytes in %d steps: %v", len(body.Text), len(output), len(root.Steps), err)
	}
}
