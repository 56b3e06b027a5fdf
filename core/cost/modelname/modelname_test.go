package modelname

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWordOrderCaseAndPunctuationDoNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.Permutation([]string{"Anthropic", "claude", "OPUS", "4.5"}).Draw(t, "parts")
		name := strings.Join(parts, rapid.SampledFrom([]string{"-", " ", "_", "."}).Draw(t, "separator"))
		if Key(name) != Key("claude-opus-4-5") {
			t.Fatalf("%s has the key %q", name, Key(name))
		}
	})
}

func TestDifferentModelsHaveDifferentKeys(t *testing.T) {
	seen := map[string]string{}
	for _, name := range []string{
		"claude-opus-4-5", "claude-opus-5-4", "claude-opus-45", "claude-opus-5", "claude-opus-5-5", "gpt-4o-mini",
		"gpt-o4-mini", "grok-4.2", "grok-4.20", "claude", "openai", "", "模型",
	} {
		if other, ok := seen[Key(name)]; ok {
			t.Errorf("%q and %q share a key", name, other)
		}
		seen[Key(name)] = name
	}
}

func TestSpellingsGoFromExactToPlain(t *testing.T) {
	got := Spellings("azure/gpt-4o-2024-05-13")
	want := []string{Key("azure/gpt-4o-2024-05-13"), Key("gpt-4o-2024-05-13"), Key("gpt-4o")}
	if !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
}
