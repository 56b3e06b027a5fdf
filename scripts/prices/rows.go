package main

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
)

// row is one line of the table, by column.
type row map[string]string

var rateColumns = map[string]string{
	"input_mtok":          "input",
	"output_mtok":         "output",
	"cache_write_mtok":    "cache_write_short",
	"cache_write_1h_mtok": "cache_write_long",
	"cache_read_mtok":     "cache_read",
}

// rowsOf returns a model's prices in the order in which they are tried: peak hours, then the newest period first.
func rowsOf(m model) ([]row, error) {
	var peaks, allDay []row
	since := ""
	for _, p := range m.Prices {
		r, err := ratesOf(p.Prices)
		if err != nil {
			return nil, err
		}
		if p.Constraint.StartTime != "" {
			// The source cannot date peak hours. It lists them after the period whose prices they double.
			r["valid_from"] = since
			r["hours_utc"] = hoursOf(p)
			peaks = append(peaks, r)
			continue
		}
		since = p.Constraint.StartDate
		r["valid_from"] = since
		if len(allDay) > 0 {
			start, err := time.Parse(time.DateOnly, since)
			if err != nil {
				return nil, err
			}
			allDay[0]["valid_until"] = start.AddDate(0, 0, -1).Format(time.DateOnly)
		}
		allDay = slices.Insert(allDay, 0, r)
	}
	for _, v := range m.Variants {
		if v.When.ServiceTier == "priority" {
			addFastRates(allDay, v)
		}
	}
	return append(peaks, allDay...), nil
}

// hoursOf turns 01:00:00Z and 04:00:00Z into 01:00-04:00.
func hoursOf(p period) string {
	return strings.TrimSuffix(p.Constraint.StartTime, ":00Z") + "-" + strings.TrimSuffix(p.Constraint.EndTime, ":00Z")
}

// addFastRates gives them to the period in which they were checked. Those of other periods are not known.
func addFastRates(newestFirst []row, fast variant) {
	for _, r := range newestFirst {
		if r["valid_from"] <= fast.Constraint.StartDate {
			r["fast_input"] = formatNumber(fast.Prices["input_mtok"].Base)
			r["fast_output"] = formatNumber(fast.Prices["output_mtok"].Base)
			return
		}
	}
}

func ratesOf(prices map[string]price) (row, error) {
	r := row{}
	if search, ok := prices["web_searches_kcount"]; ok {
		r["web_search_per_1000"] = formatNumber(search.Base)
	}
	inputTiers := prices["input_mtok"].Tiers
	for key, column := range rateColumns {
		p, ok := prices[key]
		if !ok {
			continue
		}
		r[column] = formatNumber(p.Base)
		switch {
		case len(p.Tiers) == 0 && len(inputTiers) == 0:
		case len(p.Tiers) == 1 && len(inputTiers) == 1 && p.Tiers[0].Start == inputTiers[0].Start:
			r["long_over_tokens"] = formatNumber(p.Tiers[0].Start)
			r["long_"+column] = formatNumber(p.Tiers[0].Price)
		default:
			return nil, errors.New("the table has room for one long-prompt tier, which all rates share")
		}
	}
	return r, nil
}

func formatNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
