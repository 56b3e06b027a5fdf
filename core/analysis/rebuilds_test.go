package analysis_test

import (
	"strings"
	"testing"
	"time"

	"banyan/core/analysis"
	"banyan/core/transcript"
	"banyan/example/script"
)

// rebuildAfter has a second request write again the 100,000 tokens of the first.
func rebuildAfter(between func(a *script.Agent)) func(a *script.Agent) {
	return func(a *script.Agent) {
		a.Use(script.Usage{CacheWrite: 100_000})
		a.Bash("ls", "", 0, second)
		between(a)
		a.Use(script.Usage{CacheWrite: 100_000})
		a.Reply("Done.")
	}
}

func TestARebuildNamesWhatPrecededIt(t *testing.T) {
	for want, between := range map[string]func(a *script.Agent){
		"after a gap of over 5 minutes": func(a *script.Agent) { a.Wait(6 * minute) },
		"after a gap of over an hour":   func(a *script.Agent) { a.Wait(2 * time.Hour) },
		"after a change of model":       func(a *script.Agent) { a.Model = "claude-sonnet-5" },
		"after an API error":            func(a *script.Agent) { a.Retry(529, second) },
		"at the start of a turn":        func(a *script.Agent) { a.Prompt("More.") },
		"with no cause on record":       func(*script.Agent) {},
		"after a gap and a change of model": func(a *script.Agent) {
			a.Wait(6 * minute)
			a.Model = "claude-sonnet-5"
		},
		"after a change of tools": func(a *script.Agent) {
			a.Record(script.Object{"type": "attachment", "attachment": script.Object{"type": "deferred_tools_delta"}})
		},
		"after a partial compaction": func(a *script.Agent) {
			a.Record(script.Object{"type": "system", "subtype": "microcompact_boundary", "content": "Cleared."})
		},
	} {
		t.Run(want, func(t *testing.T) {
			got := told(t, run(t, rebuildAfter(between)), analysis.CacheRebuild)
			expect(t, got, want)
			if advised := strings.Contains(got[0], "one-hour"); advised != strings.HasSuffix(want, "5 minutes") {
				t.Errorf("the advice is wrong: %s", got[0])
			}
		})
	}
}

func TestTheOneHourCacheIsAdvisedOnlyWithANetSaving(t *testing.T) {
	write := rebuildAfter(func(a *script.Agent) { a.Wait(6 * minute) })
	// Two writes at $6.25 are $1.25. One at $10 and a read at $0.50 are $1.05.
	expect(t, told(t, run(t, write), analysis.CacheRebuild), "would have cost ~$0.20 less")

	got := told(t, run(t, func(a *script.Agent) {
		write(a)
		a.Prompt("More.")
		a.Use(script.Usage{CacheRead: 100_000, CacheWrite: 60_000}) // $0.225 dearer for an hour
		a.Reply("Done.")
	}), analysis.CacheRebuild)
	expect(t, got, "gap |")
	if strings.Contains(got[0], "one-hour") {
		t.Errorf("the advice loses money: %s", got[0])
	}
}

func TestAdviceOnAGapGoesByWhatWasWaitedFor(t *testing.T) {
	for want, wait := range map[string]func(a *script.Agent){
		"while a call was open": func(a *script.Agent) { a.Bash("make", "", 0, 2*time.Hour) },
		"a question or a plan":  func(a *script.Agent) { a.Tool("ExitPlanMode", script.Object{}, "Yes.", 2*time.Hour) },
		"during a pause": func(a *script.Agent) {
			a.Reply("Ready.")
			a.Wait(2 * time.Hour)
			a.Prompt("Go on.")
		},
	} {
		expect(t, told(t, run(t, func(a *script.Agent) {
			wait(a)
			a.Reply("Done.")
		}), analysis.CacheRebuild), want)
	}
}

func TestARewoundBranchIsNotContextThatTheAgentStillHad(t *testing.T) {
	s := run(t, func(a *script.Agent) {
		for _, tokens := range []int{50_000, 70_000, 80_000} {
			a.Use(script.Usage{CacheWrite: tokens})
			a.Reply("Done.")
			a.Prompt("More.")
		}
	})
	s.Root.Steps[analysis.Requests(s.Root)[1].Step].Flags |= transcript.Abandoned
	if got := analysis.Requests(s.Root)[2].Rebuilt; got != 50_000 {
		t.Errorf("%d tokens were rebuilt", got)
	}
}

func TestShortAndLongGapsAreOneCause(t *testing.T) {
	got := told(t, run(t, func(a *script.Agent) {
		for i, gap := range []time.Duration{6 * minute, 2 * time.Hour, second, 0} {
			a.Use(script.Usage{CacheWrite: 100_000 + 1000*i})
			a.Reply("Done.")
			a.Wait(gap)
			a.Prompt("More.")
		}
	}), analysis.CacheRebuild)
	expect(t, got, "gap |", "1 at the start of a turn")
}
