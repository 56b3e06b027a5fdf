package analysis

import (
	"fmt"
	"slices"
	"strings"

	"banyan/core/text"
	"banyan/core/transcript"
)

// How long a cache keeps what is not read.
const (
	shortCacheLife = 5 * 60 * 1000
	hourCacheLife  = 60 * 60 * 1000
)

// A smaller saving, in dollars, is within the replay's error.
const minSaving = 0.01

const gapAndChangeAdvice = "The gap or the change alone would have lost the cache, so only a smaller context helps. " +
	"Compact first, or start a new session."

// A rebuildCause is what preceded a rebuild.
type rebuildCause struct{ name, words, advice string }

var (
	afterGap     = &rebuildCause{name: "gap", words: "after a gap of over 5 minutes"} // see gapAdvice
	afterLongGap = &rebuildCause{name: "gap", words: "after a gap of over an hour"}
	afterModel   = &rebuildCause{
		"model", "after a change of model",
		"Each model has a cache of its own. Change models early, or give the other model's task to a new agent.",
	}
	afterTools = &rebuildCause{
		"tools", "after a change of tools",
		"Tools come first in a request, so a change rewrites all of it. Load tools and servers at the start.",
	}
	afterGapAndModel = &rebuildCause{"model", "after a gap and a change of model", gapAndChangeAdvice}
	afterGapAndTools = &rebuildCause{"tools", "after a gap and a change of tools", gapAndChangeAdvice}
	afterSkill       = &rebuildCause{
		"skill", "after a skill was loaded",
		"A skill can change the tools or the model, which rewrites the cache. Load it early, or in a new agent.",
	}
	afterCompaction = &rebuildCause{
		"compaction", "after a partial compaction",
		"The client cleared old context, and wrote the rest anew. Keep large results out of the context.",
	}
	afterRetry = &rebuildCause{
		"retry", "after an API error",
		"The cache was lost while the client retried. Run fewer agents at once, and keep contexts small.",
	}
	afterTurn = &rebuildCause{
		"new_turn", "at the start of a turn, with no long gap",
		"Something early in the context changed between turns, and the log does not say what. Look for a change " +
			"of mode, settings or instruction files. If there was none, the client did it, and only a smaller context helps.",
	}
	afterNothing = &rebuildCause{
		"unknown", "with no cause on record",
		"The log shows no gap or change before it. Look for a server that reconnected or an instruction file that " +
			"changed. If there was none, the provider lost the cache, and only a smaller context helps.",
	}
)

// gapAdvice goes by what the agent waited for before a rebuild.
func gapAdvice(rebuild transcript.StepRef) string {
	for _, step := range slices.Backward(rebuild.Agent.Steps[:rebuild.Index]) {
		isInput := step.Kind == transcript.Prompt || step.Kind == transcript.Command
		switch {
		case isInput && rebuild.Agent.Kind == transcript.Main:
			return "The cache expires during a pause. Compact before a long one, or start a new session after it."
		case isInput, step.Kind == transcript.Message, step.Kind == transcript.Notice:
			return wakingAdvice(rebuild.Agent)
		case step.Kind == transcript.Result && step.Pair >= 0:
			return openCallAdvice(callState(rebuild.Agent, step.Pair))
		}
	}
	return wakingAdvice(rebuild.Agent)
}

func wakingAdvice(a *transcript.Agent) string {
	if a.Kind == transcript.Main {
		return openCallAdvice(Delegated)
	}
	return "The cache expires while an agent waits. Keep a waiting agent's context small, " +
		"or start a fresh agent in place of waking an old one."
}

func openCallAdvice(state State) string {
	switch state {
	case User:
		return "The cache expired while a question or a plan waited for an answer. Have the client notify you when it asks."
	case Delegated:
		return "The cache expires while an agent waits for others. Keep its context small, or hand out shorter tasks."
	}
	return "The cache expired while a call was open. Allow it in advance if it waited for permission, " +
		"and run it in the background if it was slow."
}

// rebuildGroup is the rebuilds of one cause.
type rebuildGroup struct {
	cause   *rebuildCause
	count   int
	largest Case
	Size
}

func cacheRebuilds(t *Timeline) []Finding {
	var cases []Case
	var groups []rebuildGroup
	var saving float64
	for _, a := range t.agents {
		life := int64(shortCacheLife)
		requests := Requests(a)
		for i, r := range requests {
			saving -= hourPremium(r.Paid)
			if r.missed > 0 {
				previous := requests[i-1]
				cause := causeOfRebuild(a, previous, r, life)
				if cause == afterGap {
					saving += hourGain(previous.Paid, r)
				}
				if r.Rebuilt > 0 {
					c := rebuildCase(a, previous, r, cause)
					cases = append(cases, c)
					groups = addRebuild(groups, cause, c)
				}
			}
			life = cacheLife(r.Paid.Usage, life)
		}
	}
	if len(cases) == 0 {
		return nil
	}
	slices.SortStableFunc(groups, func(x, y rebuildGroup) int { return compareSizes(x.Size, y.Size) })
	f := newFinding(CacheRebuild, "Cache rebuilt", cases)
	chief := chiefGroup(groups)
	f.Cause = chief.cause.name
	advice := chief.cause.advice
	if f.Cause == afterGap.name {
		advice = gapAdvice(chief.largest.Step)
	}
	if saving >= minSaving {
		f.Saving = saving
		advice = fmt.Sprintf("Use the one-hour cache: at its rates these requests would have cost %s less, "+
			"its dearer writes included. %s", text.Estimate(saving), advice)
	}
	f.describe(rebuildMessage(&f, groups), advice)
	return []Finding{f}
}

