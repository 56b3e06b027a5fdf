package analysis

import (
	"cmp"
	"slices"
	"sort"

	"banyan/core/transcript"
)

// Leg is a stretch of the critical path. Its Step is -1 where the agent's log does not cover it.
type Leg struct {
	Agent *transcript.Agent
	Segment
}

// CriticalPath returns the chain of work that set the wall time, in order and without a gap.
// It is found from the end backwards: where an agent waited, the path enters the agent that
// released it, and where an agent began, it returns to the parent.
func (t *Timeline) CriticalPath() []Leg {
	p := pathSearch{Timeline: t, now: t.End, finishes: t.finishes()}
	agent := t.agents[0]
	if last, ok := p.lastFinish(t.Start, t.End); ok {
		agent = last.agent
	}
	for p.now > t.Start {
		agent = p.stepBack(agent)
	}
	slices.Reverse(p.legs)
	return p.legs
}

type pathSearch struct {
	*Timeline
	finishes []finish
	legs     []Leg
	now      transcript.Time
}

// A finish is a moment at which an agent handed on: its turn ended.
type finish struct {
	agent *transcript.Agent
	time  transcript.Time
}

func (t *Timeline) finishes() []finish {
	var all []finish
	for i, segments := range t.segments {
		for j, s := range segments {
			if !s.State.Waiting() && (j+1 == len(segments) || segments[j+1].State == Idle) {
				all = append(all, finish{t.agents[i], s.End})
			}
		}
	}
	// Of those that finish together, the highest in the tree comes last.
	slices.SortFunc(all, func(x, y finish) int { return cmp.Or(cmp.Compare(x.time, y.time), y.agent.Index-x.agent.Index) })
	return all
}

// stepBack follows the path one leg back, and returns the agent in which it goes on.
func (p *pathSearch) stepBack(a *transcript.Agent) *transcript.Agent {
	segments := p.Segments(a)
	i := before(segments, p.now)
	if i < 0 && a != p.agents[0] {
		return a.Parent
	}
	s := Segment{Start: p.Start, Step: -1, State: Idle}
	if i >= 0 && segments[i].End >= p.now {
		s = segments[i]
	} else if i >= 0 {
		s.Start = segments[i].End
	}
	next := a
	if s.State >= Delegated {
		if f, ok := p.awaitedWork(a, s); ok {
			next = f.agent
			s.Start = f.time
		}
	}
	s.End = p.now
	if s.Start < s.End {
		p.legs = append(p.legs, Leg{a, s})
	}
	p.now = s.Start
	return next
}

// awaitedWork finds the work that a wait was for. It always ends in a segment that is no wait, so
// the path cannot circle.
func (p *pathSearch) awaitedWork(a *transcript.Agent, wait Segment) (finish, bool) {
	var best finish
	if wait.End == p.now {
		for _, cause := range causes(a, wait.Step, p.now) {
			segments := p.Segments(cause.agent)
			i := before(segments, cause.time)
			for i >= 0 && segments[i].End > wait.Start && segments[i].State.Waiting() {
				i--
			}
			if i < 0 {
				continue
			}
			if workEnd := min(segments[i].End, cause.time); workEnd > max(wait.Start, best.time) {
				best = finish{cause.agent, workEnd}
			}
		}
	}
	if best.agent != nil {
		return best, true
	}
	return p.lastFinish(wait.Start, p.now)
}

// causes lists the agents that a step says it waited for, each with the latest time that can matter.
func causes(a *transcript.Agent, i int32, now transcript.Time) []finish {
	links := a.Steps[i].Links
	hasSender := links != nil && len(links.Peers) > 0
	if a.Steps[i].Kind == transcript.Prompt && a.Parent != nil && !hasSender {
		return []finish{{a.Parent, now}}
	}
	if links == nil {
		return nil
	}
	var list []finish
	for _, sent := range links.Peers {
		list = append(list, finish{sent.Agent, min(now, sent.Step().Time)})
	}
	for _, child := range links.Started {
		list = append(list, finish{child, now})
	}
	if links.About != nil {
		list = append(list, finish{links.About, now})
	}
	return list
}

// lastFinish returns the last finish after from and no later than to.
func (p *pathSearch) lastFinish(from, to transcript.Time) (finish, bool) {
	i := sort.Search(len(p.finishes), func(i int) bool { return p.finishes[i].time > to }) - 1
	if i < 0 || p.finishes[i].time <= from {
		return finish{}, false
	}
	return p.finishes[i], true
}

// before returns the index of the last segment that starts before t, or -1.
func before(segments []Segment, t transcript.Time) int {
	return sort.Search(len(segments), func(i int) bool { return segments[i].Start >= t }) - 1
}

// Stretch is a run of the critical path's legs in one agent.
type Stretch struct {
	Agent   *transcript.Agent
	Start   transcript.Time
	Ms      int64
	Longest Leg
}

// Stretches joins the legs of a path that follow each other in one agent.
func Stretches(path []Leg) []Stretch {
	var all []Stretch
	for _, leg := range path {
		if len(all) == 0 || all[len(all)-1].Agent != leg.Agent {
			all = append(all, Stretch{Agent: leg.Agent, Start: leg.Start})
		}
		s := &all[len(all)-1]
		s.Ms += leg.End - leg.Start
		if leg.End-leg.Start > s.Longest.End-s.Longest.Start {
			s.Longest = leg
		}
	}
	return all
}
