package redact

import "strings"

var (
	bareChars      = visibleExcept("\"'`,;&()<>{}[]\\")
	shellChars     = visibleExcept("\"'`")
	lineEnds       = charsOf("\r\n#\"'")
	nameClose      = charsOf("\"'`] \t*")
	plainWordChars = charsOf(lowerChars + "-!")
	operators      = charsOf("=>")
)

// assignment reads the value after the = or : at i, if the name before it calls for that.
func (s *scanner) assignment(i int) {
	text := s.text
	if strings.HasPrefix(text[i:], "://") {
		s.urlPassword(i + len("://"))
		return
	}
	nameEnd := nameClose.skipBack(text, i, 32)
	if i < s.valueEnd || !alnum.at(text, nameEnd-1) {
		return
	}
	name := text[urlSafe.skipBack(text, nameEnd, 64):nameEnd]
	level := sensitivityOf(name)
	if level == harmless || strings.HasPrefix(text[i:], "::") {
		return
	}
	start := blanks.skip(text, operators.skip(text, i+1))
	if strings.HasPrefix(text[start:], "** ") { // **Password:** in Markdown
		start += len("** ")
	}
	if text[i] == ':' { // password: str = "..."
		if sign := blanks.skip(text, letters.skip(text, start)); strings.HasPrefix(text[sign:], "= ") && quotes.at(text, sign+2) {
			start = sign + 2
		}
	}
	tight := text[i] == '=' && nameEnd == i
	if tight && start > i+1 && blanks[text[i+1]] {
		return // NAME= is empty
	}
	s.value(name, level, start, tight)
}

// option reads --password VALUE and curl's -u user:password.
func (s *scanner) option(i int) {
	text := s.text
	end := urlSafe.skip(text, i)
	if i < s.valueEnd || end-i < 2 || !blanks.at(text, end) {
		return
	}
	name, start := text[i:end], end+1
	if name == "-u" || name == "--user" {
		if quotes.at(text, start) {
			start++
		}
		pair := text[start:shellChars.skip(text, start)]
		user, password, _ := strings.Cut(pair, ":")
		if mailbox := strings.ReplaceAll(user, "@", ""); dotted.all(mailbox) && !isStandIn(password) && !digits.all(password) && password[0] != '/' {
			s.add(Secret, "password in a command", start+len(user)+1, start+len(pair))
		}
		return
	}
	if level := sensitivityOf(name); level != harmless && name[1] == '-' && !strings.HasPrefix(text[start:], "-") {
		if !quotes.at(text, start) && letters.all(text[start:bareChars.skip(text, start)]) {
			level = suspect // "the --password option"
		}
		s.value(name, level, start, true)
	}
}

// value judges what starts at start. tight is NAME=value, as a shell, a URL or a .env file has it.
func (s *scanner) value(name string, level sensitivity, start int, tight bool) {
	text := s.text
	if strings.HasSuffix(strings.ToLower(name), "cookie") && !quotes.at(text, start) {
		s.cookies(start)
		return
	}
	if level == header {
		from, to, secret := credentials(text, start)
		if s.valueEnd = to; secret {
			s.add(Secret, authorizationReason, from, to)
		}
		return
	}
	var end int
	if quotes.at(text, start) {
		start, end = start+1, closingQuote(text, start)
		if end < 0 || !isSecret(level, text[start:end]) {
			return
		}
	} else {
		variable := tight && !lowers.some(name)
		if end = bareChars.skip(text, start); variable && level == sensitive && end > start {
			end = shellChars.skip(text, end)
		}
		s.valueEnd = end
		end = start + len(strings.TrimRight(text[start:end], ".,;:)\\"))
		if !isSecret(level, text[start:end]) || isCode(text, start, end, variable, tight) {
			return
		}
	}
	s.add(Secret, reasonFor(name), start, end)
	s.valueEnd = end
}

func reasonFor(name string) string { return "value of " + name }

// closingQuote finds the end of a string on its line. Escapes are gone by now, so a quote inside a word does not count.
func closingQuote(text string, open int) int {
	text = upTo(text, open, 8192)
	for i := open + 1; i < len(text) && text[i] != '\n'; i++ {
		if text[i] == text[open] && !alnum.at(text, i+1) {
			return i
		}
		if (text[i] == '=' || text[i] == ':') && quotes.at(text, i+1) && alnum.at(text, i+2) {
			break // the next assignment: this quote closed a string, and opened none
		}
	}
	return -1
}

// isCode reports whether an unquoted value is an expression, a type or prose.
func isCode(text string, start, end int, variable, tight bool) bool {
	value, next := text[start:end], byte('\n')
	if end < len(text) {
		next = text[end]
	}
	member := strings.Contains(value, ".") && len(value) < 48 && !digits[value[0]] && identifierChars.all(strings.Trim(strings.ReplaceAll(value, "?.", "."), "!"))
	switch {
	case strings.IndexByte("([{<", next) >= 0 || strings.IndexByte("/~$", value[0]) >= 0 && len(value) < 24 && !digits.some(value):
		return true
	case variable:
		return strings.ContainsAny(value, "([") && wordChars.all(value[:strings.IndexAny(value, "([")]) || member && !digits.some(value)
	case member:
		return true
	case digits.some(value) || looksRandom(value):
		return false
	case strings.ContainsAny(value[1:len(value)-1], "@#!^%"):
		return false
	case notValues[strings.ToLower(strings.TrimRight(value, "!?"))]: // String!
		return true
	case !letters[value[0]] || !plainWordChars.all(value[1:]) || next == ',' || next == ')':
		return true
	}
	// A plain word is a password only in a setting: password=word, or alone on its line.
	after := blanks.skip(text, end)
	return !tight && after < len(text) && !lineEnds[text[after]]
}

// credentials finds the secret part of an Authorization header's value.
func credentials(text string, start int) (from, to int, secret bool) {
	if quotes.at(text, start) {
		start++
	}
	to = credentialChars.skip(upTo(text, start, 16), start)
	hasScheme := authSchemes[strings.ToLower(text[start:to])]
	if hasScheme {
		start = blanks.skip(text, to)
	}
	value := strings.TrimRight(text[start:credentialChars.skip(text, start)], ".:")
	// After a scheme, only prose ("Bearer authentication") and names (API_TOKEN) are harmless.
	mixedCase := len(value) >= 8 && uppers.some(value) && lowers.some(value)
	secret = looksRandom(value) || hasScheme && !isStandIn(value) && (mixedCase || len(value) >= 16 && lowers.some(value))
	return start, start + len(value), secret
}

// cookies reads name=value; name=value.
func (s *scanner) cookies(start int) {
	for text := s.text; ; {
		end := bareChars.skip(text, start)
		s.valueEnd = end
		if _, value, _ := strings.Cut(text[start:end], "="); looksRandom(value) {
			s.add(Secret, "cookie", end-len(value), end)
		}
		if !strings.HasPrefix(text[end:], "; ") {
			return
		}
		start = end + len("; ")
	}
}
