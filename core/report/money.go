package report

import "banyan/core/analysis"

const (
	icicleRows  = 8
	icicleLeast = 0.005
	topLoads    = 10
)

// Money is why a run cost what it did.
type Money struct {
	Agent       string       `json:"agent"`
	Total       Spend        `json:"total"`
	ByTokens    bool         `json:"byTokens"` // nothing has a price, so shares are of tokens
	Cells       []Cell       `json:"cells"`
	Causes      []Part       `json:"causes"`
	Models      []Part       `json:"models"`
	Delegations []Delegation `json:"delegations"` // the costliest
	Delegated   int          `json:"delegated"`   // how many there are
	Results     []Load       `json:"results"`
}

// Cell is an agent's box in an icicle chart, in fractions of the chart's width.
type Cell struct {
	Agent    string  `json:"agent"`
	Row      int     `json:"row"`
	Left     float64 `json:"left"`
	Width    float64 `json:"width"`
	OwnShare float64 `json:"ownShare"`
	Own      Spend   `json:"own"`
	Total    Spend   `json:"total"`
}

// Delegation is what an agent cost, beside what it handed back.
type Delegation struct {
	Agent    string `json:"agent"`
	Total    Spend  `json:"total"`
	Peak     int64  `json:"peak"`
	Returned int64  `json:"returned"`
	// The largest thing that it handed back lies at this step of that agent.
	Receiver string `json:"receiver,omitempty"`
	Step     string `json:"step,omitempty"`
}

// Load is a tool's result, and an estimate of what carrying it cost.
type Load struct {
	Step     Citation `json:"step"`
	Tokens   int64    `json:"tokens"`
	Requests int      `json:"requests"`
	USD      float64  `json:"usd"`
}

// Money splits the run's cost by agent, cause and model. It lists at most limit delegations.
func (r *Run) Money(limit int) Money {
	delegations := analysis.Delegations(r.agents)
	return Money{
		Agent:       r.top.ID,
		Total:       spendOf(r.top.Total),
		ByTokens:    r.top.Total.Cost.Sum() == 0,
		Cells:       convert(analysis.Icicle(r.top, icicleRows, icicleLeast), cellOf),
		Causes:      r.scope().ByCause(),
		Models:      r.scope().ByModel(),
		Delegations: convert(first(delegations, limit), delegationOf),
		Delegated:   len(delegations),
		Results:     convert(analysis.ContextContents(r.agents, topLoads).Results, loadOf),
	}
}

func cellOf(c analysis.Cell) Cell {
	return Cell{c.Agent.ID, c.Row, c.Left, c.Width, c.Own, spendOf(c.Agent.Own), spendOf(c.Agent.Total)}
}

func delegationOf(d analysis.Delegation) Delegation {
	out := Delegation{Agent: d.Agent.ID, Total: spendOf(d.Agent.Total), Peak: d.Peak, Returned: d.Returned}
	if d.Largest.Agent != nil {
		out.Receiver = d.Largest.Agent.ID
		out.Step = d.Largest.Step().ID.String()
	}
	return out
}

func loadOf(l analysis.Load) Load { return Load{cite(l.Step.Call()), l.Tokens, l.Requests, l.Cost} }
