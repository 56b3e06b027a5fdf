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

// hit looks through a step's decoded body.
func (m *Matcher) hit(s *transcript.Session, ref transcript.StepRef, body *transcript.Body) (Hit, bool) {
	for _, field := range texts(body) {
		field = text.StripEscapes(field)
		for start, end := range m.Matches(field) {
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
			hit.Before, hit.Match, hit.After = snippet(field, start, end)
			return hit, true
		}
	}
	return Hit{}, false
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

func snippet(field string, start, end int) (before, match, after string) {
	from := letterStart(field, max(0, start-beforeLength))
	to := letterStart(field, min(len(field), end+afterLength))
	before = spaced(field[from:start])
	match = spaced(field[start:letterStart(field, min(end, start+matchLength))])
	after = spaced(field[end:to])
	if from > 0 {
		before = "…" + before
	}
	if to < len(field) {
		after += "…"
	}
	return strings.TrimLeft(before, " "), match, strings.TrimRight(after, " ")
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
