package rows

import (
	"cmp"
	"slices"
	"strings"

	"banyan/core/render"
	"banyan/core/text"
	"banyan/core/transcript"
)

// A client may inject a dozen notes at the start of every agent. Such a run of steps is one row, which is
// named after its first step. Runs break at multiples of longestRun, which bounds a row's cost.
const longestRun = 32

// continuesRun reports whether a step is shown in the row of the step before it.
func continuesRun(agent *transcript.Agent, index int) bool {
	if index%longestRun == 0 || index == len(agent.Steps) {
		return false
	}
	step, before := &agent.Steps[index], &agent.Steps[index-1]
	return isInjected(step) && isInjected(before) && step.Flags == before.Flags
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

func (row *Row) describeRun(run []*transcript.Step) {
	var names []string
	size := 0
	for _, step := range run {
		size += int(step.Size)
		if name := noteName(step); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	row.Label = "Context"
	row.Tokens = tokensIn(size)
	row.Summary = text.Count(len(run), "note") + ": " + strings.Join(names, ", ")
	row.tag(run[0].Flags)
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
