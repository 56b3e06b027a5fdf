package analysis

import (
	"cmp"
	"slices"

	"banyan/core/cost"
	"banyan/core/transcript"
)

// Part is the spending on one cause or one model.
type Part struct {
	Name   string
	Totals transcript.Totals
	Share  float64 // of the cost, or of the tokens if none of it has a price
}

// Causes splits what an agent and those below it spent by cause.
func Causes(a *transcript.Agent) []Part {
	u, c := a.Total.Usage, a.Total.Cost
	var parts []Part
	add := func(name string, usage transcript.Usage, cost transcript.Cost) {
		totals := a.Total
		totals.Usage, totals.Cost = usage, cost
		parts = append(parts, Part{Name: name, Totals: totals})
	}
	add("Cache read", transcript.Usage{CacheRead: u.CacheRead}, transcript.Cost{CacheRead: c.CacheRead})
	add("Cache write", transcript.Usage{CacheWrite: u.CacheWrite}, transcript.Cost{CacheWrite: c.CacheWrite})
	add("Output", transcript.Usage{Output: u.Output}, transcript.Cost{Output: c.Output})
	add("Input", transcript.Usage{Input: u.Input}, transcript.Cost{Input: c.Input})
	if u.WebSearches > 0 {
		add("Web search", transcript.Usage{WebSearches: u.WebSearches}, transcript.Cost{WebSearch: c.WebSearch})
	}
	return rank(parts, &a.Total)
}

// Models splits what a sub-tree spent by model.
func Models(agents []*transcript.Agent) []Part {
	var parts []Part
	places := map[string]int{}
	add := func(model string, totals transcript.Totals) {
		if _, ok := places[model]; !ok {
			places[model] = len(parts)
			parts = append(parts, Part{Name: cmp.Or(model, "unknown")})
		}
		if totals.Recorded = true; !totals.Priced {
			totals.Unpriced = []string{parts[places[model]].Name}
		}
		cost.Add(&parts[places[model]].Totals, totals)
	}
	for _, a := range agents {
		for _, p := range a.Responses {
			own := transcript.Totals{Usage: p.Usage, Cost: p.Rates.Times(p.Usage), Priced: p.Priced, LowerBound: !p.Exact}
			if p.Usage != (transcript.Usage{}) {
				add(p.Model, own)
			}
			// Fallbacks and advisors share the rest of the response's cost by their tokens.
			var tokens int64
			for _, extra := range p.Extra {
				tokens += extra.Usage.Tokens()
			}
			for _, extra := range p.Extra {
				rest := (p.Cost.Sum() - own.Cost.Sum()) * float64(extra.Usage.Tokens()) / float64(max(1, tokens))
				add(extra.Model, transcript.Totals{Usage: extra.Usage, Cost: transcript.Cost{Input: rest}, Priced: rest > 0})
			}
		}
	}
	return rank(parts, &agents[0].Total)
}

func rank(parts []Part, whole *transcript.Totals) []Part {
	for i := range parts {
		parts[i].Share = share(&parts[i].Totals, whole)
	}
	slices.SortStableFunc(parts, func(x, y Part) int { return cost.Costlier(&x.Totals, &y.Totals) })
	return parts
}

// share is a part's fraction of the whole cost, or of the tokens if none of it has a price.
func share(part, whole *transcript.Totals) float64 {
	if whole.Cost.Sum() > 0 {
		return part.Cost.Sum() / whole.Cost.Sum()
	}
	return float64(part.Usage.Tokens()) / float64(max(1, whole.Usage.Tokens()))
}
