package search

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"
)

// The letters include cases of different lengths (k and the Kelvin sign, ß and ẞ) and what JSON escapes.
var letters = rapid.SampledFrom([]rune("aAbkK\u212asSſßẞσΣςвВ語🌳._/\"\\<\n "))

func TestLiteralAgreesWithRegexp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		needle := rapid.StringOfN(letters, 1, 4, -1).Draw(t, "needle")
		text := rapid.StringOf(letters).Draw(t, "before") + strings.ToUpper(needle) + rapid.StringOf(letters).Draw(t, "after")
		want := regexp.MustCompile("(?i)" + regexp.QuoteMeta(needle)).FindStringIndex(text)
		if start, end := newLiteral(needle).find(text); start != want[0] || end != want[1] {
			t.Fatalf("found %d to %d, want %v", start, end, want)
		}
	})
}

func TestTurkishLetters(t *testing.T) {
	for needle, text := range map[string]string{"istanbul": "İSTANBUL", "ISPARTA": "ısparta"} {
		if start, end := newLiteral(needle).find(text); start != 0 || end != len(text) {
			t.Errorf("%s is not found in %s", needle, text)
		}
	}
}

func TestPrefilterLosesNoMatch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		needle := rapid.StringOfN(letters, 1, 6, -1).Draw(t, "needle")
		var record strings.Builder
		for _, r := range rapid.StringOf(letters).Draw(t, "before") + needle {
			r = rapid.SampledFrom(cases(r)).Draw(t, "case")
			if rapid.IntRange(0, 5).Draw(t, "escaped") > 0 {
				quoted, _ := json.Marshal(string(r))
				record.Write(quoted[1 : len(quoted)-1])
				continue
			}
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&record, `\u%04X`, unit)
			}
		}
		nested, _ := json.Marshal(record.String())
		quoted := regexp.QuoteMeta(needle)
		for _, q := range []Query{{Text: needle}, {Text: "(zzz|" + quoted + ")+(yyy)?", Regex: true}} {
			m, err := Compile(q)
			if err != nil || !m.mayMatch([]string{record.String()}) || !m.mayMatch([]string{"{}", string(nested)}) {
				t.Fatalf("%+v passes over %s: %v", q, record.String(), err)
			}
		}
	})
}

func TestPrefilterPassesOverOtherRecords(t *testing.T) {
	for _, q := range []Query{{Text: "static/css"}, {Text: `needle\d+|thread`, Regex: true}, {Text: "=>"}} {
		if m, _ := Compile(q); m.mayMatch([]string{`{"text":"static \u003cb hay"}`}) {
			t.Errorf("%+v would decode the record", q)
		}
	}
}

func BenchmarkPrefilter(b *testing.B) {
	records := []string{strings.Repeat(
		`{"type":"text","text":"The tests pass, so the cart's total is right.\n"},`, 10_000,
	)}
	m, _ := Compile(Query{Text: "static/css/main.css"})
	b.SetBytes(int64(len(records[0])))
	for b.Loop() {
		m.mayMatch(records)
	}
}
