package cost

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func TestOwnRowsGoAheadOfTheList(t *testing.T) {
	for _, table := range []string{
		"model\tinput\toutput\nclaude-opus-5\t1\t2\n",
		"\ufeffMy prices\r\n\r\nOutput,Model,Input\r\n$2, claude-opus-5 ,1\r\n,,\r\n",
		"model;input;output\nclaude-opus-5;1;2",
	} {
		wantCost(t, table, response{Model: "claude-opus-5-20260101", Usage: usage{Output: 1e6}}, 2)
		wantCost(t, table, response{Model: "claude-haiku-4-5", Usage: usage{Output: 1e6}}, 5)
	}
}

func TestTablesAsSpreadsheetsSaveThem(t *testing.T) {
	const header = "model,input,output,cache_write,cache_read"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		"Model\tInput\tOutput\tCache write\tCache read\r\nOur Model\t1,000\t10\t2,5\t0,1\r\n")
	if err != nil {
		t.Fatal(err)
	}
	turn := usage{Input: 100_000, Output: 10_000, CacheRead: 100_000, CacheWrite: 100_000}
	for _, table := range []string{
		header + "\nour-model,1,10,2.5,0.1\n",
		header + ",source\rour-model,1,10,2.5,0.1,contract\r",
		header + "\nour-model, \"1,00\", 10, \"2,5\", \"0,100\"",
		header + ",Owner,Notes,\nour-model,1,10,2.5,0.1,\"caf\xe9,\nsince 2026\",7,",
		header + ",cache_write_long\nour-model,1e0,10.0,2.5,.1,n/a",
		"Prices per model; 2026\r\n\r\nModel;Input;Output;Cache write;Cache read\r\nOur Model;1;10;2,500;0,1 $\r\n",
		"sep=;\n# agreed in May\nmodel;input;output;cache_write_short;cache_read\nour-model;1.000;10;2.5;0.1",
		"Model name,Input ($/MTok),Output price per 1M tokens,cacheWrite,Cached input (USD)\nour-model,1,10,2.5,0.1",
		"Model\tBase Input Tokens\t5m Cache Writes\t1h Cache Writes\tCache Hits & Refreshes\tOutput Tokens\n" +
			"Our model\t$1 / MTok\t$2.50 / MTok\t$4 / MTok\t$0.10 / MTok\t$10 / MTok",
		"Model name," + header + "\nThe big one,our-model,1,10,2.5,0.1",
		"Model;Input;Output;Long over tokens;Long input;Long output;long_cache_write;Long cache read\n" +
			"our-model;9;9;200.000;1;10;2,5;0,1",
		utf16,
	} {
		wantCost(t, table, response{Model: "our-model", Usage: turn}, 0.46)
	}
}

func TestATableWithEveryColumnOfTheFirstReleaseLoads(t *testing.T) {
	table := strings.ReplaceAll("provider,model,valid_from,valid_until,input,output,cache_write_short,cache_write_long,"+
		"cache_read,long_over_tokens,long_input,long_output,long_cache_write_short,long_cache_write_long,long_cache_read,"+
		"fast_input,fast_output,web_search_per_1000,source,source_date\n"+
		"us,ours,2026-01-01,,1,2,3,4,5,200000,6,7,8,9,10,2,4,1000,contract; page 2,2026\n", ",", "\t")
	all := usage{Input: 1e6, Output: 1e6, CacheRead: 1e6, CacheWrite: 2e6, CacheWriteLong: 1e6, WebSearches: 1}
	wantCost(t, table, response{Model: "ours", Fast: true, Usage: all}, 2*(6+7+8+9+10)+1)
}

func TestWhatIsNotUnderstoodIsRefusedByName(t *testing.T) {
	const header = "model,input,output"
	for table, want := range map[string]string{
		"name\tprice\n":                                   "no line names the columns",
		"Model,Input (per 1K),Output\nm,1,2":              `line 1 has "Model", "Input (per 1K)", "Output", but no input`,
		"model,input cost per token,output (€)\nm,1,2":    "but no input or output",
		"PK\x03\x04\x14\x00":                              "save the sheet as CSV",
		header + "\nm,1,5,2":                              `line 2, "m": it has more cells`,
		header + "\nm,1":                                  "must be filled in",
		header + "\r\rm,1,2\rSee the contract":            `line 4, "See the contract": model, input and output`,
		header + "\nm,€1,2":                               `line 2, "m": input is "€1", not a number of dollars`,
		header + "\nm,NaN,2":                              `input is "NaN"`,
		header + "\nm,1,-2":                               `output is "-2"`,
		header + "\nm,\"1,250\",2":                        "decimals or thousands",
		"model;input;output\nm;1,5;1.250":                 "decimals or thousands",
		header + ",valid_from\nm,1,2,1/2/26":              "not a date",
		header + ",hours_utc\nm,1,2,night":                "not a part of the day",
		header + ",long_over_tokens\nm,1,2,200K":          "needs long_input and long_output",
		header + ",Discount\nm,1,2,20%\nn,1,2,none":       `the column "Discount" holds numbers`,
		header + ",\nm,1,5,2":                             "column 4 holds numbers and has no name",
		header + ",Cached,cache_read\nm,1,2,3,4":          `"cache_read" and "Cached" both give cache_read`,
		header + ",note\nm,1,2,\"big deal\nn,3,4,small\n": `line 2, "m": it opens a quote`,
	} {
		if _, err := NewTable([]byte(table)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", table, err, want)
		}
	}
}

func TestAnyTableIsRefusedOrGivesSoundCosts(t *testing.T) {
	column := rapid.SampledFrom([]string{
		"cache_read", "cache_write", "cache_write_long", "long_over_tokens", "long_input", "long_output", "fast_input",
		"fast_output", "web_search_per_1000", "us_only_factor",
	})
	cell := rapid.SampledFrom([]string{"", "0", "1", "2,5", "1e9", "-"})
	rapid.Check(t, func(t *rapid.T) {
		columns := rapid.SliceOfNDistinct(column, 0, 6, rapid.ID).Draw(t, "columns")
		cells := rapid.SliceOfN(cell, len(columns)+2, len(columns)+2).Draw(t, "cells")
		model := rapid.SampledFrom([]string{"ours", "gpt-5.5", "claude-sonnet-4-5"}).Draw(t, "model")
		text := "model;input;output;" + strings.Join(columns, ";") + "\n" + model + ";" + strings.Join(cells, ";")
		table, err := NewTable([]byte(text))
		if err != nil {
			if !strings.Contains(err.Error(), "line 2") {
				t.Fatalf("%q: %v", text, err)
			}
			return
		}
		turn := usage{Input: 300_000, Output: 1, CacheWrite: 2, CacheWriteLong: 1, WebSearches: 1}
		got := account(table, response{Model: model, Fast: true, USOnly: true, Usage: turn})
		if !got.Priced || !known(got.Cost.Sum()) || got.Cost.Sum() < 0 {
			t.Fatalf("%q: %+v", text, got)
		}
	})
}
