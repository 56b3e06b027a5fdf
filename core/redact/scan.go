package redact

import "strings"

// scanner visits each word and each sign of a text once. A rule looks around
// by a bounded distance or notes how far it has read, so the time is linear.
type scanner struct {
	text    string
	matches []match
	// How far each kind of rule has read.
	shapeEnds                 [len(shapes)]int
	valueEnd, keyEnd, userEnd int
}

// scan finds what gives itself away. Without context, it leaves out the rules
// that an undecoded escape would mislead: \n@pytest.mark is no address.
func scan(text string, context bool) []match {
	s := scanner{text: text}
	for i := nextStop(text, 0); i < len(text); i = nextStop(text, i+1) {
		c := text[i]
		if alnum[c] {
			end := alnum.skip(text, i)
			s.token(i)
			s.keyword(i, end, context)
			i = end - 1
			continue
		}
		switch c {
		case escape:
			i = controlSequenceEnd(text, i+1) - 1
		case '%':
			if isPercentCode(text, i) {
				i += 2
			}
		case '=', ':':
			if context {
				s.assignment(i)
			}
		case '@':
			if context {
				s.email(i)
			}
		case '-':
			if context && !dotted.at(text, i-1) {
				s.option(i)
			}
		}
	}
	return s.matches
}

// stops marks the pairs of bytes that a rule can start with.
var stops = func() *[1 << 16]bool {
	var table [1 << 16]bool
	words := []string{"Users", "users", "home", "BEGIN", "Bearer", "bearer"}
	for _, shape := range shapes {
		words = append(words, shape.prefixes...)
	}
	for _, word := range words {
		table[pairAt(word, 0)] = true
	}
	for _, sign := range []byte{escape, '%', '=', ':', '@', '-'} {
		for next := range 256 {
			table[int(sign)|next<<8] = true
		}
	}
	return &table
}()

func pairAt(text string, i int) uint16 { return uint16(text[i]) | uint16(text[i+1])<<8 }

// nextStop finds the next sign, or start of a word, that a rule may care about.
func nextStop(text string, from int) int {
	for i := from; i+1 < len(text); i++ {
		if stops[pairAt(text, i)] && (i == from || !alnum[text[i]] || !alnum[text[i-1]]) {
			return i
		}
	}
	return len(text)
}

func (s *scanner) keyword(start, end int, context bool) {
	switch s.text[start:end] {
	case "Users", "users", "home":
		s.home(start, end)
	case "BEGIN":
		if context {
			s.privateKey(start)
		}
	case "Bearer", "bearer":
		s.bearer(end)
	}
}

func (s *scanner) add(kind Kind, reason string, start, end int) {
	s.matches = append(s.matches, match{finding{kind, reason, s.text[start:end]}, start, end})
}

var (
	mailboxChars = charsOf(alnumChars + "._+-")
	domainChars  = charsOf(alnumChars + ".-")
	// As in icon@2x.png and getty@tty1.service.
	fileEndings = setOf("png jpg jpeg gif svg webp avif ico js mjs cjs ts tsx jsx css json yaml yml html txt patch tgz gz service")
)

func (s *scanner) email(at int) {
	text := s.text
	start := mailboxChars.skipBack(text, at, 64)
	if isPercentCode(text, start-1) {
		start += 2
	}
	for start < at && !alnum[text[start]] {
		start++
	}
	if start == at || text[start:at] == "git" || at == s.userEnd {
		return
	}
	domain := strings.TrimRight(text[at+1:domainChars.skip(text, at+1)], ".-")
	dot := strings.LastIndexByte(domain, '.')
	if ending := domain[dot+1:]; dot > 0 && len(ending) >= 2 && letters.all(ending) && !fileEndings[ending] {
		s.add(Email, "e-mail address", start, at+1+len(domain))
	}
}
