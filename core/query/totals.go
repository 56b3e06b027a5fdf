package query

import (
	"cmp"
	"maps"
	"slices"

	"banyan/core/cost"
	"banyan/core/transcript"
)

func init() { register("totals", sumSessions) }

type totalsRequest struct {
	Filter sessionFilter `json:"filter"`
	// Midnights are the starts of the reader's local days, in order.
	Midnights []transcript.Time `json:"midnights"`
}

type spendShare struct {
	Name      string          `json:"name"`
	Time      transcript.Time `json:"time,omitempty"`
	Responses int             `json:"responses"`
	Total     Spend           `json:"total"`
	totals    transcript.Totals
}

type sessionTotals struct {
	Days   []*spendShare `json:"days"`
	Models []*spendShare `json:"models"`
	Types  []*spendShare `json:"types"`
}

type spendShares map[shareKey]*spendShare

type shareKey struct {
	name string
	time transcript.Time
}

func (m spendShares) add(key shareKey, responses int, totals transcript.Totals) {
	if m[key] == nil {
		m[key] = &spendShare{Name: key.name, Time: key.time}
	}
	m[key].Responses += responses
	cost.Add(&m[key].totals, totals)
}

// sorted puts the latest day first, and otherwise the costliest.
func (m spendShares) sorted() []*spendShare {
	shares := slices.AppendSeq([]*spendShare{}, maps.Values(m))
	slices.SortFunc(shares, func(x, y *spendShare) int {
		return cmp.Or(cmp.Compare(y.Time, x.Time), cost.Costlier(&x.totals, &y.totals), cmp.Compare(x.Name, y.Name))
	})
	for _, share := range shares {
		share.Total = spendOf(share.totals)
	}
	return shares
}

// sumSessions divides what the filtered sessions spent by day, by model and by type of agent.
func sumSessions(c *Call, in totalsRequest) (sessionTotals, error) {
	days, models, types := spendShares{}, spendShares{}, spendShares{}
	for _, s := range c.Library.Sessions() {
		if err := c.Pause(c); err != nil {
			return sessionTotals{}, err
		}
		if !in.Filter.passes(s) {
			continue
		}
		for _, a := range s.Agents {
			if len(a.Responses) > 0 {
				types.add(shareKey{name: agentType(a)}, len(a.Responses), a.Own)
			}
			for _, paid := range a.Responses {
				totals := paidTotals(paid)
				days.add(dayOf(in.Midnights, paid.Time), 1, totals)
				models.add(shareKey{name: cmp.Or(paid.Model, "model not recorded")}, 1, totals)
			}
		}
	}
	return sessionTotals{days.sorted(), models.sorted(), types.sorted()}, nil
}

func paidTotals(paid *transcript.Paid) transcript.Totals {
	totals := transcript.Totals{Usage: paid.Usage, Cost: paid.Cost, Recorded: true, Priced: paid.Priced, LowerBound: !paid.Exact}
	for _, extra := range paid.Extra {
		totals.Usage.Add(extra.Usage)
	}
	if !paid.Priced {
		totals.Unpriced = []string{paid.Model}
	}
	return totals
}

func dayOf(midnights []transcript.Time, at transcript.Time) shareKey {
	next, _ := slices.BinarySearch(midnights, at+1)
	if next == 0 {
		return shareKey{name: "No date"}
	}
	return shareKey{time: midnights[next-1]}
}

func agentType(a *transcript.Agent) string {
	switch {
	case a.Kind == transcript.Main:
		return "main thread"
	case a.Kind == transcript.Housekeeping, a.Kind != transcript.Ordinary && (a.Type == "" || a.TypeInferred):
		return string(a.Kind)
	case a.Type == "" || a.TypeInferred:
		return "type not stated"
	}
	return a.Type
}
