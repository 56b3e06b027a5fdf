package analysis

import (
	"context"
	"fmt"
	"slices"

	"banyan/core/text"
	"banyan/core/transcript"
)

// The findings that are about time.

const (
	longCall     = 30 * 1000
	longWait     = 5 * 60 * 1000
	maxLongWaits = 3
	minBackOff   = 30 * 1000
)

func longWaits(ctx context.Context, t *Timeline) ([]Finding, error) {
	var calls []CallTime
	for ref, step := range ownSteps(t.agents) {
		if ms := took(ref); ms >= namedCommandMs && step.Tool != transcript.Delegate &&
			callState(ref.Agent, int32(ref.Index)) == Tool {
			calls = append(calls, CallTime{ref, ms})
		}
	}
	if !waitsLong(calls) {
		return nil, nil
	}
	slices.SortFunc(calls, compareCallTimes)
	var models intervals
	for _, segments := range t.segments {
		for _, s := range segments {
			if s.State == Model {
				models.add(s.Start, s.End)
			}
		}
	}
	waits, err := t.Waits(ctx, calls)
	var findings []Finding
	for _, w := range waits {
		if waitsLong(w.Calls) && len(findings) < maxLongWaits {
			findings = append(findings, longWaitFor(w, &models)...)
		}
	}
	return findings, err
}

// waitsLong reports whether the long calls among these add up to a long wait.
func waitsLong(calls []CallTime) bool {
	var total int64
	for _, c := range calls {
		if c.Ms >= longCall {
			total += c.Ms
		}
	}
	return total >= longWait
}

func longWaitFor(w Wait, models *intervals) []Finding {
	cases := make([]Case, 0, len(w.Calls))
	var running intervals
	for _, c := range w.Calls {
		cases = append(cases, Case{Agent: c.Call.Agent, Step: c.Call, Size: Size{Ms: c.Ms}})
		running.add(c.Call.Step().Time, c.Call.Step().Time+c.Ms)
	}
	f := gather(LongWait, "Long wait", cases)
	alone := running.beyond(models)
	part := text.Duration(alone)
	if alone == 0 {
		part = "none"
	} else if part == f.String() {
		part = "all"
	}
	advice := "Run it in the background, run it less often or make it faster. " +
		"If it waited for permission, allow it in advance."
	if call := w.Calls[0].Call.Step(); call.Tool == transcript.Read || changes(call) {
		advice = "A file tool is this slow only while it waits for permission. Allow it in advance."
	}
	return f.saying(
		fmt.Sprintf("%s to %s took %s, %s of it with no model running",
			text.Count(len(cases), "call"), quoted(w.Name), f.Size, part),
		advice,
	)
}

func rateLimits(t *Timeline) []Finding {
	var cases []Case
	for ref, step := range ownSteps(t.agents) {
		if step.Kind == transcript.Retry && step.Flags.Has(transcript.RateLimited) && step.Detail != nil {
			cases = append(cases, Case{Agent: ref.Agent, Step: ref, Size: Size{Ms: step.Detail.Wait}})
		}
	}
	f := gather(RateLimit, "Rate limit", cases)
	if f.Ms < minBackOff {
		return nil
	}
	return f.saying(
		fmt.Sprintf("A rate limit made %s back off %s, for %s in all", f.who(), times(len(cases)), f.Size),
		"Run fewer agents at once, keep their contexts smaller, or raise the limit.",
	)
}
