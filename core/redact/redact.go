// Package redact replaces secrets, e-mail addresses, login names and chosen terms in text by stable placeholders.
// It judges a value by where the text came from, by the name that it is given, and by how random it looks.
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
	// TermsOnly turns off every other rule.
	TermsOnly bool
}

// A cause is why something is replaced. All that one rule finds share it.
type cause struct {
	kind   Kind
	reason string
	sure   bool
	// isEvident says that the rule finds the value wherever it stands, so that it need not be learned.
	isEvident bool
	// original is set where the text may spell it otherwise, as ann-lee does the login name "Ann Lee".
	original string
	// after is the "NAME=" before a value that is replaced elsewhere only together with it.
	after string
}

func sureSecret(reason string) *cause   { return &cause{kind: Secret, reason: reason, sure: true} }
func likelySecret(reason string) *cause { return &cause{kind: Secret, reason: reason} }

// A match is a stretch of a text that is to be replaced. Matches may overlap.
type match struct {
	start, end int32
	cause      *cause
}

func matchAt(start, end int, c *cause) match { return match{int32(start), int32(end), c} }

// original is what the match stands for, whichever escapes the text spells it with.
func (m match) original(text string) string {
	if m.cause.original != "" {
		return m.cause.original
	}
	return unescape(text[m.start:m.end], false).text
}

// Redactor redacts one export: first it learns all of the texts, and then it replaces in each.
// It is not safe for concurrent use, nor are two that share what they have learned.
type Redactor struct {
	*knowledge
	keep         map[string]bool
	termsOnly    bool
	terms        dictionary
	known        map[textKey]knownMatches
	placeholders placeholders
}

// New returns a Redactor that has learned nothing.
func New(options Options) *Redactor { return (&Redactor{knowledge: newKnowledge()}).With(options) }

// With returns a Redactor that has other options and has replaced nothing, but knows what r has learned.
func (r *Redactor) With(options Options) *Redactor {
	fresh := &Redactor{
		knowledge:    r.knowledge,
		keep:         map[string]bool{},
		known:        map[textKey]knownMatches{},
		termsOnly:    options.TermsOnly,
		placeholders: newPlaceholders(r.taken),
	}
	for _, original := range options.Keep {
		fresh.keep[strings.ToLower(original)] = true
	}
	for _, term := range options.Terms {
		term = strings.TrimSpace(term)
		chosen := &cause{kind: Term, reason: "chosen term", original: term}
		// The dictionary ignores the case of ASCII letters only.
		for _, spelling := range []string{term, strings.ToLower(term), strings.ToUpper(term)} {
			fresh.terms.add(entry{literal: spelling, cause: chosen})
		}
	}
	return fresh
}

// Learn notes the login names and secrets in a text of unknown origin, so that they are replaced
// also where nothing around them gives them away.
func (r *Redactor) Learn(text string) { r.learnText(text, Origin{}) }

// Caution says what the sender must know if learning stopped at its limit, and is otherwise empty.
func (r *Redactor) Caution() string {
	if !r.full() {
		return ""
	}
	return "This session's secrets are over the limit of " + strconv.Itoa(maxLearnedBytes>>20) +
		" MB that are learned: the later ones are replaced only where a pattern finds them."
}

// Text returns a text of unknown origin with its placeholders, and counts them.
func (r *Redactor) Text(text string) string { return r.text(text, Origin{}) }

func (r *Redactor) text(text string, origin Origin) string {
	return r.replace(text, r.matches(text, origin))
}

// matches returns what the rules find in text, and then what is known from elsewhere.
func (r *Redactor) matches(text string, origin Origin) []match {
	if text == "" {
		return nil
	}
	if r.termsOnly {
		return r.findKnown(text, &r.terms)
	}
	key := keyOf(text, origin)
	if len(text) < 256 { // it is read sooner than it is looked up
		return slices.Concat(r.findByKey(key, text), r.findKnown(text, &r.learned), r.findKnown(text, &r.terms))
	}
	known, ok := r.known[key]
	if !ok || known.learned != r.learned.size {
		known = knownMatches{append(r.findKnown(text, &r.learned), r.findKnown(text, &r.terms)...), r.learned.size}
		r.known[key] = known
	}
	return slices.Concat(r.findByKey(key, text), known.matches)
}

// knownMatches are the terms and learned values in a text, as of when so many bytes had been learned.
type knownMatches struct {
	matches []match
	learned int
}

// findKnown reads a text as a reader would see it and, where that differs, as it is written and as it is shown.
func (r *Redactor) findKnown(text string, d *dictionary) (matches []match) {
	if len(d.entries) == 0 {
		return nil
	}
	plain := unescape(text, false)
	matches = plain.inSource(d.find(plain.text, r.stays))
	if len(plain.edits) > 0 {
		matches = append(matches, d.find(text, r.stays)...)
	}
	if plain.hidesMore {
		shown := unescape(text, true)
		matches = append(matches, shown.inSource(d.find(shown.text, r.stays))...)
	}
	return matches
}

func (r *Redactor) stays(text string, m match) bool {
	if m.cause == randomText && r.isHarmless(text[m.start:m.end]) {
		return true
	}
	if r.termsOnly && m.cause.kind != Term {
		return true
	}
	return len(r.keep) > 0 && r.keep[strings.ToLower(m.original(text))]
}

// replace changes the order of matches.
func (r *Redactor) replace(text string, matches []match) string {
	matches = slices.DeleteFunc(matches, func(m match) bool { return r.stays(text, m) })
	if len(matches) == 0 {
		return text
	}
	slices.SortStableFunc(matches, func(a, b match) int {
		return cmp.Or(int(a.start-b.start), int(b.end-a.end), b.cause.rank()-a.cause.rank())
	})
	var out strings.Builder
	out.Grow(len(text))
	done := int32(0)
	for i, m := range matches {
		if m.end <= done {
			continue
		}
		out.WriteString(text[done:max(done, m.start)])
		r.placeholders.write(&out, m.original(text), surestCause(m, matches[i+1:]))
		done = m.end
	}
	out.WriteString(text[done:])
	return out.String()
}

// rank orders the causes of one stretch by how much they tell.
func (c *cause) rank() int {
	switch {
	case c.sure:
		return 2
	case c == randomText:
		return 0
	}
	return 1
}

// surestCause makes a value sure if a part of it is, as a URL in a .env file is by its password.
func surestCause(outer match, later []match) *cause {
	if outer.cause.sure || outer.cause.kind != Secret {
		return outer.cause
	}
	for _, m := range later[:min(len(later), 8)] {
		if m.end <= outer.end && m.cause.sure && m.cause.original == "" {
			return m.cause
		}
	}
	return outer.cause
}
