package rows

import (
	"cmp"
	"slices"
	"strings"

	"banyan/core/render"
	"banyan/core/text"
	"banyan/core/transcript"
)

// A client may inject a dozen notes at the start of every agent, and a session may open with hooks and "/clear".
// Such a run of steps is one row, which has its first step's id.
// Runs break at multiples of longestRun, which bounds a row's cost.
const longestRun = 32

// continuesRun reports whether a step is shown in the row of the step before it.
func continuesRun(agent *transcript.Agent, index int) bool {
	if index%longestRun == 0 || index == len(agent.Steps) {
		return false
	}
	step, before := &agent.Steps[index], &agent.Steps[index-1]
	if step.Flags != before.Flags {
		return false
	}
	return isInjected(step) && isInjected(before) || inOpening(agent, index)
}

// inOpening reports whether a step and all before it only prepare for the agent's first prompt.
func inOpening(agent *transcript.Agent, index int) bool {
	if index >= longestRun {
		return false
	}
	for i := range index + 1 {
		if !prepares(agent, i) {
			return false
		}
	}
	return true
}

// prepares reports whether a step asks nothing of the model. A command that the client answers itself, such as
// "/clear", is followed by its output. One that is not, such as "/review", is a prompt.
func prepares(agent *transcript.Agent, index int) bool {
	step := &agent.Steps[index]
	switch step.Kind {
	case transcript.Context, transcript.System, transcript.Hook, transcript.Info, transcript.Output:
		return !step.Flags.Has(transcript.IsError)
	case transcript.Command:
		next := index + 1
		return next < len(agent.Steps) && agent.Steps[next].Kind == transcript.Output && prepares(agent, next)
	}
	return false
}

func isInjected(step *transcript.Step) bool {
	return (step.Kind == transcript.Context || step.Kind == transcript.System) && !step.Flags.Has(transcript.IsError)
}

// stepsOf lists the steps in the row of a step: itself, and its result or the rest of its run.
func stepsOf(agent *transcript.Agent, index int) []*transcript.Step {
	steps := []*transcript.Step{&agent.Steps[index]}
	if result := resultOf(agent, index); result != nil {
		return append(steps, result)
	}
	for index++; continuesRun(agent, index); index++ {
		steps = append(steps, &agent.Steps[index])
	}
	return steps
}

func noteName(step *transcript.Step) string {
	return cmp.Or(text.Line(step.Name, 60), render.Label(step))
}

// describeRun names a run's commands if it has any, and otherwise its notes.
func (row *Row) describeRun(run []*transcript.Step) {
	var commands, notes []*transcript.Step
	size := 0
	for _, step := range run {
		size += int(step.Size)
		if step.Kind == transcript.Command {
			commands = append(commands, step)
		} else {
			notes = append(notes, step)
		}
	}
	row.Kind = transcript.Context.String()
	row.Label = "Context"
	row.Summary = text.Count(len(notes), "note") + ": " + namesOf(notes)
	if len(commands) > 0 {
		row.Label = "Start-up"
		row.Summary = namesOf(commands) + " and " + text.Count(len(notes), "note")
	}
	row.Tokens = tokensIn(size)
	row.tag(run[0].Flags)
}

// namesOf gives each name once.
func namesOf(steps []*transcript.Step) string {
	var names []string
	for _, step := range steps {
		name := noteName(step)
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// runBlocks lays out each step of a run folded, under its name.
func runBlocks(run []*transcript.Step) ([]render.Block, error) {
	var all []render.Block
	for _, step := range run {
		blocks, err := stepBlocks(step, nil)
		if err != nil {
			return nil, err
		}
		for _, b := range blocks {
			b.Aside = true
			b.Label = strings.TrimSuffix(noteName(step)+": "+b.Label, ": ")
			all = append(all, b)
		}
	}
	return all, nil
}
