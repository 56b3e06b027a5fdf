package redact

import (
	"strings"

	"banyan/core/text"
)

// A pendingLabel is a telling name that waits for a value: name: DB_PASSWORD, and on the next line value: ....
type pendingLabel struct {
	name *name
	at   int
}

var labelSigns = charsOf("\"' \t=:>")

func (s *scanner) noteLabel(n *name, start, end int) {
	wordEnd := labelSigns.skipBack(s.text, start, 8)
	word := s.text[letters.skipBack(s.text, wordEnd, 16):wordEnd]
	if wordEnd < start && labelWords[strings.ToLower(word)] && !letters.at(s.text, blanks.skip(s.text, end)) {
		s.label = pendingLabel{n, end}
		s.earlierValue(n, start)
	}
}

// earlierValue reads <add value="..." key="Password"/> and {"value": "...", "name": "PASSWORD"}.
func (s *scanner) earlierValue(n *name, nameStart int) {
	from := max(s.content, s.valueEnd, nameStart-200)
	from += strings.LastIndexAny(s.text[from:max(from, nameStart)], "<{") + 1
	for _, attribute := range []string{` value="`, `"value": "`, `"value":"`} {
		if at := strings.Index(s.text[from:max(from, nameStart)], attribute); at >= 0 {
			s.quoted(n, from+at+len(attribute)-1)
		}
	}
	// In YAML, the item's first line is "- value: ...".
	above := s.text[max(0, s.line-200):max(0, s.line-1)]
	above = above[strings.LastIndexByte(above, '\n')+1:]
	_, value, ok := strings.Cut(above, "- value: ")
	if ok && !strings.Contains(s.text[from:max(from, nameStart)], "- ") {
		bare := strings.Trim(value, "\"' \r")
		start := s.line - 1 - len(value) + strings.Index(value, bare)
		s.literal(n, start, start+len(bare))
	}
}

// labelledValue reads what follows a word such as value, if a telling name came just before.
func (s *scanner) labelledValue(start, end int) {
	n := s.label.name
	if n == nil || start < s.label.at || start-s.label.at > 300 || start < s.valueEnd {
		return
	}
	between := strings.ToLower(s.text[s.label.at:start])
	if containsAny(between, "}", "/>", "name:", `name"`, "name=", "<key>", "\n\n") || strings.Count(between, "\n") > 4 {
		return
	}
	text := s.text[:s.lineEnd]
	sign := blanks.skip(text, closers.skip(text, end))
	switch c := byteAt(text, sign); {
	case c == '>' && byteAt(text, start-1) == '<':
		s.label = pendingLabel{}
		s.elementText(n, sign+1)
	case c == ':' || c == '=':
		s.label = pendingLabel{}
		s.assignment(n, start, sign, string(c))
	}
}

// element reads <password>...</password> and <password value="..."/>.
func (s *scanner) element(n *name, nameEnd int) {
	s.label = pendingLabel{n, nameEnd}
	attributes, _, closed := strings.Cut(upTo(s.text, nameEnd, 200)[nameEnd:], ">")
	if closed && !strings.HasSuffix(attributes, "/") && (attributes == "" || attributes[0] == ' ') {
		s.elementText(n, nameEnd+len(attributes)+1)
	}
}

func (s *scanner) elementText(n *name, start int) {
	text := upTo(s.text, start, 8192)
	start = spaces.skip(text, start)
	closing := "<"
	if strings.HasPrefix(text[start:], "<![CDATA[") {
		start += len("<![CDATA[")
		closing = "]]><"
	}
	value, rest, _ := strings.Cut(text[start:], closing)
	value = strings.TrimRight(value, " \t\r\n")
	// In HTML, <label for="password"> holds a caption.
	if strings.HasPrefix(rest, "/") && !strings.Contains(value, "\n") && !htmlElements[rest[1:letters.skip(rest, 1)]] {
		s.literal(n, start, start+len(value))
	}
}

var htmlElements = text.WordSet("label a button span div p h th td li option code legend text")
