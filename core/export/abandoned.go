package export

import (
	"slices"
	"strings"
	"unicode"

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

// removeAbandonedNames takes from s.Session the names and the title that an abandoned branch gave.
func (s *Selection) removeAbandonedNames(top *transcript.Agent) error {
	for from, to := range s.copies {
		if s.abandoned.agents[from] {
			to.Name = ""
			to.Description = ""
			to.Group = ""
			to.Phase = ""
		}
		for i, source := range s.sources[to.Index] {
			detail := to.Steps[i].Detail
			if detail != nil && source.reason == Abandoned {
				detail.Peer = ""
			}
		}
	}
	isAbandoned := func(source source) bool { return source.reason == Abandoned }
	if top.Parent != nil || !slices.ContainsFunc(s.sources[0], isAbandoned) {
		return nil
	}
	fromBranch, err := s.titleIsFromBranch(top)
	if err != nil {
		return err
	}
	if fromBranch || s.Session.Title == "" {
		s.Session.Title, err = s.firstSharedHeadline()
	}
	return err
}

// titleIsFromBranch reports whether the title may retell an abandoned step. Claude Code has a model write a title from
// the first prompt, in other words, and a summary from a later branch, which shows in words that only the branch has.
func (s *Selection) titleIsFromBranch(root *transcript.Agent) (bool, error) {
	if s.abandoned.steps[brief(root)] {
		return true, nil
	}
	var abandoned, kept strings.Builder
	for _, source := range s.sources[0] {
		kind := source.step.Kind
		if kind != transcript.Prompt && kind != transcript.Command && kind != transcript.Reply {
			continue
		}
		body, _, err := s.reading.body(source.step)
		if err != nil {
			return false, err
		}
		said := strings.ToLower(body.Command + "\n" + body.Text + "\n")
		if source.reason == Abandoned {
			abandoned.WriteString(said)
		} else {
			kept.WriteString(said)
		}
	}
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(s.reading.Session.Title), separates) {
		if strings.Contains(abandoned.String(), word) && !strings.Contains(kept.String(), word) {
			return true, nil
		}
	}
	return false, nil
}

// firstSharedHeadline is the redacted start of the first prompt that is shared, or "".
func (s *Selection) firstSharedHeadline() (string, error) {
	for i, source := range s.sources[0] {
		if source.step.Kind == transcript.Prompt && source.reason == "" {
			body, err := s.Body(transcript.StepRef{Agent: s.Session.Root, Index: i})
			return transcript.Headline(strings.TrimSpace(body.Text)), err
		}
	}
	return "", nil
}
