package report

import (
	"cmp"
	"slices"

	"banyan/core/analysis"
	"banyan/core/transcript"
)

const (
	topSources  = 8
	chartPoints = 600
	sparkPoints = 40
)

// ContextList is the agents that have usage on record.
type ContextList struct {
	Agents []ContextLine `json:"agents"`
	Count  int           `json:"count"`
}

// ContextLine is the size of an agent's context over time, in a few points.
type ContextLine struct {
	Agent string  `json:"agent"`
	Peak  int64   `json:"peak"`
	Sizes []int64 `json:"sizes"`
}

// Contexts lists the session's own thread and then the agents, those that carried most first.
func (r *Run) Contexts(limit int) ContextList {
	agents := slices.DeleteFunc(slices.Clone(r.agents), func(a *transcript.Agent) bool {
		return a.Own.Usage.Prompt() == 0
	})
	slices.SortStableFunc(agents, func(x, y *transcript.Agent) int {
		mainFirst := min(x.Depth, 1) - min(y.Depth, 1)
		return cmp.Or(mainFirst, cmp.Compare(y.Own.Usage.Prompt(), x.Own.Usage.Prompt()))
	})
	return ContextList{convert(first(agents, limit), contextLineOf), len(agents)}
}

func contextLineOf(a *transcript.Agent) ContextLine {
	points := analysis.Thin(analysis.Requests(a), sparkPoints)
	sizes := convert(points, func(r analysis.Request) int64 { return r.Paid.Usage.Prompt() })
	return ContextLine{a.ID, analysis.Peak(a), sizes}
}

// AgentContext is how one agent's context grew, and what filled it.
type AgentContext struct {
	Agent     string          `json:"agent"`
	Responses int             `json:"responses"`
	Peak      int64           `json:"peak"`
	Points    []ContextPoint  `json:"points"`
	Sources   []ContextSource `json:"sources"`
	Results   []Load          `json:"results"`
}

// ContextPoint is the context of one response.
type ContextPoint struct {
	Step    string          `json:"step"`
	Number  int             `json:"number"`
	Time    transcript.Time `json:"time"`
	Tokens  int64           `json:"tokens"`
	Cached  int64           `json:"cached"`
	Rebuilt int64           `json:"rebuilt,omitempty"`
	Afresh  bool            `json:"afresh,omitempty"`
}

// ContextSource is all the texts of one sort in a context.
type ContextSource struct {
	Name   string  `json:"name"`
	Count  int     `json:"count"`
	Tokens int64   `json:"tokens"`
	USD    float64 `json:"usd"`
}

// ContextOf reports on one agent's context.
func ContextOf(a *transcript.Agent) AgentContext {
	requests := analysis.Requests(a)
	contents := analysis.ContextContents([]*transcript.Agent{a}, topLoads)
	pointOf := func(r analysis.Request) ContextPoint {
		usage := r.Paid.Usage
		step := a.Steps[r.Step].ID.String()
		return ContextPoint{step, r.Number, r.Paid.Time, usage.Prompt(), usage.CacheRead, r.Rebuilt, r.Afresh}
	}
	sourceOf := func(s analysis.Source) ContextSource { return ContextSource{s.Name, s.Count, s.Tokens, s.Cost} }
	return AgentContext{
		Agent:     a.ID,
		Responses: len(requests),
		Peak:      analysis.Peak(a),
		Points:    convert(analysis.Thin(requests, chartPoints), pointOf),
		Sources:   convert(first(contents.Sources, topSources), sourceOf),
		Results:   convert(contents.Results, loadOf),
	}
}
