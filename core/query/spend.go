package query

import "banyan/core/transcript"

// Spend is a cost with how sure it is. The page formats it with formatSpend.
type Spend struct {
	USD        *float64 `json:"usd"`    // nil if nothing could be priced
	Tokens     *int64   `json:"tokens"` // nil if no usage is on record
	LowerBound bool     `json:"lowerBound,omitempty"`
	Unpriced   []string `json:"unpriced,omitempty"`
	Custom     bool     `json:"custom,omitempty"` // not at list prices
}

func spendOf(t transcript.Totals) Spend {
	spend := Spend{LowerBound: t.LowerBound, Unpriced: t.Unpriced, Custom: t.CustomPrices}
	if t.Priced {
		spend.USD = new(t.Cost.Sum())
	}
	if t.Recorded {
		spend.Tokens = new(t.Usage.Tokens())
	}
	return spend
}
