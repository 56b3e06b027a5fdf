package search

import (
	"cmp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// need is what every match must contain: a word, or all or any of several needs. Nil is no need at all.
//
// Words leave out white space and most punctuation, which JSON escapes and which readers add and remove
// (line numbers, indentation, frames). So a word of a decoded text lies whole in the raw record, unless
// a \u escape stands for one of its letters or colours them.
type need struct {
	word  *literal
	parts []*need
	any   bool
}

// mostWords bounds the passes over a record. Needing fewer words only lets more records through.
const mostWords = 6

func textNeed(text string) *need {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return r == utf8.RuneError || unicode.IsSpace(r) || unicode.IsControl(r) ||
			r < utf8.RuneSelf && r != '_' && r != '.' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	if len(words) == 0 {
		// A diff's signs and a hunk's header are the reader's own, but these are only ever the transcript's.
		for _, r := range text {
			if strings.ContainsRune("!#$%&'()*;<=>?[]^`{|}~", r) {
				words = append(words, string(r))
			}
		}
	}
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var parts []*need
	for _, word := range words[:min(len(words), mostWords)] {
		parts = append(parts, &need{word: newLiteral(word)})
	}
	return allOf(parts)
}

func patternNeed(re *syntax.Regexp) *need {
	var parts []*need
	for _, sub := range re.Sub {
		parts = append(parts, patternNeed(sub))
	}
	switch {
	case re.Op == syntax.OpLiteral:
		return textNeed(string(re.Rune))
	case re.Op == syntax.OpConcat, re.Op == syntax.OpCapture, re.Op == syntax.OpPlus,
		re.Op == syntax.OpRepeat && re.Min > 0:
		return allOf(parts)
	case re.Op == syntax.OpAlternate && !slices.Contains(parts, nil):
		return &need{parts: parts, any: true}
	}
	return nil
}

func allOf(parts []*need) *need {
	parts = slices.DeleteFunc(parts, func(n *need) bool { return n == nil })
	if len(parts) == 0 {
		return nil
	}
	return &need{parts: parts}
}

// met reports whether the texts, taken together, hold what is needed.
func (n *need) met(texts ...string) bool {
	if n == nil {
		return true
	}
	if n.word != nil {
		for _, text := range texts {
			if start, _ := n.word.find(text); start >= 0 {
				return true
			}
		}
		return false
	}
	for _, part := range n.parts {
		if part.met(texts...) == n.any {
			return n.any
		}
	}
	return !n.any
}

// addEscapes adds the UTF-16 units by which an escape could hide a word.
func (n *need) addEscapes(units map[rune]bool) {
	if n == nil {
		return
	}
	if n.word != nil {
		for _, r := range slices.Concat(n.word.letters...) {
			units[rune(utf16.AppendRune(nil, r)[0])] = true
		}
	}
	for _, part := range n.parts {
		part.addEscapes(units)
	}
}

var unicodeEscape = pair{{value: '\\'}, {offset: 1, value: 'u'}}

// mayMatch reports whether the text decoded from raw records could match. It errs only towards yes.
func (m *Matcher) mayMatch(records []string) bool {
	if m.need.met(records...) {
		return true
	}
	for _, record := range records {
		for at := unicodeEscape.next(record, 0); at >= 0 && at+6 <= len(record); at = unicodeEscape.next(record, at+2) {
			if unit, err := strconv.ParseUint(record[at+2:at+6], 16, 16); err == nil && m.escapes[rune(unit)] {
				return true
			}
		}
	}
	return false
}
