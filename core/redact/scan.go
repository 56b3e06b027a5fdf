package redact

import (
	"slices"
	"strings"

	"banyan/core/text"
)

// A ruleSet says which rules a scan applies.
type ruleSet uint8

const (
	allRules   ruleSet = iota
	storeRules         // only that every value of a store goes
	shapeRules         // only those that an undecoded escape cannot mislead: \n@pytest.mark is no address
)

// scanner visits each line and each word of a text once. A rule looks around
// by a bounded distance or notes how far it has read, so the time is linear.
type scanner struct {
	*knowledge
	text     string
	rules    ruleSet
	matches  []match
	sawStore bool
	sections

	// The line: where it starts, where its content does after a line number or a file's name, and where it ends.
	line, content, lineEnd int
	origin                 Origin
	quoting                quoting
	label                  pendingLabel
	columns                columns

	// How far each kind of rule has read.
	shapeEnd, valueEnd, storeEnd, keyEnd, userEnd, commandEnd, randomEnd, runEnd, statementEnd int
}

func (k *knowledge) scan(text string, origin Origin, rules ruleSet) *scanner {
	s := &scanner{knowledge: k, text: text, rules: rules, sections: sections{whole: origin, section: origin}}
	for ; s.line < len(text); s.line = s.lineEnd + 1 {
		s.lineEnd = lineEnd(text, s.line)
		if s.lineEnd == s.line {
			s.blankLine()
			continue
		}
		s.quoting = quoting{at: s.line}
		if rules != shapeRules {
			s.enterLine()
			s.storedLine()
		}
		if rules == allRules {
			s.tableRow()
		}
		if rules != storeRules {
			s.words()
		}
	}
	return s
}

func (s *scanner) add(start, end int, c *cause) {
	if start >= end {
		return
	}
	if len(s.matches) == cap(s.matches) {
		s.matches = slices.Grow(s.matches, len(s.matches)) // append grows a long list slowly, and leaves much garbage
	}
	s.matches = append(s.matches, matchAt(start, end, c))
}

// isCovered reports whether one of the last findings is a secret that takes in text[start:end].
func (s *scanner) isCovered(start, end int) bool {
	return slices.ContainsFunc(s.matches[max(0, len(s.matches)-4):], func(m match) bool {
		return int(m.start) <= start && end <= int(m.end) && m.cause.kind == Secret
	})
}

// betweenWords are the bytes at which no rule starts.
var betweenWords = charsOf(alnumChars + "_-:@%\x1b").others()

func (s *scanner) words() {
	const offsetBasis, prime = 14695981039346656037, 1099511628211 // of the hash FNV-1a
	text := s.text[:s.lineEnd]
	for i := s.line; i < len(text); {
		i = betweenWords.skip(text, i)
		if i == len(text) {
			return
		}
		if !urlSafe[text[i]] {
			i = s.sign(i)
			continue
		}
		start := i
		hash := uint64(offsetBasis)
		for ; i < len(text) && urlSafe[text[i]]; i++ {
			hash = (hash ^ uint64(text[i])) * prime
		}
		if i < len(text) && (text[i] == '/' || text[i] == '+') && start >= s.runEnd {
			s.base64Run(start)
		}
		slot := &s.seenWords[hash>>32%uint64(len(s.seenWords))]
		if *slot>>8 != hash<<8>>8 {
			*slot = hash<<8 | uint64(s.traitsOf(text[start:i]))
		}
		if found := traits(*slot); found != 0 {
			s.word(start, i, found)
		}
	}
}

// sign applies the rules that start at a sign, and returns where the scan goes on.
func (s *scanner) sign(i int) int {
	switch s.text[i] {
	case escape:
		return controlSequenceEnd(s.text, i+1)
	case '%':
		if isPercentCode(s.text, i) {
			return i + len("%2F")
		}
	case ':':
		if s.rules == allRules && strings.HasPrefix(s.text[i:], "://") {
			s.urlPassword(i + len("://"))
		}
	case '@':
		if s.rules == allRules {
			s.addressPassword(i)
			s.email(i)
		}
	}
	return i + 1
}

// traits say which rules a word concerns, wherever it stands.
type traits uint8

const (
	mayBeToken traits = 1 << iota
	mayBeRandom
	mayBeHome
	isTelling
	isProgram
	isKeyword
)

