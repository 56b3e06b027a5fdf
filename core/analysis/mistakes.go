package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"banyan/core/render"
	"banyan/core/text"
	"banyan/core/transcript"
)

// The findings that are about work going wrong.

const loopAttempts = 3

func unnoticedFailures(t *Timeline) []Finding {
	var cases []Case
	words := map[string]bool{}
	recovered := false
	for _, failure := range Failures(t.agents) {
		step := cmp.Or(failure.Last, failure.Told, failure.Agent.CallRef())
		if !failure.Unnoticed() || step.Agent == nil {
			continue
		}
		word := "told “completed”"
		if failure.Parent == Untold {
			word = "never told"
		} else if failure.Told.Step().Flags.Has(transcript.Idle) {
			word = "told “idle”"
		}
		words[word] = true
		recovered = recovered || failure.Recovered
		cases = append(cases, Case{
			failure.Agent, step, "parent " + word, Size{Cost: failure.Cost, AtLeast: failure.Agent.Own.LowerBound},
		})
	}
	if len(cases) == 0 {
		return nil
	}
	f := gather(UnnoticedFailure, "Unnoticed failure", cases)
	subject := f.who()
	word := "not told of the failure"
	if recovered || len(cases) > len(f.Agents()) {
		subject = text.Count(len(cases), "turn") + " of " + subject
	}
	if len(words) == 1 {
		word = cases[0].Note[len("parent "):]
	}
	if f.Cost > 0 {
		subject += " died on an error after spending " + f.String()
	} else {
		subject += " died on an error"
	}
	return f.saying(
		subject+", and the parent was "+word,
		"Check that the work was really done, and have parents ask for evidence of it before they go on.",
	)
}

func editConflicts(t *Timeline) []Finding {
	var cases []Case
	var names []string
	var contested intervals
	listed := map[transcript.StepRef]bool{}
	for _, file := range t.Files() {
		if file.Conflicts == 0 {
			break
		}
		names = append(names, render.ShortPath(file.Touches[0].Call.Step(), file.Path))
		for _, touch := range file.Touches {
			if touch.Against.Agent == nil {
				continue
			}
			if !listed[touch.Against] {
				cases = append(cases, Case{Agent: touch.Against.Agent, Step: touch.Against})
			}
			listed[touch.Call] = true
			contested.add(touch.Against.Step().Time, touch.Call.Step().Time)
			gap := touch.Call.Step().Time - touch.Against.Step().Time
			cases = append(cases, Case{
				touch.Call.Agent, touch.Call, "after an edit by " + quoted(touch.Against.Agent.Label()), Size{Ms: gap},
			})
		}
	}
	if len(cases) == 0 {
		return nil
	}
	f := gather(EditConflict, "Edit conflict", cases)
	f.Ms = contested.length()
	what := text.Count(len(names), "file")
	if len(names) == 1 {
		what = text.Line(names[0], 120)
	}
	return f.saying(
		fmt.Sprintf("%s edited %s while running at the same time%s",
			f.who(), what, f.clause("their edits interleaving over")),
		"Check that no edit undid another. Give each agent its own files or its own worktree.",
	)
}

func retryLoops(t *Timeline) []Finding {
	var cases []Case
	loops := 0
	for _, a := range t.agents {
		for _, loop := range failingRuns(a) {
			loops++
			var paid *transcript.Paid
			for i, call := range loop[1:] {
				size := Size{Ms: took(call)}
				if call.Step().Paid != paid {
					paid = call.Step().Paid
					size.add(paidSize(paid))
				}
				cases = append(cases, Case{a, call, fmt.Sprintf("attempt %d of %d", i+2, len(loop)), size})
			}
		}
	}
	if loops == 0 {
		return nil
	}
	f := gather(RetryLoop, "Retry loop", cases)
	what := "a failing " + render.Label(cases[0].Step.Step()) + " call"
	if loops > 1 {
		what = text.Count(loops, "failing call")
	}
	return f.saying(
		fmt.Sprintf("%s repeated %s %s with no edit in between%s",
			f.who(), what, times(len(cases)), f.clause("at a cost of")),
		"Read the error and fix its cause, or say in the brief when to give up.",
	)
}

