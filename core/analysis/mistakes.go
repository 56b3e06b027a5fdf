package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"banyan/core/render"
	"banyan/core/text"
	"banyan/core/transcript"
)

// The findings that are about work going wrong.

const loopAttempts = 3

func unnoticedFailures(t *Timeline) []Finding {
	var cases []Case
	told := "" // what all the parents were told
	recovered := false
	for _, failure := range Failures(t.agents) {
		step := cmp.Or(failure.Last, failure.Told, failure.Agent.CallRef())
		if !failure.Unnoticed() || step.Agent == nil {
			continue
		}
		words := whatParentHeard(failure)
		if told == "" {
			told = words
		} else if told != words {
			told = "not told of the failure"
		}
		recovered = recovered || failure.Recovered
		size := Size{Cost: failure.Cost, AtLeast: failure.Agent.Own.LowerBound}
		cases = append(cases, Case{failure.Agent, step, "parent " + words, size})
	}
	if len(cases) == 0 {
		return nil
	}
	f := newFinding(UnnoticedFailure, "Unnoticed failure", cases)
	message := f.who() + " died on an error"
	if recovered || len(cases) > len(f.Agents()) {
		message = text.Count(len(cases), "turn") + " of " + message
	}
	if f.Cost > 0 {
		message += " after spending " + f.String()
	}
	f.describe(
		message+", and the parent was "+told,
		"Check that the work was really done, and have parents ask for evidence of it before they go on.",
	)
	return []Finding{f}
}

func whatParentHeard(failure Failure) string {
	switch {
	case failure.Parent == Untold:
		return "never told"
	case failure.Told.Step().Flags.Has(transcript.Idle):
		return "told “idle”"
	}
	return "told “completed”"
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
	f := newFinding(EditConflict, "Edit conflict", cases)
	f.Ms = contested.length()
	what := text.Count(len(names), "file")
	if len(names) == 1 {
		what = text.Line(names[0], 120)
	}
	f.describe(
		fmt.Sprintf("%s edited %s while running at the same time%s",
			f.who(), what, f.clause("their edits interleaving over")),
		"Check that no edit undid another. Give each agent its own files or its own worktree.",
	)
	return []Finding{f}
}

func retryLoops(t *Timeline) []Finding {
	var loops [][]transcript.StepRef
	for _, a := range t.agents {
		loops = append(loops, failingRuns(a)...)
	}
	if len(loops) == 0 {
		return nil
	}
	var cases []Case
	for _, loop := range loops {
		cases = append(cases, repeatedAttempts(loop)...)
	}
	f := newFinding(RetryLoop, "Retry loop", cases)
	longest := slices.MaxFunc(loops, func(x, y []transcript.StepRef) int { return len(x) - len(y) })
	what := "a failing " + render.Label(longest[0].Step()) + " call"
	whose := "it"
	if len(loops) > 1 {
		what = text.Count(len(loops), "failing call")
		whose = "the most repeated"
	}
	message := fmt.Sprintf("%s repeated %s %s with no edit in between%s",
		f.who(), what, times(len(cases)), f.clause("at a cost of"))
	if line, _ := sharedError(longest[:min(len(longest), mostErrorsRead)]); line != "" {
		message += fmt.Sprintf("; %s failed with “%s”", whose, line)
	}
	f.describe(message, "Fix the cause of the error, or say in the brief when to give up.")
	return []Finding{f}
}

// repeatedAttempts makes a case of each call of a loop but the first.
func repeatedAttempts(loop []transcript.StepRef) []Case {
	var cases []Case
	var paid *transcript.Paid
	for i, call := range loop[1:] {
		size := Size{Ms: took(call)}
		if call.Step().Paid != paid {
			paid = call.Step().Paid
			size.add(paidSize(paid))
		}
		cases = append(cases, Case{call.Agent, call, fmt.Sprintf("attempt %d of %d", i+2, len(loop)), size})
	}
	return cases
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
	f := newFinding(RefusedDelegation, "Delegation refused", cases)
	advice := "Read the refusal. The usual causes are an agent type that does not exist " +
		"and an agent that may not start others."
	if line := refusalOf(cases[0].Step); line != "" {
		advice = "Correct what the refusal names, in the prompt or the agent's definition: “" + line + "”"
	}
	f.describe(
		fmt.Sprintf("The client refused %s, so nothing started%s",
			text.Count(len(cases), "delegation"), f.clause("and asking cost")),
		advice,
	)
	return []Finding{f}
}

// refusalOf returns the start of what a refused call was answered with, or "".
func refusalOf(call transcript.StepRef) string {
	if call.Step().Pair < 0 {
		return ""
	}
	body, _ := resultOf(call).Body()
	return text.Line(body.Text, errorLength)
}

func duplicateBriefs(t *Timeline) []Finding {
	byStart := slices.SortedStableFunc(slices.Values(t.agents[1:]), func(x, y *transcript.Agent) int {
		return cmp.Compare(x.Start, y.Start)
	})
	firsts := map[transcript.Key]*transcript.Agent{}
	occasions := sync.OnceValue(t.occasionsToRepeat)
	var cases []Case
	for _, a := range byStart {
		step, digest := briefOf(a)
		first := firsts[digest]
		switch {
		case digest == 0:
		case first != nil && !anyBetween(occasions(), first.End, a.Start):
			atLeast := a.Own.LowerBound || len(a.Own.Unpriced) > 0
			size := Size{Cost: a.Own.Cost.Sum(), Tokens: a.Own.Usage.Tokens(), AtLeast: atLeast}
			cases = append(cases, Case{a, step, "the same brief as " + quoted(first.Label()), size})
		case a.Status == transcript.Completed:
			firsts[digest] = a
		}
	}
	if len(cases) == 0 {
		return nil
	}
	f := newFinding(DuplicateBrief, "Same brief twice", cases)
	f.describe(
		fmt.Sprintf("%s got, word for word, the brief of an agent that completed it%s", f.who(), f.clause("and spent")),
		"Unless you want a second opinion, reuse the first result or resume the first agent.",
	)
	return []Finding{f}
}

// occasionsToRepeat lists in order the times after which a brief is worth giving again: the user spoke,
// or a file changed.
func (t *Timeline) occasionsToRepeat() []transcript.Time {
	var times []transcript.Time
	for ref, step := range ownSteps(t.agents) {
		userSpoke := ref.Agent.Kind == transcript.Main && (step.Kind == transcript.Prompt || step.Kind == transcript.Command)
		if userSpoke || step.Kind == transcript.Call && changes(step) && !ref.Failed() {
			times = append(times, step.Time)
		}
	}
	slices.Sort(times)
	return times
}

func anyBetween(sorted []transcript.Time, after, until transcript.Time) bool {
	i, _ := slices.BinarySearch(sorted, after+1)
	return i < len(sorted) && sorted[i] <= until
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
