package codex_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"banyan/core/transcript"
)

const (
	request     = "Why is the sum wrong?"
	environment = "<environment_context>\n  <cwd>/orchard</cwd>\n</environment_context>"
	goal        = "<codex_internal_context source=\"goal\">\nGo on.\n<objective>\nPick &amp; pack\n</objective>\n" +
		"</codex_internal_context>"
	ide   = "# Context from my IDE setup:\n\n## Open tabs:\n- sum.py: src/sum.py"
	files = "# Files mentioned by the user:\n\n## rows 1.csv: /orchard/rows 1.csv"
)

var injectedBlocks = []string{
	environment,
	goal,
	"# AGENTS.md instructions for /orchard\n\n<INSTRUCTIONS>\nTest first.\n</INSTRUCTIONS>",
	"<user_instructions>\nTest first.\n</user_instructions>",
	"<recommended_plugins>\n- Weather\n</recommended_plugins>",
	"<permissions instructions>\nRead only.\n</permissions instructions>",
	`<in-app-browser-context source="ambient-ui-state">One tab</in-app-browser-context>`,
	`<hook_prompt hook_run_id="stop:0">Run the tests.</hook_prompt>`,
	`<external_app_page>{"page":null}</external_app_page>`,
}

func TestTypedWordsAreThePromptAndTheRestIsContext(t *testing.T) {
	headed := []string{
		request,
		"## My request for Codex:\n" + request,
		ide + "\n\n## My request for Codex:\n" + request + "\n",
		"\n" + files + "\r\n\r\n## My request:\r\n" + request,
		ide + "\n" + strings.Repeat("- more.py\n", 500) + files + "\n\n## My request for Codex: " + request,
	}
	rapid.Check(t, func(t *rapid.T) {
		blocks := rapid.SliceOfNDistinct(rapid.SampledFrom(injectedBlocks), 0, 4, rapid.ID).Draw(t, "blocks")
		parts := append([]string{}, blocks...)
		parts = append(parts, rapid.SampledFrom(headed).Draw(t, "request"))
		var lines []line
		switch rapid.IntRange(0, 2).Draw(t, "layout") {
		case 0:
			lines = []line{user(parts...)}
		case 1:
			lines = []line{user(strings.Join(parts, "\n\n"))}
		default:
			for _, part := range parts {
				lines = append(lines, user(part))
			}
		}
		s := sessionOf(t, lines...)
		prompts := textsOf(t, s.Root, transcript.Prompt)
		if s.Title != request || len(prompts) != 1 || prompts[0] != request {
			t.Fatalf("the title is %q, and the prompts are %q", s.Title, prompts)
		}
		context := strings.Join(textsOf(t, s.Root, transcript.Context), "\n")
		for _, block := range blocks {
			if !strings.Contains(context, block) {
				t.Fatalf("the context lacks %q", block)
			}
		}
	})
}

func TestWhatOnlyLooksInjectedStaysAPrompt(t *testing.T) {
	for _, text := range []string{
		"<skill> tags break my parser",
		"<user_shell_command> shows in my log",
		"<project_context>Pears only</project_context>",
		"# AGENTS.md is too long",
		"What is this?\n## My request for Codex:\nIt is in my log.",
		"# Diff comments:\n\n## Comment 1\nRound here.\n\n## My request for Codex:\nFix these.",
		files + "\n\n# Browser comments:\nToo pale.\n\n## My request:\n",
		"<codex_delegation> is new to me",
	} {
		s := sessionOf(t, user(text))
		expect(t, "the prompt", strings.Join(textsOf(t, s.Root, transcript.Prompt), "|"), text)
		expect(t, "steps of "+text, len(s.Root.Steps), 1)
	}
}

func TestTitles(t *testing.T) {
	onlyFiles := user(files + "\n\n## My request for Codex:\n")
	setGoal := event("thread_goal_updated").with("goal", object{"objective": "Pick the pears"})
	kinds := object{"content_item_kinds": []string{"weather.report", "user.text"}}
	for name, c := range map[string]struct {
		lines []line
		want  string
	}{
		"a picture first": {
			[]line{user("<image name=[Image #1]>", picture, "</image>", "[Image #1] "+request)}, request,
		},
		"stated kinds": {
			[]line{user("Rain.", request).with("internal_chat_message_metadata_passthrough", kinds)}, request,
		},
		"between two blocks":    {[]line{user(environment + request + "\n" + environment)}, request},
		"a quoted end":          {[]line{user("<skill>\nEnd with </skill>.\n</skill>"), user(request)}, request},
		"context as a part":     {[]line{user(ide, request)}, request},
		"a request as a part":   {[]line{user(files+"\n\n## My request for Codex:", request)}, request},
		"comments":              {[]line{user("# Diff comments:\nRound.\n## My request:\n" + request)}, request},
		"a warning":             {[]line{user("Warning: apply_patch was requested via shell."), user(request)}, request},
		"only a goal":           {[]line{user(goal), reply("Picking.")}, "Pick & pack"},
		"a goal that was begun": {[]line{setGoal, user(goal), reply("Picking."), user("go on")}, "Pick the pears"},
		"a goal and a request":  {[]line{setGoal, user(request)}, request},
		"only files":            {[]line{onlyFiles}, "rows 1.csv"},
		"files, then a request": {[]line{onlyFiles, reply("And?"), user(request)}, request},
		"a review": {
			[]line{event("entered_review_mode").with("user_facing_hint", "current changes")}, "/review current changes",
		},
		"a prompt rolled back": {
			[]line{user("Oops"), event("thread_rolled_back").with("num_turns", 1), user(request)}, request,
		},
	} {
		expect(t, name, sessionOf(t, c.lines...).Title, c.want)
	}
}

func TestAnAnswerToAQuestionIsShownAsWords(t *testing.T) {
	const tag = "send_user_message_question_reply>"
	s := sessionOf(t, user("<"+tag+`[{"question":"Which row?","answer":"The north one"}]</`+tag))
	expect(t, "the prompt", textsOf(t, s.Root, transcript.Prompt)[0], "> Which row?\n\nThe north one")
}

func TestNobodyTypedThePromptOfAChore(t *testing.T) {
	guardian := meta(1).with("source", object{"subagent": object{"other": "guardian"}})
	s := onlySession(t, map[string]string{"r.jsonl": rollout(0, 0, guardian, user("Assess this."), reply("Safe."))})
	expect(t, "the title", s.Title, "guardian")
	expect(t, "prompts", len(textsOf(t, s.Root, transcript.Prompt)), 0)
}

func TestARollbackTakesAPromptsAttachmentsWithIt(t *testing.T) {
	s := sessionOf(t, user("Begin"), user(environment), user(ide+"\n## My request:\nOops"),
		event("thread_rolled_back").with("num_turns", 1))
	expect(t, "the context", strings.Join(textsOf(t, s.Root, transcript.Context), "|"), environment)
}
