package query

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"banyan/core/analysis"
	"banyan/core/script"
	"banyan/core/transcript"
)

// teamRun has a teammate spawned twice, an agent that fails, and an hour with nobody at work.
func teamRun() (s *script.Session, tester *script.Agent) {
	s = script.New("team run")
	s.Title("Team run")
	s.Main.Prompt("Ship it.")
	for _, task := range []string{"Review the cart", "Review the till"} {
		reviewer := s.Main.Spawn(script.Start{Name: "reviewer", Description: task, Brief: task + "."})
		reviewer.Reply("Fine.")
		s.Main.Await(reviewer)
	}
	tester = s.Main.Delegate("Run the tests", "Run the tests.")
	tester.Grow(200_000)
	tester.Bash("npm test", "1 failed", 1, time.Minute)
	tester.Fail(500, "Overloaded.")
	s.Main.Await(tester)
	s.Main.Reply("The tests fail.")
	s.Main.Wait(time.Hour)
	s.Main.Prompt("Never mind.")
	s.Main.Reply("Done.")
	return s, tester
}

func outlineOf(tree treeAnswer) (lines []string) {
	for _, n := range tree.Nodes {
		lines = append(lines, fmt.Sprintf("%d %s", n.Level, n.Label))
	}
	return lines
}

func TestTreeGroupsSpawnsAndSorts(t *testing.T) {
	s, _ := teamRun()
	e := loaded(t, s.Files())
	tree := ask[treeAnswer](t, e, "tree", treeRequest{s.ID, "start"})
	want := []string{"1 main", "2 reviewer", "3 Review the cart", "3 Review the till", "2 Run the tests"}
	if diff := cmp.Diff(want, outlineOf(tree)); diff != "" {
		t.Fatal(diff)
	}
	group, first, second := tree.Nodes[1], tree.Nodes[2], tree.Nodes[3]
	if math.Abs(*group.Total.USD-*first.Total.USD-*second.Total.USD) > 1e-9 || first.Color != second.Color {
		t.Errorf("the group %+v does not stand for its spawns %+v and %+v", group, first, second)
	}
	if tree.Agents != 3 || tree.Failed != 1 || tree.Nodes[0].FailedBelow != 1 {
		t.Errorf("got %d agents and %d failed", tree.Agents, tree.Failed)
	}
	if len(tree.Gaps) != 1 || tree.Gaps[0][1]-tree.Gaps[0][0] < time.Hour.Milliseconds() {
		t.Errorf("got the gaps %v, want the idle hour", tree.Gaps)
	}
	for _, order := range []string{"cost", "duration"} {
		if got := outlineOf(ask[treeAnswer](t, e, "tree", treeRequest{s.ID, order})); got[1] != "2 Run the tests" {
			t.Errorf("by %s: %q", order, got)
		}
	}
}

func TestWorkflowPhasesAndHousekeepingAreGrouped(t *testing.T) {
	root := &transcript.Agent{ID: "s", Kind: transcript.Main}
	for i, phase := range []string{"", "Plan", "Build", "", "Build"} {
		a := &transcript.Agent{ID: fmt.Sprint("a", i), Kind: transcript.Housekeeping, Parent: root}
		if phase != "" {
			a.Kind, a.Group, a.Phase, a.CallID = transcript.Ordinary, "release", phase, "call"
		}
		root.Children = append(root.Children, a)
	}
	layout := treeLayout{colors: []int{0}}
	layout.place(branches{}.grow(root), -1, 1)
	want := []string{"1 main", "2 release", "3 Plan", "4 a1", "3 Build", "4 a2", "4 a4", "2 Housekeeping", "3 a0", "3 a3"}
	if diff := cmp.Diff(want, outlineOf(treeAnswer{Nodes: layout.nodes})); diff != "" {
		t.Error(diff)
	}
}

func TestMomentFollowsAnAgentThroughItsLife(t *testing.T) {
	s, tester := teamRun()
	e := loaded(t, s.Files())
	node := ask[treeAnswer](t, e, "tree", treeRequest{s.ID, "start"}).Nodes[4]
	for at, want := range map[transcript.Time]string{
		node.Start - 5000: " ", node.Start + 30_000: "running Bash npm test", node.End + 1: "failed ",
	} {
		got := ask[momentAnswer](t, e, "moment", momentRequest{s.ID, []string{tester.ID}, at}).Nodes[tester.ID]
		if said := string(got.Status) + " " + got.Doing; said != want {
			t.Errorf("%d ms after its start: got %q, want %q", at-node.Start, said, want)
		}
	}
}

