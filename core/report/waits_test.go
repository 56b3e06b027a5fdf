package report

import (
	"strings"
	"testing"
	"time"

	"banyan/core/library/librarytest"
	"banyan/example/script"
)

func scriptedRun(t *testing.T, write func(main *script.Agent)) *Run {
	t.Helper()
	s := script.New("waits")
	s.Main.Prompt("Go.")
	write(s.Main)
	return NewRun(librarytest.Load(t, s.Files()).Sessions()[0], nil)
}

func TestTimeAndFindingsAgree(t *testing.T) {
	r := scriptedRun(t, func(main *script.Agent) {
		side := main.Spawn(script.Start{Description: "side", Brief: "Think.", Background: true})
		side.Pace = 7 * time.Minute // its model runs all through the longest call
		side.Reply("Thought.")
		main.Bash("gh run watch 1", "ok", 0, 6*time.Minute)
		main.Wait(time.Minute)
		main.Bash("gh run watch 2", "ok", 0, time.Minute)
	})
	waits, _ := r.Waits(t.Context())
	findings, _ := r.Findings(t.Context())
	tool := waits.Tools[0]
	f := findings.Findings[0]
	if tool.Calls != 2 || f.Cases != 2 || tool.TotalMs != f.Amount.Ms || tool.Longest.Step != f.Steps[0] {
		t.Errorf("the Time tab has %+v, and the finding is %+v", tool, f)
	}
	if tool.Ms != 60_000 || !strings.Contains(f.Message, "1 min of it") || tool.Longest.Summary != "gh run watch 1" {
		t.Errorf("the Time tab has %+v, and the finding says %q", tool, f.Message)
	}
}

func TestAWaitForTheUserSaysHowMuchOfItAgentsWorked(t *testing.T) {
	r := scriptedRun(t, func(main *script.Agent) {
		side := main.Spawn(script.Start{Description: "side", Brief: "Build.", Background: true})
		side.Bash("make", "ok", 0, 4*time.Minute)
		main.Reply("Started.")
		main.Wait(10 * time.Minute)
		main.Prompt("Well?")
		main.Reply("Built.")
	})
	waits, _ := r.Waits(t.Context())
	last := waits.Path[len(waits.Path)-1]
	if waits.UserWorkMs != 240_000 || last.Longest.State != "user" {
		t.Fatalf("the waits are %+v", waits)
	}
	for _, part := range waits.Parts {
		if part.State == "user" && part.Ms != last.Longest.Ms-last.WorkMs {
			t.Errorf("the split gives the user %d ms, and the path %+v", part.Ms, last)
		}
	}
}

func TestOnlyFailuresThatStandAreCountedAsFailed(t *testing.T) {
	got := scriptedRun(t, func(main *script.Agent) {
		main.Fail(529, "Overloaded.")
		main.Prompt("Again.")
		stopped := main.Spawn(script.Start{Description: "stopped", Brief: "One.", Background: true})
		stopped.Interrupt()
		main.Spawn(script.Start{Description: "unfinished", Brief: "Two.", Background: true}).Think("Hm.")
		main.Fail(400, "No.")
	}).Failures(10)
	if got.Count != 4 || got.Failed != 1 || !got.Failures[0].OwnThread || got.Failures[0].Recovered {
		t.Errorf("the failures are %+v", got)
	}
}
