package transcript

import (
	"bytes"
	"strings"
	"unicode"
)

// Open notes what the thread's first prompt says about it. Later prompts change nothing.
func (t *Thread) Open(prompt []byte) {
	if t.Opening != "" {
		return
	}
	head := string(bytes.TrimSpace(prompt[:min(len(prompt), 2000)]))
	t.Opening, t.Mode = Headline(head), ModeOf(head)
}

// Headline is a text's first line, cut between words: half a secret would get past redaction.
func Headline(text string) string {
	const most = 100
	line, rest, _ := strings.Cut(strings.TrimLeft(text, "# "), "\n")
	if line = strings.TrimSpace(line); strings.HasSuffix(line, ":") { // it only introduces the next
		next, _, _ := strings.Cut(strings.TrimLeft(rest, "#-* \r\n"), "\n")
		line += " " + next
	}
	if len(line) <= most {
		return strings.Clone(strings.TrimSpace(line))
	}
	cut := strings.LastIndexFunc(line[:most], func(r rune) bool { return r == ' ' || r > unicode.MaxLatin1 && r != unicode.ReplacementChar })
	return line[:max(cut, 0)] + "…"
}

// ModeOf returns Plan or Debug if the words of a brief suggest it.
func ModeOf(brief string) string {
	mode := ""
	var letters [len("investigating") + 1]byte
	n := 0
	for i := 0; i <= len(brief); i++ {
		if i < len(brief) && brief[i]|0x20-'a' < 26 {
			if n < len(letters) {
				letters[n], n = brief[i]|0x20, n+1
			}
			continue
		}
		word := letters[:n]
		switch n = 0; string(word) {
		case "plan", "plans", "planning", "approach", "approaches", "strategy", "strategies":
			return "Plan"
		case "error", "errors", "debug", "debugging", "investigate", "investigating":
			mode = "Debug"
		}
	}
	return mode
}
