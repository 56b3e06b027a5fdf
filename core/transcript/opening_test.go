package transcript

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestFirstLineFindsTheRequest(t *testing.T) {
	long := strings.Repeat("a line of context\n", OpeningBytes)
	for _, prompt := range []string{
		"Round the totals\nThen test.",
		"## Round the totals",
		"<task>\nRound the totals\n</task>\n<rules>Be brief.</rules>",
		"<task>\r\nRound the totals\r\n</task>",
		"<task>Round the totals</task> Be brief.",
		"<task>\nRound the totals",
		`<job id="7" note="a > b">` + "\n  <step>Round the totals</step>\n</job>",
		"<role>You review code.</role>\n<user_query>Round the totals</user_query>",
		"<system_prompt>Be brief.</system_prompt>Round the totals",
		"<task_context>A shop.</task_context>\n<instructions>Round the totals</instructions>",
		"<notes>\n" + long + "</notes>\n\nRound the totals",
		`<attached_file path="a.js"/>` + "\nRound the totals",
		"Round [the totals](/srv/shop/(cart)/totals.js)",
		"[Round](skill://round) ![the](a.png) totals",
		"[Image #1] [Pasted text #2 +40 lines]\nRound the totals",
		`{"type":"task_assignment","subject":"Round the totals"}`,
	} {
		if got := FirstLine(prompt); got != "Round the totals" {
			t.Errorf("%.80q gives %q", prompt, got)
		}
	}
}

func TestFirstLineKeepsTypedText(t *testing.T) {
	for _, prompt := range []string{
		"#56 has merged", "<div> is not centred", "<b>Save</b> is too wide", "<Button /> ignores clicks", "<3 this",
		"Why does handlers[i](event) throw?", "[WIP] (maybe) fix it", `{"total": 3}`, "Context", "<input> loses focus",
	} {
		if got := FirstLine(prompt); got != prompt {
			t.Errorf("%q gives %q", prompt, got)
		}
	}
}

func TestFirstLineJoinsALabelToWhatItIntroduces(t *testing.T) {
	for prompt, want := range map[string]string{
		"Do this:\n\n- Round":         "Do this: Round",
		"## Task\n\nRound":            "Task: Round",
		"See <https://example.com/a>": "See https://example.com/a",
	} {
		if got := FirstLine(prompt); got != want {
			t.Errorf("%q gives %q, want %q", prompt, got, want)
		}
	}
}

func TestAPromptOfOnlyContextDoesNotNameAThread(t *testing.T) {
	var thread Thread
	thread.Open([]byte("<environment_context>\n<cwd>/srv/shop</cwd>\n</environment_context>"))
	thread.Open([]byte("Round the totals"))
	if thread.Opening != "Round the totals" {
		t.Errorf("the opening is %q", thread.Opening)
	}
}

func TestFirstLineIsOneShortLine(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{
		"<task>", "</task>", "<a_b>", "</a_b>", "<x/>", "\n", " ", "#", ":", "[a](b)", "<", strings.Repeat("税", 700),
	}))
	rapid.Check(t, func(t *rapid.T) {
		line := FirstLine(strings.Join(pieces.Draw(t, "pieces"), ""))
		if strings.Contains(line, "\n") || len(line) > OpeningBytes+2 || !utf8.ValidString(line) {
			t.Fatalf("the line is %q", line)
		}
	})
}
