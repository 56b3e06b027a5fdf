package text

import (
	_ "embed"
	"encoding/json"
	"testing"
)

// web/tests/figures.spec.ts runs the same cases.
//
//go:embed testdata/figures.json
var figureCases []byte

func TestFigures(t *testing.T) {
	styles := map[string]func(float64) string{
		"dollars":  Dollars,
		"atLeast":  AtLeast,
		"estimate": Estimate,
		"duration": func(n float64) string { return Duration(int64(n)) },
		"tokens":   func(n float64) string { return Tokens(int64(n)) },
		"bytes":    func(n float64) string { return Bytes(int64(n)) },
		"number":   func(n float64) string { return Number(int64(n)) },
		"agents":   func(n float64) string { return Count(int(n), "agent") },
	}
	var cases []struct {
		Style, Want string
		Value       float64
	}
	if err := json.Unmarshal(figureCases, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases, %v", len(cases), err)
	}
	for _, c := range cases {
		if got := styles[c.Style](c.Value); got != c.Want {
			t.Errorf("%s of %v is %q, want %q", c.Style, c.Value, got, c.Want)
		}
	}
}

func TestWideCharactersTakeTwoColumns(t *testing.T) {
	for _, c := range [][2]string{
		{Pad("設計", 6), "設計  "},
		{Pad("é", 2), "é "},
		{Fit("設計を見直す", 7), "設計を…"},
		{Fit("設計を", 6), "設計を"},
		{Fit("one  two three", 9), "one two…"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
