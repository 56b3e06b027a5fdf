package codex_test

import (
	"strings"
	"testing"

	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

func envelope(from int, input string) string {
	return "<codex_delegation>\n  <source_thread_id>" + threadID(from) + "</source_thread_id>\n  <input>" + input +
		"</input>\n</codex_delegation>"
}

func delegated(thread, from int, input string) string {
	return rollout(1, 0, meta(thread), turn(thread), user(environment), user(envelope(from, input)), reply("Done."),
		usage(threadID(thread)))
}

func TestADelegatedThreadIsAnAgentWhateverItsCallReturned(t *testing.T) {
	const brief = "Weigh the pears."
	create := func(prompt, output string) []line {
		return []line{toolCall("c", "create_thread", object{"prompt": prompt}), toolResult("c", output)}
	}
	for name, c := range map[string]struct {
		lines  []line
		callID string
		by     transcript.LinkedBy
	}{
		"its id":           {create(brief, encode(object{"threadId": threadID(2)})), "c", transcript.ByID},
		"a provisional id": {create(brief, `{"clientThreadId":"new:1"}`), "c", transcript.ByPrompt},
		"another prompt":   {create("Weigh them.", `{"pendingWorktreeId":"1"}`), "c", transcript.ByTime},
		"words":            {create(brief, "Created."), "", transcript.ByID},
		"no call":          {nil, "", transcript.ByID},
	} {
		parent := append([]line{meta(1), turn(1), user("Harvest"), usage("a")}, c.lines...)
		s := onlySession(t, map[string]string{"a.jsonl": delegated(2, 1, brief), "b.jsonl": rollout(0, 0, parent...)})
		if len(s.Agents) != 2 {
			t.Fatalf("%s: %d agents", name, len(s.Agents))
		}
		expect(t, name, s.Agents[1].CallID, c.callID)
		expect(t, name, s.Agents[1].LinkedBy, c.by)
		expect(t, name, s.Root.Total.CostText(), "$1.06")
	}
}

func TestDelegatedThreadsNestAndSurviveACircle(t *testing.T) {
	s := onlySession(t, map[string]string{
		"a.jsonl": delegated(1, 3, "One"), "b.jsonl": delegated(2, 1, "Two"), "c.jsonl": delegated(3, 2, "Three"),
	})
	expect(t, "the depth", s.Agents[2].Depth, 2)
}

func TestADelegatedThreadAloneIsNamedByItsInput(t *testing.T) {
	s := onlySession(t, map[string]string{"a.jsonl": delegated(2, 1, "Is a &lt; b &amp;&amp; b &gt; c?")})
	expect(t, "the title", s.Title, "Is a < b && b > c?")
}

func TestALaterMessageMakesNoParent(t *testing.T) {
	lib := librarytest.Load(t, map[string]string{
		"a.jsonl": rollout(0, 0, meta(1), user("Harvest")),
		"b.jsonl": rollout(0, 0, meta(2), user("Prune"), reply("Pruned."), user(envelope(1, "Are you done?"))),
	})
	expect(t, "sessions", len(lib.Sessions()), 2)
	expect(t, "the message", textsOf(t, lib.Sessions()[0].Root, transcript.Message)[0], "Are you done?")
}

func TestOnlyTheAppsToolStartsAThread(t *testing.T) {
	s := sessionOf(t,
		toolCall("c", "create_thread", object{"prompt": "Hello"}).with("namespace", "mcp__chat__"),
		toolResult("c", `{"threadId":"17"}`),
		toolCall("d", "shell", object{"command": "cat log"}), toolResult("d", envelope(5, "Quoted")))
	expect(t, "agents", len(s.Agents), 1)
	expect(t, "prompts", len(textsOf(t, s.Root, transcript.Prompt)), 0)
}

func TestAChildWithoutItsParentIsDescribedByItsBrief(t *testing.T) {
	child := func(key, name string) line {
		spawn := object{"parent_thread_id": threadID(1), key: name}
		return meta(2).with("session_id", threadID(1)).with("source", object{"subagent": object{"thread_spawn": spawn}})
	}
	task := func(payload string) line {
		text := "Message Type: NEW_TASK\nSender: /root\nPayload:\n" + payload
		return item("agent_message").with("author", "/root").with("content", []object{{"text": text}})
	}
	for want, lines := range map[string][]line{
		"Weigh the pears.": {child("agent_nickname", "Quince"), user(environment), user("Weigh the pears.\nAll.")},
		"Weigh the plums.": {child("agent_path", "/root/weigh"), task("Weigh the plums.")},
		"weigh":            {child("agent_path", "/root/weigh"), task("gAAAAAsealed")},
	} {
		s := onlySession(t, map[string]string{"r.jsonl": rollout(0, 0, lines...)})
		expect(t, "the description", s.Agents[1].Description, want)
		expect(t, "the title", s.Title, want)
	}
}

func indexEntry(thread int, name string) string {
	return encode(object{"id": threadID(thread), "thread_name": name}) + "\n"
}

func TestARenamingRelinksOnlyItsSession(t *testing.T) {
	const index = ".codex/session_index.jsonl"
	names := indexEntry(1, "Harvest") + indexEntry(2, "Pruning")
	lib := librarytest.Load(t, map[string]string{
		"a.jsonl": rollout(1, 0, meta(1), user("one")), "b.jsonl": rollout(0, 0, meta(2), user("two")), index: names,
	})
	titles := func() string { return lib.Sessions()[0].Title + ", " + lib.Sessions()[1].Title }
	expect(t, "at first", titles(), "Harvest, Pruning")
	untouched := lib.Sessions()[1]

	librarytest.Add(t, lib, index, names+indexEntry(1, "Late harvest")+indexEntry(2, " ")+`{"id":"x"}`+"\n")
	expect(t, "renamed", titles(), "Late harvest, Pruning")
	expect(t, "the other session", lib.Sessions()[1], untouched)
	expect(t, "sessions", len(lib.Sessions()), 2)
	expect(t, "problems", len(lib.Problems()), 0)

	librarytest.Add(t, lib, index, indexEntry(2, strings.TrimSpace(files)+"\n## My request:\nPrune"))
	expect(t, "rewritten", titles(), "one, Prune")
}
