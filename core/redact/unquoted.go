package redact

import (
	"strings"

	"banyan/core/text"
)

// A site is where a name is given a value that has no quotes.
type site struct {
	name, value int
	isColon     bool // name: value
	isTight     bool // name=value
}

// longestJudged bounds what is read of a value that may turn out to be none.
const longestJudged = 1024

// unquoted finds the end of a value by the syntax around it, and whether it is a literal at all.
func (s *scanner) unquoted(n *name, at site) {
	quote, opened := s.enclosingQuote(at.name)
	if quote != 0 && strings.IndexByte(s.text[at.name:at.value], quote) >= 0 {
		quote = 0 // it was the name's own
	}
	line := upTo(s.text[:s.lineEnd], at.value, longestJudged)
	if length := strings.IndexByte(line[at.value:], quote); quote != 0 && length >= 0 {
		line = line[:at.value+length]
	}
	before := byteAt(line, at.name-1)
	isFirst := s.beginsLine(at.name)
	isVariable := at.isTight && !lowers.some(n.text)
	in := s.origin.syntax
	isMinified := s.lineEnd-s.line > longestJudged // its quotes cannot be counted
	if in == source && (quote != 0 && !isMinified || s.inComment() || isVariable && isFirst) {
		in = output
	}
	isField := at.isTight && (before == '?' || before == '&' || before == ';' || before == '#') ||
		at.isTight && quote != 0 && opened == at.name-1
	switch {
	case isField && (in != source || (before == '?' || before == '&') && byteAt(line, at.name-2) != before):
		s.field(n, line, at, before)
	case in == source:
		s.fallback(n, at.value)
	case in == config && isFirst && quote == 0:
		s.settingValue(n, at.value)
	case at.isTight && (in == script || in == config || isVariable || strings.HasPrefix(n.text, "-")):
		s.shellWord(n, line, at.value, in == prose || in == output, isFirst)
	default:
		s.guessedValue(n, line, at, isFirst || quote != 0 && opened >= at.name-8, in)
	}
}

// accept takes a value that was judged by its start, to the end of its word.
func (s *scanner) accept(n *name, start, end int, in syntax) {
	if !isSecret(n, s.text[start:end], in) {
		s.fallback(n, start)
		return
	}
	if end-start >= longestJudged-8 {
		end = visible.skip(s.text, end)
	}
	s.add(start, end, n.cause)
	s.valueEnd = end
}

var markerChars = charsOf(" \t+-<>*#\"'`/")

// beginsLine reports whether only an indent, a bullet or a word such as export stands before the name at i.
func (s *scanner) beginsLine(i int) bool {
	if i-s.content > 120 || i < s.content {
		return false
	}
	before := s.text[min(i, markerChars.skip(s.text, s.content)):i]
	return before == "" || before == "export " || before == "set " || strings.HasSuffix(before, "/:")
}

func (s *scanner) inComment() bool {
	return hasAnyPrefix(s.text[min(s.lineEnd, s.content+s.indent()):s.lineEnd], "//", "#", "*", "/*", "--")
}

// settingValue takes the rest of a line of YAML, INI or the like.
func (s *scanner) settingValue(n *name, start int) {
	value, _, _ := strings.Cut(s.text[start:s.lineEnd], " #")
	value = strings.TrimRight(value, " \t\r")
	if anchor, rest, ok := strings.Cut(value, " "); ok && hasAnyPrefix(anchor, "&", "!!str") {
		start += len(anchor) + 1
		value = rest
	}
	switch {
	case isBlockScalar(value) && n.level >= likely:
		s.block = block{indent: s.indent(), layouts: bareValue}
	case strings.HasPrefix(value, "[") && n.level == certain && n.last() != "secrets" && strings.Contains(value, ","):
		s.flowValues(n.text, start, start+len(value))
	case value == "" || strings.IndexByte("{[#", value[0]) >= 0:
	case value[0] == '*' && urlSafe.all(value[1:]):
	case s.inComment() && strings.Contains(value, " ") && isSentence(value):
	case quotes[value[0]]:
		s.quoted(n, start)
	case isReference(value):
	default:
		if quotes.at(s.text, blanks.skipBack(s.text, start, 8)-2) {
			value = strings.TrimRight(value, ",}") // a number or a keyword in JSON
		}
		s.literal(n, start, start+len(value))
		s.shellDefaultIn(n, start, start+len(value))
	}
}

// isReference is true of var.db_password and ENV["X"], which some files of settings allow.
func isReference(value string) bool {
	return hasAnyPrefix(value, "var.", "local.", "data.", "process.env", "os.environ", "ENV[", "secrets.", "env.")
}

// field takes a parameter of a URL or a part of a connection string. An & or ; ends it only before the next name=.
func (s *scanner) field(n *name, line string, at site, separator byte) {
	allowsBlanks := separator != '?' && separator != '&' && separator != '#'
	end := at.value
	for end < len(line) && !endsField(line, end, allowsBlanks) {
		end++
	}
	end = at.value + len(strings.TrimRight(line[at.value:end], ";&.,)\r "))
	isParameter := n.text == "key" || n.text == "sig" || n.text == "signature"
	if isParameter && !allowsBlanks && end-at.value >= 8 && !isStandIn(line[at.value:end]) {
		s.add(at.value, end, n.cause)
	}
	if value := line[at.value:end]; !strings.HasPrefix(value, "{") && !strings.HasPrefix(value, "%s") {
		s.accept(n, at.value, end, script)
	}
}

var fieldNameChars = charsOf(alnumChars + "_-.[] ")

