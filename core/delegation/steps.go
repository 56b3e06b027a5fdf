package delegation

import (
	"cmp"
	"slices"

	"banyan/core/transcript"
)

// ledger records who owns what.
type ledger struct {
	owners   map[transcript.Key]transcript.StepRef
	payments map[transcript.Key]payment
	copies   map[transcript.Key]*transcript.Agent  // the latest agent to inherit each event
	opened   map[transcript.Key]transcript.StepRef // calls that wait for their result
	scanned  map[*transcript.Agent]bool            // agents whose steps are in likes
	likes    map[transcript.Key]bool
}

// payment says who pays for a response.
type payment struct {
	paid  *transcript.Paid
	payer *transcript.Agent
}

// fill gives each agent its steps and responses. What several hold is owned by the first and inherited by the rest.
func (l *linker) fill() {
	events, responses := 0, 0
	for _, n := range l.placed {
		for _, t := range n.threads {
			events, responses = events+len(t.Events), responses+len(t.Responses)
		}
	}
	l.ledger = ledger{
		owners: make(map[transcript.Key]transcript.StepRef, events), payments: make(map[transcript.Key]payment, responses),
		copies: map[transcript.Key]*transcript.Agent{}, opened: map[transcript.Key]transcript.StepRef{},
		scanned: map[*transcript.Agent]bool{}, likes: map[transcript.Key]bool{},
	}
	for _, n := range l.placed {
		slices.SortStableFunc(n.threads, func(a, b *transcript.Thread) int {
			return cmp.Or(falseFirst(a.Copy, b.Copy), cmp.Compare(orLast(startOf(a)), orLast(startOf(b))))
		})
		l.own(n, l.pay(n), stepsOf(n))
	}
}

// pay returns the payment for each response of each of the node's threads, making those that are new.
func (l *linker) pay(n *node) map[*transcript.Thread][]payment {
	byThread := make(map[*transcript.Thread][]payment, len(n.threads))
	for _, t := range n.threads {
		paid, payments := make([]transcript.Paid, len(t.Responses)), make([]payment, len(t.Responses))
		for i, r := range t.Responses {
			p, seen := l.payments[r.ID]
			if seen && r.ID != 0 {
				p.paid.Improve(r)
			} else {
				paid[i].Response = r
				p = payment{paid: &paid[i], payer: n.out}
				l.payments[r.ID], n.out.Responses = p, append(n.out.Responses, p.paid)
			}
			payments[i] = p
		}
		byThread[t] = payments
	}
	if len(n.threads) > 1 {
		slices.SortStableFunc(n.out.Responses, func(a, b *transcript.Paid) int { return cmp.Compare(orLast(a.Time), orLast(b.Time)) })
	}
	return byThread
}

// stepsOf lays the node's threads end to end, with what only a copy has put in among them.
func stepsOf(n *node) []transcript.Step {
	size := 0
	for _, t := range n.threads {
		if !t.Copy || size == 0 {
			size += len(t.Events)
		}
	}
	steps := make([]transcript.Step, 0, size)
	for _, t := range n.threads {
		if t.Copy && len(steps) > 0 {
			steps = weave(steps, appendSteps(nil, t))
		} else {
			steps = appendSteps(steps, t)
		}
	}
	return steps
}

// appendSteps appends a thread's events, and its file's damaged lines if it is the file's first thread.
func appendSteps(steps []transcript.Step, t *transcript.Thread) []transcript.Step {
	var damaged []transcript.Event
	if t.File.Threads[0] == t {
		damaged = t.File.Damaged
	}
	for events := t.Events; len(events) > 0 || len(damaged) > 0; {
		from := &events
		if len(events) == 0 || len(damaged) > 0 && damaged[0].Span.Offset < events[0].Span.Offset {
			from = &damaged
		}
		e := &(*from)[0]
		steps, *from = append(steps, transcript.Step{Event: e, Thread: t, Pair: -1, Flags: e.Flags}), (*from)[1:]
	}
	return steps
}

// likeness is the same for two copies of an event whose records have different ids.
func likeness(s *transcript.Step) transcript.Key {
	key := s.Call
	switch {
	case key != 0:
	case s.Response != 0:
		key = s.Thread.Responses[s.Response-1].ID + transcript.Key(s.Size)
	default:
		key = cmp.Or(s.Digest, transcript.Key(s.Size))
	}
	return key.With(uint64(s.Kind) + 1)
}

// weave adds the steps of a copy that are not among steps, each after the last one that they have in common.
func weave(steps, copied []transcript.Step) []transcript.Step {
	index := make(map[transcript.Key]int, 2*len(steps))
	for i := range slices.Backward(steps) {
		index[steps[i].ID], index[likeness(&steps[i])] = i, i
	}
	after, extra := -1, map[int][]transcript.Step{}
	for i := range copied {
		at, shared := index[copied[i].ID]
		if !shared {
			at, shared = index[likeness(&copied[i])]
		}
		if shared {
			after = max(after, at)
		} else {
			extra[after] = append(extra[after], copied[i])
		}
	}
	if len(extra) == 0 {
		return steps
	}
	if after < 0 && orLast(copied[0].Time) >= steps[0].Time {
		return append(steps, copied...)
	}
	woven := extra[-1]
	for i, step := range steps {
		woven = append(append(woven, step), extra[i]...)
	}
	return woven
}

// own makes steps the agent's: it drops repeats, marks what another agent owns, and joins calls to results.
func (l *linker) own(n *node, payments map[*transcript.Thread][]payment, steps []transcript.Step) {
	a := n.out
	a.Steps = steps[:0]
	var thread *transcript.Thread
	var paying []payment
	for _, step := range steps {
		owner, seen := l.owners[step.ID]
		if owner.Agent == a || (seen || step.Flags.Has(transcript.Inherited)) && l.copies[step.ID] == a {
			continue
		}
		here := transcript.StepRef{Agent: a, Index: len(a.Steps)}
		if step.Response != 0 {
			if step.Thread != thread {
				thread, paying = step.Thread, payments[step.Thread]
			}
			if p := paying[step.Response-1]; p.payer == a {
				step.Paid = p.paid
			} else if !seen {
				seen = l.repeats(&step, p)
			}
		}
		switch step.Kind {
		case transcript.Call:
			l.opened[step.Call] = here
		case transcript.Result:
			if call := l.opened[step.Call]; call.Agent == a && step.Call != 0 {
				delete(l.opened, step.Call)
				call.Step().Pair, step.Pair = int32(here.Index), int32(call.Index)
				seen = seen || call.Step().Flags.Has(transcript.Inherited) && a.Kind != transcript.Main
			}
		}
		if seen || step.Flags.Has(transcript.Inherited) {
			step.Flags, step.Paid, l.copies[step.ID] = step.Flags|transcript.Inherited, nil, a
		} else if l.owners[step.ID] = here; step.Time != 0 {
			a.Start, a.End = min(orLast(a.Start), step.Time), max(a.End, step.Time)
		}
		a.Steps = append(a.Steps, step)
	}
}

// repeats reports whether the agent that pays for a step's response has that step too.
func (l *linker) repeats(step *transcript.Step, p payment) bool {
	if !l.scanned[p.payer] {
		l.scanned[p.payer] = true
		for i := range p.payer.Steps {
			l.likes[likeness(&p.payer.Steps[i])] = true
		}
	}
	return l.likes[likeness(step)]
}
