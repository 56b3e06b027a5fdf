package cost

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestLeftOutRatesKeepTheListsRatios(t *testing.T) {
	const discount = "model,input,output,cache_read\nclaude-opus-4-6,4,20,0.4"
	turn := usage{Input: 100_000, Output: 10_000, CacheRead: 100_000, CacheWrite: 100_000}
	wantCost(t, discount, response{Model: "claude-opus-4-6", Usage: turn}, 1.14)

	hour := response{Model: "claude-opus-5", Usage: usage{CacheWrite: 1e6, CacheWriteLong: 1e6}}
	wantCost(t, "model,input,output\nclaude-opus-5,4,20", hour, 8)
	wantCost(t, "model,input,output,cache_write\nclaude-opus-5,4,20,10", hour, 16)
	wantCost(t, "model,input,output,cache_write,cache_write_long\nclaude-opus-5,4,20,10,11", hour, 11)

	long := response{Model: "claude-sonnet-4-5", Usage: usage{CacheRead: 1e6, Output: 1e6}}
	wantCost(t, "model,input,output,cache_read\nclaude-sonnet-4-5,3,10,1", long, 2+15)
	wantCost(t, "model,input,output,long_over_tokens\nclaude-sonnet-4-5,3,10,0,", long, 0.3+10)
	wantCost(t, "model,input,output\nclaude-sonnet-4-5,0,0", long, 0)
}

func TestAModelWithNoListRowHasNoRatios(t *testing.T) {
	const table = "model,input,output\nours,2,10"
	wantCost(t, table, response{Model: "ours", USOnly: true, Usage: usage{CacheWrite: 1e6, CacheWriteLong: 1e6}}, 2)
	if got := priced(t, table, response{Model: "ours", Usage: usage{CacheRead: 1}}); got.Priced {
		t.Errorf("a cache read was given a price: %+v", got)
	}
}

func TestAShareOfInputAndOutputIsThatShareOfEveryCost(t *testing.T) {
	keys := slices.Sorted(maps.Keys(listRows()))
	tokens := rapid.Int64Range(0, 400_000)
	rapid.Check(t, func(t *rapid.T) {
		r := response{
			Model:  listRows()[rapid.SampledFrom(keys).Draw(t, "model")][0].model,
			Time:   rapid.Int64Range(at("2026-01-01 00:00:00"), at("2027-02-01 00:00:00")).Draw(t, "time"),
			Fast:   rapid.Bool().Draw(t, "fast"),
			USOnly: rapid.Bool().Draw(t, "US only"),
			Usage: usage{
				Input: tokens.Draw(t, "input"), Output: tokens.Draw(t, "output"), CacheRead: tokens.Draw(t, "read"),
				CacheWrite: tokens.Draw(t, "write"), WebSearches: rapid.Int64Range(0, 9).Draw(t, "searches"),
			},
		}
		r.Usage.CacheWriteLong = rapid.Int64Range(0, r.Usage.CacheWrite).Draw(t, "long write")
		share := float64(rapid.IntRange(0, 200).Draw(t, "percent")) / 100
		list := tableOf(t, "").row(r.Model, r.Time).standard
		table := fmt.Sprintf("model,input,output\n%s,%v,%v", r.Model, list.input*share, list.output*share)
		atList := priced(t, "", r)
		got := priced(t, table, r)
		if got.Priced != atList.Priced || !near(got.Cost.Sum(), atList.Cost.Sum()*share) {
			t.Fatalf("%+v, want %v of %+v", got, share, atList)
		}
	})
}

func TestWhichModelsARowIsFor(t *testing.T) {
	const table = "model,input,output\n" +
		"openai/gpt-5,1,101\ngpt-5,1,102\nus.anthropic.claude-opus-5-v1,1,103\nkimi-k2,1,104\nGemini 3 Pro,1,105\n" +
		"claude-haiku-4-5-20251001,1,106\nours,1,107\n"
	for model, want := range map[string]float64{
		"openai/gpt-5": 101, "gpt-5": 102, "gpt-5-codex": 10,
		"us.anthropic.claude-opus-5-v1": 103, "claude-opus-5": 25,
		"moonshotai/kimi-k2": 104, "kimi-k2-thinking": 2.5,
		"gemini-3-pro-preview":      105,
		"claude-haiku-4-5-20251001": 106, "claude-haiku-4-5": 5,
		"gateway/ours-v2": 107,
	} {
		wantCost(t, table, response{Model: model, Usage: usage{Output: 1e6}}, want)
	}
}

func TestDatesAndHoursOfOwnRows(t *testing.T) {
	const table = "model,input,output,valid_from,valid_until,hours_utc\n" +
		"claude-opus-5,1,1,,,22:00-06:00\nclaude-opus-5,1,2,2026-09-01,30.09.2026,\n"
	for moment, want := range map[string]float64{
		"2026-08-31 12:00:00": 25, "2026-09-30 21:59:59": 2, "2026-10-01 06:00:00": 25,
		"2026-09-30 22:00:00": 1, "2026-10-01 05:59:59": 1,
	} {
		wantCost(t, table, response{Model: "claude-opus-5", Time: at(moment), Usage: usage{Output: 1e6}}, want)
	}
}

func TestATableThatMatchesNoModelSaysSo(t *testing.T) {
	const table = "model,input,output\nOpus 4.6,1,2\nb,1,2\nc,1,2\nd,1,2"
	for _, c := range []struct {
		table   string
		models  []string
		warning string
	}{
		{"", []string{"gpt-5"}, ""},
		{table, []string{""}, ""},
		{table, []string{"gpt-5", "us.anthropic.claude-opus-4-6-v1"}, ""},
		{"model,input,output", []string{"gpt-5"}, "Your price table has no rows, so it changes no cost."},
		{table, []string{"o3", "gpt-5", "o3"}, "Your price table matches no loaded model, so it changes no cost: " +
			`it has "Opus 4.6", "b", "c" and 1 more, and the transcripts have "gpt-5", "o3".`},
	} {
		matches, warning := tableOf(t, c.table).MatchesAny(c.models)
		if matches != (c.warning == "") || warning != c.warning {
			t.Errorf("%q and %q: %v, %q", c.table, c.models, matches, warning)
		}
	}
}