func endsField(line string, i int, allowsBlanks bool) bool {
	switch c := line[i]; c {
	case '&', ';', ',':
		return byteAt(line, fieldNameChars.skip(upTo(line, i, 40), i+1)) == '=' || byteAt(line, i+1) == ' '
	case ' ', '\t':
		// Without a semicolon to come, a blank ends the field after all: "password=abc dbname=shop".
		word := urlSafe.skip(line, i+1)
		if !allowsBlanks || word == i+1 || byteAt(line, word) == '=' || line[i+1] == '-' {
			return true
		}
		return isCommonWord(line[i+1:word]) || isProgramName(line[i+1:word])
	default:
		return quotes[c] || c == '<' || c == '>'
	}
}

// wordEnd is where a value ends that may hold any sign but a blank or a quote.
func wordEnd(line string, start int) int {
	end := start
	for end < len(line) && visible[line[end]] && !endsField(line, end, false) && !strings.HasPrefix(line[end:], "&&") {
		end++
	}
	value := strings.TrimRight(line[start:end], ";,.:\\")
	if !strings.ContainsAny(value, "([{") {
		value = strings.TrimRight(value, ")]}")
	}
	return start + len(value)
}

// shellWord takes the value of NAME=value. In a text that may be a .env file, the plain words after it belong to it.
func (s *scanner) shellWord(n *name, line string, start int, mayBeFile, isFirst bool) {
	end := wordEnd(line, start)
	value := line[start:end]
	if strings.HasPrefix(value, "$") {
		s.shellDefaultIn(n, start, end)
	}
	if isCall(value) || mayBeFile && isMember(value) {
		s.fallback(n, start)
		return
	}
	if rest := strings.TrimRight(line[end:], " \r"); mayBeFile && isFirst && continuesPassphrase(value, rest) {
		end += len(rest)
	}
	s.accept(n, start, end, script)
}

var (
	passphraseChars = charsOf(alnumChars + " ")
	usualPrograms   = text.WordSet(`psql pg_dump npm npx yarn pnpm node python python3 go cargo make docker bash sh ` +
		`ruby rails
		bundle java php terraform ansible kubectl helm git aws pytest`)
)

func continuesPassphrase(first, rest string) bool {
	words := strings.Fields(rest)
	if len(words) == 0 || len(words) > 24 || !passphraseChars.all(first+rest) {
		return false
	}
	return !isProgramName(words[0]) && !isSentence(rest)
}

func isProgramName(word string) bool { return usualPrograms[word] || len(usages[word]) > 0 }

// isSentence reports whether some words read as language, and not as a passphrase.
func isSentence(text string) bool {
	for word := range strings.FieldsSeq(upTo(text, 0, 200)) {
		word = strings.Trim(word, ".,;:()")
		if word != "" && readsAsProse(word) {
			return true
		}
	}
	return false
}

// guessedValue takes a value in a text whose syntax is not known, unless it reads as code or as a sentence.
func (s *scanner) guessedValue(n *name, line string, at site, isFirst bool, in syntax) {
	start := at.value
	end := wordEnd(line, start)
	value := line[start:end]
	rest := strings.TrimRight(line[end:], " \r")
	if comment := strings.Index(rest, " #"); comment >= 0 {
		rest = strings.TrimRight(rest[:comment], " ")
	}
	if isBlockScalar(line[start:]) && isFirst && n.level == certain {
		s.block = block{indent: s.indent(), layouts: bareValue}
		return
	}
	if value == "" || isExpression(value, byteAt(line, end)) {
		s.fallback(n, start)
		return
	}
	isGlued := at.isColon && !blanks.at(line, start-1) // auth:login, a route or a task
	switch {
	case looksLikePassword(value) && (n.level == certain || !isGlued && (isFirst || at.isTight) || looksGenerated(value)):
	case isGlued || readsAsProse(value) || !letters.at(value, 0) && !digits.all(value):
		return
	case rest == "" && isFirst, at.isTight && (rest == "" || rest[0] == ' '):
	case n.last() == "pin" && digits.all(value):
	case n.level < certain:
		return
	case isFirst && continuesPassphrase(value, rest) && lowers.at(value, 0):
		end += len(rest)
	case rest != "" && rest != "." && (in != config || rest[0] != ',' && rest[0] != '}' && rest[0] != ' '):
		if in != prose || isFirst || rest[0] != ',' && rest[0] != '.' {
			return
		}
	}
	s.accept(n, start, end, output)
}

// isExpression reports whether an unquoted value is code, given the byte after it.
func isExpression(value string, next byte) bool {
	if strings.IndexByte("([{<&*!@:$", value[0]) >= 0 && !looksLikePassword(value[1:]) || isCall(value) {
		return true
	}
	word := strings.TrimRight(value, "!?")
	isIdentifier := identifierChars.all(word)
	if isIdentifier && (mentionsSecret(word) && !digits.some(word) || codeWords[strings.ToLower(word)]) {
		return true
	}
	return isMember(value) || isIdentifier && !digits.some(value) && strings.IndexByte(";)<", next) >= 0
}

// isCall is true of getpass() and form["password"].
func isCall(value string) bool {
	open := strings.IndexAny(value, "([")
	return open > 0 && wordChars.all(strings.TrimRight(value[:open], "0123456789!")) || strings.HasPrefix(value, "`")
}

var memberSigns = strings.NewReplacer("?.", ".", "->", ".", "::", ".")

// isMember tells req.body.password and Settings.SECRET_KEY from the password Two.Words.
func isMember(value string) bool {
	value = memberSigns.Replace(strings.Trim(value, "!$&"))
	if !strings.Contains(value, ".") || len(value) > 64 || digits.at(value, 0) || !memberChars.all(value) {
		return false
	}
	return mentionsSecret(value) || lowers.at(value, 0) && !looksGenerated(value) || strings.Contains(value, "_")
}
