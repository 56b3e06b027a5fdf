package export

import (
	"slices"

	"banyan/core/transcript"
)

// abandonedWork is what belongs to the branches that the user rewound. A client marks only the steps of the thread
// that was rewound, but the agents that those steps started or wrote to repeat them in their own logs.
type abandonedWork struct {
	steps     map[*transcript.Step]bool
	agents    map[*transcript.Agent]bool // started on such a branch
	followUps map[transcript.Key]bool    // digests of what such a branch sent to agents that were already there
}

// findAbandoned finds the abandoned work of a selection that starts at top.
func findAbandoned(session *transcript.Session, top *transcript.Agent) abandonedWork {
	work := abandonedAmong(session.Agents)
	if work.agents[top] { // choosing this very agent is asking for it
		return abandonedAmong(session.Subtree(top))
	}
	return work
}

// abandonedAmong takes the agents of a sub-tree, each before its children.
func abandonedAmong(agents []*transcript.Agent) abandonedWork {
	work := abandonedWork{
		steps:     map[*transcript.Step]bool{},
		agents:    map[*transcript.Agent]bool{},
		followUps: map[transcript.Key]bool{},
	}
	for _, a := range agents {
		work.agents[a] = work.startedOnBranch(a)
		turnIsAbandoned := false
		for i := range a.Steps {
			step := &a.Steps[i]
			if step.Kind == transcript.Prompt || step.Kind == transcript.Message {
				turnIsAbandoned = a.Parent != nil && work.sentFromBranch(step)
			}
			if work.agents[a] || turnIsAbandoned || step.Flags.Has(transcript.Abandoned) {
				work.add(step)
			}
		}
	}
	return work
}

func (w abandonedWork) add(step *transcript.Step) {
	w.steps[step] = true
	resumes := step.Links != nil && step.Links.About != nil
	if step.Kind == transcript.Call && step.Digest != 0 && (resumes || step.Tool == transcript.Send) {
		w.followUps[step.Digest] = true
	}
}

func (w abandonedWork) startedOnBranch(a *transcript.Agent) bool {
	if a.Parent == nil {
		return false
	}
	return w.agents[a.Parent] || a.At >= 0 && w.steps[&a.Parent.Steps[a.At]]
}

// sentFromBranch reports whether an agent got this prompt or message from an abandoned step.
func (w abandonedWork) sentFromBranch(step *transcript.Step) bool {
	if step.Links == nil || len(step.Links.Peers) == 0 {
		return w.followUps[step.Digest]
	}
	return slices.ContainsFunc(step.Links.Peers, func(sender transcript.StepRef) bool { return w.steps[sender.Step()] })
}
