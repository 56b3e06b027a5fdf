package analysis

import (
	"fmt"
	"slices"

	"banyan/core/text"
	"banyan/core/transcript"
)

// The findings that are about money.

const (
	cacheLife         = 5 * 60 * 1000
	minIdleWakeups    = 5
	minRepeatedTokens = 25_000
)

func cacheRebuilds(t *Timeline) []Finding {
	var cases []Case
	var expired Size
	for _, a := range t.agents {
		requests := Requests(a)
		for i, r := range requests {
			if r.Rebuilt == 0 {
				continue
			}
			size := Size{
				Cost: float64(r.Rebuilt) * (newRate(r.Paid) - r.Paid.Rates.CacheRead), Tokens: r.Rebuilt, AtLeast: !r.Paid.Priced,
			}
			note := text.Tokens(r.Rebuilt) + " tokens"
			if previous := requests[i-1].Paid; previous.Model != r.Paid.Model {
				note += " after a change of model"
			} else if gap := r.Paid.Time - previous.Time; previous.Time != 0 && gap > 0 {
				note += " after " + text.Duration(gap)
				if gap > cacheLife {
					expired.add(size)
				}
			}
			cases = append(cases, Case{a, transcript.StepRef{Agent: a, Index: r.Step}, note, size})
		}
	}
	if len(cases) == 0 {
		return nil
	}
	f := gather(CacheRebuild, "Cache rebuilt", cases)
	message := fmt.Sprintf("%s paid again for %s tokens of context that the agent already had",
		text.Count(len(cases), "request"), text.Tokens(f.Tokens))
	if f.Cost > 0 {
		message += fmt.Sprintf(", %s more than reading them from the cache", f.Size)
	}
	switch {
	case expired.Tokens == f.Tokens:
		message += ", each time after a gap of over 5 minutes"
	case expired.Tokens > 0:
		message += fmt.Sprintf(", %s of it after gaps of over 5 minutes", expired)
	}
	if expired.Tokens*2 >= f.Tokens {
		return f.saying(
			message,
			"The cache expires while an agent waits. Keep a waiting agent's context small, "+
				"start a fresh agent in place of waking an old one, or use the one-hour cache.",
		)
	}
	return f.saying(
		message,
		"Look for what changed the start of the context before these requests: the model, the tools or the system prompt.",
	)
}

func idleWakeups(t *Timeline) []Finding {
	var cases []Case
	for _, a := range t.agents {
		cases = append(cases, idleReplies(a)...)
	}
	if len(cases) < minIdleWakeups {
		return nil
	}
	f := gather(IdleWakeup, "Woken for nothing", cases)
	return f.saying(
		fmt.Sprintf("Messages woke %s %s for a reply with no tool call%s",
			f.who(), times(len(cases)), f.clause("at a cost of")),
		"Each wake-up sends the agent's whole context again. Send fewer broadcasts and acknowledgements, "+
			"and shut down agents that have no more work.",
	)
}

// idleReplies finds the turns that a message or notice began and that made no call. A reply that
// a person or a parent receives is not idle.
func idleReplies(a *transcript.Agent) []Case {
	var cases []Case
	var turn Case
	var paid *transcript.Paid
	woken, begun := false, false
	for ref, step := range ownSteps([]*transcript.Agent{a}) {
		switch step.Kind {
		case transcript.Message, transcript.Notice:
			if turn.Agent != nil {
				cases = append(cases, turn)
			}
			turn = Case{}
			woken = begun
		case transcript.Prompt, transcript.Command, transcript.Call, transcript.Result, transcript.Failure:
			turn = Case{}
			woken = false
		case transcript.Reply, transcript.Thinking:
			if woken && step.Paid != paid {
				turn.add(paidSize(step.Paid))
			}
			if woken && step.Kind == transcript.Reply {
				turn.Agent = a
				turn.Step = ref
			}
		}
		if step.Kind.FromModel() {
			paid = step.Paid
			begun = true
		}
	}
	if turn.Agent != nil && a.Kind == transcript.Teammate {
		cases = append(cases, turn)
	}
	return cases
}

func repeatedReads(t *Timeline) []Finding {
	var reads []transcript.StepRef
	for ref, step := range ownSteps(t.agents) {
		if step.Kind == transcript.Result && step.Digest != 0 && !step.Flags.Has(transcript.IsError) &&
			ref.Call().Step().Tool == transcript.Read {
			reads = append(reads, ref)
		}
	}

	type copyHeld struct {
		digest transcript.Key
		agent  *transcript.Agent // nil for any
	}
	held := map[copyHeld]bool{}
	loads := map[*transcript.Agent][]Load{}
	cases := make([]Case, 0, len(reads))
	byOthers := 0
	for _, ref := range inOrder(reads) {
		a, digest := ref.Agent, ref.Step().Digest
		if held[copyHeld{digest, nil}] {
			note := "read before by the same agent"
			if !held[copyHeld{digest, a}] {
				note = "read before by another agent"
				byOthers++
			}
			if _, ok := loads[a]; !ok {
				loads[a] = Loads(a)
			}
			size := Size{Tokens: textTokens(ref.Step()), Estimated: true}
			i, ok := slices.BinarySearchFunc(loads[a], ref.Index, func(l Load, index int) int {
				return l.Step.Index - index
			})
			if ok {
				size.Cost = loads[a][i].Cost
			}
			cases = append(cases, Case{a, ref.Call(), note, size})
		}
		held[copyHeld{digest, nil}] = true
		held[copyHeld{digest, a}] = true
	}
	f := gather(RepeatedRead, "Read again", cases)
	if f.Tokens < minRepeatedTokens {
		return nil
	}
	whose, advice := "the same agent", "Ask for the lines that are needed, and keep what matters in the agent's notes "+
		"before a compaction."
	if byOthers*2 > len(cases) {
		whose = "another agent"
		advice = "Put the part that matters in the brief, or have one agent read the file and report to the others."
	}
	return f.saying(
		fmt.Sprintf("%d of %s returned bytes that had been read before, mostly by %s%s",
			len(cases), text.Count(len(reads), "read"), whose, f.clause("and carrying them cost")),
		advice,
	)
}
