package rows

import (
	"cmp"
	"container/heap"
	"slices"

	"banyan/core/transcript"
)

// slot is a row before anything is read for it: an index in Session.Agents, and one in that agent's Steps
// or one of the constants below.
type slot struct{ agent, step int32 }

const (
	blockSlot    = -1 // the agent's block
	exchangeSlot = -2 // the focused agent's brief beside its result
	problemSlot  = -3 // the agent's first problem; each further one is 1 less
)

// arrangement lists the rows of one view.
type arrangement struct {
	session *transcript.Session
	view    View
	focus   *transcript.Agent
	toggled map[string]bool
	chosen  map[string]bool // Filter.Agents
	wanted  []bool          // by agent: the filter keeps something of it or below it
	slots   []slot
}

// arrange lists a view's rows, in time linear in the steps below its focus.
func arrange(session *transcript.Session, focus *transcript.Agent, view View) *arrangement {
	r := &arrangement{
		session: session, view: view, focus: focus, toggled: set(view.Toggled), chosen: set(view.Filter.Agents),
	}
	r.markWanted()
	if (view.Layout == Nested || view.Layout == Timeline) && focus != session.Root && !view.Filter.narrows() {
		r.add(focus, exchangeSlot)
	}
	if view.Layout != Outline && r.shows(focus) {
		r.addProblems(focus)
	}
	switch view.Layout {
	case Timeline:
		r.interleave()
	case Outline:
		for i := range focus.Steps {
			kind := focus.Steps[i].Kind
			if kind == transcript.Prompt || kind == transcript.Command && !inOpening(focus, i) {
				r.add(focus, i)
			}
		}
	default:
		r.nest(focus)
	}
	return r
}

func set(ids []string) map[string]bool {
	all := make(map[string]bool, len(ids))
	for _, id := range ids {
		all[id] = true
	}
	return all
}

func (r *arrangement) add(agent *transcript.Agent, step int) {
	r.slots = append(r.slots, slot{int32(agent.Index), int32(step)})
}

func (r *arrangement) isOpen(agent *transcript.Agent) bool {
	return r.view.Layout == Nested && r.view.AllOpen != r.toggled[agent.ID]
}

// shows reports whether the filter admits an agent's own steps.
func (r *arrangement) shows(agent *transcript.Agent) bool {
	return (!r.view.Filter.AgentsOnly || agent != r.focus) && (len(r.chosen) == 0 || r.chosen[agent.ID])
}

// hasRow reports whether the filter keeps a step, and it is not joined to another row.
func (r *arrangement) hasRow(agent *transcript.Agent, index int) bool {
	step := &agent.Steps[index]
	if step.Kind == transcript.Result && step.Pair >= 0 || continuesRun(agent, index) {
		return false
	}
	return r.view.Filter.keeps(agent, index)
}

// keepsBlock reports whether the filter keeps an agent's block for its own sake.
func (r *arrangement) keepsBlock(agent *transcript.Agent) bool {
	f := &r.view.Filter
	if replacesItsCall(agent) && r.shows(agent.Parent) && f.keeps(agent.Parent, agent.At) {
		return true
	}
	troubled := agent.Status == transcript.Failed || len(agent.Problems) > 0
	return r.shows(agent) && len(f.Tools) == 0 && f.covers(agent.Start) && (troubled || !f.ErrorsOnly)
}

func (r *arrangement) markWanted() {
	r.wanted = make([]bool, len(r.session.Agents))
	for _, agent := range slices.Backward(r.session.Subtree(r.focus)[1:]) {
		wanted := r.wanted[agent.Index] || !r.view.Filter.narrows() || r.keepsBlock(agent)
		for i := 0; i < len(agent.Steps) && !wanted && r.shows(agent); i++ {
			wanted = r.hasRow(agent, i)
		}
		if wanted {
			r.wanted[agent.Index] = true
			r.wanted[agent.Parent.Index] = true
		}
	}
}

