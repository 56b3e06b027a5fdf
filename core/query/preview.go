package query

import (
	"cmp"
	"strings"

	"banyan/core/export"
	"banyan/core/render"
	"banyan/core/text"
	"banyan/core/transcript"
)

type previewWindow struct {
	Selection int    `json:"selection"`
	Find      string `json:"find"`
	From      int    `json:"from"`
	Count     int    `json:"count"`
}

type preview struct {
	Total int          `json:"total"`
	Rows  []PreviewRow `json:"rows"`
}

// PreviewRow is a step, or with a step of -1 the heading of an agent.
type PreviewRow struct {
	Agent   int           `json:"agent"`
	Step    int           `json:"step"`
	ID      string        `json:"id"`
	Label   string        `json:"label"`
	Summary string        `json:"summary"`
	Reason  export.Reason `json:"reason,omitempty"`
}

func sharePreview(c *call, in previewWindow) (preview, error) {
	s, err := c.shared(in.Selection)
	if err != nil {
		return preview{}, err
	}
	if s.found == nil || s.find != in.Find {
		found, err := s.Find(c, in.Find)
		if err != nil {
			return preview{}, err
		}
		s.find = in.Find
		s.found = found
	}
	out := preview{len(s.found), []PreviewRow{}}
	for _, ref := range s.found[min(in.From, out.Total):min(in.From+in.Count, out.Total)] {
		row := PreviewRow{Agent: ref.Agent.Index, Step: ref.Index}
		if ref.Index < 0 {
			row.Label = text.Line(ref.Agent.Label(), 200)
			row.Summary = strings.TrimPrefix(s.Describe(ref.Agent), row.Label+" · ")
		} else {
			body, err := s.Body(ref)
			if err != nil {
				return preview{}, err
			}
			step := ref.Step()
			row.ID = step.ID.String()
			row.Label = render.Label(step)
			row.Summary = render.Summary(step, &body)
			row.Reason = s.Reason(ref)
			row.Summary = cmp.Or(export.Excerpt(step, &body, in.Find), row.Summary)
		}
		out.Rows = append(out.Rows, row)
	}
	return out, nil
}

type previewStep struct {
	Selection int `json:"selection"`
	Agent     int `json:"agent"`
	Step      int `json:"step"`
}

type previewText struct {
	Text string `json:"text"`
	Cut  bool   `json:"cut"`
}

// previewBytes is as much text as the page lays out without a pause that shows.
const previewBytes = 100_000

func shareStep(c *call, in previewStep) (previewText, error) {
	s, err := c.shared(in.Selection)
	if err != nil {
		return previewText{}, err
	}
	whole, err := s.Text(transcript.StepRef{Agent: s.Session.Agents[in.Agent], Index: in.Step})
	return previewText{text.Terminal(whole[:min(len(whole), previewBytes)]), len(whole) > previewBytes}, err
}