func TestBarsCoverTheTimeWithinTheirPixels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var segments []analysis.Segment
		var end int64
		for _, length := range rapid.SliceOfN(rapid.Int64Range(1, 500), 1, 200).Draw(t, "lengths") {
			state := analysis.State(rapid.IntRange(0, int(analysis.Idle)).Draw(t, "state"))
			segments = append(segments, analysis.Segment{Start: end, End: end + length, State: state})
			end += length
		}
		request, bar := barsRequest{To: end, Grain: rapid.Int64Range(1, 1000).Draw(t, "grain")}, &timeBar{}
		request.paint(bar, segments)
		edges := slices.Concat(bar.Model, bar.Tool, bar.BackOff, bar.Waiting)
		var covered int64
		for pair := range slices.Chunk(edges, 2) {
			covered += pair[1] - pair[0]
		}
		if pieces := int64(len(edges) / 2); covered != end || pieces > 2*(end/request.Grain)+1 {
			t.Fatalf("%d pieces cover %d of %d", pieces, covered, end)
		}
	})
}

func TestSessionsAreFilteredSortedAndSummed(t *testing.T) {
	team, _ := teamRun()
	small := script.New("small")
	small.Project, small.Main.Model = "/home/dev/blog", "a-model-with-no-price"
	small.Main.Wait(48 * time.Hour)
	small.Main.Prompt("Fix the typo.")
	small.Main.Reply("Fixed.")
	files := team.Files()
	files[small.Main.Path()] = small.Files()[small.Main.Path()]
	e := loaded(t, files)

	for request, want := range map[sessionsRequest]string{
		{Order: "date"}: "blog shop", {Order: "cost"}: "shop blog", {Order: "agents"}: "shop blog", {Order: "failures"}: "shop blog",
		{Filter: sessionFilter{Text: "TYPO"}}: "blog", {Filter: sessionFilter{MinUSD: 0.01}}: "shop",
		{Filter: sessionFilter{MinFailed: 1}}: "shop", {Filter: sessionFilter{MinAgents: 4}}: "",
		{Filter: sessionFilter{Since: script.Epoch.AddDate(0, 0, 1).UnixMilli()}}: "blog",
	} {
		var names []string
		for _, project := range ask[sessionListing](t, e, "sessions", request).Projects {
			names = append(names, project.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%+v: got %q, want %q", request, got, want)
		}
	}

	whole := ask[sessionListing](t, e, "sessions", sessionsRequest{}).Total
	midnights := []transcript.Time{script.Epoch.UnixMilli(), script.Epoch.AddDate(0, 0, 2).UnixMilli()}
	totals := ask[sessionTotals](t, e, "totals", totalsRequest{Midnights: midnights})
	for _, shares := range [][]*spendShare{totals.Days, totals.Models, totals.Types} {
		var tokens int64
		for _, share := range shares {
			tokens += *share.Total.Tokens
		}
		if tokens != *whole.Tokens {
			t.Errorf("%s and the rest have %d tokens of %d", shares[0].Name, tokens, *whole.Tokens)
		}
	}
	if day := totals.Days[0]; day.Time != midnights[1] || day.Total.USD != nil || len(day.Total.Unpriced) != 1 {
		t.Errorf("the last day should be unpriced: %+v", day)
	}
}

func TestShellMessages(t *testing.T) {
	s, tester := teamRun()
	tester.Line("{damaged")
	e := loaded(t, s.Files())
	start := script.Epoch.UnixMilli()
	golden(t, e, "choose", listing{[]string{".claude/projects", ".claude/todos"}, []string{"a/b.jsonl", "a/b.png"}})
	golden(t, e, "loaded", struct{}{})
	golden(t, e, "paths", inSession{s.ID})
	golden(t, e, "problems", inSession{})
	golden(t, e, "sessions", sessionsRequest{Order: "date"})
	golden(t, e, "totals", totalsRequest{Midnights: []transcript.Time{start}})
	golden(t, e, "tree", treeRequest{s.ID, "start"})
	golden(t, e, "bars", barsRequest{s.ID, []string{tester.ID}, start, start + 200_000, 1000})
	now := momentRequest{s.ID, []string{tester.ID}, start + 50_000}
	golden(t, e, "moment", now)
	golden(t, e, "stepTime", stepName{s.ID, tester.ID, ask[momentAnswer](t, e, "moment", now).Nodes[tester.ID].Step})
	golden(t, e, "prices", struct{}{})
	golden(t, e, "add", batch{[]batchFile{{Path: "empty.jsonl"}}})
}
