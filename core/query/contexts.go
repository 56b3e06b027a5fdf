package query

import (
	"cmp"
	"slices"

	"banyan/core/analysis"
	"banyan/core/transcript"
)

func init() {
	register("contexts", contexts)
	register("context", contextOf)
}

const (
	topSources  = 8
	chartPoints = 600
	sparkPoints = 40
)

// contextEntry is an agent in the list of contexts.
type contextEntry struct {
	Agent string  `json:"agent"`
	Peak  int64   `json:"peak"`
	Sizes []int64 `json:"sizes"`
}

type contextList struct {
	Agents []contextEntry `json:"agents"`
	Count  int            `json:"count"`
}

// contexts lists the session's own thread and then the agents, those that carried most first.
func contexts(c *Call, in firstEntries) (contextList, error) {
	s, err := c.Library.Session(in.Session)
	if err != nil {
		return contextList{}, err
	}
	agents := slices.DeleteFunc(slices.Clone(s.Agents), func(a *transcript.Agent) bool { return a.Own.Usage.Prompt() == 0 })
	slices.SortStableFunc(agents, func(x, y *transcript.Agent) int {
		return cmp.Or(min(x.Depth, 1)-min(y.Depth, 1), cmp.Compare(y.Own.Usage.Prompt(), x.Own.Usage.Prompt()))
	})
	return contextList{firstOf(agents, in.Limit, func(a *transcript.Agent) contextEntry {
		points := analysis.Thin(analysis.Requests(a), sparkPoints)
		return contextEntry{a.ID, analysis.Peak(a), firstOf(points, len(points), func(r analysis.Request) int64 { return r.Paid.Usage.Prompt() })}
	}), len(agents)}, nil
}

type contextView struct {
	Agent     string         `json:"agent"`
	Responses int            `json:"responses"`
	Peak      int64          `json:"peak"`
	Points    []contextPoint `json:"points"`
	Sources   []sourceEntry  `json:"sources"`
	Results   []loadEntry    `json:"results"`
}

type contextPoint struct {
	Step    string `json:"step"`
	Number  int    `json:"number"`
	Time    int64  `json:"time"`
	Tokens  int64  `json:"tokens"`
	Cached  int64  `json:"cached"`
	Rebuilt int64  `json:"rebuilt,omitempty"`
	Afresh  bool   `json:"afresh,omitempty"`
}

type sourceEntry struct {
	Name   string  `json:"name"`
	Count  int     `json:"count"`
	Tokens int64   `json:"tokens"`
	USD    float64 `json:"usd"`
}

func contextOf(c *Call, in struct{ Session, Agent string }) (contextView, error) {
	_, a, err := c.Agent(in.Session, in.Agent)
	if err != nil {
		return contextView{}, err
	}
	requests, filling := analysis.Requests(a), analysis.Fill([]*transcript.Agent{a}, topLoads)
	return contextView{
		Agent: a.ID, Responses: len(requests), Peak: analysis.Peak(a),
		Points: firstOf(analysis.Thin(requests, chartPoints), chartPoints, func(r analysis.Request) contextPoint {
			return contextPoint{a.Steps[r.Step].ID.String(), r.Number, r.Paid.Time, r.Paid.Usage.Prompt(), r.Paid.Usage.CacheRead, r.Rebuilt, r.Afresh}
		}),
		Sources: firstOf(filling.Sources, topSources, func(s analysis.Source) sourceEntry { return sourceEntry{s.Name, s.Count, s.Tokens, s.Cost} }),
		Results: firstOf(filling.Results, topLoads, loadEntryOf),
	}, nil
}
