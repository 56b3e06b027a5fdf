package analysis

import (
	"slices"
	"strings"

	"banyan/core/transcript"
)

// A workflow's agent answers to a script, which may go on without it. The parent gets one notice for the whole
// workflow, and knows of the failure only if that notice tells of it.

// notice is word of background work that is not about one agent.
type notice struct {
	ref        transcript.StepRef
	text       string
	errorLines []string
}

func isWorkflowAgent(a *transcript.Agent) bool { return a.Kind == transcript.Ordinary && a.Group != "" }

// followWorkflow finds what became of the failure of a workflow's agent.
func (f *Failure) followWorkflow(p *parent) {
	f.Parent = Scripted
	f.Next = p.actsAfterTime(f.Time)
	if f.Status != transcript.Failed {
		return
	}
	unexplained := false
	for _, n := range p.workflowNotices() {
		if n.ref.Step().Time != 0 && n.ref.Step().Time < f.Time {
			continue
		}
		isOwn := n.ref.Call() == f.Agent.CallRef() || n.isAbout(f.Agent)
		if n.tellsOf(f.Agent) || isOwn && n.ref.Step().IsError() {
			f.hear(n.ref, Informed, p)
			return
		}
		if isOwn {
			f.hear(n.ref, Misled, p)
		}
		if isOwn && n.ref.Step().Kind == transcript.Notice {
			break // a result may only say that the workflow has started
		}
		// It may be the workflow's all the same: a shared session can leave its text out.
		unexplained = unexplained || n.ref.Step().Flags.Has(transcript.Omitted)
	}
	switch {
	case f.Recovered || p.wasRunAgain(f):
		f.Parent = Scripted
	case f.Parent == Scripted && !unexplained && len(f.Next) > 0 && !p.runningGroups[f.Agent.Group]:
		f.Parent = Untold
	}
}

// isAbout reports whether the notice names the call that started an agent's workflow.
func (n notice) isAbout(a *transcript.Agent) bool {
	return a.CallID != "" && strings.Contains(n.text, a.CallID)
}

func (n notice) tellsOf(a *transcript.Agent) bool {
	return slices.ContainsFunc(n.errorLines, func(line string) bool {
		return strings.Contains(line, a.Label()) || strings.Contains(line, a.ID)
	})
}

// wasRunAgain reports whether the script gave the same brief to a later agent, which completed it.
func (p *parent) wasRunAgain(f *Failure) bool {
	_, brief := briefOf(f.Agent)
	return brief != 0 && p.lastCompleted[brief] >= f.Time
}

// workflowNotices reads the notices, and the results of workflows that ran in the foreground.
func (p *parent) workflowNotices() []notice {
	if p.notices != nil {
		return p.notices
	}
	p.notices = []notice{}
	for ref, step := range ownSteps([]*transcript.Agent{p.agent}) {
		aboutOneAgent := step.Links != nil && step.Links.About != nil && !isWorkflowAgent(step.Links.About)
		endsWorkflow := step.Kind == transcript.Result && slices.ContainsFunc(ref.Call().Step().Started(), isWorkflowAgent)
		if (step.Kind != transcript.Notice || aboutOneAgent) && !endsWorkflow {
			continue
		}
		body, _ := step.Body()
		n := notice{ref: ref, text: body.Text}
		for line := range strings.Lines(body.Text) {
			if tellsOfError(line) {
				n.errorLines = append(n.errorLines, line)
			}
		}
		p.notices = append(p.notices, n)
	}
	return p.notices
}
