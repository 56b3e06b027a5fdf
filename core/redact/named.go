package redact

import (
	"strings"

	"banyan/core/text"
)

var (
	closers   = charsOf("\"'`]*")
	operators = []string{":=", "=>", "===", "!==", "==", "!=", "?=", "+=", "||=", "??=", "<-", "=", ":"}
	typeChars = charsOf(alnumChars + "_.[]<>&|?' ")
)

// named finds the value that is given to the telling name at text[start:end], in whichever syntax that is done.
func (s *scanner) named(start, end int) {
	text := s.text[:s.lineEnd]
	start, end = s.wholeName(start, end)
	n := s.nameOf(text[start:end])
	if n.level == untelling {
		return
	}
	before := byteAt(text, start-1)
	if before == '<' || before == ':' && byteAt(text, letters.skipBack(text, start-1, 16)-1) == '<' {
		s.element(n, end)
		return
	}
	if strings.HasSuffix(text[:dotted.skipBack(text, start, longestName)], "${") {
		s.shellDefault(n, end)
		return
	}
	after := closers.skip(upTo(text, end, 3), end)
	next := blanks.skip(text, after)
	for _, operator := range operators {
		if strings.HasPrefix(text[next:], operator) && !hasAnyPrefix(text[next:], "::", "://", ":-") {
			s.assignment(n, start, next, operator)
			return
		}
	}
	s.noteLabel(n, start, end)
	s.valueBeforeName(n, start)
	switch c := byteAt(text, next); {
	case c == ',' && after > end:
		s.secondArgument(n, start, next+1)
	case strings.HasPrefix(text[end:], "'s "):
		s.sentence(n, end)
	case strings.HasPrefix(text[next:], "{ get; set; } ="):
		s.assignment(n, start, next+len("{ get; set; } "), "=")
	case c == '(' && next == end:
		s.setter(n, next+1)
		s.userAndPassword(n, next+1)
	case next == end+1 && hasAnyPrefix(text[next:], `string = "`, `[]byte = `): // Go's types follow the name
		s.assignment(n, start, next+len("string "), "=")
	case c == '>' && quotes[before]:
		s.elementText(n, next+1)
	case c == ')' || c == '|' && byteAt(text, next+1) == '|' || c == '?' || strings.HasPrefix(text[next:], "or "):
		s.fallback(n, next)
	case next > after && after == end:
		s.afterBlank(n, start, next)
	case next > after && s.label.at != end:
		s.sentence(n, next)
	}
}

// wholeName takes in the other parts of db.password.prod. In code a dot selects a member, so only the last counts.
func (s *scanner) wholeName(start, end int) (from, to int) {
	to = end
	if byteAt(s.text, end) == '.' && letters.at(s.text, end+1) {
		to = dotted.skip(upTo(s.text, start, longestName), end)
	}
	rest := s.text[end:to]
	if s.origin.syntax == source && rest != ".value" || fileEndings[extensionOf(rest)] {
		to = end
	}
	// api.key is more than key.
	if byteAt(s.text, start-1) == '.' && s.origin.syntax != source && to-start < longestName/2 {
		return max(s.content, dotted.skipBack(s.text, start, longestName/2)), to
	}
	// So is "API key", in a sentence or a caption.
	if byteAt(s.text, start-1) == ' ' && s.origin.syntax != source && s.origin.syntax != script {
		from = letters.skipBack(s.text, start-1, 16)
		word := strings.ToLower(s.text[start:to])
		qualifier := strings.ToLower(s.text[from : start-1])
		if word == "key" && keyQualifiers[qualifier] || word == "token" && tokenQualifiers[qualifier] {
			return from, to
		}
	}
	return start, to
}

