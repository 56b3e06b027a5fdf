package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"banyan/core/render"
	"banyan/core/text"
	"banyan/core/transcript"
)

// Hit is a step that holds a match, with the text around the first.
type Hit struct {
	Session      string          `json:"session"`
	SessionTitle string          `json:"title"`
	Agent        string          `json:"agent"`
	AgentLabel   string          `json:"description"`
	Step         string          `json:"step"`
	Kind         string          `json:"kind"`
	Label        string          `json:"label"`
	Time         transcript.Time `json:"time"`
	Path         string          `json:"path"`
	Line         int             `json:"line"`
	Before       string          `json:"before"`
	Match        string          `json:"match"`
	After        string          `json:"after"`
}

// Bytes of context on each side of a match, and of the match itself.
const (
	beforeLength = 40
	matchLength  = 200
	afterLength  = 120
)

// match is a place in one of a body's texts.
type match struct {
	text       string // without terminal escapes
	start, end int
}

func (m *Matcher) firstMatch(body *transcript.Body) (match, bool) {
	for _, field := range texts(body) {
		field = text.StripEscapes(field)
		for start, end := range m.Matches(field) {
			return match{field, start, end}, true
		}
	}
	return match{}, false
}

// hit looks through a step's decoded body.
func (m *Matcher) hit(s *transcript.Session, ref transcript.StepRef, body *transcript.Body) (Hit, bool) {
	first, found := m.firstMatch(body)
	if !found {
		return Hit{}, false
	}
	step := ref.Step()
	hit := Hit{
		Session:      s.ID,
		SessionTitle: text.Line(s.Title, 200),
		Agent:        ref.Agent.ID,
		AgentLabel:   text.Line(ref.Agent.Label(), 200),
		Step:         step.ID.String(),
		Kind:         step.Kind.String(),
		Label:        render.Label(ref.Call().Step()),
		Time:         step.Time,
		Path:         step.Thread.File.Path,
		Line:         int(step.Line),
	}
	if ref.Call() != ref {
		hit.Label += " result"
	}
	before, matched, after := first.cut(beforeLength, matchLength, afterLength)
	hit.Before = strings.TrimLeft(spaced(before), " ")
	hit.Match = spaced(matched)
	hit.After = strings.TrimRight(spaced(after), " ")
	return hit, true
}

// Passage gives the text around a body's first match, for a view of its step that does not show one.
func (m *Matcher) Passage(body *transcript.Body) (render.Page, bool) {
	const around, longest = 400, 4000
	first, found := m.firstMatch(body)
	if !found {
		return render.Page{}, false
	}
	before, matched, after := first.cut(around, longest, around)
	if len(matched) < first.end-first.start {
		after = "…"
	}
	block := render.Block{Style: render.Code, Label: "Where the search matched", Text: before + matched + after}
	return render.Page{Block: block, Pages: 1, Short: true, Marks: []string{matched}}, true
}

// texts lists a body's texts, then the names and values of its Input without their JSON escapes.
func texts(body *transcript.Body) []string {
	var all []string
	for _, text := range body.Texts() {
		if *text != "" {
			all = append(all, *text)
		}
	}
	input := string(body.Input)
	for at := 0; at < len(input); at++ {
		if strings.IndexByte("{}[],: \t\r\n", input[at]) < 0 {
			value := gjson.Parse(input[at:])
			all = append(all, value.String())
			at += max(len(value.Raw), 1) - 1
		}
	}
	return all
}

// cut gives at most so many bytes of the match and of each side of it. A side that goes on has an ellipsis.
func (m match) cut(mostBefore, mostMatched, mostAfter int) (before, matched, after string) {
	from := letterStart(m.text, max(0, m.start-mostBefore))
	to := letterStart(m.text, min(len(m.text), m.end+mostAfter))
	before = m.text[from:m.start]
	matched = m.text[m.start:letterStart(m.text, min(m.end, m.start+mostMatched))]
	after = m.text[m.end:to]
	if from > 0 {
		before = "…" + before
	}
	if to < len(m.text) {
		after += "…"
	}
	return before, matched, after
}

func letterStart(text string, at int) int {
	for back := 1; back < utf8.UTFMax && at > 0 && at < len(text) && !utf8.RuneStart(text[at]); back++ {
		at--
	}
	return at
}

// spaced makes one safe line of text, and keeps a space at either end.
func spaced(piece string) string {
	line := text.Line(piece, 0)
	if strings.TrimLeftFunc(piece, unicode.IsSpace) != piece && line != "" {
		line = " " + line
	}
	if strings.TrimRightFunc(piece, unicode.IsSpace) != piece {
		line += " "
	}
	return line
}
