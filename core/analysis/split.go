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
	Calls  []CallTime  // adds up to States[Tool]; longest first
}

// CallTime is the wall time that went to one call.
type CallTime struct {
	Call transcript.StepRef
	Ms   int64
}

// Split gives each moment to a running model, else to the longest-running tool, else to back-off,
// else to the user.
func (t *Timeline) Split() Split {
	contenders := t.contenders()
	var split Split
	var live contenderHeap
	for now, next := t.Start, 0; now < t.End; {
		for ; next < len(contenders) && contenders[next].Start <= now; next++ {
			heap.Push(&live, &contenders[next])
		}
		for len(live) > 0 && live[0].End <= now {
			heap.Pop(&live)
		}
		until := t.End
		if next < len(contenders) {
			until = contenders[next].Start
		}
		state := User
		if len(live) > 0 {
			state = live[0].State
			until = min(until, live[0].End)
			live[0].won += until - now
		}
		split.States[state] += until - now
		now = until
	}
	split.Calls = t.callTimes(contenders)
	return split
}

// A contender is a segment that competes for the wall time.
type contender struct {
	Segment
	agent     int
	took, won int64
}

func (t *Timeline) contenders() []contender {
	count := 0
	for _, segments := range t.segments {
		count += len(segments)
	}
	contenders := make([]contender, 0, count)
	for i, segments := range t.segments {
		for _, s := range segments {
			if s.State != Idle {
				contenders = append(contenders, contender{
					Segment: s, agent: i, took: took(transcript.StepRef{Agent: t.agents[i], Index: int(s.Step)}),
				})
			}
		}
	}
	slices.SortFunc(contenders, func(x, y contender) int { return cmp.Compare(x.Start, y.Start) })
	return contenders
}

func (t *Timeline) callTimes(contenders []contender) []CallTime {
	contenders = slices.DeleteFunc(contenders, func(c contender) bool { return c.State != Tool || c.won == 0 })
	slices.SortFunc(contenders, func(x, y contender) int { return cmp.Or(x.agent-y.agent, int(x.Step-y.Step)) })
	var calls []CallTime
	for _, c := range contenders {
		call := transcript.StepRef{Agent: t.agents[c.agent], Index: int(c.Step)}
		if n := len(calls) - 1; n >= 0 && calls[n].Call == call {
			calls[n].Ms += c.won
		} else {
			calls = append(calls, CallTime{call, c.won})
		}
	}
	slices.SortFunc(calls, compareCallTimes)
	return calls
}

func compareCallTimes(x, y CallTime) int {
	if x.Ms != y.Ms {
		return cmp.Compare(y.Ms, x.Ms)
	}
	return compareRefs(x.Call, y.Call)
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

type contenderHeap []*contender

func (h contenderHeap) Len() int      { return len(h) }
func (h contenderHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *contenderHeap) Push(c any)   { *h = append(*h, c.(*contender)) }

func (h contenderHeap) Less(i, j int) bool {
	return cmp.Or(int(h[i].State)-int(h[j].State), cmp.Compare(h[j].took, h[i].took), h[i].agent-h[j].agent) < 0
}

func (h *contenderHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
