package cost

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"banyan/core/transcript"
)

func priced(t *testing.T, table string, r transcript.Response) transcript.Totals {
	t.Helper()
	var own []byte
	if table != "" {
		own = []byte(table)
	}
	prices, err := NewTable(own)
	if err != nil {
		t.Fatal(err)
	}
	root := &transcript.Agent{Responses: []*transcript.Paid{{Response: r}}}
	prices.Account(&transcript.Session{Root: root, Agents: []*transcript.Agent{root}})
	return root.Total
}

func TestSpellingsOfModels(t *testing.T) {
	for model, want := range map[string]float64{
		"claude-opus-5": 25, "claude-opus-5-5": 20, "claude-opus-5-5[1m]": 20, "claude-opus-4-0": 75, "claude-opus-4-20250514": 75, "claude-opus-4-1-20250805": 75,
		"us.anthropic.claude-sonnet-4-5-20250929-v1:0": 15, "anthropic.claude-3-5-haiku-20241022-v1:0": 4, "global.anthropic.claude-opus-4-6-v1": 25,
		"arn:aws:bedrock:eu-west-1:1:inference-profile/eu.anthropic.claude-haiku-4-5-20251001-v1:0": 5, "claude-3-5-sonnet-v2@20241022": 15,
		"claude-opus-4-5@20251101": 25, "anthropic/claude-sonnet-4.5": 15, "claude-3-5-haiku-latest": 4, "gpt-5-2025-08-07": 10, "gpt-5.4-mini": 4.5,
	} {
		if got := priced(t, "", transcript.Response{Model: model, Usage: transcript.Usage{Output: 1e6}}); math.Abs(got.Cost.Sum()-want) > 1e-9 {
			t.Errorf("%s costs %v, want %v", model, got.Cost.Sum(), want)
		}
	}
}

func TestUnknownModelsAreUnpricedAndNotFree(t *testing.T) {
	for _, model := range []string{"claude-opus-5-9", "claude-opus", "gpt-5-turbo"} {
		if got := priced(t, "", transcript.Response{Model: model, Usage: transcript.Usage{Output: 1}}); got.Priced || !slices.Equal(got.Unpriced, []string{model}) {
			t.Errorf("%s: %+v", model, got)
		}
	}
}

func TestDatesTiersAndFastMode(t *testing.T) {
	at := func(moment string) transcript.Time {
		parsed, _ := time.Parse(time.DateTime, moment)
		return parsed.UnixMilli()
	}
	long := transcript.Usage{Input: 1, CacheRead: 200_000, Output: 1e6}
	for name, c := range map[string]struct {
		r    transcript.Response
		want float64
	}{
		"long, on the tier's last day": {transcript.Response{Model: "claude-opus-4-6", Time: at("2026-03-12 23:59:59"), Usage: long}, 37.70001},
		"long, after it":               {transcript.Response{Model: "claude-opus-4-6", Time: at("2026-03-13 00:00:00"), Usage: long}, 25.100005},
		"just not long":                {transcript.Response{Model: "claude-sonnet-4-5", Usage: transcript.Usage{CacheRead: 200_000}}, 0.06},
		"fast scales the cache":        {transcript.Response{Model: "claude-opus-5", Fast: true, Usage: transcript.Usage{CacheRead: 1e6, CacheWrite: 1e6}}, 13.5},
		"no time takes the latest":     {transcript.Response{Model: "claude-sonnet-5-5", Usage: transcript.Usage{CacheRead: 1e6}}, 0.1},
	} {
		if got := priced(t, "", c.r).Cost.Sum(); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestOwnTable(t *testing.T) {
	for _, table := range []string{"model\tinput\toutput\nclaude-opus-5\t1\t2\n", "\ufeffMy prices\r\n\r\nOutput,Model,Input\r\n$2, claude-opus-5 ,1\r\n,,\r\n", "model;input;output\nclaude-opus-5;1;2"} {
		for model, want := range map[string]float64{"claude-opus-5-20260101": 2, "claude-haiku-4-5": 5} {
			if got := priced(t, table, transcript.Response{Model: model, Usage: transcript.Usage{Output: 1e6}}).Cost.Sum(); math.Abs(got-want) > 1e-9 {
				t.Errorf("%q prices %s at %v", table, model, got)
			}
		}
	}
	for table, want := range map[string]string{
		"name\tprice\n":                               "no line names the columns",
		"model;input;output\nm;1,5;2":                 `line 2: input is "1,5"`,
		"model,input,output\nm,1,5,2":                 "more cells",
		"model,input,output\nm,1":                     "must be filled in",
		"model,input,output,valid_from\nm,1,2,1/2/26": "not a date",
	} {
		if _, err := NewTable([]byte(table)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", table, err, want)
		}
	}
}

func TestOnlyTheFirstUnpricedModelsAreNamed(t *testing.T) {
	var r transcript.Response
	for i := range 3 * mostUnpriced {
		r.Extra = append(r.Extra, transcript.Charge{Model: fmt.Sprintf("m%03d", i*7%(3*mostUnpriced)), Usage: transcript.Usage{Input: 1}})
	}
	if got := priced(t, "", r); len(got.Unpriced) != mostUnpriced || got.Unpriced[mostUnpriced-1] != "m099" || got.Usage.Input != 3*mostUnpriced {
		t.Errorf("%+v", got)
	}
}
