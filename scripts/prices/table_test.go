package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const smallOwnTable = "provider\tmodel\tvalid_from\tvalid_until\thours_utc\tinput\tlong_over_tokens\tlong_input\t" +
	"fast_input\tsource_date\n" +
	"openai\tgpt-9-ours\t\t\t\t7\t\t\t\t2026-11-01\n"

func build(t *testing.T, data string) (string, error) {
	t.Helper()
	from := source{version: "1.0", date: "2026-10-15"}
	if err := json.Unmarshal([]byte(data), &from.providers); err != nil {
		t.Fatal(err)
	}
	return buildTable(smallOwnTable, from)
}

func TestTheSourceGoesUnderOurOwnRows(t *testing.T) {
	table, err := build(t, `[
	{"id": "openai", "models": [
		{"id": "gpt-9-ours", "match": {"equals": "gpt-9"}, "prices": {"input_mtok": 1, "output_mtok": 1}},
		{"id": "gpt-8", "match": {"or": [{"equals": "gpt-8-2026-01-01"}, {"regex": "^gpt-8"}]},
		 "prices": [
			{"prices": {"input_mtok": 5, "output_mtok": 9}},
			{"constraint": {"start_date": "2026-03-01"}, "prices": {
				"input_mtok": {"base": 4, "tiers": [{"start": 1000, "price": 8}]},
				"output_mtok": {"base": 9, "tiers": [{"start": 1000, "price": 18}]}}},
			{"constraint": {"start_time": "01:00:00Z", "end_time": "04:00:00Z"},
			 "prices": {"input_mtok": 6, "output_mtok": 9}}],
		 "price_variants": [
			{"when": {"service_tier": "flex"}, "constraint": {"start_date": "2026-10-12"}, "prices": {"input_mtok": 2}},
			{"when": {"service_tier": "priority"}, "constraint": {"start_date": "2026-10-12"},
			 "prices": {"input_mtok": 10}}]},
		{"id": "gpt-8-audio", "prices": {"input_mtok": 1, "output_mtok": 1}},
		{"id": "gpt-8-without-a-price", "prices": {}}]},
	{"id": "reseller", "models": [{"id": "gpt-7", "prices": {"input_mtok": 1, "output_mtok": 1}}]}]`)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.ReplaceAll(strings.TrimSpace(table), "\t", ","), "\n")
	if lines[0] != "# List prices as of 2026-11-01" {
		t.Errorf("the table opens with %q", lines[0])
	}
	want := []string{
		"openai,gpt-8,2026-03-01,,01:00-04:00,6,,,,2026-10-15",
		"openai,gpt-8,2026-03-01,,,4,1000,8,10,2026-10-15",
		"openai,gpt-8,,2026-02-28,,5,,,,2026-10-15",
		"openai,gpt-9,,,,7,,,,2026-11-01",
		"openai,gpt-9-ours,,,,7,,,,2026-11-01",
	}
	if diff := cmp.Diff(want, lines[strings.Count(heading, "\n")+1:]); diff != "" {
		t.Error(diff)
	}
}

func TestTiersThatTheTableCannotHoldAreRefused(t *testing.T) {
	_, err := build(t, `[{"id": "openai", "models": [{"id": "gpt-8", "prices": {
		"input_mtok": {"base": 1, "tiers": [{"start": 10, "price": 2}, {"start": 20, "price": 3}]}, "output_mtok": 1}}]}]`)
	if err == nil || !strings.Contains(err.Error(), "gpt-8: the table has room for one") {
		t.Error(err)
	}
}

func TestTheCommittedTableHoldsOurOwnRows(t *testing.T) {
	table, err := os.ReadFile("../../core/cost/prices.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(ownTable) {
		if !strings.HasPrefix(line, "#") && !strings.Contains(string(table), line) {
			t.Errorf("run `make prices`: the table lacks %q", line)
		}
	}
}
