package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"banyan/core/text"
	"banyan/core/transcript"
)

// The findings that are about time.

const (
	longWait     = 5 * 60 * 1000
	maxLongWaits = 3 // of calls that ran, and as many of calls that were held
	minBackOff   = 30 * 1000
	// From this length on, a wait is as likely a closed laptop as a question that nobody saw.
	likelySleep = 30 * 60 * 1000
)

// The causes of a long wait.
const (
	causeSlow       = "slow"
	causeFailure    = "failure"
	causePermission = "permission"
	causeHook       = "hook_or_permission"
	causeSleep      = "permission_or_sleep"
)

func longWaits(ctx context.Context, t *Timeline) ([]Finding, error) {
	if !t.mayWaitLong() {
		return nil, nil
	}
	waits, err := t.Waits(ctx)
	if err != nil {
		return nil, err
	}
	waits = slices.DeleteFunc(slices.Clone(waits), func(w Wait) bool { return !isLong(w) })
	slices.SortStableFunc(waits, func(x, y Wait) int { return cmp.Compare(y.Ms, x.Ms) })
	models := t.timeIn(func(s State) bool { return s == Model })
	var findings []Finding
	reported := map[bool]int{} // by Wait.Held
	for _, w := range waits {
		if reported[w.Held] < maxLongWaits {
			reported[w.Held]++
			findings = append(findings, t.longWait(w, models))
		}
	}
	return findings, nil
}

// mayWaitLong spares most runs the reading of their commands.
func (t *Timeline) mayWaitLong() bool {
	var total int64
	for ref := range ownSteps(t.agents) {
		if ms := took(ref); ms >= transcript.SlowCall && callState(ref.Agent, int32(ref.Index)) == Tool {
			total += ms
		}
	}
	return total >= longWait
}

// isLong reports whether the slow calls of a wait add up to a long one.
func isLong(w Wait) bool {
	var total int64
	for _, c := range w.Calls {
		step := c.Call.Step()
		if c.Ms >= transcript.SlowCall && step.Kind == transcript.Call && step.Tool != transcript.Delegate {
			total += c.Ms
		}
	}
	return total >= longWait
}

func (t *Timeline) longWait(w Wait, models *intervals) Finding {
	cases := make([]Case, 0, len(w.Calls))
	for _, c := range w.Calls {
		cases = append(cases, Case{Agent: c.Call.Agent, Step: c.Call, Note: callNote(c), Size: Size{Ms: c.Ms}})
	}
	f := newFinding(LongWait, "Long wait", cases)
	opening := fmt.Sprintf("%s to %s took %s", text.Count(len(cases), "call"), quoted(w.Name), f.Size)
	if w.Held {
		return explainHeld(f, w, opening)
	}
	if failures := repeatedFailures(w); failures != "" {
		f.Cause = causeFailure
		f.describe(opening+", "+failures, "Fix the cause of the error, which is where most of the time went. "+
			"Have agents stop and report it in place of trying again.")
		return f
	}
	f.Cause = causeSlow
	if longest := w.Calls[0].program; longest.sleeps && longest.role != pause {
		opening += " with the sleeps around it"
	}
	f.describe(opening+", "+t.wallClause(w, models), t.slowAdvice(w))
	return f
}

func callNote(c CallTime) string {
	ran, limit := c.timing()
	switch {
	case c.isHeld() && ran > 0 && ran < c.Ms/2:
		return "ran for about " + text.Duration(ran)
	case c.isHeld() && limit > 0 && c.Ms > limit:
		return "may run for " + text.Duration(limit)
	case c.Call.Failed():
		return "failed"
	}
	return ""
}

func explainHeld(f Finding, w Wait, opening string) Finding {
	longest := w.Calls[0]
	ran, limit := longest.timing()
	evidence := "though such a call returns at once"
	switch {
	case ran > 0 && ran < longest.Ms/2 && len(w.Calls) > 1:
		evidence = "though the longest ran for only about " + text.Duration(ran)
	case ran > 0 && ran < longest.Ms/2:
		evidence = "though it ran for only about " + text.Duration(ran)
	case limit > 0 && longest.Ms > limit:
		evidence = "past its time limit of " + text.Duration(limit)
	case !longest.isInstant():
		evidence = "far longer than such a call runs"
	}
	opening += ", " + evidence + ": "
	allow := "allow it in advance, or have the client notify you when it asks."
	switch {
	case longest.Ms >= likelySleep:
		f.Cause = causeSleep
		f.describe(opening+"a wait for permission, or a sleeping computer",
			"If it asked for permission, "+allow+" Otherwise keep the computer awake during a run.")
	case hookRanBefore(longest.Call):
		f.Cause = causeHook
		f.describe(opening+"a wait for a hook, or for permission",
			"Time the hooks that run before this call. If they are quick, it asked for permission: "+allow)
	default:
		f.Cause = causePermission
		f.describe(opening+"most likely a wait for permission", "If it is safe, "+allow)
	}
	return f
}

