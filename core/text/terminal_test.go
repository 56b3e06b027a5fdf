package text

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestTerminal(t *testing.T) {
	for text, want := range map[string]string{
		"a\tb\nc":                          "a\tb\nc",
		"\x1b[1;31mred\x1b[0m":             "red",
		"\x1b]0;title\aafter":              "after",
		"\x1b]8;;https://x.test\x1b\\link": "link",
		"\x1b]never ends\nnext":            "never ends\nnext",
		"\x1b(Bplain\x1b":                  "plain",
		"one\r\ntwo\rthree":                "one\ntwo\nthree",
		"a\bb\u009bc\u202ed\xff":           "a\ufffdb\ufffdc\ufffdd\ufffd",
	} {
		if got := Terminal(text); got != want {
			t.Errorf("Terminal(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLine(t *testing.T) {
	for _, c := range []struct {
		text  string
		limit int
		want  string
	}{
		{"  one\n\ttwo  ", 0, "one two"},
		{"one two", 7, "one two"},
		{"one two", 6, "one t…"},
		{"one two", 5, "one…"},
		{"\x1b[31m日本語です", 3, "日本…"},
	} {
		if got := Line(c.text, c.limit); got != c.want {
			t.Errorf("Line(%q, %d) = %q, want %q", c.text, c.limit, got, c.want)
		}
	}
}

func TestNothingControlsTheTerminal(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"\x1b", "[", "]", "\\", "\a", "31", "m", "\r", "\n", " ", "\u202e", "\x9b", "é"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		line := Line(text, 5)
		if strings.Contains(line, "\n") || utf8.RuneCountInString(line) > 5 {
			t.Fatalf("line %q", line)
		}
		safe := Terminal(text) + line
		if !utf8.ValidString(safe) || strings.ContainsFunc(safe, func(r rune) bool {
			return r != '\n' && unicode.IsControl(r) || r == '\u202e'
		}) {
			t.Fatalf("unsafe %q", safe)
		}
	})
}
