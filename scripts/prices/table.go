package main

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"time"

	"banyan/core/cost/modelname"
)

// heading opens the table. cost.ListDate reads its first line.
const heading = `# List prices as of %s
# Written by "make prices" from scripts/prices/own.tsv and @pydantic/genai-prices %s. Do not edit.
# genai-prices is under the MIT licence, copyright (c) Pydantic Services Inc.: see LICENSE.genai-prices.
`

// listing is one model's prices. Several names may share it.
type listing struct {
	provider string
	rows     []row
}

type table struct {
	columns []string
	names   []string
	byKey   map[string]*listing
}

func buildTable(own string, from source) (string, error) {
	t, err := readOwn(own)
	if err != nil {
		return "", fmt.Errorf("own.tsv: %w", err)
	}
	for _, p := range from.providers {
		for _, m := range p.Models {
			if !wanted(p.ID, m) {
				continue
			}
			rows, err := rowsOf(m)
			if err != nil {
				return "", fmt.Errorf("%s: %w", m.ID, err)
			}
			for _, r := range rows {
				r["source"] = "pydantic/genai-prices"
				r["source_date"] = from.date
			}
			// A model's other names follow its id, also to our own rows: gpt-5.6 is gpt-5.6-sol.
			prices := t.add(m.ID, &listing{provider: p.ID, rows: rows})
			for _, name := range m.Match.names() {
				t.add(name, prices)
			}
		}
	}
	return fmt.Sprintf(heading, t.newestDate(), from.version) + t.lines(), nil
}

func readOwn(own string) (*table, error) {
	reader := csv.NewReader(strings.NewReader(own))
	reader.Comma = '\t'
	reader.Comment = '#'
	records, err := reader.ReadAll()
	if err != nil {
		return nil, err
	}
	t := &table{columns: records[0], byKey: map[string]*listing{}}
	for _, record := range records[1:] {
		r := row{}
		for i, column := range t.columns {
			r[column] = record[i]
		}
		prices := t.add(r["model"], &listing{provider: r["provider"]})
		prices.rows = append(prices.rows, r)
	}
	return t, nil
}

// add lists prices under a name, unless the name has some already. It returns those that the name has now.
func (t *table) add(name string, prices *listing) *listing {
	key := modelname.Key(name)
	if earlier, ok := t.byKey[key]; ok {
		return earlier
	}
	t.byKey[key] = prices
	t.names = append(t.names, strings.ToLower(name))
	return prices
}

// implied reports whether a name finds its prices without a row of its own, as gpt-5-2025-08-07 finds gpt-5.
func (t *table) implied(name string) bool {
	keys := modelname.Spellings(name)
	for _, key := range keys[1:] {
		if prices, ok := t.byKey[key]; ok {
			return prices == t.byKey[keys[0]]
		}
	}
	return false
}

func (t *table) newestDate() string {
	newest := ""
	for _, prices := range t.byKey {
		for _, r := range prices.rows {
			if _, err := time.Parse(time.DateOnly, r["source_date"]); err == nil {
				newest = max(newest, r["source_date"])
			}
		}
	}
	return newest
}

func (t *table) lines() string {
	var out strings.Builder
	out.WriteString(strings.Join(t.columns, "\t") + "\n")
	for _, name := range slices.Sorted(slices.Values(t.names)) {
		if t.implied(name) {
			continue
		}
		prices := t.byKey[modelname.Key(name)]
		for _, r := range prices.rows {
			r["provider"] = prices.provider
			r["model"] = name
			var cells []string
			for _, column := range t.columns {
				cells = append(cells, r[column])
			}
			out.WriteString(strings.Join(cells, "\t") + "\n")
		}
	}
	return out.String()
}
