package claude_test

import (
	"fmt"
	"strings"
	"testing"

	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

// minimal writes a delegation with records that have only a type and a message.
func minimal(call, content string) string {
	return `{"type":"assistant","message":{"content":[` + toolUse(call, "DelegateToAgent", "{}") + `]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"` + call + `","content":` + content + `}]}}
`
}

func bare(prompt string) string {
	return fmt.Sprintf(
		`{"type":"user","message":{"content":%q}}`+"\n"+`{"type":"assistant","message":{"content":[%s]}}`+"\n", prompt,
		text("Done."),
	)
}

func TestAgentIDInResultText(t *testing.T) {
	for _, content := range []string{
		`"agentId: abc123"`, `"agentId:abc123"`, `"Starting...\nagentId:    abc123\nmore"`,
		`"agentId: abc123 and agentId: other"`,
		`[{"type":"text","text":"none"},{"type":"text","text":"agentId: abc123"}]`,
		`[{"a":{"b":[{"c":"agentId: abc123"}]}}]`, `"agentId: abc123-see below"`,
	} {
		lib := librarytest.Load(t, files{
			"p/s.jsonl": minimal("c1", content), "p/s/subagents/agent-abc123.jsonl": bare("Do it."),
		})
		same(t, shape(lib), "s\n  abc123 agent completed <c1> by text")
		if s := lib.Sessions()[0]; s.Agents[1].At != 0 || s.Root.Steps[0].Links.Started[0] != s.Agents[1] ||
			s.Root.Steps[0].Tool != transcript.Delegate {
			t.Errorf("%s: the agent is not at its call", content)
		}
	}
}

func TestAgentIDInOtherToolsOutputIsNoLink(t *testing.T) {
	m := mainLog("s").user("Look.")
	for _, tool := range []string{"Read", "Bash", "mcp__db__query", "TaskOutput"} {
		m.call(tool, tool, "{}").result(tool, "agentId: abc123", "")
	}
	m.call("u", "SomethingNew", "{}").result("u", "no agent here", "")
	same(t, shape(librarytest.Load(t, files{"s.jsonl": m.String()})), "s")
}

func TestMissingCorruptAndCircularLogsAreShownInPlace(t *testing.T) {
	lib := librarytest.Load(t, files{
		"s.jsonl": minimal("c1", `"agentId: gone"`) + minimal("c2", `"agentId: torn"`) +
			minimal("c3", `"agentId: z"`),
		"s/subagents/agent-torn.jsonl": "{\"type\":\"us\n\x01\x02 rubbish\n",
		"s/subagents/agent-z.jsonl":    bare("One.") + minimal("c4", `"agentId: a"`),
		"s/subagents/agent-a.jsonl":    bare("Two.") + minimal("c5", `"agentId: z"`),
	})
	same(t, shape(lib), `
		s
		  gone agent completed <c1> by text
		  torn agent completed <c2> by text
		  z agent completed <c3> by text
		    a agent completed <c4> by text
		missing_log s.jsonl:1
		cycle s/subagents/agent-a.jsonl:3
		bad_line s/subagents/agent-torn.jsonl:1
		bad_line s/subagents/agent-torn.jsonl:2`)
	same(t, steps(t, lib, "torn"), `damage (error) not valid JSON {"type":"us`+"\ndamage not JSON \ufffd\ufffd rubbish")
	if got := lib.Sessions()[0].Agents[4].Steps[2].Links.Circular; got != "z" {
		t.Errorf("the circular call names %q", got)
	}
}

func TestModeIsInferredOnlyWithoutAType(t *testing.T) {
	read := `{"type":"assistant","message":{"content":[` + toolUse("r", "Read", "{}") + "]}}\n"
	for content, want := range map[string]string{
		bare("Design an approach."): "Plan", bare("Investigate the crash."): "Debug", bare("What is in a.js?") + read: "Ask",
		bare("Explain the planets."): "Agent",
		bare("Fix a.js.") + read + read + strings.ReplaceAll(read, "Read", "Edit"): "Agent",
	} {
		a := librarytest.Load(t, files{
			"s.jsonl": minimal("c", `"agentId: a"`), "s/subagents/agent-a.jsonl": content,
		}).Sessions()[0].Agents[1]
		if a.Type != want || !a.TypeInferred {
			t.Errorf("%s is %s (inferred: %v), want %s", content, a.Type, a.TypeInferred, want)
		}
	}
	typed := librarytest.Load(t, files{
		"s.jsonl": mainLog("s").task("c", "Plan it", "Make a plan.").String(),
	}).Sessions()[0].Agents[1]
	if typed.Type != "general" || typed.TypeInferred {
		t.Errorf("a stated type became %s", typed.Type)
	}
}

func chain(depth int) files {
	all := files{"s.jsonl": minimal("c0", `"agentId: a1"`)}
	for i := 1; i <= depth; i++ {
		content := bare("Go on.")
		if i < depth {
			content += minimal(fmt.Sprint("c", i), fmt.Sprintf(`"agentId: a%d"`, i+1))
		}
		all[fmt.Sprintf("s/subagents/agent-a%d.jsonl", i)] = content
	}
	return all
}

func TestDeepChains(t *testing.T) {
	for depth, problems := range map[int]int{79: 0, 1000: 0, 1003: 1} {
		lib := librarytest.Load(t, chain(depth))
		agents := lib.Sessions()[0].Agents
		if len(agents) != depth+1 || agents[depth].Depth != min(depth, 1000) || len(lib.Problems()) != problems {
			t.Errorf("a chain of %d: %d agents, %d deep, problems %v",
				depth, len(agents)-1, agents[len(agents)-1].Depth, lib.Problems())
		}
		if problems > 0 && !strings.Contains(lib.Problems()[0].Message, "Maximum nesting depth (1000) exceeded") {
			t.Errorf("the warning is %q", lib.Problems()[0].Message)
		}
	}
}

func TestSameDescriptionAtTwoDepths(t *testing.T) {
	all := files{
		"s.jsonl": mainLog("s").user("Go.").task("c1", "Review", "Review it.").at(30).result("c1", "ok", "").String(),
		"agent-z.jsonl": agentLog("z", 3).user("Review it.").task("c2", "Review", "Review it.").at(20).
			result("c2", "ok", "").reply("ok").String(),
		"agent-a.jsonl": agentLog("a", 6).user("Review it.").reply("ok").String(),
	}
	want := "s\n  z agent completed <c1> by %s\n    a agent completed <c2> by %[1]s"
	same(t, shape(librarytest.Load(t, all)), fmt.Sprintf(want, "prompt"))
	all["agent-z.meta.json"] = `{"toolUseId":"c1"}`
	all["agent-a.meta.json"] = `{"toolUseId":"c2","parentAgentId":"z"}`
	same(t, shape(librarytest.Load(t, all)), fmt.Sprintf(want, "id"))
}

func TestWeakerEvidenceNeverOverridesStronger(t *testing.T) {
	same(t, shape(librarytest.Load(t, files{
		"s.jsonl": mainLog("s").task("c1", "One", "First.").task("c2", "Two", "Second.").task("c3", "Three", "Third.").at(20).
			result("c1", "The log says agentId: b", `{"agentId":"a"}`).result("c2", "agentId: b", "").result(
			"c3", "I saw agentId: nobody", "",
		).String(),
		"agent-a.jsonl": agentLog("a", 5).user("Second.").reply("ok").String(),
		"agent-b.jsonl": agentLog("b", 5).user("First.").reply("ok").String(),
		"agent-c.jsonl": agentLog("c", 5).user("Third.").reply("ok").String(),
	})), `
		s
		  a agent completed <c1> by id
		  b agent completed <c2> by text
		  c agent completed <c3> by prompt`)
}

func TestInlineSidechains(t *testing.T) {
	m := mainLog("s").user("Go.").task("c1", "One", "Same.").task("c2", "Two", "Same.").task("c3", "Killed", "Other.")
	for _, name := range []string{"x", "y"} {
		side := &log{fields: `"sessionId":"s","isSidechain":true`, prefix: name, parent: "null", seconds: 5}
		side.user("Same.")
		if name == "x" {
			m.raw(side.apiError().String()).result("c2", "API Error: 500", "")
		} else {
			m.raw(side.reply("ok").String()).result("c1", "ok", "")
		}
	}
	same(t, shape(librarytest.Load(t, files{"s.jsonl": m.String()})), `
		s
		  y-1 agent completed <c1> by prompt
		  x-1 agent failed <c2> by prompt
		  c3 agent spawning <c3> by none
		missing_log s.jsonl:4`)
}

func TestFlatFilesWithoutPrompts(t *testing.T) {
	lib := librarytest.Load(t, files{
		"s.jsonl":              mainLog("s").at(5).user("Go.").task("c1", "Killed", "The brief.").String(),
		"agent-0000aaaa.jsonl": agentLog("0000aaaa", 7).reply("Ready.").String(),
		"agent-0000bbbb.jsonl": agentLog("0000bbbb", 8).after("unlogged").call("r", "Read", "{}").String(),
	})
	same(t, shape(lib), "s\n  0000bbbb agent running <c1> by time\n  0000aaaa housekeeping completed <> by none")
	if brief, _ := lib.Sessions()[0].Agents[1].Call().Body(); brief.Text != "The brief." {
		t.Errorf("the brief from the call is %q", brief.Text)
	}
}

func notification(agent, status string) string {
	return "<task-notification>\n<task-id>" + agent + "</task-id>\n<status>" + status +
		"</status>\n<result>It went so.</result>\n</task-notification>"
}

func TestStatuses(t *testing.T) {
	m, all := mainLog("s").user("Go."), files{}
	for _, id := range []string{"done", "lied", "stopped", "running", "resumed"} {
		m.task("c-"+id, id, id).result("c-"+id, "Async agent launched", `{"status":"async_launched","agentId":"`+id+`"}`)
		a := agentLog(id, m.seconds).user(id).call("r-"+id, "Read", "{}").result("r-"+id, "", "")
		switch id {
		case "done":
			a.reply("ok")
		case "lied":
			a.apiError()
		case "resumed":
			a.reply("ok").at(200).user("More.")
		}
		all["agent-"+id+".jsonl"] = a.String()
	}
	m.at(60).user(
		notification("done", "completed") + notification("lied", "completed") + notification("resumed", "completed") +
			notification("b1shell", "failed"),
	)
	m.call("stop", "TaskStop", `{"task_id":"stopped"}`).result("stop", "Stopped.", "")
	m.task("c-no", "Refused", "done").failure("c-no", "Agent type 'x' not found.")
	all["s.jsonl"] = m.call("again", "Task", `{"resume":"resumed","prompt":"More."}`).String()
	same(t, shape(librarytest.Load(t, all)), `
		s
		  done agent completed <c-done> by id
		  lied agent failed <c-lied> by id
		  stopped agent stopped <c-stopped> by id
		  running agent running <c-running> by id
		  resumed agent running <c-resumed> by id
		  c-no refused failed <c-no> by none`)
}

func TestTeammateFilesJoinAndMessagesLink(t *testing.T) {
	wrap := func(from, body string) string {
		return `<teammate-message teammate_id="` + from + `" summary="a > b">` + "\n" + body + "\n</teammate-message>"
	}
	spawned := `{"status":"teammate_spawned","agent_id":"ada@t","name":"ada","team_name":"t"}`
	lib := librarytest.Load(t, files{
		"s.jsonl": mainLog("s").task("c1", "Review", "You review.").result("c1", "Spawned successfully.", spawned).
			at(20).user(wrap("ada", "Found one.")+"\n\n"+wrap("ada", `{"type":"idle_notification"}`)).
			call("m2", "SendMessage", `{"type":"broadcast","content":"Look again."}`).result("m2", "sent", "").
			at(100).task("c2", "Again", "You review.").result("c2", "Spawned successfully.", spawned).String(),
		"agent-t1.jsonl": agentLog("t1", 2).user(wrap("team-lead", "You review.")).call(
			"m1", "SendMessage", `{"recipient":"team-lead","content":"Found one."}`,
		).String(),
		"agent-t0.jsonl": agentLog("t0", 25).after("t1-2").user(wrap("team-lead", "Look again.")).reply("Nothing.").
			String(),
		"agent-acompact-1.jsonl": agentLog("acompact-1", 30).after("t0-2").user("Sum up.").reply("Summary.").String(),
		"agent-t2.jsonl":         agentLog("t2", 102).user(wrap("team-lead", "You review.")).reply("Here.").String(),
	})
	same(t, shape(lib), `
		s
		  t1 teammate completed <c1> by prompt
		    acompact-1 housekeeping completed <> by folder
		  t2 teammate completed <c2> by prompt`)
	same(
		t, steps(t, lib, "t1"),
		"prompt a > b You review.\ncall SendMessage Found one.\nmessage a > b Look again.\nreply Nothing.",
	)
	lead, ada := lib.Sessions()[0].Root, lib.Sessions()[0].Agents[1]
	for from, to := range map[transcript.StepRef]transcript.StepRef{
		{Agent: ada, Index: 1}: {Agent: lead, Index: 2}, {Agent: lead, Index: 4}: {Agent: ada, Index: 2},
	} {
		if from.Step().Links == nil || from.Step().Links.Peers[0] != to || to.Step().Links.Peers[0] != from {
			t.Errorf("step %d of %s is not linked with its arrival", from.Index, from.Agent.ID)
		}
	}
	if !lead.Steps[3].Flags.Has(transcript.Idle) {
		t.Error("the idle message is not marked")
	}
}

func TestTeammateInItsOwnSession(t *testing.T) {
	mate := mainLog("mate").at(5)
	mate.fields += `,"teamName":"t","agentName":"ada"`
	same(t, shape(librarytest.Load(t, files{
		"s.jsonl": mainLog("s").task("c1", "Review", "You review.").result(
			"c1", "", `{"status":"teammate_spawned","name":"ada","team_name":"t"}`,
		).String(),
		"mate.jsonl": mate.user(
			"<teammate-message teammate_id=\"team-lead\">\nYou review.\n</teammate-message>",
		).reply("ok").String(),
	})), "s\n  mate teammate completed <c1> by prompt")
}

func TestWorkflow(t *testing.T) {
	const run, frame = "s/subagents/workflows/wf_1/", "[Workflow harness] It follows:\n  "
	launch := mainLog("s").call("w", "Workflow", `{"script":"..."}`).result(
		"w", "Launched.", `{"status":"async_launched","runId":"wf_1","workflowName":"audit"}`,
	).String()
	one := agentLog("one", 3).user(frame + "Review.").reply("ok").String()
	two := agentLog("two", 9).user(frame + "Rank.").apiError().String()
	lib := librarytest.Load(t, files{
		"s.jsonl": launch, run + "agent-one.jsonl": one, run + "agent-two.jsonl": two,
		run + "journal.jsonl": `{"type":"launched"}` + "\n" +
			`{"type":"started","agentId":"one","label":"Review cart","phase":"Review"}`,
	})
	same(t, librarytest.Dump(lib), `
		session s (claude-code) "Review cart"
		  main: main, running, 1000/100/0/0, $0.01
		    Review cart: agent, completed, workflow-subagent, audit, Review, by folder, 1000/100/0/0, $0.01
		    Rank.: agent, failed, workflow-subagent, audit, by folder`)
	same(t, shape(librarytest.Load(t, files{"s.jsonl": launch, "agent-one.jsonl": one, "agent-two.jsonl": two})),
		"s\n  one agent completed <w> by time\n  two agent failed <w> by time")
}

func TestForksInheritAndPayNothingTwice(t *testing.T) {
	start := toolUse("c1", "Agent", `{"subagent_type":"fork","prompt":"Try it."}`)
	origin := mainLog("s").queue("enqueue", "Go.").queue("dequeue", "").user("Go.").block(
		"m1", start, `"tool_use"`, 500,
	).at(20).result("c1", "Tried.", "")
	fork := agentLog("f", 4).raw(`{"type":"fork-context-ref","agentId":"f"}`).block("m1", start, "null", 3).result(
		"c1", "That fork is you.", "",
	).
		user("<fork-boilerplate>rules</fork-boilerplate>\n\nYour directive: Try it.").reply("Tried.")
	later := mainLog("a").at(100).queue("enqueue", "Again.").queue("dequeue", "").raw(strings.ReplaceAll(
		strings.Join(origin.lines[2:], "\n"), `"sessionId":"s"`, `"sessionId":"a"`,
	))
	lib := librarytest.Load(t, files{
		"s.jsonl": origin.String(), "s/subagents/agent-f.jsonl": fork.String(),
		"a.jsonl": later.after("s-5").user("Again.").reply("ok").String(),
	})
	same(t, shape(lib), "a\ns\n  f fork completed <c1> by prompt")
	same(
		t, steps(t, lib, "f"),
		"call (inherited) Agent Try it.\nresult (inherited) That fork is you.\nprompt Try it.\nreply Tried.",
	)
	same(
		t, steps(t, lib, "a"),
		"prompt (inherited) Go.\ncall (inherited) Agent Try it.\nresult (inherited) Tried.\nprompt Again.\nreply ok",
	)
	if s := lib.Sessions(); s[0].Root.Total.Usage.Output != 100 || s[1].Root.Own.Usage.Output != 500 ||
		s[1].Root.Total.Usage.Output != 600 {
		t.Errorf("paid wrongly:\n%s", librarytest.Dump(lib))
	}
}

func TestProgressLinesFillGapsOnly(t *testing.T) {
	a := agentLog("a", 2).user("Do it.").call("r", "Read", "{}").result("r", "text", "").reply("Done.")
	m := mainLog("s").task("c1", "Work", "Do it.")
	for _, line := range a.lines {
		m.add(`"type":"progress","parentToolUseID":"c1","data":{"type":"agent_progress","agentId":"a","message":%s}`,
			strings.ReplaceAll(line, `"a-`, `"copy-`))
	}
	for kept := range len(a.lines) + 1 {
		lib := librarytest.Load(t, files{"s.jsonl": m.String(), "agent-a.jsonl": strings.Join(a.lines[:kept], "\n")})
		same(t, shape(lib), "s\n  a agent completed <c1> by id")
		same(t, steps(t, lib, "a"), "prompt Do it.\ncall Read\nresult text\nreply Done.")
		if got := librarytest.Total(lib).Usage.Output; got != 300 {
			t.Errorf("with %d lines of its own, output is %d", kept, got)
		}
	}
}

func TestAgentsWithoutTheirMainFileFormASession(t *testing.T) {
	same(t, shape(librarytest.Load(t, files{
		"agent-a.jsonl": agentLog("a", 1).user("One.").task("c2", "Two", "Two.").result(
			"c2", "ok", `{"agentId":"b"}`,
		).reply("ok").String(),
		"agent-b.jsonl": agentLog("b", 2).user("Two.").reply("ok").String(),
	})), "s\n  a agent completed <> by none\n    b agent completed <c2> by id\nmissing_main agent-a.jsonl:0")
}
