// Package analysis explains a run: where its money and time went, what failed, and which files it touched.
//
// Every function takes a sub-tree, as Session.Subtree gives it. Figures come from the index alone;
// a body is read only for text that is shown or grouped by.
package analysis

import (
	"cmp"
	"slices"

	"banyan/core/transcript"
)

// State is what an agent is doing. Where agents overlap, a moment goes to the lowest state.
type State uint8

// The states. Those after BackOff are kinds of waiting.
const (
	Model     State = iota // a model is answering
	Tool                   // a tool is running
	BackOff                // the client waits to retry an API error
	User                   // a person has been asked, or has the next word
	Delegated              // other agents or a background job have the next word
	Idle                   // an agent's turn is over, and it is later woken
)

// StateNames gives each State its name in messages.
var StateNames = [...]string{"model", "tool", "back_off", "user", "delegated", "idle"}

func (s State) String() string { return StateNames[s] }

// Waiting reports whether the agent waits for somebody else.
func (s State) Waiting() bool { return s > BackOff }

// Segment is a stretch of an agent's time in one state.
type Segment struct {
	Start, End transcript.Time
	// Step is an index in the agent's Steps: the open call, the retry, or else the step that ended the stretch.
	Step  int32
	State State
}

// No response takes this long. Such a gap is a sleeping computer or a stopped client.
const longestResponse = 30 * 60 * 1000

// Segments divides an agent's time, from its first step to its last, with no gap and no overlap.
// Steps that are inherited or have no time are passed over, and time never runs backwards.
func Segments(a *transcript.Agent) []Segment {
	g := segmenter{agent: a, retry: -1}
	for i := range a.Steps {
		if step := &a.Steps[i]; !step.Flags.Has(transcript.Inherited) {
			g.step(int32(i), step)
		}
	}
	return g.segments
}

// A segmenter names each gap between steps by the step that ends it, since the model's output is
// stamped when it ended.
type segmenter struct {
	agent        *transcript.Agent
	segments     []Segment
	now          transcript.Time
	open         []int32 // calls that await their results, the one that owns the time last
	betweenTurns bool    // the turn may have ended
	retry        int32   // the latest retry
	resume       transcript.Time
}

func (g *segmenter) step(i int32, step *transcript.Step) {
	if g.now == 0 {
		g.now = step.Time
	}
	for len(g.open) > 0 && g.agent.Steps[g.open[len(g.open)-1]].Pair < i {
		g.open = g.open[:len(g.open)-1]
	}
	switch step.Kind {
	case transcript.Thinking, transcript.Reply, transcript.Call, transcript.Failure, transcript.Retry:
		g.advance(step.Time, Model, i)
		g.betweenTurns = step.Kind == transcript.Failure ||
			step.Kind == transcript.Reply && !step.Flags.Has(transcript.MidTurn)
		g.begin(i, step)
	case transcript.Result:
		g.pass(step.Time, Tool, i)
		g.betweenTurns = false
	case transcript.Compaction, transcript.Interrupt:
		if g.betweenTurns {
			g.pass(step.Time, g.stateBetweenTurns(User), i)
		} else {
			g.pass(step.Time, Model, i)
		}
		g.betweenTurns = g.betweenTurns || step.Kind == transcript.Interrupt
	case transcript.Prompt, transcript.Command:
		g.wake(step, g.stateBetweenTurns(User), i)
	case transcript.Message:
		g.wake(step, g.stateBetweenTurns(Delegated), i)
	case transcript.Notice:
		g.wake(step, Delegated, i)
	default:
		// The client's own notes say nothing of a turn in progress, but one may be what starts a turn.
		if g.betweenTurns && g.wakes(i) {
			g.pass(step.Time, g.stateBetweenTurns(User), i)
		}
	}
}

// wakes reports whether the model answers right after step i.
func (g *segmenter) wakes(i int32) bool {
	steps := g.agent.Steps
	if int(i)+1 == len(steps) || !steps[i+1].Kind.FromModel() {
		return false
	}
	withinResponse := i > 0 && steps[i+1].Paid != nil && steps[i+1].Paid == steps[i-1].Paid
	return !withinResponse
}

