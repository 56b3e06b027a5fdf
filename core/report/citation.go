package report

import (
	"banyan/core/render"
	"banyan/core/transcript"
)

// Citation is a step to link to, and what it says in one line.
type Citation struct {
	Agent   string          `json:"agent"`
	Step    string          `json:"step"`
	Label   string          `json:"label"`
	Summary string          `json:"summary"`
	Time    transcript.Time `json:"time"`
}

// cite reads the step from its file.
func cite(ref transcript.StepRef) Citation {
	step := ref.Step()
	return Citation{ref.Agent.ID, step.ID.String(), render.Label(step), render.Gist(step), step.Time}
}

func citeIfAny(ref transcript.StepRef) *Citation {
	if ref.Agent == nil {
		return nil
	}
	return new(cite(ref))
}
