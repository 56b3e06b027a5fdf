package report

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"banyan/core/analysis"
	"banyan/core/library/librarytest"
	"banyan/core/transcript"
	"banyan/example/samples"
	"banyan/example/script"
)

func runOf(t *testing.T, s *script.Session) *Run {
	t.Helper()
	return NewRun(librarytest.Load(t, s.Files()).Sessions()[0], nil)
}

func outlineOf(tree Tree) (lines []string) {
	for _, n := range tree.Nodes {
		lines = append(lines, fmt.Sprintf("%d %s", n.Level, n.Label))
	}
	return lines
}

func TestTreeGroupsSpawnsAndSorts(t *testing.T) {
	s, _ := samples.TeamRun()
	run := runOf(t, s)
	tree := run.Tree(StartOrder)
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
	if gaps := run.Activity().Gaps; len(gaps) != 1 || gaps[0][1]-gaps[0][0] < time.Hour.Milliseconds() {
		t.Errorf("got the gaps %v, want the idle hour", gaps)
	}
	for _, order := range []TreeOrder{CostOrder, DurationOrder} {
		if got := outlineOf(run.Tree(order)); got[1] != "2 Run the tests" {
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
	layout.add(branches{}.addAgent(root), -1, 1)
	want := []string{"1 main", "2 release", "3 Plan", "4 a1", "3 Build", "4 a2", "4 a4", "2 Housekeeping", "3 a0", "3 a3"}
	if diff := cmp.Diff(want, outlineOf(Tree{Nodes: layout.nodes})); diff != "" {
		t.Error(diff)
	}
}

func TestMomentFollowsAnAgentThroughItsLife(t *testing.T) {
	s, tester := samples.TeamRun()
	run := runOf(t, s)
	node := run.Tree(StartOrder).Nodes[4]
	for at, want := range map[transcript.Time]string{
		node.Start - 5000: " ", node.Start + 30_000: "running Bash npm test", node.End + 1: "failed ",
	} {
		got := run.Moment([]string{tester.ID}, at).Nodes[tester.ID]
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
		request := Viewport{To: end, Grain: rapid.Int64Range(1, 1000).Draw(t, "grain")}
		bar := &Bar{}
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

func TestAnAgentGoesQuietHalfAnHourAfterTheLastThatWasLoggedBelowIt(t *testing.T) {
	s := script.New("quiet")
	s.Main.Prompt("Go.")
	done := s.Main.Delegate("Done", "Finish.")
	done.Reply("Finished.")
	s.Main.Await(done)
	busy := s.Main.Delegate("Busy", "Work.")
	busy.Bash("make", "ok", 0, time.Hour)
	nodes := runOf(t, s).Tree(StartOrder).Nodes
	want := nodes[2].End + 30*time.Minute.Milliseconds()
	if nodes[0].QuietFrom != want || nodes[1].QuietFrom != 0 || nodes[2].QuietFrom != want {
		t.Errorf("want %d for those that run: %+v", want, nodes)
	}
}
