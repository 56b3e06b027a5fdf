package analysis

import (
	"fmt"
	"testing"

	"banyan/core/transcript"
	"banyan/example/script"
)

func TestAWorkflowsFailedAgentIsUnnoticedUnlessItsNoticeTells(t *testing.T) {
	for name, c := range map[string]struct {
		notice string
		want   Awareness
	}{
		"no notice":  {"", Untold},
		"all well":   {"<status>completed</status>\n<result>[null]</result>", Misled},
		"named":      {"<status>completed</status>\n<failures>[child] failed: 400</failures>", Informed},
		"all failed": {"<status>failed</status>", Informed},
	} {
		t.Run(name, func(t *testing.T) {
			s, main := begin()
			child := main.Spawn(script.Start{Description: "child", Brief: "Try.", Background: true})
			child.Fail(400, "No.")
			main.Wait(60 * sec)
			if c.notice != "" {
				main.Prompt(fmt.Sprintf("<task-notification>\n<tool-use-id>%s</tool-use-id>\n%s\n</task-notification>",
					child.CallID, c.notice))
			}
			main.Reply("Done.")
			agents := load(t, s).Agents
			agents[1].Group = "workflow"
			f := Failures(agents)[0]
			equal(t, []any{f.Parent, f.Unnoticed()}, []any{c.want, c.want != Informed})
		})
	}
}

func TestAFailureThatTheScriptMadeGoodIsNotUnnoticed(t *testing.T) {
	s, main := begin()
	start := script.Start{Description: "child", Brief: "Try.", Background: true}
	main.Spawn(start).Fail(400, "No.")
	main.Wait(60 * sec)
	main.Spawn(start).Reply("Done.")
	main.Reply("Done.")
	agents := load(t, s).Agents
	agents[1].Group = "workflow"
	agents[2].Group = "workflow"
	equal(t, Failures(agents)[0].Parent, Scripted)
}

func TestALogWithoutInputCannotShowThatNoWordCame(t *testing.T) {
	s := script.New("output only")
	s.Main.Spawn(script.Start{Description: "child", Brief: "Try.", Background: true}).Fail(400, "No.")
	s.Main.Wait(60 * sec)
	s.Main.Reply("Done.")
	equal(t, Failures(load(t, s).Agents)[0].Parent, Unknown)
}

func TestAnIdleNotificationEndsTheTurn(t *testing.T) {
	for want, wokenSince := range map[transcript.Status]bool{transcript.Completed: false, transcript.Running: true} {
		s, main := begin()
		mate := main.Spawn(script.Start{Name: "mate", Description: "mate", Brief: "Look."})
		mate.Bash("ls", "", 0, sec)
		main.Wait(60 * sec) // the notification is delivered late
		main.Await(mate)
		if wokenSince {
			mate.Wait(sec / 10)
			mate.Prompt("One more thing.")
		}
		equal(t, load(t, s).Agents[1].Status, want)
	}
}

func TestAnIdleMessageMisleadsEvenWhereABundleHasNoReportOfIt(t *testing.T) {
	s, main := begin()
	mate := main.Spawn(script.Start{Name: "mate", Description: "mate", Brief: "Try."})
	mate.Fail(429, "Slow down.")
	main.Await(mate)
	main.Reply("Done.")
	agents := load(t, s).Agents
	agents[1].Reports = nil
	equal(t, Failures(agents)[0].Parent, Misled)
}
