package export

import (
	"context"
	"slices"
	"strings"

	"banyan/core/text"
	"banyan/core/transcript"
)

// Find lists the steps whose shared text holds the given one in any case,
// each agent's after a heading whose Index is -1.
// With no text it lists them all, omitted ones included.
func (s *Selection) Find(ctx context.Context, wanted string) ([]transcript.StepRef, error) {
	wanted = strings.ToLower(wanted)
	holds := func(field string) bool { return strings.Contains(strings.ToLower(field), wanted) }
	var found []transcript.StepRef
	for _, a := range s.Session.Agents {
		heading := len(found)
		found = append(found, transcript.StepRef{Agent: a, Index: -1})
		for i := range a.Steps {
			ref := transcript.StepRef{Agent: a, Index: i}
			if wanted != "" {
				body, err := s.bodies(ctx)(ref)
				if err != nil {
					return nil, err
				}
				if !slices.ContainsFunc(fields(ref.Step(), &body), holds) {
					continue
				}
			}
			found = append(found, ref)
		}
		if len(found) == heading+1 && !holds(s.Describe(a)) {
			found = found[:heading]
		}
	}
	return found, nil
}

// Excerpt returns in one line where a step holds the text that Find was given, or "" if that is only in its name.
func Excerpt(step *transcript.Step, body *transcript.Body, wanted string) string {
	const lead, length = 30, 200
	for _, field := range fields(step, body)[1:] {
		lower := strings.ToLower(field)
		at := strings.Index(lower, strings.ToLower(wanted))
		if at < 0 || wanted == "" {
			continue
		}
		if len(lower) != len(field) { // a few letters change their length with their case
			field = lower
		}
		if at <= lead {
			return text.Line(field, length)
		}
		return "…" + text.Line(strings.TrimLeft(field[at-lead:], "\uFFFD"), length)
	}
	return ""
}

// Describe gives in one line every text that is shared about an agent of s.Session.
func (s *Selection) Describe(a *transcript.Agent) string {
	facts := []string{a.Description, a.Name, a.Type, a.Group, a.Phase, a.Model, a.ID}
	if a.Parent == nil {
		facts = append(facts, s.Session.Project, s.Session.Title)
		if s.Session.Repository != s.Session.Project {
			facts = append(facts, s.Session.Repository)
		}
	}
	return text.Line(strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · "), 0)
}

// Text gives every text that is shared of a step of s.Session, as it is.
func (s *Selection) Text(ref transcript.StepRef) (string, error) {
	body, err := s.Body(ref)
	texts := fields(ref.Step(), &body)[1:]
	if n := len(body.Images); n > 0 {
		texts = append(texts, "("+text.Count(n, "image")+")")
	}
	return strings.Join(texts, "\n\n"), err
}

// fields returns a step's name and then its other texts.
func fields(step *transcript.Step, body *transcript.Body) []string {
	texts := []string{step.Name}
	if step.Detail != nil {
		texts = append(texts, step.Detail.Peer)
	}
	for _, text := range body.Texts() {
		texts = append(texts, *text)
	}
	texts = append(texts, string(body.Input))
	return append(texts[:1], slices.Compact(slices.DeleteFunc(texts[1:], func(text string) bool { return text == "" }))...)
}
