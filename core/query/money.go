package query

import (
	"banyan/core/analysis"
)

func init() { register("money", money) }

const (
	icicleRows  = 8
	icicleLeast = 0.005
	topLoads    = 10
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
