package analysis

import (
	"cmp"
	"container/heap"
	"slices"

	"banyan/core/transcript"
)

// Split is the wall time by what it waited for, in milliseconds.
type Split struct {
	States [Idle]int64 // adds up to the timeline's length; a moment in which all are idle is the user's
	Calls  []CallTime  // with only WallMs, which adds up to States[Tool]; in the order of the tree
}

// Split gives each moment to a running model, else to the longest-running tool, else to back-off,
// else to the user.
func (t *Timeline) Split() Split {
	if t.split != nil {
		return *t.split
	}
	activities := t.activities()
	var split Split
	var current activityHeap
	next := 0
	for now := t.Start; now < t.End; {
		for next < len(activities) && activities[next].Start <= now {
			heap.Push(&current, &activities[next])
			next++
		}
		for len(current) > 0 && current[0].End <= now {
			heap.Pop(&current)
		}
		until := t.End
		if next < len(activities) {
			until = activities[next].Start
		}
		state := User
		if len(current) > 0 {
			state = current[0].State
			until = min(until, current[0].End)
			current[0].wallMs += until - now
		}
		split.States[state] += until - now
		now = until
	}
	split.Calls = t.wallTimeByCall(activities)
	t.split = &split
	return split
}

// An activity is a segment that can be given wall time.
type activity struct {
	Segment
	agent  int   // index in the timeline
	callMs int64 // how long its call took, if it is one
	wallMs int64 // what it has been given
}

// activities lists them by start.
func (t *Timeline) activities() []activity {
	count := 0
	for _, segments := range t.segments {
		count += len(segments)
	}
	activities := make([]activity, 0, count)
	for i, segments := range t.segments {
		for _, s := range segments {
			if s.State != Idle {
				step := transcript.StepRef{Agent: t.agents[i], Index: int(s.Step)}
				activities = append(activities, activity{Segment: s, agent: i, callMs: took(step)})
			}
		}
	}
	slices.SortFunc(activities, func(x, y activity) int { return cmp.Compare(x.Start, y.Start) })
	return activities
}

func (t *Timeline) wallTimeByCall(activities []activity) []CallTime {
	tools := slices.DeleteFunc(activities, func(a activity) bool { return a.State != Tool || a.wallMs == 0 })
	slices.SortFunc(tools, func(x, y activity) int { return cmp.Or(x.agent-y.agent, int(x.Step-y.Step)) })
	var calls []CallTime
	for _, tool := range tools {
		call := transcript.StepRef{Agent: t.agents[tool.agent], Index: int(tool.Step)}
		if len(calls) == 0 || calls[len(calls)-1].Call != call {
			calls = append(calls, CallTime{Call: call})
		}
		calls[len(calls)-1].WallMs += tool.wallMs
	}
	return calls
}

// WorkDuring is how much of a stretch of time any agent spent in a model, a tool or a back-off.
// The split gives that much of a wait for the user to the work.
func (t *Timeline) WorkDuring(start, end transcript.Time) int64 {
	if t.work == nil {
		t.work = t.timeIn(func(s State) bool { return !s.Waiting() })
	}
	return t.work.within(start, end)
}

// timeIn returns the merged stretches in which any agent was in a wanted state.
func (t *Timeline) timeIn(wanted func(State) bool) *intervals {
	var all intervals
	for _, segments := range t.segments {
		for _, s := range segments {
			if wanted(s.State) {
				all.add(s.Start, s.End)
			}
		}
	}
	all.merge()
	return &all
}

// inOrder returns the steps by time, and those of one time in the tree's order.
func inOrder(refs []transcript.StepRef) []transcript.StepRef {
	type timed struct {
		time  transcript.Time
		index int
	}
	keys := make([]timed, len(refs))
	for i, ref := range refs {
		keys[i] = timed{ref.Step().Time, i}
	}
	slices.SortFunc(keys, func(x, y timed) int { return cmp.Or(cmp.Compare(x.time, y.time), x.index-y.index) })
	sorted := make([]transcript.StepRef, len(refs))
	for i, key := range keys {
		sorted[i] = refs[key.index]
	}
	return sorted
}

func compareRefs(x, y transcript.StepRef) int {
	return cmp.Or(x.Agent.Index-y.Agent.Index, x.Index-y.Index)
}

// activityHeap has on top the activity that gets the present moment.
type activityHeap []*activity

func (h activityHeap) Len() int      { return len(h) }
func (h activityHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *activityHeap) Push(a any)   { *h = append(*h, a.(*activity)) }

func (h activityHeap) Less(i, j int) bool {
	x := h[i]
	y := h[j]
	return cmp.Or(cmp.Compare(x.State, y.State), cmp.Compare(y.callMs, x.callMs), x.agent-y.agent) < 0
}

func (h *activityHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