// failingRuns finds the runs of one call that failed each time. A change to a file ends every run,
// since trying again is then right.
func failingRuns(a *transcript.Agent) [][]transcript.StepRef {
	type attempt struct {
		tool  string
		input transcript.Key
	}
	var runs [][]transcript.StepRef
	open := map[attempt]int{}
	for ref, step := range ownSteps([]*transcript.Agent{a}) {
		if step.Kind != transcript.Call || step.Pair < 0 || step.Digest == 0 {
			continue
		}
		key := attempt{step.Name, step.Digest}
		result := a.Steps[step.Pair].Flags
		switch {
		case result.Has(transcript.Denied):
		case result.Has(transcript.IsError):
			if _, ok := open[key]; !ok {
				open[key] = len(runs)
				runs = append(runs, nil)
			}
			runs[open[key]] = append(runs[open[key]], ref)
		case len(open) == 0:
		case changes(step), step.Tool == transcript.Delegate:
			open = map[attempt]int{}
		default:
			delete(open, key)
		}
	}
	return slices.DeleteFunc(runs, func(run []transcript.StepRef) bool { return len(run) < loopAttempts })
}

func refusedDelegations(t *Timeline) []Finding {
	var cases []Case
	counted := map[*transcript.Paid]bool{}
	for _, a := range t.agents {
		if a.Kind != transcript.Refused || a.Call() == nil {
			continue
		}
		c := Case{Agent: a, Step: a.CallRef(), Note: text.Line(a.Type, 60)}
		if paid := a.Call().Paid; !counted[paid] {
			counted[paid] = true
			c.Size = paidSize(paid)
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil
	}
	f := gather(RefusedDelegation, "Delegation refused", cases)
	return f.saying(
		fmt.Sprintf("The client refused %s, so nothing started%s",
			text.Count(len(cases), "delegation"), f.clause("and asking cost")),
		"Read the refusal. The usual causes are an agent type that does not exist and an agent that may not start others.",
	)
}

func duplicateBriefs(t *Timeline) []Finding {
	byStart := slices.SortedStableFunc(slices.Values(t.agents[1:]), func(x, y *transcript.Agent) int {
		return cmp.Compare(x.Start, y.Start)
	})
	firsts := map[transcript.Key]*transcript.Agent{}
	var cases []Case
	for _, a := range byStart {
		step, digest := briefOf(a)
		switch first := firsts[digest]; {
		case digest == 0:
		case first != nil:
			size := Size{
				Cost: a.Own.Cost.Sum(), Tokens: a.Own.Usage.Tokens(), AtLeast: a.Own.LowerBound || len(a.Own.Unpriced) > 0,
			}
			cases = append(cases, Case{a, step, "the same brief as " + quoted(first.Label()), size})
		case a.Status == transcript.Completed:
			firsts[digest] = a
		}
	}
	if len(cases) == 0 {
		return nil
	}
	f := gather(DuplicateBrief, "Same brief twice", cases)
	return f.saying(
		fmt.Sprintf("%s got, word for word, the brief of an agent that completed it%s", f.who(), f.clause("and spent")),
		"Unless you want a second opinion, reuse the first result or resume the first agent.",
	)
}

// briefOf returns the step that holds an agent's brief, and its digest, or 0 if it has none of its own.
func briefOf(a *transcript.Agent) (transcript.StepRef, transcript.Key) {
	brief := a.Brief()
	if brief.Agent == nil || a.Kind != transcript.Ordinary && a.Kind != transcript.Teammate {
		return transcript.StepRef{}, 0
	}
	// A workflow's call holds its script, which may run again with other arguments.
	if brief.Agent != a && a.Group != "" {
		return transcript.StepRef{}, 0
	}
	return brief, brief.Step().Digest
}