// chiefGroup returns the largest group of the cause that cost most. Short and long gaps are two groups of one cause.
func chiefGroup(largestFirst []rebuildGroup) rebuildGroup {
	totals := map[string]Size{}
	for _, g := range largestFirst {
		total := totals[g.cause.name]
		total.add(g.Size)
		totals[g.cause.name] = total
	}
	return slices.MinFunc(largestFirst, func(x, y rebuildGroup) int {
		return compareSizes(totals[x.cause.name], totals[y.cause.name])
	})
}

// cacheLife is how long the cache holds after a request. One that wrote nothing leaves that as it was.
func cacheLife(u transcript.Usage, before int64) int64 {
	switch {
	case u.CacheWrite == 0:
		return before
	case u.CacheWriteLong*2 > u.CacheWrite:
		return hourCacheLife
	}
	return shortCacheLife
}

// gapBetween is the time from one request to the next, or 0 if it is not on record.
func gapBetween(previous, next *transcript.Paid) int64 {
	if previous.Time == 0 {
		return 0
	}
	return max(0, next.Time-previous.Time)
}

// causeOfRebuild puts first the changes that no cache survives, however long it is kept.
func causeOfRebuild(a *transcript.Agent, previous, r Request, life int64) *rebuildCause {
	between := a.Steps[previous.Step:r.Step]
	hasKind := func(kinds ...transcript.Kind) bool {
		return slices.ContainsFunc(between, func(s transcript.Step) bool { return slices.Contains(kinds, s.Kind) })
	}
	alters := func(what string) bool {
		return slices.ContainsFunc(between, func(s transcript.Step) bool {
			return s.Detail != nil && s.Detail.Alters == what
		})
	}
	gap := gapBetween(previous.Paid, r.Paid)
	shrank := r.Paid.Usage.Prompt() < previous.Paid.Usage.Prompt()-rebuildTokens
	switch {
	case previous.Paid.Model != r.Paid.Model && gap > life:
		return afterGapAndModel
	case previous.Paid.Model != r.Paid.Model:
		return afterModel
	case gap > hourCacheLife:
		return afterLongGap
	case alters(transcript.AltersTools) && gap > life:
		return afterGapAndTools
	case alters(transcript.AltersTools):
		return afterTools
	case alters(transcript.AltersHistory):
		return afterCompaction
	case gap > life:
		return afterGap
	case shrank && !hasKind(transcript.Prompt, transcript.Message): // a new turn drops reasoning, or rewinds
		return afterCompaction
	case slices.ContainsFunc(between, func(s transcript.Step) bool { return s.Tool == transcript.Skill }):
		return afterSkill
	case hasKind(transcript.Retry, transcript.Failure):
		return afterRetry
	case hasKind(transcript.Prompt, transcript.Command, transcript.Message, transcript.Notice):
		return afterTurn
	}
	return afterNothing
}

// hourPremium is how much more a request's cache writes would have cost in the one-hour cache.
func hourPremium(p *transcript.Paid) float64 {
	if p.HourRate == 0 {
		return 0
	}
	return float64(p.Usage.CacheWrite) * (p.HourRate - p.Rates.CacheWrite)
}

// hourGain is what a request after a gap would have saved in the one-hour cache, by reading what it wrote again.
func hourGain(previous *transcript.Paid, r Request) float64 {
	p := r.Paid
	if p.HourRate == 0 {
		return 0
	}
	cached := previous.Usage.CacheRead + previous.Usage.CacheWrite
	tokens := min(r.missed, cached-p.Usage.CacheRead, p.Usage.CacheWrite)
	return float64(max(tokens, 0)) * (p.HourRate - p.Rates.CacheRead)
}

func rebuildCase(a *transcript.Agent, previous, r Request, cause *rebuildCause) Case {
	words := cause.words
	if cause.name == afterGap.name {
		words = "after " + text.Duration(gapBetween(previous.Paid, r.Paid))
	}
	premium := newRate(r.Paid) - r.Paid.Rates.CacheRead
	return Case{
		Agent: a,
		Step:  transcript.StepRef{Agent: a, Index: r.Step},
		Note:  text.Tokens(r.Rebuilt) + " tokens " + words,
		Size:  Size{Cost: float64(r.Rebuilt) * premium, Tokens: r.Rebuilt, AtLeast: !r.Paid.Priced},
	}
}

func addRebuild(groups []rebuildGroup, cause *rebuildCause, c Case) []rebuildGroup {
	i := slices.IndexFunc(groups, func(g rebuildGroup) bool { return g.cause == cause })
	if i < 0 {
		return append(groups, rebuildGroup{cause, 1, c, c.Size})
	}
	groups[i].count++
	groups[i].add(c.Size)
	if compareSizes(c.Size, groups[i].largest.Size) < 0 {
		groups[i].largest = c
	}
	return groups
}

func rebuildMessage(f *Finding, groups []rebuildGroup) string {
	message := fmt.Sprintf("%s paid again for %s tokens of context that the agent already had",
		text.Count(len(f.Cases), "request"), text.Tokens(f.Tokens))
	if f.Cost > 0 {
		message += fmt.Sprintf(", %s more than reading them from the cache", f.Size)
	}
	if len(f.Cases) == 1 {
		return message + ", " + groups[0].cause.words
	}
	if len(groups) == 1 {
		return message + ", each time " + groups[0].cause.words
	}
	var parts []string
	for _, g := range groups {
		parts = append(parts, fmt.Sprintf("%s %s (%s)", text.Number(int64(g.count)), g.cause.words, g.Size))
	}
	return message + ": " + strings.Join(parts, "; ")
}