// nest adds an agent's steps, with each of its agents at its call and before that call's result.
func (r *arrangement) nest(agent *transcript.Agent) {
	shows := r.shows(agent)
	children := slices.SortedStableFunc(slices.Values(agent.Children), func(a, b *transcript.Agent) int {
		return cmp.Compare(a.At, b.At)
	})
	for i := -1; i < len(agent.Steps); i++ {
		var own []*transcript.Agent
		kept := false
		if i >= 0 {
			own = agent.Steps[i].Started()
			kept = shows && r.hasRow(agent, i)
		}
		if kept && soleAgentOf(agent, i) == nil {
			r.addStep(agent, i)
		}
		here := 0
		for here < len(children) && children[here].At <= i {
			here++
		}
		for _, child := range children[:here] {
			if child.Call() != nil {
				r.addBlock(child)
			}
		}
		if kept && len(own) > 0 && agent.Steps[i].Pair >= 0 {
			r.add(agent, int(agent.Steps[i].Pair))
		}
		for _, child := range children[:here] {
			if child.Call() == nil {
				r.addBlock(child)
			}
		}
		children = children[here:]
	}
}

func (r *arrangement) addBlock(agent *transcript.Agent) {
	if !r.wanted[agent.Index] {
		return
	}
	r.add(agent, blockSlot)
	r.addProblems(agent)
	if r.isOpen(agent) {
		r.nest(agent)
	}
}

// addStep adds a step, and after a circular call its warning.
func (r *arrangement) addStep(agent *transcript.Agent, index int) {
	r.add(agent, index)
	if step := &agent.Steps[index]; step.Links != nil && step.Links.Circular != "" {
		for i, problem := range agent.Problems {
			if problem.Kind == transcript.Cycle && problem.Line == int(step.Line) && problem.Path == step.Thread.File.Path {
				r.add(agent, problemSlot-i)
			}
		}
	}
}

// addProblems adds what is wrong with an agent as a whole. Damaged lines and circular calls are shown at their steps.
func (r *arrangement) addProblems(agent *transcript.Agent) {
	for i, problem := range agent.Problems {
		if problem.Kind != transcript.BadLine && (problem.Kind != transcript.Cycle || problem.Line == 0) {
			r.add(agent, problemSlot-i)
		}
	}
}

// interleave merges the agents' steps by time. Each agent's keep their order, even where its clock went back.
func (r *arrangement) interleave() {
	var queue cursors
	for _, agent := range r.session.Subtree(r.focus) {
		queue = append(queue, &cursor{agent: agent, index: blockSlot, order: 2 * startOf(agent)})
	}
	heap.Init(&queue)
	for len(queue) > 0 {
		c := queue[0]
		agent := c.agent
		if c.index == blockSlot {
			if agent != r.focus && r.keepsBlock(agent) {
				r.add(agent, blockSlot)
				r.addProblems(agent)
			}
		} else {
			r.addInTimeline(agent, c.index)
		}
		c.index++
		if c.index == len(agent.Steps) || !r.shows(agent) {
			heap.Pop(&queue)
		} else if next := orderOf(&agent.Steps[c.index]); next > c.order {
			c.order = next
			heap.Fix(&queue, 0)
		}
	}
}

func (r *arrangement) addInTimeline(agent *transcript.Agent, index int) {
	step := &agent.Steps[index]
	if r.hasRow(agent, index) && (agent == r.focus || !step.Flags.Has(transcript.Inherited)) {
		if soleAgentOf(agent, index) == nil {
			r.addStep(agent, index)
		}
		return
	}
	// The result of a delegation comes long after its call, and so has a row of its own.
	endsDelegation := step.Kind == transcript.Result && step.Pair >= 0 && len(agent.Steps[step.Pair].Started()) > 0
	if endsDelegation && r.view.Filter.keeps(agent, index) {
		r.add(agent, index)
	}
}

// orderOf is a step's time, doubled so that a result can follow all else that was logged in its millisecond.
func orderOf(step *transcript.Step) int64 {
	if step.Kind == transcript.Result {
		return 2*step.Time + 1
	}
	return 2 * step.Time
}

// startOf is when an agent was called, or else when it began.
func startOf(agent *transcript.Agent) transcript.Time {
	if replacesItsCall(agent) && agent.Call().Time != 0 {
		return agent.Call().Time
	}
	return agent.Start
}

// cursor is the next step of an agent to be merged.
type cursor struct {
	agent *transcript.Agent
	index int
	order int64
}

// cursors is a heap, earliest first.
type cursors []*cursor

func (c cursors) Len() int      { return len(c) }
func (c cursors) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c *cursors) Push(x any)   { *c = append(*c, x.(*cursor)) }

func (c cursors) Less(i, j int) bool {
	return c[i].order < c[j].order || c[i].order == c[j].order && c[i].agent.Index < c[j].agent.Index
}

func (c *cursors) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}