// hookRanBefore reports whether a hook was logged in the first half of the time from a call to its result.
func hookRanBefore(call transcript.StepRef) bool {
	step := call.Step()
	middle := step.Time + took(call)/2
	return slices.ContainsFunc(call.Agent.Steps[call.Index:step.Pair], func(s transcript.Step) bool {
		return s.Kind == transcript.Hook && s.Time < middle
	})
}

// repeatedFailures describes the calls that failed with one error, if they took most of a wait. Otherwise it is "".
func repeatedFailures(w Wait) string {
	var failed []transcript.StepRef
	msOf := map[transcript.StepRef]int64{}
	for _, c := range w.Calls {
		if c.Ms >= transcript.SlowCall && c.Call.Failed() && len(failed) < mostErrorsRead {
			failed = append(failed, c.Call)
			msOf[c.Call] = c.Ms
		}
	}
	line, calls := sharedError(failed)
	var total int64
	for _, call := range calls {
		total += msOf[call]
	}
	if len(calls) < 2 || total*2 < w.Ms {
		return ""
	}
	longest := msOf[calls[0]]
	shortest := msOf[calls[len(calls)-1]]
	// A test suite is as slow when it passes: its failures explain nothing.
	workedSlowly := func(c CallTime) bool { return c.Ms > longest/2 && !c.Call.Failed() }
	if slices.ContainsFunc(w.Calls, workedSlowly) {
		return ""
	}
	if longest-shortest <= longest/10 {
		each := text.Duration(total / int64(len(calls)))
		return fmt.Sprintf("and %d of them each failed after %s with “%s”", len(calls), each, line)
	}
	return fmt.Sprintf("%s of it in %d that failed with “%s”", text.Duration(total), len(calls), line)
}

// wallClause gives the wait's part of the split, which is the figure that the Time tab shows.
func (t *Timeline) wallClause(w Wait, models *intervals) string {
	part := text.Duration(w.WallMs)
	if w.WallMs == 0 {
		part = "none"
	} else if part == text.Duration(w.Ms) {
		return "all of it with no model running"
	}
	var running intervals
	for _, c := range w.Calls {
		end := c.Call.Step().Time + took(c.Call)
		running.add(end-c.Ms, end)
	}
	if running.beyond(models) >= w.WallMs+1000 {
		return part + " of it with no model or longer call running"
	}
	return part + " of it with no model running"
}

func (t *Timeline) slowAdvice(w Wait) string {
	longest := w.Calls[0]
	ran, limit := longest.timing()
	advice := "Run it in the background, run it less often or make it faster."
	switch {
	case longest.program.sleeps:
		advice = "It sleeps while it waits for something else. Wait in the background, so that the agent can go on."
	case !w.Command:
		advice = "Call it less often, or hand it to a background agent."
	}
	switch {
	case ran > 0:
		return advice
	case slices.ContainsFunc(t.waits, func(other Wait) bool { return other.Held }):
		return "Check first whether it waited for permission: other calls of this run were held up, " +
			"and the log does not say when this one started. If it did, allow it in advance. If not: " + advice
	case limit == 0 && longest.Ms >= likelySleep:
		return "Check first whether it waited for permission or the computer slept: the log does not say. " + advice
	}
	return advice + " The log does not say if it waited for permission. If it did, allow it in advance."
}

func rateLimits(t *Timeline) []Finding {
	var cases []Case
	for ref, step := range ownSteps(t.agents) {
		if step.Kind == transcript.Retry && step.Flags.Has(transcript.RateLimited) && step.Detail != nil {
			cases = append(cases, Case{Agent: ref.Agent, Step: ref, Size: Size{Ms: step.Detail.Wait}})
		}
	}
	f := newFinding(RateLimit, "Rate limit", cases)
	if f.Ms < minBackOff {
		return nil
	}
	f.describe(
		fmt.Sprintf("A rate limit made %s back off %s, for %s in all", f.who(), times(len(cases)), f.Size),
		"Run fewer agents at once, keep their contexts smaller, or raise the limit.",
	)
	return []Finding{f}
}
