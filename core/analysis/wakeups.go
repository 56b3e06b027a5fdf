package analysis

import (
	"fmt"
	"sort"

	"banyan/core/transcript"
)

const (
	minIdleWakeups = 5
	// A message that is logged this soon after a result was handed over with it, in a turn that was under way.
	deliveredWithResult = 1000
)

func idleWakeups(t *Timeline) []Finding {
	var cases []Case
	for _, a := range t.agents {
		cases = append(cases, idleReplies(a)...)
	}
	if len(cases) < minIdleWakeups {
		return nil
	}
	f := newFinding(IdleWakeup, "Woken for nothing", cases)
	advice := "Send fewer broadcasts and acknowledgements, and shut down agents that have no more work."
	ofLead := 0
	for _, c := range cases {
		if c.Agent.Kind == transcript.Main {
			ofLead++
		}
	}
	if ofLead*2 > len(cases) {
		advice = "Most were the main agent's, which every message and idle notification wakes. " +
			"Keep its context small, run fewer agents at once, and shut down those that have no more work."
	}
	f.describe(
		fmt.Sprintf("Messages woke %s %s for a reply with no tool call%s",
			f.who(), times(len(cases)), f.clause("at a cost of")),
		"Each wake-up sends the agent's whole context again. "+advice,
	)
	return []Finding{f}
}

// idleReplies finds the turns that a message or notice began and that made no call. A turn is not idle if a person or
// a parent receives its reply, or if it takes in an answer that the agent had asked one of its own agents for.
func idleReplies(a *transcript.Agent) []Case {
	w := wakeupSearch{agent: a, answered: map[*transcript.Agent]bool{}}
	for ref, step := range ownSteps([]*transcript.Agent{a}) {
		w.step(ref, step)
	}
	if a.Kind == transcript.Teammate {
		w.endTurn(0)
	}
	return w.cases
}

type wakeupSearch struct {
	agent    *transcript.Agent
	cases    []Case
	turn     Case // its Agent is set once the turn has a reply
	idle     bool // nothing so far gives the turn a purpose
	waking   bool // the latest steps are messages and notices that the model has not answered yet
	last     *transcript.Step
	paid     *transcript.Paid
	answered map[*transcript.Agent]bool // the children that have written since they were briefed or last written to
}

func (w *wakeupSearch) step(ref transcript.StepRef, step *transcript.Step) {
	switch step.Kind {
	case transcript.Message, transcript.Notice:
		w.wake(step)
		return
	case transcript.Prompt, transcript.Command, transcript.Call, transcript.Result, transcript.Failure:
		w.turn = Case{}
		w.idle = false
		w.noteQuestion(step)
	case transcript.Reply, transcript.Thinking:
		if w.idle && step.Paid != w.paid {
			w.turn.add(paidSize(step.Paid))
		}
		if w.idle && step.Kind == transcript.Reply {
			w.turn.Agent = w.agent
			w.turn.Step = ref
		}
	default:
		return
	}
	w.waking = false
	w.last = step
	if step.Kind.FromModel() {
		w.paid = step.Paid
	}
}

func (w *wakeupSearch) wake(step *transcript.Step) {
	if !w.waking {
		w.endTurn(step.Time)
		w.idle = w.isBetweenTurns(step)
		w.waking = true
	}
	sender := senderOf(step)
	fromChild := sender != nil && sender.Parent == w.agent && !step.Flags.Has(transcript.Idle)
	isAnswer := fromChild && (step.Kind == transcript.Notice || !w.answered[sender])
	if fromChild {
		w.answered[sender] = true
	}
	// The client hands a sub-agent's reply to its parent. A teammate's goes nowhere.
	repliesToParent := w.agent.Kind != transcript.Main && w.agent.Kind != transcript.Teammate
	isQuestion := repliesToParent && step.Kind == transcript.Message && (sender == nil || sender == w.agent.Parent)
	if isAnswer || isQuestion {
		w.idle = false
	}
}

func (w *wakeupSearch) isBetweenTurns(message *transcript.Step) bool {
	if w.last == nil || w.last.Kind == transcript.Prompt || w.last.Kind == transcript.Command {
		return false
	}
	if w.last.Kind == transcript.Result {
		return !message.Flags.Has(transcript.MidTurn) && message.Time-w.last.Time > deliveredWithResult
	}
	return true
}

// noteQuestion takes a message to one agent, but no broadcast, as asking it for an answer.
func (w *wakeupSearch) noteQuestion(step *transcript.Step) {
	if step.Tool == transcript.Send && step.Links != nil && len(step.Links.Peers) == 1 {
		delete(w.answered, step.Links.Peers[0].Agent)
	}
}

// endTurn keeps the turn as a case, unless its reply was handed to somebody before the next began.
func (w *wakeupSearch) endTurn(next transcript.Time) {
	if w.turn.Agent != nil && !w.wasReported(w.turn.Step.Step().Time, next) {
		w.cases = append(w.cases, w.turn)
	}
	w.turn = Case{}
}

func (w *wakeupSearch) wasReported(from, until transcript.Time) bool {
	reports := w.agent.Reports
	first := sort.Search(len(reports), func(i int) bool { return reports[i].Time >= from })
	for _, r := range reports[first:] {
		if until != 0 && r.Time > until {
			break
		}
		if r.Status == transcript.Completed && r.Told.Agent != nil && r.Told.Step().Kind != transcript.Message {
			return true
		}
	}
	return false
}

// senderOf returns the agent that a message is from or a notice is about, or nil.
func senderOf(step *transcript.Step) *transcript.Agent {
	if step.Links == nil {
		return nil
	}
	if len(step.Links.Peers) > 0 {
		return step.Links.Peers[0].Agent
	}
	return step.Links.About
}
