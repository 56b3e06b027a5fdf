package delegation

import (
	"cmp"
	"slices"

	"banyan/core/transcript"
)

// ownership records which agent each step and each response belongs to.
type ownership struct {
	responseIDs responseIDs
	owners      map[transcript.Key]transcript.StepRef
	onlyCopies  map[transcript.Key]transcript.StepRef // what a forked session inherits from an origin that is not loaded
	payments    map[transcript.Key]payment
	inheritors  map[transcript.Key]*transcript.Agent  // the latest agent to inherit each event
	openCalls   map[transcript.Key]transcript.StepRef // calls that wait for their result
	contents    map[transcript.Key]bool               // contentKey of each step of the agents in contentsOf
	contentsOf  map[*transcript.Agent]bool
}

// payment says who pays for a response.
type payment struct {
	paid  *transcript.Paid
	payer *transcript.Agent
}

// assignSteps gives each agent its steps and responses. What several hold is owned by the first and inherited
// by the rest.
func (l *linker) assignSteps() {
	events := 0
	responses := 0
	for _, n := range l.placed {
		slices.SortStableFunc(n.threads, func(a, b *transcript.Thread) int {
			return cmp.Or(falseFirst(a.Copy, b.Copy), earlierFirst(startOf(a), startOf(b)))
		})
		for _, t := range n.threads {
			events += len(t.Events)
			responses += len(t.Responses)
		}
	}
	l.ownership = ownership{
		responseIDs: distinguishResponses(l.placed),
		owners:      make(map[transcript.Key]transcript.StepRef, events),
		onlyCopies:  map[transcript.Key]transcript.StepRef{},
		payments:    make(map[transcript.Key]payment, responses),
		inheritors:  map[transcript.Key]*transcript.Agent{},
		openCalls:   map[transcript.Key]transcript.StepRef{},
		contents:    map[transcript.Key]bool{},
		contentsOf:  map[*transcript.Agent]bool{},
	}
	for _, n := range l.placed {
		payments := l.pay(n)
		l.own(n.agent, l.stepsOf(n), payments)
	}
}

// pay returns the payment for each response of each of the node's threads, making those that are new.
func (o *ownership) pay(n *node) map[*transcript.Thread][]payment {
	a := n.agent
	byThread := make(map[*transcript.Thread][]payment, len(n.threads))
	for _, t := range n.threads {
		paid := make([]transcript.Paid, len(t.Responses))
		payments := make([]payment, len(t.Responses))
		for i, response := range t.Responses {
			response.ID = o.responseIDs.of(t, i)
			if earlier, seen := o.payments[response.ID]; seen && response.ID != 0 {
				earlier.paid.Improve(response)
				payments[i] = earlier
				continue
			}
			paid[i].Response = response
			payments[i] = payment{paid: &paid[i], payer: a}
			o.payments[response.ID] = payments[i]
			a.Responses = append(a.Responses, &paid[i])
		}
		byThread[t] = payments
	}
	if len(n.threads) > 1 {
		slices.SortStableFunc(a.Responses, func(p, q *transcript.Paid) int { return earlierFirst(p.Time, q.Time) })
	}
	return byThread
}

// stepsOf lays the node's threads end to end, with what only a copy has put in among them.
func (o *ownership) stepsOf(n *node) []transcript.Step {
	size := 0
	for _, t := range n.threads {
		if !t.Copy || size == 0 {
			size += len(t.Events)
		}
	}
	steps := make([]transcript.Step, 0, size)
	for _, t := range n.threads {
		if t.Copy && len(steps) > 0 {
			steps = o.mergeCopy(steps, appendSteps(nil, t))
		} else {
			steps = appendSteps(steps, t)
		}
	}
	abandonReverted(n.threads, steps)
	return steps
}

// appendSteps appends a thread's events, and among them its file's damaged lines if it is the file's first thread.
func appendSteps(steps []transcript.Step, t *transcript.Thread) []transcript.Step {
	add := func(e *transcript.Event) {
		steps = append(steps, transcript.Step{Event: e, Thread: t, Pair: -1, Flags: e.Flags})
	}
	var damaged []transcript.Event
	if t.File.Threads[0] == t {
		damaged = t.File.Damaged
	}
	for i := range t.Events {
		for len(damaged) > 0 && damaged[0].Span.Offset < t.Events[i].Span.Offset {
			add(&damaged[0])
			damaged = damaged[1:]
		}
		add(&t.Events[i])
	}
	for i := range damaged {
		add(&damaged[i])
	}
	return steps
}

