package redact

import "strings"

// setting reads a line of YAML, JSON, INI, XML or a table. It reports whether it was one.
func (s *scanner) setting(start, end int) bool {
	text := s.text[:end]
	if tag := strings.TrimLeft(text[start:], "+- \t"); len(tag) > 2 && tag[0] == '<' && strings.HasSuffix(tag, ">") {
		s.markupValues(end-len(tag), end)
		return true
	}
	start = bulletChars.skip(text, start)
	isComment := byteAt(text, start) == '#' || byteAt(text, start) == ';' || strings.HasPrefix(text[start:], "// ")
	if isComment {
		start = commentChars.skip(text, start)
	}
	switch first := byteAt(text, start); {
	case first == '[' && strings.HasSuffix(text, "]") && !strings.ContainsAny(text[start:], `,:"`):
		return true // [default]
	case first == '{' || first == '[' || quotes[first] && containsAny(text[start:], `":`, `':`, `" =`, `" :`):
		s.quotedValues("", start, end)
		return quotes.some(text[start:])
	}
	nameEnd := settingNameChars.skip(text, start)
	if strings.HasPrefix(text[nameEnd:], ":_") { // //host/:_authToken= in .npmrc
		nameEnd = settingNameChars.skip(text, nameEnd+1)
	}
	name := text[start:nameEnd]
	sign := blanks.skip(text, nameEnd)
	value := blanks.skip(text, sign+1)
	switch c := byteAt(text, sign); {
	case name == "" || looksRandom(name) && len(name) >= shortestRandom:
		return isComment
	case c == '=' && strings.Trim(text[sign:], "=") == "" && s.origin.layouts&bareValue != 0:
		return false // the padding of base64
	case c == '=', c == ':' && (value > sign+1 || sign+1 == end):
	case isComment || s.origin.mixed:
		return isComment
	case strings.HasSuffix(text, " {"):
		return true
	case hasCaption(text[start:]):
		s.captioned(start, end)
		return true
	case sign > nameEnd+1, sign > nameEnd && (s.origin.layouts&bareValue == 0 || text[nameEnd] == '\t'):
		value = bulletChars.skip(text, sign) // a table's row
	default:
		return false
	}
	if !isComment || !strings.Contains(text[min(value, end):], " ") {
		s.restOfLine(name, min(value, end), end)
	}
	return true
}

// hasCaption is true of "Unseal Key 1: value".
func hasCaption(line string) bool {
	caption, _, ok := strings.Cut(line, ": ")
	return ok && len(caption) <= 40 && !strings.Contains(caption, "  ")
}

func (s *scanner) captioned(start, end int) {
	caption, value, _ := strings.Cut(s.text[start:end], ": ")
	s.restOfLine(caption, end-len(strings.TrimLeft(value, " ")), end)
}

// quotedValues takes each string and number of a stretch of JSON or the like that is not a name.
func (s *scanner) quotedValues(name string, start, end int) {
	text := s.text[:end]
	for i := start; i < end; i++ {
		switch c := text[i]; {
		case digits[c] && !alnum.at(text, i-1):
			stop := alnum.skip(text, i)
			s.stored(name, i, stop)
			i = stop - 1
		case c == '"' || c == '\'':
			stop := closingQuoteAsWritten(text, i)
			next := byteAt(text, blanks.skip(text, min(stop+1, end)))
			inner := text[i+1 : stop]
			switch {
			case next == ':' || next == '=':
				name = inner
			case stop == end && strings.Contains(inner, "="): // a file in JSON, whose line breaks have been decoded
				s.variable(i+1, stop)
			case inner != "{":
				s.stored(name, i+1, stop)
			}
			i = stop
		}
	}
}

// closingQuoteAsWritten returns the end of the text for a string that is not closed.
func closingQuoteAsWritten(text string, open int) int {
	for i := open + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[open]:
			return i
		}
	}
	return len(text)
}

// markupValues takes the text of each element of a line, and each attribute that is called value.
func (s *scanner) markupValues(start, end int) {
	for start < end {
		tag, rest, _ := strings.Cut(s.text[start:end], ">")
		if _, value, ok := strings.Cut(tag, ` value="`); ok {
			from := start + len(tag) - len(value)
			s.stored("", from, closingQuoteAsWritten(s.text[:start+len(tag)], from-1))
		}
		content, _, _ := strings.Cut(rest, "<")
		start = end - len(rest)
		if name := strings.TrimLeft(tag, "< "); name != "key" {
			s.stored(name, start, start+len(content))
		}
		start += len(content)
	}
}
