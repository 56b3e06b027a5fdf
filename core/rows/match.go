package rows

import (
	"slices"

	"banyan/core/render"
	"banyan/core/search"
	"banyan/core/transcript"
)

// withMatch adds the text around a match to a detail that would not show one. A search reads a step as it was
// written, and a view may not: an Edit's diff leaves out unchanged lines, and a match may run over a page's end.
func (r *Reader) withMatch(shown Detail, s slot, find *search.Matcher) Detail {
	if slices.ContainsFunc(shown.Blocks, func(page render.Page) bool { return len(page.Marks) > 0 }) {
		return shown
	}
	for _, step := range stepsLeadingTo(r.session.Agents[s.agent], s) {
		content, err := read(step)
		if err != nil {
			continue // the detail was made while the file could still be read
		}
		if page, found := find.Passage(&content.Body); found {
			shown.Blocks = append(shown.Blocks, page)
			break
		}
	}
	return shown
}

// stepsLeadingTo lists the steps whose hits open a row.
func stepsLeadingTo(agent *transcript.Agent, s slot) []*transcript.Step {
	if s.step >= 0 {
		return stepsOf(agent, int(s.step))
	}
	if call := agent.Call(); call != nil {
		return []*transcript.Step{call}
	}
	return nil
}
