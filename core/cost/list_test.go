package cost

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestSpellingsOfModels(t *testing.T) {
	for want, models := range map[float64][]string{
		75: {"claude-opus-4-0", "claude-opus-4-20250514", "claude-opus-4-1-20250805", "claude-4-opus"},
		25: {
			"claude-opus-5", "global.anthropic.claude-opus-4-6-v1", "claude-opus-4-5@20251101", "Claude Opus 4.6",
			"Opus 4.6", "claude-4.5-opus-high-thinking", "claude-opus-4-6@default", "claude-opus-4.6-1m",
		},
		20: {"claude-opus-5-5", "claude-opus-5-5[1m]", "gpt-5.6", "openai.gpt-5.6-sol", "gpt-5-6-sol"},
		15: {
			"us.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-3-5-sonnet-v2@20241022", "anthropic/claude-sonnet-4.5",
			"anthropic/claude-4.5-sonnet-20250929", "claude-sonnet-3.7", "databricks-claude-sonnet-4-5",
			"anthropic--claude-4-sonnet", "anthropic/claude-3.7-sonnet:thinking", "claude-sonnet-4-5-20250929-thinking",
			"gpt-4o-2024-05-13", "azure/gpt-4o-2024-05-13",
		},
		12: {"gemini-3.1-pro-preview", "gemini-3-pro", "gemini-3-pro-high"},
		10: {
			"gpt-5-2025-08-07", "gpt-4o", "gpt-4o-2024-08-06", "GPT5", "gpt-5(high)", "azure-gpt-5",
			"models/gemini-2.5-pro", "gemini-2.5-pro-preview-06-05",
		},
		8:   {"o3", "gpt-4.1", "openai/gpt-4.1-2025-04-14"},
		5:   {"arn:aws:bedrock:eu-west-1:1:inference-profile/eu.anthropic.claude-haiku-4-5-20251001-v1:0"},
		4.5: {"gpt-5.4-mini"},
		4.4: {"o4-mini", "GLM-5.2"},
		4:   {"anthropic.claude-3-5-haiku-20241022-v1:0", "claude-3-5-haiku-latest"},
		3:   {"moonshotai/Kimi-K2.5", "accounts/fireworks/models/kimi-k2p5"},
		2.5: {"kimi-k2-thinking", "moonshot.kimi-k2-thinking", "kimi-k2-0905", "gemini-2.5-flash-preview-09-2025"},
		2.2: {"openrouter/z-ai/glm-4.6", "zai.glm-4.7", "glm-4p6"},
		2:   {"gpt-5-mini"},
		0.6: {"gemini-2.5-flash-preview-05-20", "deepseek/deepseek-v4-flash"},
		0.4: {"gemini-2.0-flash-001"},
	} {
		for _, model := range models {
			wantCost(t, "", response{Model: model, Usage: usage{Output: 1e6}}, want)
		}
	}
}

func TestUnknownModelsAreUnpricedAndNotFree(t *testing.T) {
	for _, model := range []string{
		"claude-opus-5-9", "claude-opus", "gpt-5-turbo", "claude-opus-5-4", "claude-opus-4-10", "sonnet", "gpt-6.3-astra",
		"gpt-o4-mini", "glm-4.6:free", "deepseek-r1:14b", "deepseek-v9", "claude-opus-4.6-fast", "gpt-oss-120b", "/",
	} {
		got := priced(t, "", response{Model: model, Usage: usage{Output: 1}})
		if got.Priced || !slices.Equal(got.Unpriced, []string{model}) {
			t.Errorf("%s: %+v", model, got)
		}
	}
}

func TestEachListedModelHasOnePriceOnEveryDay(t *testing.T) {
	for key, rows := range listRows() {
		for day := time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC); day.Year() < 2028; day = day.AddDate(0, 0, 1) {
			valid := 0
			for _, r := range rows {
				if r.hours == (hours{}) && r.validAt(day.UnixMilli()) {
					valid++
				}
			}
			if valid != 1 {
				t.Fatalf("%s has %d prices on %s", key, valid, day)
			}
		}
	}
}

func TestListDateIsThatOfTheNewestSource(t *testing.T) {
	if _, err := time.Parse(time.DateOnly, ListDate()); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(listTable, "\t"+ListDate()+"\n") {
		t.Errorf("no row has the date %s", ListDate())
	}
}

func BenchmarkReadingTheList(b *testing.B) {
	for b.Loop() {
		if _, err := readRows(listTable); err != nil {
			b.Fatal(err)
		}
	}
}
