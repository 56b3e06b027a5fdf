package analysis

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"banyan/core/transcript"
	"banyan/example/script"
)

func findingsIn(t testing.TB, agents []*transcript.Agent) []Finding {
	t.Helper()
	findings, err := NewTimeline(agents).Findings(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

// dime is a response that costs ten cents.
var dime = script.Usage{Output: 4000}

// Each script gives one finding if hit is true, and differs by little but gives none if it is false.
var kinds = []struct {
	kind, message string
	cost          float64
	seconds       int64
	write         func(main *script.Agent, hit bool)
}{
	{
		CacheRebuild,
		"1 request paid again for 100k tokens of context that the agent already had, " +
			"$0.57 more than reading them from the cache, after a gap of over 5 minutes.",
		0.575, 0, // 100,000 × ($6.25 - $0.50) a million
		func(main *script.Agent, hit bool) {
			main.Use(script.Usage{CacheWrite: 100_000})
			main.Reply("One.")
			main.Wait(6 * time.Minute)
			main.Prompt("Again.")
			if !hit {
				main.Compact("A summary is new context.")
			}
			main.Use(script.Usage{CacheWrite: 101_000})
			main.Reply("Two.")
			main.Prompt("More.")
			main.Use(script.Usage{CacheRead: 91_000, CacheWrite: 60_000})
			main.Reply("Only 10,000 of these were sent before.")
		},
	},
	{
		IdleWakeup, "Messages woke “mate” 5 times for a reply with no tool call, at a cost of $0.50.", 0.5, 0,
		func(main *script.Agent, hit bool) {
			mate := main.Spawn(script.Start{Name: "mate", Description: "mate", Brief: "Stand by."})
			mate.Reply("Ready.")
			for i := range 5 {
				main.Send(mate, "news", fmt.Sprint("News ", i))
				if i == 2 && !hit {
					mate.Bash("ls", "", 0, sec)
				}
				mate.Use(dime)
				mate.Reply("Noted.")
			}
			main.Reply("Done.")
		},
	},
	{
		RepeatedRead,
		"1 of 2 reads returned bytes that had been read before, mostly by another agent, and carrying them cost ~$0.20.",
		0.2025, 0, // 30,000 × ($6.25 to write + $0.50 to read once) a million, and no more after the compaction
		func(main *script.Agent, hit bool) {
			text := strings.Repeat("x", 120_000-len("1\t"))
			main.Read("big.txt", text)
			child := main.Delegate("child", "Read it too.")
			if !hit {
				text += "changed"
			}
			child.Read("big.txt", text)
			child.Bash("ls", "", 0, sec)
			child.Bash("pwd", "", 0, sec)
			child.Compact("Read.")
			child.Reply("Done.")
			main.Await(child)
			main.Reply("Done.")
		},
	},
	{
		LongWait, "2 calls to “gh run” took 6 min, 5 min 50 s of it with no model running.", 0, 360,
		func(main *script.Agent, hit bool) {
			side := main.Spawn(script.Start{Description: "side", Brief: "Think.", Background: true})
			side.Think("This overlaps the call.")
			side.Reply("Thought.")
			main.Bash("gh run watch 1", "ok", 0, 3*time.Minute)
			command := "sleep 5 && gh run watch 2"
			if !hit {
				command = "gh pr checks"
			}
			main.Bash(command, "ok", 0, 3*time.Minute)
			main.Await(side)
			main.Reply("Done.")
		},
	},
	{
		RateLimit, "A rate limit made the main agent back off 2 times, for 45 s in all.", 0, 45,
		func(main *script.Agent, hit bool) {
			main.Retry(429, 15*sec)
			if hit {
				main.Retry(429, 30*sec)
			}
			main.Retry(529, 60*sec)
			main.Reply("Done.")
		},
	},
	{
		UnnoticedFailure, "“child” died on an error after spending $0.10, and the parent was told “completed”.", 0.1, 0,
		func(main *script.Agent, hit bool) {
			child := main.Delegate("child", "Try.")
			child.Use(dime)
			child.Bash("ls", "", 0, sec)
			child.Fail(400, "No.")
			if hit {
				main.Hear(child, "completed", "")
			} else {
				main.Await(child)
			}
			main.Reply("Done.")
		},
	},
	{
		UnnoticedFailure, "“mate” died on an error, and the parent was told “idle”.", 0, 0,
		func(main *script.Agent, hit bool) {
			mate := main.Spawn(script.Start{Name: "mate", Description: "mate", Brief: "Try."})
			if hit {
				mate.Fail(429, "Slow down.")
			} else {
				mate.Reply("Tried.")
			}
			main.Await(mate)
			main.Reply("Done.")
		},
	},
	{
		UnnoticedFailure, "“child” died on an error, and the parent was never told.", 0, 0,
		func(main *script.Agent, hit bool) {
			main.Spawn(script.Start{Description: "child", Brief: "Try.", Background: true}).Fail(400, "No.")
			if hit {
				main.Wait(time.Minute)
				main.Reply("Done.")
			}
		},
	},
	{
		RetryLoop,
		"The main agent repeated a failing Bash call 2 times with no edit in between, at a cost of $0.20; " +
			"it failed with “no such target”.",
		0.2, 8,
		func(main *script.Agent, hit bool) {
			for i := range 3 {
				if i == 2 && !hit {
					main.Use(dime)
					main.Edit("a.c", "x", "y")
				}
				main.Use(dime)
				main.Bash("make", "no such target", 2, 4*sec)
			}
			main.Reply("I give up.")
		},
	},
	{
		EditConflict, "2 agents edited a.c while running at the same time, their edits interleaving over 20 s.", 0, 20,
		func(main *script.Agent, hit bool) {
			one := main.Delegate("one", "Change x.")
			one.Think("First a look.")
			one.Edit("a.c", "x", "y")
			one.Reply("Changed.")
			if !hit {
				main.Await(one)
			}
			two := main.Delegate("two", "Change z.")
			two.Wait(20 * sec)
			two.Edit("a.c", "z", "w")
			two.Reply("Changed.")
			if hit {
				main.Await(one)
			}
			main.Await(two)
			main.Edit("a.c", "w", "v")
			main.Reply("Done.")
		},
	},
	{
		RefusedDelegation, "The client refused 1 delegation, so nothing started, and asking cost $0.10.", 0.1, 0,
		func(main *script.Agent, hit bool) {
			main.Use(dime)
			if hit {
				main.Refuse(script.Start{Description: "child", Brief: "Try.", Type: "wizard"})
			} else {
				child := main.Delegate("child", "Try.")
				child.Fail(400, "No.")
				main.Await(child)
			}
			main.Reply("Done.")
		},
	},
	{
		DuplicateBrief, "“second” got, word for word, the brief of an agent that completed it, and spent $0.10.", 0.1, 0,
		func(main *script.Agent, hit bool) {
			for _, name := range []string{"first", "second"} {
				child := main.Delegate(name, "Review the cart.")
				if name == "first" && !hit {
					child.Fail(400, "No.")
				} else {
					child.Use(dime)
					child.Reply("Fine.")
				}
				main.Await(child)
			}
			main.Reply("Done.")
		},
	},
}

func TestEachKindHasAKnownValue(t *testing.T) {
	for _, c := range kinds {
		t.Run(c.kind, func(t *testing.T) {
			s, main := begin()
			c.write(main, true)
			var got []string
			for _, f := range findingsIn(t, load(t, s).Agents) {
				got = append(got, f.Kind, f.Message, fmt.Sprintf("$%.4f %d s", f.Cost, f.Ms/1000))
			}
			equal(t, got, []string{c.kind, c.message, fmt.Sprintf("$%.4f %d s", c.cost, c.seconds)})
		})
	}
}

func TestNearMissesDoNotFire(t *testing.T) {
	for _, c := range kinds {
		t.Run(c.kind, func(t *testing.T) {
			s, main := begin()
			c.write(main, false)
			for _, f := range findingsIn(t, load(t, s).Agents) {
				t.Errorf("found %s: %s", f.Kind, f.Message)
			}
		})
	}
}

func TestUnpricedWasteIsGivenInTokens(t *testing.T) {
	s, main := begin()
	main.Model = "home-made"
	kinds[0].write(main, true)
	f := findingsIn(t, load(t, s).Agents)[0]
	equal(t, []any{f.String(), strings.Contains(f.Message, "$")}, []any{"100k tokens", false})
}

func TestTheFinalAnswerAfterANoticeIsNotIdle(t *testing.T) {
	s, main := begin()
	for i := range 6 {
		child := main.Spawn(script.Start{Description: "child", Brief: fmt.Sprint("Task ", i), Background: true})
		child.Reply("Done.")
		main.Reply("Started.")
		main.Await(child)
		main.Reply("Here is what it found.")
		main.Prompt("Next.")
	}
	equal(t, len(findingsIn(t, load(t, s).Agents)), 0)
}