const longestKeyword = 18

var ruleKeywords = text.WordSet(`Bearer bearer Basic IDENTIFIED identified INSERT insert USER LOGNAME USERNAME SUDO_USER
	HOME uid login Login sqlplus getConnection`)

func (s *scanner) traitsOf(word string) (found traits) {
	if digits.all(word) {
		return 0
	}
	if startsToken(word) {
		found |= mayBeToken
	}
	random := ""
	if len(word) >= shortestRandom {
		random = randomPart(word)
	}
	if random != "" {
		found |= mayBeRandom
	}
	if strings.Contains(word, "home") || strings.Contains(word, "sers") {
		found |= mayBeHome
	}
	if strings.HasSuffix(word, armourStart) {
		found |= isKeyword
	}
	if len(word) > longestName || len(random) > len(word)*3/4 {
		return found
	}
	if len(word) > 1 && mayTell(word) && s.nameOf(word).level != untelling {
		found |= isTelling
	}
	if len(usages[word]) > 0 || inputOptions[word] {
		found |= isProgram
	}
	if len(word) > longestKeyword {
		return found
	}
	if _, isLabel := labelOf(word); isLabel || ruleKeywords[word] || valueWords[strings.ToLower(word)] {
		found |= isKeyword
	}
	return found
}

// tellingStarts holds the first three letters of each telling word, which spares most words their splitting.
var tellingStarts = func() *[1 << 15]bool {
	var table [1 << 15]bool
	for word := range levelOfWord {
		if len(word) >= 3 {
			table[startHash(word[0], word[1], word[2])] = true
		}
	}
	return &table
}()

func mayTell(word string) bool {
	for i := 0; i+2 < len(word); i++ {
		if tellingStarts[startHash(word[i], word[i+1], word[i+2])] {
			return true
		}
	}
	return containsAny(word, "pw", "Pw", "PW", "_IV", "_iv", "hrase", "HRASE")
}

func (s *scanner) word(start, end int, traits traits) {
	if traits&mayBeToken != 0 {
		s.tokens(start, end)
	}
	if traits&mayBeHome != 0 {
		s.homes(start, end)
	}
	if s.rules != allRules {
		return
	}
	if traits&isKeyword != 0 {
		s.keyword(start, end)
	}
	if traits&isProgram != 0 && s.mayRun(start, end) {
		s.embeddedCommand(start, end)
	}
	if traits&isTelling != 0 && start >= s.valueEnd && start >= s.content {
		s.named(start, end)
	}
	if traits&mayBeRandom != 0 {
		s.randomWord(start, end)
	}
}

func (s *scanner) keyword(start, end int) {
	word := s.text[start:end]
	switch word {
	case "Bearer", "bearer", "Basic":
		s.credentialsAfterScheme(end)
	case "IDENTIFIED", "identified":
		s.identifiedBy(end)
	case "INSERT", "insert":
		s.insertion(end)
	case "getConnection":
		s.lastArgument(end)
	case "login", "Login", "sqlplus":
		s.loginPair(end)
	case "USER", "LOGNAME", "USERNAME", "SUDO_USER", "HOME", "uid":
		s.ownLogin(start, end)
	default:
		if strings.HasSuffix(word, armourStart) {
			s.armoured(end)
		} else if taken, ok := labelOf(word); ok {
			s.takeLabel(taken, start)
		} else {
			s.labelledValue(start, end)
		}
	}
}

func (s *scanner) takeLabel(taken label, start int) {
	if byteAt(s.text, start-1) == '[' {
		s.taken[taken] = true
	}
}

// quoting is how far a line has been read for its quotes, and which one is open there.
type quoting struct {
	at, opened int
	quote      byte
}

// enclosingQuote returns the quote that is open at i, or 0, and where it opened. i must not go back within a line.
func (s *scanner) enclosingQuote(i int) (quote byte, opened int) {
	q := &s.quoting
	for ; q.at < i; q.at++ {
		c := s.text[q.at]
		switch {
		case !quotes[c]:
		case c == q.quote:
			q.quote = 0
		case q.quote == 0 && (c != '\'' || !alnum.at(s.text, q.at-1)): // not an apostrophe
			q.quote = c
			q.opened = q.at
		}
	}
	return q.quote, q.opened
}
