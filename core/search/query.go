// Package search finds text in the steps of sessions, decoding only the records whose raw bytes could hold it.
package search

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// MaxQuery is the most bytes that a query may have.
const MaxQuery = 1000

// Query is what to find. Case never matters.
type Query struct {
	Text  string `json:"text"`
	Regex bool   `json:"regex,omitempty"` // Text is a regular expression in RE2's syntax
}

// Unquoted is the text inside the quotes that enclose a query, or "". People quote a phrase as they would for a
// web search, but here quotes are looked for like any other character.
func (q Query) Unquoted() string {
	for _, quotes := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		rest, opens := strings.CutPrefix(strings.TrimSpace(q.Text), quotes[0])
		inside, closes := strings.CutSuffix(rest, quotes[1])
		if opens && closes && !strings.Contains(inside, quotes[1]) {
			return inside
		}
	}
	return ""
}

// Matcher is a query that is ready to use.
type Matcher struct {
	literal *literal
	pattern *regexp.Regexp
	need    *need
	escapes map[rune]bool // the \u escapes that make a record worth decoding
}

// Compile checks a query and prepares it.
func Compile(q Query) (*Matcher, error) {
	m := &Matcher{escapes: map[rune]bool{'\x1b': true}}
	switch {
	case q.Text == "":
		return nil, errors.New("the query is empty")
	case len(q.Text) > MaxQuery:
		return nil, fmt.Errorf("the query is over the limit of %d bytes", MaxQuery)
	case q.Regex:
		parsed, err := syntax.Parse(q.Text, syntax.Perl&^syntax.OneLine|syntax.FoldCase)
		if err == nil {
			m.pattern, err = regexp.Compile("(?im)" + q.Text)
		}
		if err != nil {
			return nil, fmt.Errorf("not a regular expression: %s", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
		}
		if m.pattern.MatchString("") {
			return nil, errors.New("the regular expression matches empty text, and so every step")
		}
		m.need = patternNeed(parsed)
	default:
		m.literal = newLiteral(q.Text)
		m.need = textNeed(q.Text)
	}
	m.need.addEscapes(m.escapes)
	return m, nil
}

// mostMatches is where counting a text's matches stops.
const mostMatches = 1000

// Matches yields the bounds of the first matches in a text. None is empty.
func (m *Matcher) Matches(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		if m.literal != nil {
			for at, n := 0, 0; n < mostMatches; n++ {
				start, end := m.literal.find(text[at:])
				if start < 0 || !yield(at+start, at+end) {
					return
				}
				at += end
			}
		} else if m.need.met(text) {
			for _, bounds := range m.pattern.FindAllStringIndex(text, mostMatches) {
				if bounds[0] < bounds[1] && !yield(bounds[0], bounds[1]) {
					return
				}
			}
		}
	}
}

// Marks lists the different texts that match in a text, for highlighting.
func (m *Matcher) Marks(text string) []string {
	var marks []string
	for start, end := range m.Matches(text) {
		if !slices.Contains(marks, text[start:end]) {
			marks = append(marks, text[start:end])
			if len(marks) == 50 {
				break
			}
		}
	}
	return marks
}
