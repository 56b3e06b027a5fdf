package analysis

import (
	"slices"

	"banyan/core/transcript"
)

// Timeline is how the agents of a sub-tree spent their time. It is not safe for concurrent use.
type Timeline struct {
	Start, End transcript.Time // both 0 if no time is recorded
	agents     []*transcript.Agent
	segments   [][]Segment

	// These are kept once they have been worked out.
	split *Split
	waits []Wait
	work  *intervals
}

// NewTimeline measures a sub-tree.
func NewTimeline(agents []*transcript.Agent) *Timeline {
	t := &Timeline{agents: agents, segments: make([][]Segment, len(agents))}
	for i, a := range agents {
		t.segments[i] = Segments(a)
		t.include(a.Start)
		t.include(a.End)
		if n := len(t.segments[i]); n > 0 {
			t.include(t.segments[i][0].Start)
			t.include(t.segments[i][n-1].End)
		}
	}
	return t
}

func (t *Timeline) include(at transcript.Time) {
	if at == 0 {
		return
	}
	if t.Start == 0 || at < t.Start {
		t.Start = at
	}
	t.End = max(t.End, at)
}

// Segments returns those of an agent, or nil if it is outside the sub-tree. A step may lead to an agent
// of another session, whose index means nothing here.
func (t *Timeline) Segments(a *transcript.Agent) []Segment {
	if i := a.Index - t.agents[0].Index; i >= 0 && i < len(t.agents) && t.agents[i] == a {
		return t.segments[i]
	}
	return nil
}

// Level says how many agents were at work from Time until the next Level.
type Level struct {
	Time   transcript.Time
	Agents int
}

// Concurrency is how many agents were at work, in a model or a tool, over time.
type Concurrency struct {
	Levels []Level // the last has no agents
	Peak   int
	Mean   float64 // over the time in which any was at work
}

// Concurrency counts the agents at work. Housekeeping is left out: it runs in its parent's time.
func (t *Timeline) Concurrency() Concurrency {
	starts, ends := t.workEdges()
	var c Concurrency
	var count int
	var agentMs, busyMs int64
	var now transcript.Time
	for len(ends) > 0 {
		next := ends[0]
		if len(starts) > 0 {
			next = min(next, starts[0])
		}
		if count > 0 {
			agentMs += int64(count) * (next - now)
			busyMs += next - now
		}
		now = next
		for len(starts) > 0 && starts[0] == now {
			starts = starts[1:]
			count++
		}
		for len(ends) > 0 && ends[0] == now {
			ends = ends[1:]
			count--
		}
		if len(c.Levels) == 0 || c.Levels[len(c.Levels)-1].Agents != count {
			c.Levels = append(c.Levels, Level{now, count})
		}
		c.Peak = max(c.Peak, count)
	}
	if busyMs > 0 {
		c.Mean = float64(agentMs) / float64(busyMs)
	}
	return c
}

// workEdges returns the times at which agents began to work, and those at which they stopped, each sorted.
func (t *Timeline) workEdges() (starts, ends []transcript.Time) {
	for i, segments := range t.segments {
		if t.agents[i].Kind == transcript.Housekeeping {
			continue
		}
		working := false
		for _, s := range segments {
			switch {
			case s.State > Tool:
				working = false
			case working:
				ends[len(ends)-1] = s.End
			default:
				starts = append(starts, s.Start)
				ends = append(ends, s.End)
				working = true
			}
		}
	}
	slices.Sort(starts)
	slices.Sort(ends)
	return starts, ends
}
