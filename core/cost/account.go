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
		a.Total = transcript.Totals{}
		Add(&a.Total, a.Own)
	}
	for _, a := range slices.Backward(s.Agents[1:]) {
		Add(&a.Parent.Total, a.Total)
	}
}

// hasGaps reports whether the agent made requests that no line records: its log is missing, damaged,
// without usage or only a copy of its brief, or it was compacted and no housekeeping file holds that request.
func hasGaps(a *transcript.Agent) bool {
	if a.NoLog {
		return a.Kind != transcript.Refused
	}
	if len(a.Responses) == 0 && a.Parent != nil && len(a.Steps) > 0 && a.Steps[0].Thread.Copy && a.Steps[0].Thread.Origin == "" {
		return true
	}
	compactions := 0
	for i := range a.Steps {
		switch step := &a.Steps[i]; {
		case len(a.Responses) == 0 && (step.Kind == transcript.Reply || step.Kind == transcript.Call) && step.Response == 0 && a.Parent != nil && !step.Flags.Has(transcript.Inherited):
			return true
		case step.Kind == transcript.Damage && step.Flags.Has(transcript.IsError):
			return true
		case step.Kind == transcript.Compaction && !step.Flags.Has(transcript.Inherited) && step.Response == 0:
			compactions++
		}
	}
	for _, child := range a.Children {
		if child.Kind == transcript.Housekeeping && child.LinkedBy != transcript.ByNone {
			compactions--
		}
	}
	return compactions > 0
}

// Add adds other to sum.
func Add(sum *transcript.Totals, other transcript.Totals) {
	sum.Usage.Add(other.Usage)
	sum.Cost.Add(other.Cost)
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
	if i, found := slices.BinarySearch(sum.Unpriced, model); !found && i < mostUnpriced {
		sum.Unpriced = slices.Insert(slices.Clip(sum.Unpriced[:min(len(sum.Unpriced), mostUnpriced-1)]), i, model)
	}
}

// price fills in a response's cost, and adds it to sum.
func (t *Table) price(p *transcript.Paid, sum *transcript.Totals) {
	charge := func(model string, u transcript.Usage, fast bool) (rates transcript.Cost, priced bool) {
		sum.Usage.Add(u)
		if rates, priced = t.row(model, p.Time).rates(u, fast); !priced {
			if u != (transcript.Usage{}) {
				noteUnpriced(sum, cmp.Or(model, "unknown"))
			}
			return rates, false
		}
		p.Cost.Add(rates.Times(u))
		sum.Priced = true
		return rates, true
	}
	p.Cost = transcript.Cost{}
	row := t.row(p.Model, p.Time)
	custom := row != nil && row.custom
	quoted := p.Quote != nil && !custom
	if !quoted {
		p.Rates, p.Priced = charge(p.Model, p.Usage, p.Fast)
	}
	for _, extra := range p.Extra {
		charge(extra.Model, extra.Usage, false)
	}
	if quoted {
		sum.Usage.Add(p.Usage)
		p.Cost, p.Rates, p.Priced, sum.Priced, custom = p.Quote.Cost, p.Quote.Rates, true, true, p.Quote.Custom
	}
	sum.CustomPrices = sum.CustomPrices || custom
	sum.Cost.Add(p.Cost)
	sum.Recorded, sum.LowerBound = true, sum.LowerBound || !p.Exact
}

// rates returns what one token of each cause cost in a request. That of a cache write is the mean over its two lifetimes.
func (r *row) rates(u transcript.Usage, fast bool) (transcript.Cost, bool) {
	if r == nil {
		return transcript.Cost{}, false
	}
	tier := r.standard
	if r.longOver > 0 && u.Prompt() > r.longOver {
		tier = r.long
	}
	if tier.read < 0 && u.CacheRead > 0 {
		return transcript.Cost{}, false
	}
	if tier.writeShort < 0 { // a maker that charges nothing extra for writing
		tier.writeShort = tier.input
	}
	write := tier.writeShort
	if tier.writeLong >= 0 && u.CacheWrite > 0 {
		write += (tier.writeLong - write) * float64(u.CacheWriteLong) / float64(u.CacheWrite)
	}
	in, out := 1e-6, 1e-6
	if fast && r.fastInput > 0 && r.fastOutput > 0 && r.standard.input > 0 && r.standard.output > 0 {
		in, out = in*r.fastInput/r.standard.input, out*r.fastOutput/r.standard.output
	}
	return transcript.Cost{Input: tier.input * in, Output: tier.output * out, CacheRead: max(tier.read, 0) * in, CacheWrite: write * in, WebSearch: r.search / 1000}, true
}
