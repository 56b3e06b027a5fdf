package analysis

import (
	"fmt"
	"slices"

	"banyan/core/text"
	"banyan/core/transcript"
)

const minRepeatedTokens = 25_000

func repeatedReads(t *Timeline) []Finding {
	var reads []transcript.StepRef
	for ref, step := range ownSteps(t.agents) {
		succeeded := step.Kind == transcript.Result && !step.Flags.Has(transcript.IsError)
		if succeeded && step.Digest != 0 && ref.Call().Step().Tool == transcript.Read {
			reads = append(reads, ref)
		}
	}

	type reading struct {
		digest transcript.Key
		agent  *transcript.Agent
	}
	readByAny := map[transcript.Key]bool{}
	readBy := map[reading]bool{}
	loads := loadsByAgent{}
	var cases []Case
	byOthers := 0
	for _, ref := range inOrder(reads) {
		this := reading{ref.Step().Digest, ref.Agent}
		if readByAny[this.digest] {
			note := "read before by the same agent"
			if !readBy[this] {
				note = "read before by another agent"
				byOthers++
			}
			size := Size{Cost: loads.costOf(ref), Tokens: textTokens(ref.Step()), Estimated: true}
			cases = append(cases, Case{ref.Agent, ref.Call(), note, size})
		}
		readByAny[this.digest] = true
		readBy[this] = true
	}
	f := newFinding(RepeatedRead, "Read again", cases)
	if f.Tokens < minRepeatedTokens {
		return nil
	}
	reader := "the same agent"
	advice := "Ask for the lines that are needed, and keep what matters in the agent's notes before a compaction."
	if byOthers*2 > len(cases) {
		reader = "another agent"
		advice = "Put the part that matters in the brief, or have one agent read the file and report to the others."
	}
	message := fmt.Sprintf("%d of %s returned bytes that had been read before, mostly by %s%s",
		len(cases), text.Count(len(reads), "read"), reader, f.clause("and carrying them cost"))
	f.describe(message, advice)
	return []Finding{f}
}

// loadsByAgent works out an agent's loads when they are first asked for.
type loadsByAgent map[*transcript.Agent][]Load

// costOf is what carrying a step's text cost.
func (all loadsByAgent) costOf(ref transcript.StepRef) float64 {
	loads, known := all[ref.Agent]
	if !known {
		loads = Loads(ref.Agent)
		all[ref.Agent] = loads
	}
	i, found := slices.BinarySearchFunc(loads, ref.Index, func(l Load, index int) int { return l.Step.Index - index })
	if !found {
		return 0
	}
	return loads[i].Cost
}
