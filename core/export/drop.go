package export

import (
	"cmp"
	"fmt"
	"strings"

	"banyan/core/transcript"
)

// dropped returns the steps that the user named, and those that are known to repeat them:
// a step with the same content, a call's result, an agent's brief and its report.
func dropped(agents []*transcript.Agent, ids []string) (map[*transcript.Step]bool, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	found := map[transcript.Key]bool{}
	for _, id := range ids {
		found[transcript.ParseKey(id)] = false
	}
	named := map[*transcript.Step]bool{}
	digests := map[transcript.Key]bool{}
	for _, a := range agents {
		for i := range a.Steps {
			step := &a.Steps[i]
			if _, ok := found[step.ID]; ok {
				found[step.ID] = true
				named[step] = true
				digests[step.Digest] = step.Digest != 0
			}
		}
	}
	for _, id := range ids {
		if !found[transcript.ParseKey(id)] {
			return nil, fmt.Errorf("there is no step %q to drop in this session", id)
		}
	}

	out := map[*transcript.Step]bool{}
	for _, a := range agents {
		for i := range a.Steps {
			if step := &a.Steps[i]; named[step] || digests[step.Digest] {
				out[step] = true
				if step.Kind == transcript.Call && step.Pair >= 0 {
					out[&a.Steps[step.Pair]] = true
				}
			}
		}
	}
	for _, a := range agents {
		for _, pair := range repeats(a) {
			if x, y := pair[0], pair[1]; x != nil && y != nil && (named[x] || named[y] || out[x] && y.Kind == transcript.Reply) {
				out[x] = true
				out[y] = true
			}
		}
	}
	return out, nil
}

// repeats pairs the parent's steps with those of a that say the same: the brief, and each report.
func repeats(a *transcript.Agent) [][2]*transcript.Step {
	pairs := [][2]*transcript.Step{{a.Call(), ownBrief(a)}}
	var reply *transcript.Step
	next := 0
	for _, report := range a.Reports {
		for ; next < len(a.Steps) && (report.Time == 0 || a.Steps[next].Time <= report.Time); next++ {
			if a.Steps[next].Kind == transcript.Reply {
				reply = &a.Steps[next]
			}
		}
		if report.Told.Agent != nil && !report.Told.Step().Flags.Has(transcript.Idle) {
			pairs = append(pairs, [2]*transcript.Step{report.Told.Step(), reply})
		}
	}
	return pairs
}

// ownBrief returns the step in which the agent's own log says what it was asked, or nil.
func ownBrief(a *transcript.Agent) *transcript.Step {
	if i := a.OwnBrief(); i >= 0 {
		return &a.Steps[i]
	}
	return nil
}

// quotes reports whether a title or description was taken from the step's text.
func quotes(title string, step *transcript.Step) bool {
	title = strings.TrimSuffix(title, "…")
	if title == "" {
		return false
	}
	body, err := step.Body()
	// A title is made without the prompt's tags and link markup, and may join two of its lines.
	isItsTitle := strings.HasPrefix(transcript.FirstLine(cmp.Or(body.Command, body.Text)), title) || body.Title == title
	return err != nil || isItsTitle || strings.Contains(body.Text, title) || strings.Contains(body.Command, title)
}
