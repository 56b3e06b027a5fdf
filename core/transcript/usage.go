package transcript

import "banyan/core/text"

// Usage counts tokens. Input leaves out what was cached.
type Usage struct {
	Input, Output, CacheRead, CacheWrite int64
	CacheWriteLong                       int64 // the part of CacheWrite that is kept for an hour
	WebSearches                          int64
}

// Add adds v to u.
func (u *Usage) Add(v Usage) {
	u.Input += v.Input
	u.Output += v.Output
	u.CacheRead += v.CacheRead
	u.CacheWrite += v.CacheWrite
	u.CacheWriteLong += v.CacheWriteLong
	u.WebSearches += v.WebSearches
}

// Prompt is the size of the context that the request carried.
func (u Usage) Prompt() int64 { return u.Input + u.CacheRead + u.CacheWrite }

// Tokens is all the tokens that were sent and received.
func (u Usage) Tokens() int64 { return u.Prompt() + u.Output }

// BytesPerToken estimates a text's tokens from its size.
const BytesPerToken = 4

// Response is one answer of a model: the unit that is paid for.
type Response struct {
	ID     Key
	Model  string
	Time   Time // of its first record
	Usage  Usage
	Exact  bool     // false when Usage is a lower bound
	Fast   bool     // billed at fast-mode rates
	USOnly bool     // inference was kept in the United States, which some models charge more for
	Extra  []Charge // work that Usage does not cover: fallback attempts and advisors
	Quote  *Quote
}

// Charge is usage that has its own model.
type Charge struct {
	Model string
	Usage Usage
}

// Improve takes the higher counts of another copy of the same response.
func (r *Response) Improve(other Response) {
	u, v := &r.Usage, other.Usage
	u.Input = max(u.Input, v.Input)
	u.Output = max(u.Output, v.Output)
	u.CacheRead = max(u.CacheRead, v.CacheRead)
	u.CacheWrite = max(u.CacheWrite, v.CacheWrite)
	u.CacheWriteLong = max(u.CacheWriteLong, v.CacheWriteLong)
	u.WebSearches = max(u.WebSearches, v.WebSearches)
	r.Exact = r.Exact || other.Exact
	r.Fast = r.Fast || other.Fast
	r.USOnly = r.USOnly || other.USOnly
	if len(other.Extra) > len(r.Extra) {
		r.Extra = other.Extra
	}
}

// Quote is a response's price as a bundle states it, so that its recipient sees what its sender saw.
type Quote struct {
	Cost, Rates Cost
	Custom      bool // from the sender's own table
	HourRate    float64
}

// Paid is a response with the best count that any copy holds, and its price.
type Paid struct {
	Response
	Cost   Cost
	Priced bool // false if its model has no price
	Rates  Cost // dollars for one token of each cause, as this request was billed
	// UnloggedCost estimates the dollars of output that its text holds and its Usage does not count.
	UnloggedCost float64
	// HourRate is what a token would cost to write to the one-hour cache, or 0 if the model has none.
	HourRate float64
}

// Cost is in dollars, by cause.
type Cost struct{ Input, Output, CacheRead, CacheWrite, WebSearch float64 }

// Add adds d to c.
func (c *Cost) Add(d Cost) {
	c.Input += d.Input
	c.Output += d.Output
	c.CacheRead += d.CacheRead
	c.CacheWrite += d.CacheWrite
	c.WebSearch += d.WebSearch
}

// Times is the cost of a usage at the rates c.
func (c Cost) Times(u Usage) Cost {
	return Cost{
		Input: c.Input * float64(u.Input), Output: c.Output * float64(u.Output),
		CacheRead: c.CacheRead * float64(u.CacheRead), CacheWrite: c.CacheWrite * float64(u.CacheWrite),
		WebSearch: c.WebSearch * float64(u.WebSearches),
	}
}

// Sum is the whole cost.
func (c Cost) Sum() float64 { return c.Input + c.Output + c.CacheRead + c.CacheWrite + c.WebSearch }

// Totals are the usage and cost of some responses, and how sure they are.
type Totals struct {
	Usage      Usage
	Cost       Cost
	Recorded   bool     // false if no usage is on record, which is not the same as none used
	Priced     bool     // false if nothing could be priced
	LowerBound bool     // more was used than is on record
	Unpriced   []string // models without a price, sorted
	// CustomPrices says that some price is not a list price: it is from the user's table,
	// or from that of a bundle's sender.
	CustomPrices bool
	UnloggedCost float64 // see Paid. It is no part of Cost
}

// CostText gives the cost and how sure it is: $1.20, ≥$1.20, "unpriced" or "not recorded".
func (t Totals) CostText() string {
	switch {
	case !t.Recorded:
		return "not recorded"
	case !t.Priced:
		return "unpriced"
	case t.LowerBound || len(t.Unpriced) > 0:
		return text.AtLeast(t.Cost.Sum())
	}
	return text.Dollars(t.Cost.Sum())
}

// UnknownModel stands for the model of a response that names none.
const UnknownModel = "unknown"

// Billed is what one model was paid for its part in a response.
type Billed struct {
	Model  string
	Totals Totals
}

// Bills splits a response's usage and cost by model: first its own, then each fallback's and advisor's.
func (p *Paid) Bills() []Billed {
	own := Totals{Usage: p.Usage, Cost: p.Cost, Priced: p.Priced, LowerBound: !p.Exact, UnloggedCost: p.UnloggedCost}
	if len(p.Extra) == 0 {
		return []Billed{billed(p.Model, own)}
	}
	own.Cost = p.Rates.Times(p.Usage)
	bills := []Billed{billed(p.Model, own)}
	// A bundle states only the whole cost, so the others share what is left by their tokens.
	left := p.Cost.Sum() - own.Cost.Sum()
	var tokens int64
	for _, extra := range p.Extra {
		tokens += extra.Usage.Tokens()
	}
	for _, extra := range p.Extra {
		dollars := left * float64(extra.Usage.Tokens()) / float64(max(1, tokens))
		part := Totals{Usage: extra.Usage, Cost: Cost{Input: dollars}, Priced: dollars > 0}
		bills = append(bills, billed(extra.Model, part))
	}
	return bills
}

func billed(model string, totals Totals) Billed {
	if model == "" {
		model = UnknownModel
	}
	totals.Recorded = true
	if !totals.Priced && totals.Usage != (Usage{}) {
		totals.Unpriced = []string{model}
	}
	return Billed{model, totals}
}
