package export

import (
	"slices"
	"strings"
	"unicode"

	"banyan/core/transcript"
)

// An abandoned branch, and the history that a fork copied from its origin, also give names: to the agents that they
// started, and to the session. Where their steps are withheld, so are those names.

// startedByOrigin finds the agents below the first that an inherited call started, and those below them.
func startedByOrigin(agents []*transcript.Agent) map[*transcript.Agent]bool {
	found := map[*transcript.Agent]bool{}
	for _, a := range agents[1:] {
		call := a.Call()
		found[a] = found[a.Parent] || call != nil && call.Flags.Has(transcript.Inherited)
	}
	return found
}

func (c choice) isWithheld() bool { return c.reason == Abandoned || c.reason == Inherited }

// removeWithheldNames takes from s.Session the names and the title that withheld steps gave.
func (s *Selection) removeWithheldNames(top *transcript.Agent) error {
	for from, to := range s.copies {
		if s.abandoned.agents[from] && !s.options.Abandoned || s.ofOrigin[from] && !s.options.Inherited {
			to.Name = ""
			to.Description = ""
			to.Group = ""
			to.Phase = ""
		}
		for i, chosen := range s.choices[to.Index] {
			detail := to.Steps[i].Detail
			if detail != nil && chosen.isWithheld() {
				detail.Peer = ""
			}
		}
	}
	if top.Parent != nil || !slices.ContainsFunc(s.choices[0], choice.isWithheld) {
		return nil
	}
	retells, err := s.titleRetellsWithheld(top)
	if err != nil {
		return err
	}
	if retells || s.Session.Title == "" {
		s.Session.Title, err = s.firstSharedLine()
	}
	return err
}

// titleRetellsWithheld reports whether the title may retell a withheld step. A client has a model write a title from
// the first prompt, in other words, and a summary from a later branch, which shows in words that only the branch has.
func (s *Selection) titleRetellsWithheld(root *transcript.Agent) (bool, error) {
	if s.abandoned.steps[ownBrief(root)] && !s.options.Abandoned {
		return true, nil
	}
	var withheld, kept strings.Builder
	for _, chosen := range s.choices[0] {
		kind := chosen.step.Kind
		if kind != transcript.Prompt && kind != transcript.Command && kind != transcript.Reply {
			continue
		}
		body, _, err := s.original.body(chosen.step)
		if err != nil {
			return false, err
		}
		said := strings.ToLower(body.Command + "\n" + body.Text + "\n")
		if chosen.isWithheld() {
			withheld.WriteString(said)
		} else {
			kept.WriteString(said)
		}
	}
	// A fork's file also copies the title that was written from its origin's first prompt.
	isFork := slices.ContainsFunc(s.choices[0], func(chosen choice) bool { return chosen.reason == Inherited })
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(s.original.Session.Title), separates) {
		if !strings.Contains(kept.String(), word) && (isFork || strings.Contains(withheld.String(), word)) {
			return true, nil
		}
	}
	return false, nil
}

// firstSharedLine is the redacted start of the first prompt that is shared, or "".
func (s *Selection) firstSharedLine() (string, error) {
	for i, chosen := range s.choices[0] {
		if chosen.step.Kind == transcript.Prompt && chosen.reason == "" {
			body, err := s.Body(transcript.StepRef{Agent: s.Session.Root, Index: i})
			return transcript.Shorten(transcript.FirstLine(strings.TrimSpace(body.Text))), err
		}
	}
	return "", nil
}
