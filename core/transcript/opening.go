package transcript

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"banyan/core/jsonl"
	"banyan/core/text"
)

// OpeningBytes is how much of a request is looked at for a title.
const OpeningBytes = 2000

// Open notes what the thread's first request says about it. Later prompts change nothing.
func (t *Thread) Open(prompt []byte) {
	if t.Opening != "" {
		return
	}
	t.Opening = FirstLine(string(prompt))
	t.Mode = ModeOf(headOf(string(prompt)))
}

func headOf(text string) string {
	return strings.TrimSpace(strings.ToValidUTF8(text[:min(len(text), OpeningBytes)], ""))
}

// FirstLine is the line of a prompt that says best what it asks for, without tags or link markup.
// It is "" for a prompt that holds only what a client injected.
func FirstLine(prompt string) string {
	request := withoutMarkup(headOf(subjectOf(unwrapped(prompt))))
	first, rest, _ := strings.Cut(strings.TrimSpace(request), "\n")
	line := withoutHeadingMarks(first)
	// "Do the following:" and "## Context" only introduce the next line.
	isLabel := line != strings.TrimSpace(first) && labels[strings.ToLower(line)]
	if line == "" || isLabel || strings.HasSuffix(line, ":") {
		next, _, _ := strings.Cut(strings.TrimLeft(rest, "-* \r\n"), "\n")
		if isLabel && next != "" {
			line += ":"
		}
		line += " " + withoutHeadingMarks(next)
	}
	return strings.Clone(strings.TrimSpace(line))
}

// labels are headings that name a part of a prompt and say nothing of its subject.
var labels = text.WordSet(
	"context background task goal objective request instructions overview summary problem plan role",
)

// withoutHeadingMarks takes the marks off "## Fix the cart", and leaves "#56 has merged" as it is.
func withoutHeadingMarks(line string) string {
	line = strings.TrimSpace(line)
	words := strings.TrimLeft(line, "#")
	if words == "" || words[0] == ' ' || len(line)-len(words) > 1 {
		return strings.TrimSpace(words)
	}
	return line
}

// subjectOf returns the subject of a prompt that is a JSON object with one, such as a task given to a teammate.
func subjectOf(prompt string) string {
	subject := ""
	if strings.HasPrefix(prompt, "{") {
		jsonl.Parse([]byte(prompt), func(v jsonl.Value) { subject = v.Get("subject").String() })
	}
	return cmp.Or(subject, prompt)
}

var (
	// link matches [words](address) and ![words](address), but not the code handlers[i](event).
	link = regexp.MustCompile(`(^|[^\w\]])!?\[([^\[\]\n]*)\]\((?:[^()\n]|\([^()\n]*\))*\)`)
	// bracketedAddress matches <https://example.com>.
	bracketedAddress = regexp.MustCompile(`<(https?://[^\s<>]+)>`)
	// attachments matches what stands for pictures and pasted text at the start of a prompt.
	attachments = regexp.MustCompile(`^(\[(Image|Pasted text) #\d+[^\]\n]*\]\s*)+`)
)

func withoutMarkup(text string) string {
	if strings.Contains(text, "](") {
		text = link.ReplaceAllString(text, "$1$2")
	}
	if strings.Contains(text, "<http") {
		text = bracketedAddress.ReplaceAllString(text, "$1")
	}
	return text[len(attachments.FindString(text)):]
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
