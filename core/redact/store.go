package redact

import "strings"

var (
	storedValue    = likelySecret("value among secrets")
	storedPassword = sureSecret("stored password")

	bulletChars      = charsOf(" \t+-<>*│|")
	commentChars     = charsOf("#;/ \t")
	settingNameChars = visibleExcept("=:\"'")
)

// storedLine replaces every value on a line of a store, unless it is plainly harmless.
func (s *scanner) storedLine() {
	if s.origin.layouts == 0 || s.line < s.storeEnd {
		return
	}
	s.sawStore = true
	start := blanks.skip(s.text[:s.lineEnd], s.content)
	end := start + len(strings.TrimRight(s.text[start:s.lineEnd], " \t\r"))
	line := s.text[start:end]
	layouts := s.origin.layouts
	if layouts&logins != 0 && dotted.all(line) && !uppers.some(line) && (!s.origin.mixed || s.line == 0) {
		s.login(start, end)
	}
	if !s.origin.isStore() || !alnum.some(line) || isRemark(line) {
		return
	}
	if layouts&netrc != 0 {
		s.netrcLine(start, end)
	}
	if layouts&pgpass != 0 {
		s.passwordField(start, end)
	}
	found := false
	if layouts&settings != 0 {
		found = s.setting(start, end)
	}
	if !found && layouts&(variables|settings) != 0 {
		found = s.variable(start, end)
	}
	switch {
	case found:
	case layouts == variables && !s.origin.mixed && variableChars.at(line, 0) && hasCaption(line):
		s.captioned(start, end) // some readers of .env files take NAME: value
	default:
		s.bareLine(start, end)
	}
}

// isRemark reports whether a line is a program's or a client's word about the store, and no part of it.
func isRemark(line string) bool {
	if len(line) > 400 || !strings.Contains(line, " ") {
		return false
	}
	isAside := line[0] == '(' && strings.HasSuffix(line, ")")
	isFailure := !strings.Contains(line, "=") && containsAny(line, failures...)
	return isAside || isFailure || hasAnyPrefix(line, remarkStarts...)
}

var (
	failures     = []string{"No such file", "Permission denied", "not found", "not exist"}
	remarkStarts = []string{
		"Error: ", "error: ", "Error from ", "Warning: ", "WARNING: ", "fatal: ", "Exit code", "-----", "==", `\ No newline`,
	}
)

// stored takes text[start:end] as the value of a name, which may be "".
func (s *scanner) stored(name string, start, end int) {
	value := s.text[start:end]
	if s.block.layouts != 0 && lowers.some(name) && isWellKnownSetting(name) {
		name = "" // below a Secret's data:, name is just another key
	}
	if !alnum.some(value) || isHarmlessSetting(name, value) {
		return
	}
	if name == "" || len(name) > longestName {
		s.add(start, end, storedValue)
		return
	}
	c := *s.nameOf(name).cause
	// An agent that quotes the line in its report quotes the name too.
	if from := start - len(name) - 1; from >= 0 && s.text[from:start] == name+"=" {
		c.after = strings.Clone(s.text[from:start])
	}
	s.add(start, end, &c)
}

// variable reads the first NAME=value of a line, whatever stands before it: export, a quote, a # or git's blame.
func (s *scanner) variable(start, end int) bool {
	text := s.text[:end]
	sign := strings.IndexByte(text[start:], '=')
	if sign < 0 {
		return false
	}
	sign += start
	nameEnd := max(start, blanks.skipBack(text, sign, 32))
	nameStart := max(start, dotted.skipBack(text, nameEnd, 4*longestName))
	name := strings.TrimLeft(text[nameStart:nameEnd], "-")
	before := strings.Trim(text[start:nameStart], " \t+-<>*#;\"'")
	isFirst := before == "" || before == "export" || before == "declare -x" || before == "set"
	isPadding := strings.Trim(text[sign:], "=") == "" && lowers.some(name) &&
		(len(name) >= shortestRandom || s.origin.layouts&bareValue != 0)
	isUsual := nameEnd == sign && (isFirst || variableChars.all(name))
	if name == "" || isPadding || !isUsual && (!isFirst || s.origin.mixed && lowers.some(name)) {
		return false
	}
	if quote := byteAt(text, nameStart-1); quotes[quote] { // "NAME=value", in a list
		end = sign + 1 + len(strings.TrimSuffix(strings.TrimRight(text[sign+1:], ",]"), string(quote)))
	}
	s.restOfLine(name, blanks.skip(s.text[:end], sign+1), end)
	return true
}

