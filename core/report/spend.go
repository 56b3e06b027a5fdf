package report

import (
	"cmp"
	"maps"
	"slices"

	"banyan/core/analysis"
	"banyan/core/cost"
	"banyan/core/transcript"
)

// Spend is a cost, with how sure it is.
type Spend struct {
	USD    *float64 `json:"usd"`    // nil if nothing could be priced
	Tokens *int64   `json:"tokens"` // nil if no usage is on record
	// Likely is USD with an estimate of the output that was not logged, if that adds a cent.
	Likely     *float64 `json:"likely,omitempty"`
	LowerBound bool     `json:"lowerBound,omitempty"`
	Unpriced   []string `json:"unpriced,omitempty"`
	Custom     bool     `json:"custom,omitempty"` // not at list prices

	Totals transcript.Totals `json:"-"`
}

func spendOf(t transcript.Totals) Spend {
	spend := Spend{LowerBound: t.LowerBound, Unpriced: t.Unpriced, Custom: t.CustomPrices, Totals: t}
	if t.Priced {
		spend.USD = new(t.Cost.Sum())
	}
	if t.UnloggedCost >= 0.01 {
		spend.Likely = new(t.Cost.Sum() + t.UnloggedCost)
	}
	if t.Recorded {
		spend.Tokens = new(t.Usage.Tokens())
	}
	return spend
}

// ListDate is the day as of which the list prices hold.
func ListDate() string { return cost.ListDate() }

// String gives the cost as the command prints it.
func (s Spend) String() string { return s.Totals.CostText() }

// Part is the spending on one cause, model, day or type of agent. The parts of a split add up to the scope's total.
type Part struct {
	Name      string          `json:"name"`
	Time      transcript.Time `json:"time,omitempty"` // a day's first moment
	Responses int             `json:"responses"`
	Spend     Spend           `json:"spend"`
	Share     float64         `json:"share"` // of the cost, or of the tokens if none of it has a price
}

type partKey struct {
	name string
	time transcript.Time
}

// split adds up spending by part.
type split map[partKey]*Part

func (s split) add(key partKey, responses int, totals transcript.Totals) {
	if s[key] == nil {
		s[key] = &Part{Name: key.name, Time: key.time}
	}
	s[key].Responses += responses
	cost.Add(&s[key].Spend.Totals, totals)
}

// parts puts the latest day first, and otherwise the costliest.
func (s split) parts(whole Spend) []Part {
	parts := convert(slices.Collect(maps.Values(s)), func(part *Part) Part {
		part.Spend = spendOf(part.Spend.Totals)
		part.Share = analysis.Share(&part.Spend.Totals, &whole.Totals)
		return *part
	})
	slices.SortFunc(parts, func(x, y Part) int {
		return cmp.Or(
			cmp.Compare(y.Time, x.Time), cost.Costlier(&x.Spend.Totals, &y.Spend.Totals), cmp.Compare(x.Name, y.Name),
		)
	})
	return parts
}

func (s Scope) agents() []*transcript.Agent {
	if s.Top != nil {
		return s.Sessions[0].Subtree(s.Top)
	}
	var agents []*transcript.Agent
	for _, session := range s.Sessions {
		agents = append(agents, session.Agents...)
	}
	return agents
}

// ByModel splits the spending by the model that was paid. An advisor's work goes to the advisor's model.
func (s Scope) ByModel() []Part {
	models := split{}
	for _, a := range s.agents() {
		for _, paid := range a.Responses {
			for _, bill := range paid.Bills() {
				if bill.Totals.Usage != (transcript.Usage{}) {
					models.add(partKey{name: bill.Model}, 1, bill.Totals)
				}
			}
		}
	}
	return models.parts(s.Total())
}

// ByDay splits the spending by the day of each response. midnights are the starts of the reader's days, in order.
func (s Scope) ByDay(midnights []transcript.Time) []Part {
	days := split{}
	for _, a := range s.agents() {
		for _, paid := range a.Responses {
			var totals transcript.Totals
			for _, bill := range paid.Bills() {
				cost.Add(&totals, bill.Totals)
			}
			days.add(dayOf(midnights, paid.Time), 1, totals)
		}
	}
	return days.parts(s.Total())
}

func dayOf(midnights []transcript.Time, at transcript.Time) partKey {
	next, _ := slices.BinarySearch(midnights, at+1)
	if next == 0 {
		return partKey{name: "No date"}
	}
	return partKey{time: midnights[next-1]}
}

// ByAgentType splits the spending by the stated type of the agent that did it.
func (s Scope) ByAgentType() []Part {
	types := split{}
	for _, a := range s.agents() {
		if len(a.Responses) > 0 {
			types.add(partKey{name: agentType(a)}, len(a.Responses), a.Own)
		}
	}
	return types.parts(s.Total())
}

func agentType(a *transcript.Agent) string {
	stated := a.Type != "" && !a.TypeInferred
	switch {
	case a.Kind == transcript.Main:
		return "main thread"
	case stated && a.Kind != transcript.Housekeeping:
		return a.Type
	case a.Kind == transcript.Ordinary:
		return "type not stated"
	}
	return string(a.Kind)
}

// ByProject splits the spending by the repository in which each session ran.
func (s Scope) ByProject() []Part {
	lines := convert(s.Sessions, lineOf)
	nameProjects(lines)
	projects := split{}
	for i, run := range s.Runs() {
		for _, a := range run.agents {
			projects.add(partKey{name: lines[i].Project}, len(a.Responses), a.Own)
		}
	}
	return projects.parts(s.Total())
}

// ByCause splits the spending by the kind of token.
func (s Scope) ByCause() []Part {
	whole := s.Total()
	causes := split{}
	add := func(name string, usage transcript.Usage, dollars transcript.Cost) {
		totals := whole.Totals
		totals.Usage = usage
		totals.Cost = dollars
		if usage.Output == 0 {
			totals.UnloggedCost = 0
		}
		causes.add(partKey{name: name}, 0, totals)
	}
	u, c := whole.Totals.Usage, whole.Totals.Cost
	add("Cache read", transcript.Usage{CacheRead: u.CacheRead}, transcript.Cost{CacheRead: c.CacheRead})
	add("Cache write", transcript.Usage{CacheWrite: u.CacheWrite}, transcript.Cost{CacheWrite: c.CacheWrite})
	add("Output", transcript.Usage{Output: u.Output}, transcript.Cost{Output: c.Output})
	add("Input", transcript.Usage{Input: u.Input}, transcript.Cost{Input: c.Input})
	if u.WebSearches > 0 {
		add("Web search", transcript.Usage{WebSearches: u.WebSearches}, transcript.Cost{WebSearch: c.WebSearch})
	}
	return causes.parts(whole)
}

// Overview is what a scope spent, four ways.
type Overview struct {
	Days     []Part `json:"days"`
	Projects []Part `json:"projects"`
	Models   []Part `json:"models"`
	Types    []Part `json:"types"`
}

// Overview splits the spending by day, by project, by model and by type of agent.
func (s Scope) Overview(midnights []transcript.Time) Overview {
	return Overview{Days: s.ByDay(midnights), Projects: s.ByProject(), Models: s.ByModel(), Types: s.ByAgentType()}
}
