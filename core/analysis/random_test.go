package analysis

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTimeAddsUpInAnyRun(t *testing.T) {
	for seed := range uint64(100) {
		s, main := begin()
		main.Improvise(rand.New(rand.NewPCG(seed, 0)), 12, new(8))
		session := load(t, s)
		for _, a := range session.Agents {
			timeline := NewTimeline(session.Subtree(a))
			if problem := check(timeline); problem != "" {
				t.Fatalf("seed %d, under agent %d: %s", seed, a.Index, problem)
			}
			for _, f := range findingsIn(t, timeline.agents) {
				if len(f.Cases) == 0 || f.Cost > a.Total.Cost.Sum()+1e-9 || f.Ms < 0 {
					t.Fatalf("seed %d: impossible finding: %s", seed, f.Message)
				}
			}
		}
	}
}

func check(t *Timeline) string {
	split := t.Split()
	var whole, tools int64
	for _, ms := range split.States {
		whole += ms
	}
	for _, c := range split.Calls {
		tools += c.WallMs
	}
	if whole != t.End-t.Start || tools != split.States[Tool] {
		return fmt.Sprint("the split ", split.States, " does not add up to ", t.End-t.Start)
	}
	waits, _ := t.Waits(context.Background())
	for _, w := range waits {
		tools -= w.WallMs
		if w.WallMs > w.Ms {
			return fmt.Sprint(w.Name, " has more of the split than its calls took")
		}
	}
	if tools != 0 {
		return "the waits do not add up to the tools' part of the split"
	}
	now := t.Start
	for _, leg := range t.CriticalPath() {
		if leg.Start != now || leg.End <= now || !slices.Contains(t.agents, leg.Agent) {
			return "the critical path breaks at " + spell(leg.Segment)
		}
		now = leg.End
	}
	if now != t.End {
		return "the critical path ends early"
	}
	return ""
}

// BenchmarkMillionEvents analyses 5,000 agents, in chains up to 1,000 deep.
func BenchmarkMillionEvents(b *testing.B) {
	s, main := begin()
	r := rand.New(rand.NewPCG(1, 0))
	for range 5 {
		main.Improvise(r, 165, new(1000))
	}
	session := load(b, s)
	events := 0
	for range session.Steps() {
		events++
	}
	b.Logf("%d agents, %d events", len(session.Agents), events)
	timeline := NewTimeline(session.Agents)
	for name, run := range map[string]func(){
		"timeline":    func() { NewTimeline(session.Agents) },
		"findings":    func() { findingsIn(b, session.Agents) },
		"split":       func() { timeline.Split() },
		"path":        func() { timeline.CriticalPath() },
		"contents":    func() { ContextContents(session.Agents, 10) },
		"delegations": func() { Delegations(session.Agents) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
}
