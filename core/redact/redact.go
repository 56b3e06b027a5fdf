// Package redact replaces secrets, e-mail addresses, login names and chosen terms in text by stable placeholders.
package redact

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Kind is what was replaced, and the first part of its placeholder: [secret-1].
type Kind string

// The kinds of replacement.
const (
	Secret Kind = "secret"
	Email  Kind = "email"
	User   Kind = "user"
	Term   Kind = "term"
)

// Options are the user's choices.
type Options struct {
	// Terms are replaced wherever they occur, also inside words, ignoring case.
	Terms []string
	// Keep lists originals that are to stay, ignoring case.
	Keep []string
	// TermsOnly turns off every pattern.
	TermsOnly bool
}

// Replacement is one original and what stands for it.
type Replacement struct {
	Kind        Kind   `json:"kind"`
	Reason      string `json:"reason"` // such as "GitHub token"
	Original    string `json:"original"`
	Placeholder string `json:"placeholder"`
	Count       int    `json:"count"`
}

// A finding is something to replace, and a match is a place where it occurs.
type finding struct {
	kind             Kind
	reason, original string
}

type match struct {
	finding
	start, end int
}

// identity is equal for findings that share a placeholder.
func (f finding) identity() finding {
	if f.kind == Secret {
		return finding{kind: f.kind, original: f.original}
	}
	return finding{kind: f.kind, original: strings.ToLower(f.original)}
}

// Redactor redacts one export: first Learn all of its texts, then pass each
// through Text or JSON. It is not safe for concurrent use.
type Redactor struct {
	keep         map[string]bool
	termsOnly    bool
	known        *dictionary
	replacements []Replacement
	index        map[finding]int
	numbers      map[Kind]int
	lessons      []finding // what Learn has found, each once
	learned      map[finding]bool
}

// New returns a Redactor that has learned only the user's terms.
func New(options Options) *Redactor {
	r := &Redactor{keep: map[string]bool{}, known: newDictionary(), index: map[finding]int{}, numbers: map[Kind]int{}, learned: map[finding]bool{}}
	r.termsOnly = options.TermsOnly
	for _, original := range options.Keep {
		r.keep[strings.ToLower(original)] = true
	}
	for _, term := range options.Terms {
		term = strings.TrimSpace(term)
		// The dictionary ignores the case of ASCII letters only.
		for _, spelling := range []string{term, strings.ToLower(term), strings.ToUpper(term)} {
			r.known.add(spelling, finding{Term, "chosen term", term}, false)
		}
	}
	return r
}

// With returns a Redactor that has other options and has replaced nothing, but knows what r has learned.
func (r *Redactor) With(options Options) *Redactor {
	fresh := New(options)
	for _, f := range r.lessons {
		if !fresh.stays(f) {
			fresh.learn([]match{{finding: f}})
		}
	}
	return fresh
}

// Learn notes the login names and secrets in text, so that they are replaced
// also where nothing around them gives them away.
func (r *Redactor) Learn(text string) { r.learn(r.find(text, nil)) }

// Caution says what the sender must know if learning stopped at its limit, and is otherwise empty.
func (r *Redactor) Caution() string {
	if !r.known.full() {
		return ""
	}
	return "This session's secrets are over the limit of " + strconv.Itoa(maxLearnedBytes>>20) +
		" MB that are learned: the later ones are replaced only where a pattern finds them."
}

// Text returns text with its placeholders, and counts them.
func (r *Redactor) Text(text string) string { return r.replace(text, r.find(text, r.known)) }

// Replacements lists what has been replaced, in order of first appearance.
// It holds the originals: it is for the sender's eyes only.
func (r *Redactor) Replacements() []Replacement { return slices.Clone(r.replacements) }

func (r *Redactor) learn(matches []match) {
	for _, m := range matches {
		if r.known.full() {
			return
		}
		if m.kind == Email || r.learned[m.finding] {
			continue
		}
		m.original = strings.Clone(m.original)
		r.lessons, r.learned[m.finding] = append(r.lessons, m.finding), true
		switch {
		case m.kind == User && !isGenericLogin(m.original):
			r.known.add(m.original, m.finding, true)
			r.known.add(dashEncoded(m.original), m.finding, true)
		case m.reason == privateKeyReason:
			for line := range strings.FieldsSeq(m.original) {
				if len(line) >= 40 && isDistinctive(line) {
					r.known.add(line, finding{Secret, "line of a private key", line}, false)
				}
			}
		case m.kind == Secret && isDistinctive(m.original):
			r.known.add(m.original, m.finding, len(m.original) < 12)
		}
	}
}

// find returns the matches in text, which may overlap. known may be nil.
func (r *Redactor) find(text string, known *dictionary) []match {
	plain := unescape(text, false)
	matches := known.find(plain.text, scan(plain.text, true))
	if len(plain.edits) > 0 {
		for i, m := range matches {
			matches[i].start, matches[i].end = plain.source(m.start, m.end)
		}
		// Unescaping guesses: C:\Users\nancy holds no line break. So the text
		// is also read as written, for what cannot be mistaken.
		matches = known.find(text, append(matches, scanEditedLines(text, plain.edits)...))
	}
	if plain.hidesMore {
		shown := unescape(text, true)
		for _, m := range known.find(shown.text, scan(shown.text, true)) {
			m.start, m.end = shown.source(m.start, m.end)
			matches = append(matches, m)
		}
	}
	if len(r.keep) > 0 || r.termsOnly {
		matches = slices.DeleteFunc(matches, func(m match) bool { return r.stays(m.finding) })
	}
	return matches
}

func scanEditedLines(text string, edits []edit) (matches []match) {
	done := 0
	for _, e := range edits {
		if e.from < done {
			continue
		}
		start := strings.LastIndexByte(text[:e.from], '\n') + 1
		line, _, _ := strings.Cut(text[start:], "\n")
		for _, m := range scan(line, false) {
			matches = append(matches, match{m.finding, start + m.start, start + m.end})
		}
		done = start + len(line)
	}
	return matches
}

func (r *Redactor) stays(f finding) bool {
	return r.termsOnly && f.kind != Term || r.keep[strings.ToLower(f.original)]
}

func (r *Redactor) replace(text string, matches []match) string {
	if len(matches) == 0 {
		return text
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var out strings.Builder
	out.Grow(len(text))
	done := 0
	for _, m := range matches {
		if m.end > done {
			out.WriteString(text[done:max(done, m.start)])
			out.WriteString(r.placeholder(m.finding))
			done = m.end
		}
	}
	out.WriteString(text[done:])
	return out.String()
}

func (r *Redactor) placeholder(f finding) string {
	i, seen := r.index[f.identity()]
	if !seen {
		f.original = strings.Clone(f.original) // or it would keep the whole text alive
		i = len(r.replacements)
		r.index[f.identity()] = i
		r.numbers[f.kind]++
		r.replacements = append(r.replacements, Replacement{
			Kind: f.kind, Reason: f.reason, Original: f.original,
			Placeholder: "[" + string(f.kind) + "-" + strconv.Itoa(r.numbers[f.kind]) + "]",
		})
	}
	r.replacements[i].Count++
	return r.replacements[i].Placeholder
}
