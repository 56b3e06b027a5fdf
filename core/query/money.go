package query

import (
	"cmp"
	"slices"

	"banyan/core/analysis"
	"banyan/core/transcript"
)

func init() {
	register("money", money)
	register("contexts", contexts)
	register("context", contextOf)
}

const (
	icicleRows  = 8
	icicleLeast = 0.005
	topLoads    = 10
	topSources  = 8
	chartPoints = 600
	sparkPoints = 40
)

// agentEntries asks about one agent of a session.
type agentEntries struct {
	firstEntries
	Agent string `json:"agent"`
}

type moneyView struct {
	Agent       string            `json:"agent"`
	Total       Spend             `json:"total"`
	ByTokens    bool              `json:"byTokens"` // nothing has a price, so shares are of tokens
	Cells       []icicleCell      `json:"cells"`
	Causes      []moneyPart       `json:"causes"`
	Models      []moneyPart       `json:"models"`
	Delegations []delegationEntry `json:"delegations"`
	Delegated   int               `json:"delegated"`
	Results     []loadEntry       `json:"results"`
}

type icicleCell struct {
	Agent    string  `json:"agent"`
	Row      int     `json:"row"`
	Left     float64 `json:"left"`
	Width    float64 `json:"width"`
	OwnShare float64 `json:"ownShare"`
	Own      Spend   `json:"own"`
	Total    Spend   `json:"total"`
}

type moneyPart struct {
	Name  string  `json:"name"`
	Spend Spend   `json:"spend"`
	Share float64 `json:"share"`
}

type delegationEntry struct {
	Agent    string `json:"agent"`
	Total    Spend  `json:"total"`
	Peak     int64  `json:"peak"`
	Returned int64  `json:"returned"`
	// The largest thing that it handed back lies at this step of that agent.
	Receiver string `json:"receiver,omitempty"`
	Step     string `json:"step,omitempty"`
}

type loadEntry struct {
	Step     *citation `json:"step"`
	Tokens   int64     `json:"tokens"`
	Requests int       `json:"requests"`
	USD      float64   `json:"usd"`
}

func money(c *Call, in agentEntries) (moneyView, error) {
	s, a, err := c.Agent(in.Session, in.Agent)
	if err != nil {
		return moneyView{}, err
	}
	agents := s.Subtree(a)
	part := func(p analysis.Part) moneyPart { return moneyPart{p.Name, spendOf(p.Totals), p.Share} }
	causes, models, delegations := analysis.Causes(a), analysis.Models(agents), analysis.Delegations(agents)
	cells := analysis.Icicle(a, icicleRows, icicleLeast)
	return moneyView{
		Agent: a.ID, Total: spendOf(a.Total), ByTokens: a.Total.Cost.Sum() == 0,
		Cells: firstOf(cells, len(cells), func(c analysis.Cell) icicleCell {
			return icicleCell{c.Agent.ID, c.Row, c.Left, c.Width, c.Own, spendOf(c.Agent.Own), spendOf(c.Agent.Total)}
		}),
		Causes: firstOf(causes, len(causes), part), Models: firstOf(models, len(models), part),
		Delegations: firstOf(delegations, in.Limit, delegationEntryOf), Delegated: len(delegations),
		Results: firstOf(analysis.Fill(agents, topLoads).Results, topLoads, loadEntryOf),
	}, nil
}

func delegationEntryOf(d analysis.Delegation) delegationEntry {
	entry := delegationEntry{Agent: d.Agent.ID, Total: spendOf(d.Agent.Total), Peak: d.Peak, Returned: d.Returned}
	if d.Largest.Agent != nil {
		entry.Receiver, entry.Step = d.Largest.Agent.ID, d.Largest.Step().ID.String()
	}
	return entry
}

func loadEntryOf(l analysis.Load) loadEntry {
	return loadEntry{cite(analysis.CallOf(l.Step)), l.Tokens, l.Requests, l.Cost}
}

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
