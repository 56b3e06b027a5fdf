package redact

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// maxLearnedBytes bounds the memory that a text full of secrets can claim.
const maxLearnedBytes = 2 << 20

// knowledge is what the texts of one session have shown, whatever the user's options are.
type knowledge struct {
	learned  dictionary
	harmless map[uint64]bool // hashes of random texts that have a harmless role somewhere, as a commit has
	taken    map[label]bool  // the placeholders that the texts hold already

	// found spares a text a second scan: for replacing, or because sixty agents read the same file.
	found map[textKey][]match
	names map[string]*name
	// seenWords spares most words their examination. A slot holds 56 bits of a word's hash, and then its traits.
	seenWords [1 << 16]uint64
}

type textKey struct {
	hash   uint64
	length int
	origin Origin
}

func keyOf(text string, origin Origin) textKey {
	return textKey{xxhash.Sum64String(text), len(text), origin}
}

func newKnowledge() *knowledge {
	return &knowledge{
		harmless: map[uint64]bool{},
		taken:    map[label]bool{},
		found:    map[textKey][]match{},
		names:    map[string]*name{},
	}
}

// LearnID notes one of the transcript's own ids, which is not to go merely for looking random.
func (r *Redactor) LearnID(id string) {
	if id == "" || r.isHarmless(id) {
		return
	}
	r.noteHarmless(id)
	for _, m := range r.find(id, Origin{}) {
		if m.cause == randomText {
			r.noteHarmless(id[m.start:m.end])
		}
	}
}

func (k *knowledge) noteHarmless(text string)    { k.harmless[xxhash.Sum64String(text)] = true }
func (k *knowledge) isHarmless(text string) bool { return k.harmless[xxhash.Sum64String(text)] }

func (k *knowledge) full() bool { return k.learned.size > maxLearnedBytes }

// find returns what the rules find in text. The caller must not change the list.
func (k *knowledge) find(text string, origin Origin) []match {
	return k.findByKey(keyOf(text, origin), text)
}

func (k *knowledge) findByKey(key textKey, text string) []match {
	matches, ok := k.found[key]
	if !ok {
		matches = k.findAnew(text, key.origin)
		k.found[key] = matches
	}
	return matches
}

func (k *knowledge) findAnew(text string, origin Origin) []match {
	if origin.syntax == commandLine {
		return k.findInCommand(text)
	}
	plain := unescape(text, false)
	s := k.scan(plain.text, origin, allRules)
	matches := plain.inSource(s.matches)
	if len(plain.edits) == 0 {
		return matches
	}
	// Unescaping guesses: C:\Users\nancy holds no line break, nor does the password ab\ncd.
	// So the text is also read as written, for what cannot be mistaken.
	matches = append(matches, k.scanEditedLines(text, plain.edits)...)
	if s.sawStore && !isWrappedInJSON(text) && !strings.Contains(text, "\x1b") {
		matches = append(matches, k.scan(text, origin, storeRules).matches...)
	}
	if plain.hidesMore {
		shown := unescape(text, true)
		matches = append(matches, shown.inSource(k.scan(shown.text, origin, allRules).matches)...)
	}
	return matches
}

// isWrappedInJSON reports whether a text's line breaks are all escaped, as where a tool returns a file in JSON.
func isWrappedInJSON(text string) bool {
	return strings.IndexByte(`{["`, text[0]) >= 0 && !strings.Contains(strings.TrimSpace(text), "\n")
}

func (k *knowledge) scanEditedLines(text string, edits []edit) (matches []match) {
	s := scanner{knowledge: k, text: text}
	done := 0
	for _, e := range edits {
		if last := e.to - 1; last >= s.shapeEnd && last+2 <= len(text) {
			s.token(last) // the n of \npm_...
		}
		mayHideLogin := hasAnySuffix(text[:e.from], "Users", "users", "home")
		if e.from < done || !mayHideLogin && text[e.from] != escape {
			continue
		}
		start := strings.LastIndexByte(text[:e.from], '\n') + 1
		done = lineEnd(text, start)
		matches = appendMoved(matches, k.scan(text[start:done], Origin{}, shapeRules).matches, start)
	}
	return append(matches, s.matches...)
}

// appendMoved appends the matches of a part of a text that begins at start.
func appendMoved(matches, inPart []match, start int) []match {
	for _, m := range inPart {
		matches = append(matches, matchAt(start+int(m.start), start+int(m.end), m.cause))
	}
	return matches
}

func (k *knowledge) learnText(text string, origin Origin) {
	if text != "" {
		k.learn(text, k.find(text, origin))
	}
}

func (k *knowledge) learn(text string, matches []match) {
	for _, m := range matches {
		if k.full() {
			return
		}
		switch {
		case m.cause == loginName:
			k.learnLogin(m.original(text))
		case m.cause == privateKey:
			k.learnKeyLines(m.original(text))
		case m.cause.kind == Secret && !m.cause.isEvident:
			k.learnSecret(m.original(text), m.cause)
		}
	}
}

func (k *knowledge) learnLogin(login string) {
	if isGenericLogin(login) || k.learned.has(login) {
		return
	}
	where := asWholeWord
	if wordLogins[strings.ToLower(login)] {
		where = asUserName
	}
	c := &cause{kind: User, reason: loginName.reason, original: strings.Clone(login)}
	k.learned.add(entry{literal: login, cause: c, where: where})
	k.learned.add(entry{literal: dashEncoded(login), cause: c, where: where})
}

var keyLine = sureSecret("line of a private key")

func (k *knowledge) learnKeyLines(key string) {
	for line := range strings.FieldsSeq(key) {
		if len(line) >= 40 && isDistinctive(line) {
			k.learned.add(entry{literal: line, cause: keyLine})
		}
	}
}

func (k *knowledge) learnSecret(secret string, c *cause) {
	spreads := looksGenerated(secret) || c.sure && isDistinctive(secret)
	if len(secret) > longestLearned {
		return
	}
	if !spreads {
		if c.after != "" {
			k.learned.add(entry{literal: c.after + secret, cause: c, where: asWholeWord, skip: uint8(len(c.after))})
		}
		return
	}
	where := anywhere
	if len(secret) < 12 {
		where = asWholeWord
	}
	k.learned.add(entry{literal: secret, cause: c, where: where})
	// A longer secret looks random in base64 too.
	spellings := []string{url.QueryEscape(secret)}
	if len(secret) < 24 {
		spellings = append(spellings, base64.StdEncoding.EncodeToString([]byte(secret)))
	}
	for _, spelling := range slices.DeleteFunc(spellings, func(s string) bool { return s == secret }) {
		k.learned.add(entry{literal: spelling, cause: c, where: where})
	}
}

const longestLearned = 512

var wordChars = charsOf(upperChars + lowerChars + "_.-/: ")

// isDistinctive reports whether a secret can be replaced everywhere without
// taking ordinary words with it, as the password postgres would.
func isDistinctive(secret string) bool {
	switch n := len(secret); {
	case n < 6 || n > longestLearned || digits.all(secret):
		return false
	case wordChars.all(secret):
		return n >= 12 && !mentionsSecret(secret) || n >= 24
	}
	return true
}