// assignment reads the value after the operator at sign.
func (s *scanner) assignment(n *name, nameStart, sign int, operator string) {
	text := s.text[:s.lineEnd]
	afterSign := sign + len(operator)
	start := blanks.skip(text, afterSign)
	if strings.HasPrefix(text[start:], "** ") { // **Password:** in Markdown
		start += len("** ")
	}
	if operator == ":" { // password: str = "..."
		typeEnd := typeChars.skip(upTo(text, start, 40), start)
		if strings.HasPrefix(text[typeEnd:], "= ") && typeEnd > start {
			start = typeEnd + len("= ")
			operator = ":="
		}
	}
	isTight := operator == "=" && !blanks.at(text, sign-1)
	switch {
	case n.text == "PASS" && operator == ":" && s.origin.isText(): // a test's verdict
	case isTight && start > afterSign && s.origin.syntax != config && s.origin.syntax != source,
		isTight && strings.TrimSpace(upTo(text, start, 2)[start:]) == "":
		return // NAME= is empty
	case strings.TrimRight(text[start:min(start+4, len(text))], "\\(\r ") == "" && len(text)-start < 4:
		s.valueBelow(n, nameStart)
	case n.last() == "authorization":
		s.credentials(start)
	case n.last() == "cookie" && operator == ":" && !strings.Contains(n.text, "_"):
		s.cookies(start)
	case hasAnyPrefix(text[start:], `"""`, "'''") && len(strings.TrimSpace(upTo(text, start, 8)[start:])) == 3:
		s.longString(n, text[start:start+3])
	case text[start] == '[' && start+1 == len(text) && n.last() != "secrets":
		s.continued(n)
	case s.quoteOpens(start, nameStart):
		s.quoted(n, openingQuote(text, start))
	case text[start] == '[' && quotes.at(text, blanks.skip(text, start+1)):
		s.list(n, start+1)
	case text[start] == '(' && n.last() == "auth":
		s.userAndPassword(n, start+1)
	case len(operator) == 1 || operator == "?=" || operator == ":=":
		s.unquoted(n, site{nameStart, start, operator == ":", isTight})
	default:
		s.fallback(n, start)
	}
}

// quoteOpens tells password="x" from the end of the string "password=".
func (s *scanner) quoteOpens(start, nameStart int) bool {
	open := openingQuote(s.text, start)
	if open < 0 {
		return false
	}
	quote, _ := s.enclosingQuote(nameStart)
	isQuotedName := quotes.at(s.text, nameStart-1) && strings.IndexByte(s.text[nameStart:start], s.text[nameStart-1]) >= 0
	next := byteAt(s.text, open+1)
	return quote != s.text[open] || isQuotedName || visible[next] && strings.IndexByte(",;)+]}.", next) < 0
}

// openingQuote returns the index of the quote of a string that starts at i, also as b"..." or @"...", or -1.
func openingQuote(text string, i int) int {
	if strings.IndexByte("brufN@$", byteAt(text, i)) >= 0 {
		i++
	}
	if !quotes.at(text, i) {
		return -1
	}
	if strings.HasPrefix(text[i:], `"""`) {
		return i + 2
	}
	return i
}

// closingQuote finds the end of a string on its line, or is -1.
// Escapes are gone by now, so a quote inside a word does not count.
func closingQuote(line string, open int) int {
	at := open
	for range 4 {
		length := strings.IndexByte(line[at+1:], line[open])
		if length < 0 {
			break
		}
		at += 1 + length
		if !alnum.at(line, at+1) {
			return at
		}
		if line[at-1] == '=' || line[at-1] == ':' {
			break // the next assignment: the first quote closed a string, and opened none
		}
	}
	return -1
}

// quoted judges the string that opens at open, and returns the index after it.
func (s *scanner) quoted(n *name, open int) int {
	end := closingQuote(s.text[:s.lineEnd], open)
	if end < 0 {
		// A title or a preview may be cut off inside the value.
		end = visible.skip(upTo(s.text, open, 512), open+1)
		if n.level < certain || !looksLikePassword(s.text[open+1:end]) {
			return end
		}
	}
	s.literal(n, open+1, end)
	return min(end+1, s.lineEnd)
}

