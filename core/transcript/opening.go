package transcript

import (
	"bytes"
	"strings"
	"unicode"
)

// OpeningBytes is how much of a prompt is looked at for a title.
const OpeningBytes = 2000

// Open notes what the thread's first prompt says about it. Later prompts change nothing.
func (t *Thread) Open(prompt []byte) {
	if t.Opening != "" {
		return
	}
	head := string(bytes.TrimSpace(prompt[:min(len(prompt), OpeningBytes)]))
	t.Opening = FirstLine(head)
	t.Mode = ModeOf(head)
}

// FirstLine is the line of a prompt that says best what it asks for.
func FirstLine(prompt string) string {
	line, rest, _ := strings.Cut(strings.TrimLeft(prompt, "# "), "\n")
	line = strings.TrimSpace(line)
	if strings.HasSuffix(line, ":") { // "Do the following:" only introduces the next line
		next, _, _ := strings.Cut(strings.TrimLeft(rest, "#-* \r\n"), "\n")
		line += " " + next
	}
	return strings.Clone(strings.TrimSpace(line))
}

// Shorten cuts a line to the length of a title, between words where the script has any.
func Shorten(line string) string {
	const most = 100
	if len(line) <= most {
		return line
	}
	cut := strings.LastIndexFunc(line[:most], func(r rune) bool {
		return r == ' ' || r > unicode.MaxLatin1 && r != unicode.ReplacementChar
	})
	return line[:max(cut, 0)] + "…"
}

// The modes that are inferred for an agent of no stated type.
const (
	PlanMode  = "Plan"
	DebugMode = "Debug"
	AskMode   = "Ask"
	NoMode    = "Agent"
)

// ModeOf returns PlanMode or DebugMode if the words of a brief suggest it, and otherwise "".
func ModeOf(brief string) string {
	mode := ""
	isSeparator := func(r rune) bool { return r < 'a' || r > 'z' }
	for word := range strings.FieldsFuncSeq(strings.ToLower(brief), isSeparator) {
		switch word {
		case "plan", "plans", "planning", "approach", "approaches", "strategy", "strategies":
			return PlanMode
		case "error", "errors", "debug", "debugging", "investigate", "investigating":
			mode = DebugMode
		}
	}
	return mode
}
