package report

import (
	"context"

	"banyan/core/analysis"
	"banyan/core/transcript"
)

// Findings is what went wrong or was wasted in a run, the most important first.
type Findings struct {
	Findings []Finding `json:"findings"`
	Caveat   string    `json:"caveat"`

	Of SessionLine `json:"-"`
}

// Finding is one such thing.
type Finding struct {
	Kind    string `json:"kind"`
	Title   string `json:"title"`
	Size    string `json:"size"`
	Message string `json:"message"`
	Advice  string `json:"advice"`
	Cases   int    `json:"cases"`

	Cause  string        `json:"-"`
	Saving float64       `json:"-"` // estimated dollars, or 0
	Amount analysis.Size `json:"-"` // what Size says, as numbers
	Agents []string      `json:"-"` // whom its cases are about, from the largest case
	Steps  []string      `json:"-"` // of each case
}

// FindingCase is a step that shows a finding.
type FindingCase struct {
	Step Citation `json:"step"`
	Note string   `json:"note"`
	Size string   `json:"size"`

	Who string `json:"-"` // the agent that it is about
}

// Findings lists those of the run. Its only error is ctx's.
func (r *Run) Findings(ctx context.Context) (Findings, error) {
	findings, err := r.allFindings(ctx)
	return Findings{convert(findings, findingOf), analysis.Caveat, lineOf(r.session)}, err
}

func (r *Run) allFindings(ctx context.Context) ([]analysis.Finding, error) {
	if r.findings == nil {
		findings, err := r.timeline().Findings(ctx)
		if err != nil {
			return nil, err
		}
		r.findings = &findings
	}
	return *r.findings, nil
}

func findingOf(f analysis.Finding) Finding {
	return Finding{
		Kind:    f.Kind,
		Title:   f.Title,
		Size:    f.String(),
		Message: f.Message,
		Advice:  f.Advice,
		Cases:   len(f.Cases),
		Cause:   f.Cause,
		Saving:  f.Saving,
		Amount:  f.Size,
		Agents:  convert(f.Agents(), func(a *transcript.Agent) string { return a.ID }),
		Steps:   convert(f.Cases, func(c analysis.Case) string { return c.Step.Step().ID.String() }),
	}
}

// Cases lists the largest cases of the finding at an index of Findings.
func (r *Run) Cases(ctx context.Context, finding, limit int) ([]FindingCase, error) {
	findings, err := r.allFindings(ctx)
	if finding < 0 || finding >= len(findings) {
		return []FindingCase{}, err
	}
	return convert(first(findings[finding].Cases, limit), func(c analysis.Case) FindingCase {
		return FindingCase{cite(c.Step), c.Note, c.String(), c.Agent.ShortLabel()}
	}), nil
}