// literal judges a value whose ends are known.
func (s *scanner) literal(n *name, start, end int) {
	scheme, _, hasScheme := strings.Cut(upTo(s.text[:end], start, 12)[start:], " ")
	if n.last() == "authorization" || hasScheme && authSchemes[strings.ToLower(scheme)] {
		s.credentials(start)
		return
	}
	if isSecret(n, s.text[start:end], s.origin.syntax) {
		s.add(start, end, n.cause)
		s.valueEnd = end
	}
}

func (s *scanner) list(n *name, from int) {
	text := s.text[:s.lineEnd]
	if n.level < likely || n.last() == "secrets" {
		return
	}
	for from = blanks.skip(text, from); quotes.at(text, from); {
		from = s.quoted(n, from)
		s.valueEnd = from
		if byteAt(text, from) != ',' {
			return
		}
		from = blanks.skip(text, from+1)
	}
}

// nextLine returns a scanner at the next line, to read ahead with. The caller takes its matches back.
func (s *scanner) nextLine() *scanner {
	below := *s
	below.line = min(s.lineEnd+1, len(s.text))
	below.lineEnd = lineEnd(s.text, below.line)
	below.content = below.afterLineNumber(below.line)
	return &below
}

// continued takes the strings that begin the next lines, after one that ends in [ or ||.
func (s *scanner) continued(n *name) {
	below := s.nextLine()
	for range 64 {
		start := below.content + below.indent()
		if n.level < likely || !quotes.at(s.text[:below.lineEnd], start) {
			break
		}
		end := below.quoted(n, start)
		if byteAt(s.text, end) != ',' {
			break
		}
		below = below.nextLine()
	}
	s.matches = below.matches
}

// longString takes the lines up to three closing quotes.
func (s *scanner) longString(n *name, closing string) {
	start := min(s.lineEnd+1, len(s.text))
	value, _, _ := strings.Cut(s.text[start:], closing)
	s.literal(n, start, start+len(strings.TrimRight(value, " \t\r\n")))
}

var collectionWords = text.WordSet("passwords secrets keys tokens apikeys")

// valueBelow reads the value of a name that ends its line.
func (s *scanner) valueBelow(n *name, nameStart int) {
	s.label = pendingLabel{n, s.lineEnd}
	if s.lineEnd == len(s.text) || n.level < likely {
		return
	}
	if collectionWords[n.last()] {
		if s.origin.syntax == config && n.level == certain && s.block.layouts == 0 {
			s.block = block{indent: s.indent(), layouts: settings, itemsStay: n.last() == "secrets"}
		}
		return
	}
	below := s.nextLine()
	start := below.content + below.indent()
	value := strings.TrimRight(s.text[start:below.lineEnd], " \r")
	isDeeper := below.indent() > s.indent()
	switch open := openingQuote(value, 0); {
	case open >= 0 && isWholeValue(value, open):
		below.quoted(n, start+open)
	case s.origin.syntax == source && isDeeper && byteAt(s.text, s.lineEnd-1) != ':':
		below.fallback(n, start)
	case value == "" || containsAny(value, ": ", "=", "(") || hasAnySuffix(value, ":", "{", ",", ";"):
	case s.origin.syntax == config && isDeeper && !hasAnyPrefix(value, "- ", "#"):
		below.literal(n, start, start+len(value))
	case s.origin.isText() && n.level == certain && visible.all(value) && letters.at(value, 0) && !readsAsProse(value):
		if !isExpression(value, 0) && (isDeeper || looksLikePassword(value) || !s.beginsLine(nameStart)) {
			below.literal(n, start, start+len(value))
		}
	}
	s.matches = below.matches
}

// isWholeValue reports whether a string at the start of a line is a value, and no key or start of a sentence.
func isWholeValue(line string, open int) bool {
	end := closingQuote(line, open)
	return end >= len(line)-3 || end >= 0 && strings.IndexByte(",;)]}", line[end+1]) >= 0
}
