package analysis

import (
	"fmt"
	"math"
	"testing"

	"banyan/core/library/librarytest"
	"banyan/core/render"
	"banyan/core/transcript"
	"banyan/example/audit"
	"banyan/example/script"
)

func example(t *testing.T) *transcript.Session {
	return librarytest.Load(t, audit.Files()).Sessions()[0]
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-9 {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestExampleFindingsAreRanked(t *testing.T) {
	var got []string
	for _, f := range findingsIn(t, example(t).Agents) {
		got = append(got, f.Kind)
	}
	equal(t, got, []string{UnnoticedFailure, LongWait, CacheRebuild, EditConflict, RepeatedRead, RateLimit})
}

func TestFailuresSayWhatTheParentKnewAndDid(t *testing.T) {
	var got []string
	for _, f := range Failures(example(t).Agents) {
		got = append(got, fmt.Sprint(f.Agent.Label(), ": ", f.Last.Step().Kind, ", ", f.Parent, " by a ", f.Told.Step().Kind,
			", then ", f.Next[0].Agent.Label(), " ", render.Label(f.Next[0].Step())))
	}
	equal(t, got, []string{
		"Write release notes: failure, misled by a message, then main TodoWrite",
		"Review stock reservations: failure, informed by a result, then Lead release audit Reply",
	})
}

func TestStoppedAndUnfinishedAgentsAreListed(t *testing.T) {
	s, main := begin()
	stopped := main.Spawn(script.Start{Description: "stopped", Brief: "One.", Background: true})
	stopped.Bash("ls", "", 0, sec)
	stopped.Interrupt()
	main.Await(stopped)
	main.Delegate("unfinished", "Two.").Call("Bash", script.Object{"command": "make"})
	var got []string
	for _, f := range Failures(load(t, s).Agents) {
		got = append(
			got, fmt.Sprint(f.Agent.Label(), " ", f.Status, " ", f.Last.Step().Kind, " ", f.Parent, " ", f.Unnoticed()),
		)
	}
	equal(t, got, []string{"stopped stopped interrupt informed false", "unfinished running call unknown false"})
}

func TestFilesGiveDiffsInOrder(t *testing.T) {
	file := NewTimeline(example(t).Agents).Files()[0]
	var got []string
	for _, touch := range file.Touches {
		edits, err := touch.Edits(file.Path)
		if err != nil {
			t.Fatal(err)
		}
		if touch.Changes {
			added, removed := render.Changed(edits)
			got = append(got, fmt.Sprintf("%s +%d -%d %t", touch.Call.Agent.Label(), added, removed, touch.Against.Agent != nil))
		}
	}
	equal(t, []any{file.Path, file.Reads}, []any{"/home/dev/shop/src/pricing/total.ts", 4})
	equal(t, got, []string{
		"Fix discount stacking +2 -4 false", "Fix VAT rounding +1 -1 true", "Fix VAT rounding +2 -2 false",
	})
}

func TestMoneyAddsUp(t *testing.T) {
	s := example(t)
	cells := Icicle(s.Root, 10, 0)
	var own float64
	for _, cell := range cells {
		own += cell.Width * cell.Own
	}
	near(t, "the own parts of the icicle", own, 1)
	equal(t, []any{len(cells), cells[1].Agent.Label(), cells[1].Left}, []any{len(s.Agents), "Lead release audit", 0.0})
}

func TestLoadsAreCarriedUntilACompaction(t *testing.T) {
	s, main := begin()
	main.Tool("Grep", script.Object{}, fmt.Sprintf("%40000s", "x"), sec)
	for range 3 {
		main.Bash("ls", "", 0, sec)
	}
	main.Compact("Summary.")
	main.Reply("Done.")
	root := load(t, s).Root
	top := ContextContents([]*transcript.Agent{root}, 1).Results[0]
	equal(t, []any{top.Tokens, top.Requests}, []any{int64(10_000), 3})
	near(t, "cost", top.Cost, 10_000*(6.25+0.5+0.5)/1e6)

	var afresh []bool
	for _, r := range Requests(root) {
		afresh = append(afresh, r.Afresh)
	}
	equal(t, afresh, []bool{false, false, false, false, true})
	equal(t, Thin(Requests(root), 2)[1].Afresh, true)
}

func TestDelegationCostBesideItsResult(t *testing.T) {
	s, main := begin()
	child := main.Delegate("child", "Look.")
	child.Use(script.Usage{Input: 20_000})
	child.Reply(fmt.Sprintf("%0400d", 0))
	main.Await(child)
	d := Delegations(load(t, s).Agents)[0]
	near(t, "cost", d.Agent.Total.Cost.Sum(), 0.1)
	// The parent also receives the line that names the agent.
	equal(t, []any{d.Peak, d.Returned, d.Largest.Agent.Label()}, []any{int64(20_000), int64(106), "main"})
}