// restOfLine takes a value that runs to a comment or the end of the line or, if it is quoted, to its closing quote.
func (s *scanner) restOfLine(name string, start, end int) {
	value := s.text[start:end]
	switch {
	case value == "" || value[0] == '#' && blanks.at(s.text, start-1):
	case value[0] == '[' || value[0] == '{':
		if quotes.some(value) {
			s.quotedValues(name, start, end)
		} else {
			s.flowValues(name, start, end)
		}
	case strings.HasPrefix(value, "<<") && len(value) > 3 && variableChars.all(strings.TrimPrefix(value[2:], "-")):
		s.hereDocument(name, strings.TrimPrefix(value[2:], "-"))
	case isBlockScalar(value):
		s.block = block{indent: s.indent(), layouts: variables | settings | bareValue}
	case quotes[value[0]]:
		s.quotedToTheEnd(name, start, end)
	default:
		value, _, _ = strings.Cut(value, " #")
		s.stored(name, start, start+len(strings.TrimRight(value, " \t│")))
	}
}

// flowValues takes the values of [a, b] or {a: b}, which YAML allows without quotes.
func (s *scanner) flowValues(name string, start, end int) {
	if _, isPlaceholder := labelOf(strings.Trim(s.text[start:end], "[]")); isPlaceholder {
		return
	}
	for item := range strings.SplitSeq(s.text[start:end], ",") {
		value := item
		if _, after, ok := strings.Cut(item, ": "); ok {
			value = after
		}
		from := start + len(item) - len(strings.TrimLeft(value, "[{ "))
		s.stored(name, from, from+len(strings.TrimRight(s.text[from:start+len(item)], "]} ")))
		start += len(item) + len(",")
	}
}

// hereDocument takes the lines up to a closing word, as Terraform has them.
func (s *scanner) hereDocument(name, closing string) {
	start := min(s.lineEnd+1, len(s.text))
	value, _, _ := strings.Cut(s.text[start:], closing)
	s.storeEnd = start + len(value) + 1
	s.stored(name, start, start+len(strings.TrimRight(value, " \t\r\n")))
}

func isBlockScalar(value string) bool {
	return len(value) <= 3 && strings.Trim(value, "-+\r") == "|" || strings.Trim(value, "-+\r") == ">"
}

func (s *scanner) quotedToTheEnd(name string, open, end int) {
	quote := s.text[open]
	line := s.text[open+1 : end]
	if comment := strings.Index(line, string(quote)+" #"); comment >= 0 {
		line = line[:comment+1]
	}
	if last := strings.LastIndexByte(line, quote); last >= 0 && !alnum.some(line[last:]) {
		s.stored(name, open+1, open+1+last)
		return
	}
	// It goes on over several lines, as a key does, if the next such quote ends a line.
	length := strings.IndexByte(s.text[end:], quote)
	after := byteAt(s.text, end+length+1)
	if length >= 0 && (after == 0 || spaces[after]) && strings.IndexByte(line, quote) < 0 {
		end += length
		s.storeEnd = end
	}
	s.stored(name, open+1, end)
}

// bareLine takes a line that has no name. Amid other output, only a single word can be told to be a value.
func (s *scanner) bareLine(start, end int) {
	layouts := s.origin.layouts
	if byteAt(s.text, start+1) == ' ' || s.origin.mixed || layouts&bareValue == 0 {
		start = bulletChars.skip(s.text[:end], start)
	}
	line := s.text[start:end]
	isWord := visible.all(line)
	switch {
	case line == "" || layouts&(variables|settings|bareValue) == 0 || line[0] == '#' && layouts&bareValue == 0:
	case line[0] == '<' && strings.HasSuffix(line, ">"):
	case quotes[line[0]] && (!s.origin.mixed || layouts&bareValue != 0):
		s.quotedValues("", start, end)
	case s.origin.mixed && (!isWord || layouts&bareValue == 0 || strings.HasSuffix(line, ":")):
	case isWord || layouts != variables:
		s.stored("", start, end)
	}
}

func (s *scanner) netrcLine(start, end int) {
	text := s.text[:end]
	previous := ""
	for start < end {
		stop := visible.skip(text, start)
		if previous == "password" || previous == "account" {
			if text[start] == '"' {
				start++
				stop = closingQuoteAsWritten(text, start-1)
			}
			if !isStandIn(text[start:stop]) {
				s.add(start, stop, storedPassword)
			}
		}
		previous = text[start:stop]
		start = blanks.skip(text, max(stop, start+1))
	}
}

// passwordField takes the fifth field of .pgpass, and what follows the user in .htpasswd and shadow.
func (s *scanner) passwordField(start, end int) {
	fields := strings.SplitN(s.text[start:end], ":", 5)
	if len(fields) < 2 || strings.Contains(strings.TrimLeft(fields[0], "# "), " ") || strings.HasPrefix(fields[1], " ") {
		return
	}
	password := fields[len(fields)-1]
	if len(fields) < 5 || strings.HasPrefix(fields[1], "$") {
		password = s.text[start+len(fields[0])+1 : end]
	}
	if !isStandIn(password) && alnum.some(password) {
		s.add(end-len(password), end, storedPassword)
	}
}