func (g *segmenter) wake(step *transcript.Step, state State, i int32) {
	if state == Idle && len(g.segments) == 0 {
		// An agent that is being set up waits for nobody.
		g.now = max(g.now, step.Time)
	}
	if !step.Flags.Has(transcript.MidTurn) || g.betweenTurns {
		g.pass(step.Time, state, i)
	}
	g.betweenTurns = false
}

// stateBetweenTurns is the state between turns: the given one for a session's own thread.
func (g *segmenter) stateBetweenTurns(state State) State {
	if g.agent.Kind == transcript.Main {
		return state
	}
	return Idle
}

func (g *segmenter) begin(i int32, step *transcript.Step) {
	switch {
	case step.Kind == transcript.Retry && step.Detail != nil:
		g.retry = i
		g.resume = g.now + step.Detail.Wait
	case step.Kind == transcript.Call && step.Pair > i:
		at, _ := slices.BinarySearchFunc(g.open, i, g.compareCalls)
		g.open = slices.Insert(g.open, at, i)
	}
}

// Results that are stamped this close together were logged at once, whenever each was ready.
const loggedTogether = 50

// compareCalls puts last the call that owns a moment, which is the one that returns first: clients run the calls of a
// response in turn, unless they only read. A file tool yields to a call whose result was logged with its own.
func (g *segmenter) compareCalls(x, y int32) int {
	steps := g.agent.Steps
	end := func(call int32) transcript.Time {
		if isInstantTool(&steps[call]) {
			return steps[steps[call].Pair].Time + loggedTogether
		}
		return steps[steps[call].Pair].Time
	}
	return cmp.Or(cmp.Compare(end(y), end(x)), cmp.Compare(steps[y].Pair, steps[x].Pair))
}

// isInstantTool reports whether a call's tool returns at once, unless something holds it up.
func isInstantTool(call *transcript.Step) bool {
	switch call.Tool {
	case transcript.Read, transcript.Write, transcript.Edit, transcript.Glob, transcript.Todo, transcript.Send:
		return true
	}
	return false
}

// pass gives the time up to t to an open call, or to the state if there is none.
func (g *segmenter) pass(t transcript.Time, state State, i int32) {
	if len(g.open) > 0 {
		i = g.open[len(g.open)-1]
		state = callState(g.agent, i)
	}
	g.advance(t, state, i)
}

func (g *segmenter) advance(t transcript.Time, state State, i int32) {
	g.add(min(t, g.resume), BackOff, g.retry)
	if t != 0 {
		g.resume = 0
	}
	if state == Model && t-g.now > longestResponse {
		state = g.stateBetweenTurns(User)
	}
	g.add(t, state, i)
}

func (g *segmenter) add(end transcript.Time, state State, i int32) {
	if end <= g.now {
		return
	}
	last := len(g.segments) - 1
	continues := last >= 0 && g.segments[last].State == state && (state == Model || g.segments[last].Step == i)
	if continues {
		g.segments[last].End = end
		g.segments[last].Step = i
	} else {
		g.segments = append(g.segments, Segment{Start: g.now, End: end, Step: i, State: state})
	}
	g.now = end
}

// callState is the state of an agent whose answered call i is open.
func callState(a *transcript.Agent, i int32) State {
	call := &a.Steps[i]
	resumes := call.Tool == transcript.Delegate && call.Links != nil && call.Links.About != nil
	switch {
	case slices.ContainsFunc(call.Started(), hasLog), resumes, call.Tool == transcript.Await:
		return Delegated
	case call.Tool == transcript.Ask, call.Tool == transcript.Plan, a.Steps[call.Pair].Flags.Has(transcript.Denied):
		return User
	}
	return Tool
}

func hasLog(a *transcript.Agent) bool { return !a.NoLog }

// took is how long a call ran, or 0 if that is not recorded.
func took(call transcript.StepRef) int64 {
	step := call.Step()
	if step.Kind != transcript.Call || step.Pair < 0 || step.Time == 0 {
		return 0
	}
	return max(0, call.Agent.Steps[step.Pair].Time-step.Time)
}
