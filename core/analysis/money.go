package analysis

import (
	"slices"

	"banyan/core/cost"
	"banyan/core/transcript"
)

// Delegation is what an agent cost, beside what it handed back.
type Delegation struct {
	Agent    *transcript.Agent
	Peak     int64              // tokens of its largest context
	Returned int64              // estimated tokens of the results, notices and messages that others got from it
	Largest  transcript.StepRef // of those; its Agent is nil if there are none
}

// Delegations lists the agents below the root of a sub-tree, costliest first. Housekeeping is no delegation.
func Delegations(agents []*transcript.Agent) []Delegation {
	var list []Delegation
	for _, a := range agents[1:] {
		if a.Kind != transcript.Housekeeping && a.Kind != transcript.Refused {
			list = append(list, delegation(a))
		}
	}
	slices.SortStableFunc(list, func(x, y Delegation) int { return cost.Costlier(&x.Agent.Total, &y.Agent.Total) })
	return list
}

func delegation(a *transcript.Agent) Delegation {
	d := Delegation{Agent: a, Peak: Peak(a)}
	counted := map[transcript.StepRef]bool{}
	count := func(ref transcript.StepRef) {
		if ref.Agent == nil || counted[ref] || ref.Step().Flags.Has(transcript.Idle) {
			return
		}
		counted[ref] = true
		d.Returned += max(1, textTokens(ref.Step()))
		if d.Largest.Agent == nil || ref.Step().Size > d.Largest.Step().Size {
			d.Largest = ref
		}
	}
	for _, report := range a.Reports {
		if report.Status.Ended() {
			count(report.Told)
		}
	}
	for i := range a.Steps {
		// A message to everyone is counted once.
		if step := &a.Steps[i]; step.Kind == transcript.Call && step.Links != nil && len(step.Links.Peers) > 0 {
			count(step.Links.Peers[0])
		}
	}
	return d
}

// Cell is an agent's place in an icicle, in fractions of the whole width.
type Cell struct {
	Agent       *transcript.Agent
	Row         int
	Left, Width float64
	Own         float64 // the fraction of the cell, at its right, that the agent spent itself
}

// Icicle lays a sub-tree out by cost, or by tokens if none of it has a price. Under each agent
// come its children, costliest first. Cells narrower than least or below the last row are left out.
func Icicle(root *transcript.Agent, rows int, least float64) []Cell {
	var cells []Cell
	var layOut func(a *transcript.Agent, row int, left float64) float64
	layOut = func(a *transcript.Agent, row int, left float64) float64 {
		width := Share(&a.Total, &root.Total)
		if row == rows || width == 0 || width < least {
			return width
		}
		cells = append(cells, Cell{a, row, left, width, Share(&a.Own, &a.Total)})
		costliestFirst := func(x, y *transcript.Agent) int { return cost.Costlier(&x.Total, &y.Total) }
		for _, child := range slices.SortedStableFunc(slices.Values(a.Children), costliestFirst) {
			left += layOut(child, row+1, left)
		}
		return width
	}
	layOut(root, 0, 0)
	return cells
}

// Share is a part's fraction of the whole cost, or of the tokens if none of it has a price.
func Share(part, whole *transcript.Totals) float64 {
	if whole.Cost.Sum() > 0 {
		return part.Cost.Sum() / whole.Cost.Sum()
	}
	return float64(part.Usage.Tokens()) / float64(max(1, whole.Usage.Tokens()))
}
