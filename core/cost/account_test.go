package cost

import (
	"fmt"
	"math"
	"sync"
	"testing"
	"time"

	"banyan/core/transcript"
)

type (
	response = transcript.Response
	usage    = transcript.Usage
)

// failer is a test, or one run of a property.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// tableOf reads a user's table. With "" it has the list prices alone.
func tableOf(t failer, text string) *Table {
	t.Helper()
	var own []byte
	if text != "" {
		own = []byte(text)
	}
	table, err := NewTable(own)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return table
}

func account(table *Table, r response) transcript.Totals {
	root := &transcript.Agent{Responses: []*transcript.Paid{{Response: r}}}
	table.Account(&transcript.Session{Root: root, Agents: []*transcript.Agent{root}})
	return root.Total
}

func priced(t failer, table string, r response) transcript.Totals {
	t.Helper()
	return account(tableOf(t, table), r)
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9 }

func wantCost(t *testing.T, table string, r response, want float64) {
	t.Helper()
	got := priced(t, table, r)
	if !got.Priced || !near(got.Cost.Sum(), want) {
		t.Errorf("%+v costs %v (priced: %v) with the table %q, want %v", r, got.Cost.Sum(), got.Priced, table, want)
	}
}

func at(moment string) transcript.Time {
	parsed, err := time.Parse(time.DateTime, moment)
	if err != nil {
		panic(err)
	}
	return parsed.UnixMilli()
}

func TestAResponseIsPricedAtItsOwnTime(t *testing.T) {
	for _, c := range []struct {
		model, moment string
		want          float64
	}{
		{"gpt-5.6-sol", "2026-08-20 23:59:59", 30},
		{"gpt-5.6-sol", "2026-08-21 00:00:00", 20},
		{"gpt-5.6", "2026-08-20 12:00:00", 30},
		{"o3", "2025-06-09 12:00:00", 40},
		{"o3", "2025-06-10 12:00:00", 8},
		{"deepseek-v4-pro", "2026-08-16 07:00:00", 0.87},
		{"deepseek-v4-pro", "2026-08-17 05:59:59", 1.98},
		{"deepseek-v4-pro", "2026-08-17 06:00:00", 3.96},
		{"deepseek-v4-pro", "2026-08-17 10:00:00", 1.98},
	} {
		wantCost(t, "", response{Model: c.model, Time: at(c.moment), Usage: usage{Output: 1e6}}, c.want)
	}
}

func TestWithNoTimeTheLatestPriceHolds(t *testing.T) {
	wantCost(t, "", response{Model: "claude-sonnet-5-5", Usage: usage{CacheRead: 1e6}}, 0.1)
	wantCost(t, "", response{Model: "deepseek-v4-pro", Usage: usage{Output: 1e6}}, 1.98)
}

func TestLongPrompts(t *testing.T) {
	long := usage{Input: 1, CacheRead: 200_000, Output: 1e6}
	wantCost(t, "", response{Model: "claude-opus-4-6", Time: at("2026-03-12 23:59:59"), Usage: long}, 37.70001)
	wantCost(t, "", response{Model: "claude-opus-4-6", Time: at("2026-03-13 00:00:00"), Usage: long}, 25.100005)
	wantCost(t, "", response{Model: "gemini-2.5-pro", Usage: long}, 15.0500025)
	wantCost(t, "", response{Model: "claude-sonnet-4-5", Usage: usage{CacheRead: 200_000}}, 0.06)
}

func TestFastMode(t *testing.T) {
	wantCost(t, "", response{Model: "claude-opus-5", Fast: true, Usage: usage{CacheRead: 1e6, CacheWrite: 1e6}}, 13.5)
	turn := usage{Input: 100_000, Output: 1000}
	for model, want := range map[string]float64{
		"gpt-5.5": 1.325, "gpt-5.3-codex": 0.378, "gpt-5.1-codex": 0.27, "gpt-5.6-luna": 0.0424, "o4-mini": 0.208,
	} {
		wantCost(t, "", response{Model: model, Fast: true, Usage: turn}, want)
	}
	wantCost(t, "", response{Model: "gpt-5.6", Time: at("2026-08-01 12:00:00"), Fast: true, Usage: turn}, 1.06)
}

func TestWebSearches(t *testing.T) {
	for _, model := range []string{"gpt-6-sol", "gpt-5.3-codex", "gpt-5-mini", "claude-haiku-4-5"} {
		wantCost(t, "", response{Model: model, Usage: usage{WebSearches: 10}}, 0.1)
	}
}

func TestUSOnlyInferenceRaisesTheTokenRatesOfNewerModels(t *testing.T) {
	turn := usage{Input: 100_000, Output: 10_000}
	wantCost(t, "", response{Model: "claude-sonnet-5", USOnly: true, Usage: turn}, 0.33)
	wantCost(t, "", response{Model: "claude-sonnet-4-5", USOnly: true, Usage: turn}, 0.45)
	wantCost(t, "", response{Model: "claude-opus-5", USOnly: true, Fast: true, Usage: turn}, 1.65)

	cached := usage{CacheRead: 1e6, CacheWrite: 1e6, WebSearches: 100}
	wantCost(t, "", response{Model: "claude-sonnet-5", USOnly: true, Usage: cached}, 2.7*1.1+1)

	advisor := []transcript.Charge{{Model: "claude-opus-5", Usage: usage{Output: 1e6}}}
	wantCost(t, "", response{Model: "claude-sonnet-5", USOnly: true, Extra: advisor}, 27.5)

	copied := response{Model: "claude-sonnet-5"}
	copied.Improve(response{USOnly: true})
	copied.Improve(response{Usage: turn})
	wantCost(t, "", copied, 0.33)
}

func TestARateThatIsNotKnownMakesALowerBound(t *testing.T) {
	const table = "model,input,output\nlocal,0,0"
	for _, c := range []struct {
		r    response
		want bool
	}{
		{response{Model: "gpt-5-nano", Fast: true}, true},
		{response{Model: "glm-4.6", Usage: usage{WebSearches: 1}}, true},
		{response{Model: "gpt-5.5", Fast: true, Usage: usage{WebSearches: 1}}, false},
		{response{Model: "local", Fast: true}, false},
	} {
		c.r.Exact = true
		if got := priced(t, table, c.r); got.LowerBound != c.want || !got.Priced {
			t.Errorf("%+v: %+v", c.r, got)
		}
	}
}

func TestOnlyTheFirstUnpricedModelsAreNamed(t *testing.T) {
	var r response
	for i := range 3 * mostUnpriced {
		model := fmt.Sprintf("m%03d", i*7%(3*mostUnpriced))
		r.Extra = append(r.Extra, transcript.Charge{Model: model, Usage: usage{Input: 1}})
	}
	got := priced(t, "", r)
	if len(got.Unpriced) != mostUnpriced || got.Unpriced[mostUnpriced-1] != "m099" || got.Usage.Input != 3*mostUnpriced {
		t.Errorf("%+v", got)
	}
}

func TestOneTableServesManyGoroutines(t *testing.T) {
	table := tableOf(t, "model,input,output\nclaude-opus-5,1,2")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for i := range 200 {
				r := response{Model: fmt.Sprint("claude-opus-5-", 20260000+i), Usage: usage{Output: 1e6}}
				if got := account(table, r).Cost.Sum(); !near(got, 2) {
					t.Errorf("%s costs %v", r.Model, got)
				}
			}
		})
	}
	group.Wait()
}
