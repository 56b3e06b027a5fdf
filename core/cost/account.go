package cost

import (
	"cmp"
	"slices"

	"banyan/core/transcript"
)

// Account prices every response of a session, and fills in each agent's own and total figures.
func (t *Table) Account(s *transcript.Session) {
	for _, a := range s.Agents {
		a.Own = transcript.Totals{}
		for _, p := range a.Responses {
			t.price(p, &a.Own)
		}
		a.Own.LowerBound = a.Own.LowerBound || a.Gaps || hasGaps(a)
		estimateUnlogged(a)
		a.Total = transcript.Totals{}
		Add(&a.Total, a.Own)
	}
	for _, a := range slices.Backward(s.Agents[1:]) {
		Add(&a.Parent.Total, a.Total)
	}
}

// Add adds other to sum.
func Add(sum *transcript.Totals, other transcript.Totals) {
	sum.Usage.Add(other.Usage)
	sum.Cost.Add(other.Cost)
	sum.UnloggedCost += other.UnloggedCost
	sum.Recorded = sum.Recorded || other.Recorded
	sum.Priced = sum.Priced || other.Priced
	sum.LowerBound = sum.LowerBound || other.LowerBound
	sum.CustomPrices = sum.CustomPrices || other.CustomPrices
	for _, model := range other.Unpriced {
		noteUnpriced(sum, model)
	}
}

// Costlier orders totals with the costliest first, and where nothing has a price, the most tokens.
func Costlier(x, y *transcript.Totals) int {
	return cmp.Or(cmp.Compare(y.Cost.Sum(), x.Cost.Sum()), cmp.Compare(y.Usage.Tokens(), x.Usage.Tokens()))
}

// mostUnpriced is how many models without a price are named. Each sum copies the list.
const mostUnpriced = 100

func noteUnpriced(sum *transcript.Totals, model string) {
	place, found := slices.BinarySearch(sum.Unpriced, model)
	if found || place >= mostUnpriced {
		return
	}
	kept := sum.Unpriced[:min(len(sum.Unpriced), mostUnpriced-1)]
	sum.Unpriced = slices.Insert(slices.Clip(kept), place, model)
}

// price fills in a response's cost, and adds it to sum.
func (t *Table) price(p *transcript.Paid, sum *transcript.Totals) {
	prices := t.row(p.Model, p.Time)
	own := request{usage: p.Usage, fast: p.Fast, usOnly: p.USOnly}
	custom := prices != nil && prices.custom
	// A bundle's response keeps the cost that its sender saw, unless the user's own table has the model.
	quoted := p.Quote != nil && !custom

	p.UnloggedCost = 0
	sum.Usage.Add(p.Usage)
	if !quoted {
		p.Rates, p.Priced = ratesFor(p.Model, prices, own, sum)
		p.Cost = p.Rates.Times(p.Usage)
		p.HourRate = prices.hourRate(own)
	}
	for _, extra := range p.Extra {
		sum.Usage.Add(extra.Usage)
		rates, _ := ratesFor(extra.Model, t.row(extra.Model, p.Time), request{usage: extra.Usage, usOnly: p.USOnly}, sum)
		p.Cost.Add(rates.Times(extra.Usage))
	}
	if quoted {
		p.Cost = p.Quote.Cost
		p.Rates = p.Quote.Rates
		p.HourRate = p.Quote.HourRate
		p.Priced = true
		sum.Priced = true
		custom = p.Quote.Custom
	}
	sum.Cost.Add(p.Cost)
	sum.Recorded = true
	sum.CustomPrices = sum.CustomPrices || custom
	sum.LowerBound = sum.LowerBound || !p.Exact || prices != nil && prices.understates(own)
}

// ratesFor returns a request's rates, which are zero if it has no price, and notes in sum whether it has one.
func ratesFor(model string, prices *row, q request, sum *transcript.Totals) (rates transcript.Cost, priced bool) {
	if prices != nil {
		rates, priced = prices.perToken(q)
	}
	sum.Priced = sum.Priced || priced
	if !priced && q.usage != (transcript.Usage{}) {
		noteUnpriced(sum, cmp.Or(model, transcript.UnknownModel))
	}
	return rates, priced
}
