package export_test

import (
	"math"
	"testing"

	"banyan/core/transcript"
)

// checkSubtree fails unless s is the agents with their statuses and costs.
func checkSubtree(t *testing.T, s *transcript.Session, agents []*transcript.Agent) {
	t.Helper()
	if len(s.Agents) != len(agents) || s.Bill != nil {
		t.Fatalf("the sub-tree of %s has %d agents, want %d, and the bill %v",
			agents[0].ID, len(s.Agents), len(agents), s.Bill)
	}
	for i, want := range agents {
		got := s.Agents[i]
		if got.Status != want.Status || got.Depth != want.Depth-agents[0].Depth || got.Total.Usage != want.Total.Usage ||
			math.Abs(got.Total.Cost.Sum()-want.Total.Cost.Sum()) > 1e-9 || got.Total.LowerBound != want.Total.LowerBound {
			t.Errorf("agent %s is %s with %+v, want %s with %+v", want.ID, got.Status, got.Total, want.Status, want.Total)
		}
	}
}
