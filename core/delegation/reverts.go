package delegation

import (
	"math"
	"slices"

	"banyan/core/transcript"
)

// revertedFrom gives, for each of an agent's threads that a later one cuts short, the first line that was undone.
// The threads are in order of time. A Codex revert leaves the old file as it is, and starts a new one that says how
// much of the history it keeps.
func revertedFrom(threads []*transcript.Thread) map[*transcript.Thread]int32 {
	if len(threads) < 2 {
		return nil
	}
	lines := map[*transcript.Thread]int32{}
	kept := int64(math.MaxInt64) // by all the threads that began later
	var later *transcript.Thread
	for _, t := range slices.Backward(threads) {
		if later != nil && later.Numbering.Resumes && !isSameLog(t, later) {
			kept = min(kept, later.Numbering.From)
		}
		undone := slices.IndexFunc(t.Numbering.Positions, func(position int64) bool { return position >= kept })
		if undone >= 0 {
			lines[t] = t.Events[undone].Line
		}
		later = t
	}
	return lines
}

// isSameLog reports whether two threads are copies of one file, which do not undo each other.
func isSameLog(a, b *transcript.Thread) bool {
	return a.Start == b.Start && a.Numbering.Resumes == b.Numbering.Resumes && a.Numbering.From == b.Numbering.From
}

// abandonReverted marks the steps that a revert undid. The system prompt still holds.
func abandonReverted(threads []*transcript.Thread, steps []transcript.Step) {
	lines := revertedFrom(threads)
	if len(lines) == 0 {
		return
	}
	for i := range steps {
		step := &steps[i]
		if from, cut := lines[step.Thread]; cut && step.Line >= from && step.Kind != transcript.System {
			step.Flags |= transcript.Abandoned
		}
	}
}

// namingThreads returns the node's threads, with those whose brief was undone last.
func (n *node) namingThreads() []*transcript.Thread {
	lines := revertedFrom(n.threads)
	undone := map[*transcript.Thread]bool{}
	for t, from := range lines {
		brief := t.Brief()
		undone[t] = brief != nil && brief.Line >= from
	}
	return slices.SortedStableFunc(slices.Values(n.threads), func(a, b *transcript.Thread) int {
		return falseFirst(undone[a], undone[b])
	})
}
