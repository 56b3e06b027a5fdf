// Package analysis explains a run: where its money and time went, what failed, and which files it touched.
//
// Every function takes a sub-tree, as Session.Subtree gives it. Figures come from the index alone;
// a body is read only for text that is shown or grouped by.
package analysis

import (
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
	w := stopwatch{agent: a, retry: -1}
	for i := range a.Steps {
		if step := &a.Steps[i]; !step.Flags.Has(transcript.Inherited) {
			w.step(int32(i), step)
		}
	}
	return w.segments
}

// A stopwatch names each gap between steps by the step that ends it, since the model's output is
// stamped when it ended.
type stopwatch struct {
	agent    *transcript.Agent
	segments []Segment
	now      transcript.Time
	open     []int32 // calls that await their results, the one that owns the time last
	resting  bool    // the turn may have ended
	retry    int32   // the latest retry
	resume   transcript.Time
}

func (w *stopwatch) step(i int32, step *transcript.Step) {
	if w.now == 0 {
		w.now = step.Time
	}
	for len(w.open) > 0 && w.agent.Steps[w.open[len(w.open)-1]].Pair < i {
		w.open = w.open[:len(w.open)-1]
	}
	switch step.Kind {
	case transcript.Thinking, transcript.Reply, transcript.Call, transcript.Failure, transcript.Retry:
		w.advance(step.Time, Model, i)
		w.resting = step.Kind == transcript.Failure || step.Kind == transcript.Reply && !step.Flags.Has(transcript.MidTurn)
		w.begin(i, step)
	case transcript.Result:
		w.pass(step.Time, Tool, i)
		w.resting = false
	case transcript.Compaction, transcript.Interrupt:
		if w.resting {
			w.pass(step.Time, w.rest(User), i)
		} else {
			w.pass(step.Time, Model, i)
		}
		w.resting = w.resting || step.Kind == transcript.Interrupt
	case transcript.Prompt, transcript.Command:
		w.wake(step, w.rest(User), i)
	case transcript.Message:
		w.wake(step, w.rest(Delegated), i)
	case transcript.Notice:
		w.wake(step, Delegated, i)
	default:
		// The client's own notes say nothing of a turn in progress, but one may be what starts a turn.
		if w.resting && w.wakes(i) {
			w.pass(step.Time, w.rest(User), i)
		}
	}
}

// wakes reports whether the model answers right after step i.
func (w *stopwatch) wakes(i int32) bool {
	steps := w.agent.Steps
	return int(i)+1 < len(steps) && fromModel(&steps[i+1]) && (steps[i+1].Paid == nil || i == 0 || steps[i+1].Paid != steps[i-1].Paid)
}

func (w *stopwatch) wake(step *transcript.Step, state State, i int32) {
	if state == Idle && len(w.segments) == 0 {
		// An agent that is being set up waits for nobody.
		w.now = max(w.now, step.Time)
	}
	if !step.Flags.Has(transcript.MidTurn) || w.resting {
		w.pass(step.Time, state, i)
	}
	w.resting = false
}

// rest is the state between turns: the given one for a session's own thread.
func (w *stopwatch) rest(state State) State {
	if w.agent.Kind == transcript.Main {
		return state
	}
	return Idle
}

func (w *stopwatch) begin(i int32, step *transcript.Step) {
	switch {
	case step.Kind == transcript.Retry && step.Detail != nil:
		w.retry, w.resume = i, w.now+step.Detail.Wait
	case step.Kind == transcript.Call && step.Pair > i:
		at, _ := slices.BinarySearchFunc(w.open, i, w.compareCalls)
		w.open = slices.Insert(w.open, at, i)
	}
}

// compareCalls puts last the call that owns a moment: a tool before a wait, then the one that ends last.
func (w *stopwatch) compareCalls(x, y int32) int {
	if d := int(callState(w.agent, y)) - int(callState(w.agent, x)); d != 0 {
		return d
	}
	return int(w.agent.Steps[x].Pair - w.agent.Steps[y].Pair)
}

// pass gives the time up to t to an open call, or to the state if there is none.
func (w *stopwatch) pass(t transcript.Time, state State, i int32) {
	if len(w.open) > 0 {
		i = w.open[len(w.open)-1]
		state = callState(w.agent, i)
	}
	w.advance(t, state, i)
}

func (w *stopwatch) advance(t transcript.Time, state State, i int32) {
	w.add(min(t, w.resume), BackOff, w.retry)
	if t != 0 {
		w.resume = 0
	}
	if state == Model && t-w.now > longestResponse {
		state = w.rest(User)
	}
	w.add(t, state, i)
}

func (w *stopwatch) add(end transcript.Time, state State, i int32) {
	if end <= w.now {
		return
	}
	if n := len(w.segments) - 1; n >= 0 && w.segments[n].State == state && (state == Model || w.segments[n].Step == i) {
		w.segments[n].End, w.segments[n].Step = end, i
	} else {
		w.segments = append(w.segments, Segment{Start: w.now, End: end, Step: i, State: state})
	}
	w.now = end
}

// callState is the state of an agent whose answered call i is open.
func callState(a *transcript.Agent, i int32) State {
	call := &a.Steps[i]
	switch {
	case call.Links != nil && slices.ContainsFunc(call.Links.Started, hasLog),
		call.Links != nil && call.Tool == transcript.Delegate && call.Links.About != nil,
		call.Tool == transcript.Await:
		return Delegated
	case call.Tool == transcript.Ask, call.Tool == transcript.Plan, a.Steps[call.Pair].Flags.Has(transcript.Denied):
		return User
	}
	return Tool
}

func hasLog(a *transcript.Agent) bool { return !a.NoLog }

func fromModel(step *transcript.Step) bool {
	return step.Kind == transcript.Thinking || step.Kind == transcript.Reply || step.Kind == transcript.Call
}

// took is how long a call ran, or 0 if that is not recorded.
func took(call transcript.StepRef) int64 {
	step := call.Step()
	if step.Kind != transcript.Call || step.Pair < 0 || step.Time == 0 {
		return 0
	}
	return max(0, call.Agent.Steps[step.Pair].Time-step.Time)
}
