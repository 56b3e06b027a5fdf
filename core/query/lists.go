package query

import (
	"banyan/core/analysis"
	"banyan/core/render"
	"banyan/core/transcript"
)

// citation is a step that the page links to, and what it says in one line.
type citation struct {
	Agent   string `json:"agent"`
	Step    string `json:"step"`
	Label   string `json:"label"`
	Summary string `json:"summary"`
	Time    int64  `json:"time"`
}

// cite returns nil for a reference to no step.
func cite(ref transcript.StepRef) *citation {
	if ref.Agent == nil {
		return nil
	}
	step := ref.Step()
	return &citation{ref.Agent.ID, step.ID.String(), render.Label(step), analysis.Gist(step), step.Time}
}

// firstOf converts the first items of a list. The result is never nil.
func firstOf[T, U any](list []T, limit int, convert func(T) U) []U {
	out := make([]U, max(0, min(len(list), limit)))
	for i := range out {
		out[i] = convert(list[i])
	}
	return out
}

// firstEntries asks for the first entries of one of a session's lists.
type firstEntries struct {
	Session string `json:"session"`
	Limit   int    `json:"limit"`
}
