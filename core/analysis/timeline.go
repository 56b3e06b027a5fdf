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
	programs   map[transcript.Key]string // by the input of the shell calls that have been read
}

// NewTimeline measures a sub-tree.
func NewTimeline(agents []*transcript.Agent) *Timeline {
	t := &Timeline{agents: agents, segments: make([][]Segment, len(agents)), programs: map[transcript.Key]string{}}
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
	var edges []int64 // twice the time, plus 1 for a start, so that plain numbers are sorted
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
				edges[len(edges)-1] = s.End * 2
			default:
				edges = append(edges, s.Start*2+1, s.End*2)
				working = true
			}
		}
	}
	slices.Sort(edges)

	var c Concurrency
	var count int
	var work, busy int64
	for i, edge := range edges {
		count += int(edge&1)*2 - 1
		at := edge >> 1
		next := edges[min(i+1, len(edges)-1)] >> 1
		if next == at && i+1 < len(edges) {
			continue
		}
		if len(c.Levels) == 0 || c.Levels[len(c.Levels)-1].Agents != count {
			c.Levels = append(c.Levels, Level{at, count})
		}
		c.Peak = max(c.Peak, count)
		work += int64(count) * (next - at)
		busy += int64(min(count, 1)) * (next - at)
	}
	if busy > 0 {
		c.Mean = float64(work) / float64(busy)
	}
	return c
}