// contentKey is the same for two copies of an event whose records have different ids, as in a stream and a log.
func (o *ownership) contentKey(s *transcript.Step) transcript.Key {
	key := cmp.Or(s.Digest, transcript.Key(s.Size))
	if s.Call != 0 {
		key = s.Call
	} else if s.Response != 0 {
		key = o.responseIDs.of(s.Thread, int(s.Response-1)) + transcript.Key(s.Size)
	}
	return key.With(uint64(s.Kind) + 1)
}

// mergeCopy adds the steps of a copy that are not among steps, each after the last one that they have in common.
func (o *ownership) mergeCopy(steps, copied []transcript.Step) []transcript.Step {
	index := make(map[transcript.Key]int, 2*len(steps))
	for i := range slices.Backward(steps) {
		index[steps[i].ID] = i
		index[o.contentKey(&steps[i])] = i
	}
	lastShared := -1
	extraAfter := map[int][]transcript.Step{}
	for i := range copied {
		at, shared := index[copied[i].ID]
		if shared {
			// A stream may be alone in saying that a message was retracted.
			steps[at].Flags |= copied[i].Flags & transcript.Abandoned
		} else {
			at, shared = index[o.contentKey(&copied[i])]
		}
		if shared {
			lastShared = max(lastShared, at)
		} else {
			extraAfter[lastShared] = append(extraAfter[lastShared], copied[i])
		}
	}
	if len(extraAfter) == 0 {
		return steps
	}
	if lastShared < 0 && orLast(copied[0].Time) >= steps[0].Time {
		return append(steps, copied...)
	}
	merged := extraAfter[-1]
	for i, step := range steps {
		merged = append(merged, step)
		merged = append(merged, extraAfter[i]...)
	}
	return merged
}

// own makes steps the agent's: it drops repeats, marks what another agent owns, and joins calls to results.
func (o *ownership) own(a *transcript.Agent, steps []transcript.Step, payments map[*transcript.Thread][]payment) {
	a.Steps = steps[:0]
	for _, step := range steps {
		owner, ownedBefore := o.owners[step.ID]
		inherited := ownedBefore || step.Flags.Has(transcript.Inherited)
		if owner.Agent == a || inherited && o.inheritors[step.ID] == a {
			continue
		}
		here := transcript.StepRef{Agent: a, Index: len(a.Steps)}
		repeated := ownedBefore
		if step.Response != 0 {
			payment := payments[step.Thread][step.Response-1]
			if payment.payer == a {
				step.Paid = payment.paid
			} else if !repeated {
				repeated = o.hasSameContent(payment.payer, &step)
			}
		}
		o.pair(here, &step)
		// A fork gets a stand-in for the result of the call that started it, which it inherits.
		if step.Pair >= 0 && a.Kind != transcript.Main && a.Steps[step.Pair].Flags.Has(transcript.Inherited) {
			inherited = true
			repeated = repeated || a.Steps[step.Pair].Flags.Has(transcript.Repeated)
		}
		if repeated {
			step.Flags |= transcript.Repeated
		} else if inherited && a.Kind == transcript.Main {
			o.onlyCopies[step.ID] = here
		}
		if inherited || repeated {
			step.Flags |= transcript.Inherited
			step.Paid = nil
			o.inheritors[step.ID] = a
		} else {
			o.owners[step.ID] = here
			includeTime(a, step.Time)
		}
		a.Steps = append(a.Steps, step)
	}
}

// pair joins a result, which is about to become the step here, to its call.
func (o *ownership) pair(here transcript.StepRef, step *transcript.Step) {
	switch step.Kind {
	case transcript.Call:
		o.openCalls[step.Call] = here
	case transcript.Result:
		if call := o.openCalls[step.Call]; call.Agent == here.Agent && step.Call != 0 {
			delete(o.openCalls, step.Call)
			call.Step().Pair = int32(here.Index)
			step.Pair = int32(call.Index)
		}
	}
}

func includeTime(a *transcript.Agent, at transcript.Time) {
	if at != 0 {
		a.Start = min(orLast(a.Start), at)
		a.End = max(a.End, at)
	}
}

// hasSameContent reports whether an agent has a step like this one under another id.
// A fork begins with such a copy of the message that started it.
func (o *ownership) hasSameContent(a *transcript.Agent, step *transcript.Step) bool {
	if !o.contentsOf[a] {
		o.contentsOf[a] = true
		for i := range a.Steps {
			o.contents[o.contentKey(&a.Steps[i])] = true
		}
	}
	return o.contents[o.contentKey(step)]
}
