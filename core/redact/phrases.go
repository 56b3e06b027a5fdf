package redact

import "strings"

// settingVerbs come before a name and a value that only a blank separates.
var settingVerbs = setOf(`ENV ARG set setx setenv SetEnv SET define -x -gx -Ux --global --add config proxy_set_header
	fastcgi_param`)

// afterBlank reads a value that only blanks separate from its name.
func (s *scanner) afterBlank(n *name, nameStart, start int) {
	text := upTo(s.text[:s.lineEnd], start, longestJudged)
	previousEnd := blanks.skipBack(text, nameStart, 8)
	previous := text[urlSafe.skipBack(text, previousEnd, 16):previousEnd]
	if strings.HasSuffix(text[:nameStart], "/:") { // npm config set //host/:_authToken VALUE
		previous = "set"
	}
	end := wordEnd(text, start)
	value := text[start:end]
	isOption := strings.HasPrefix(n.text, "-")
	isLast := strings.Trim(text[end:], " \r;") == ""
	isSet := settingVerbs[previous] && (s.origin.syntax == script || isLast || !lowers.some(n.text))
	isDirective := s.beginsLine(nameStart) && !s.inComment() && isLast
	switch {
	case start == len(text) || text[start] == '-':
	case text[start] == '\\' && isOption:
		s.valueBelow(n, nameStart)
	case text[start] == '|' && byteAt(text, previousEnd-1) == '|':
		s.cell(n, start+1)
	case quotes[text[start]] && text[start] != '`':
		if isOption || isSet || n.level == certain && s.isQuotedSecret(n, nameStart, start) {
			s.quoted(n, start)
		}
	case value == "" || isCall(value):
		s.sentence(n, start)
	case isOption && (s.origin.syntax == source || s.origin.syntax == prose) && n.level < certain:
		if looksGenerated(value) {
			s.accept(n, start, end, script)
		}
	case isOption, isSet:
		if !readsAsProse(value) && (lowers.some(value) || digits.some(value)) {
			s.accept(n, start, end, script)
		}
	case isDirective && n.level == certain && !readsAsProse(value) && s.isDirectiveValue(n, value),
		n.text == "password" && containsAny(text[max(s.content, nameStart-120):nameStart], "machine ") &&
			containsAny(text[max(s.content, nameStart-120):nameStart], "login "):
		s.accept(n, start, end, script)
	default:
		s.sentence(n, start)
	}
}

// isQuotedSecret tells SQL's PASSWORD '...' from the end of the string "Enter password ".
func (s *scanner) isQuotedSecret(n *name, nameStart, open int) bool {
	quote, _ := s.enclosingQuote(nameStart)
	return quote != s.text[open] && visible.at(s.text, open+1) && n.last() != "secret" && n.last() != "secrets"
}

// isDirectiveValue tells "requirepass word" in a file of settings from "Password strength" and "password string".
func (s *scanner) isDirectiveValue(n *name, value string) bool {
	isSetting := s.origin.syntax == config || n.text == "requirepass" || n.text == "masterauth"
	return s.origin.syntax != source && (isSetting || looksLikePassword(value) && !isExpression(value, 0))
}

// cell reads the second cell of | password | ... |.
func (s *scanner) cell(n *name, from int) {
	rest := upTo(s.text[:s.lineEnd], from, 256)[from:]
	cell, after, _ := strings.Cut(rest, "|")
	value := strings.Trim(cell, " `")
	if n.level < likely || value == "" || !visible.all(value) || readsAsProse(value) || isExpression(value, 0) {
		return
	}
	if looksLikePassword(value) || n.level == certain && strings.TrimSpace(after) == "" && s.beginsRow() {
		start := from + strings.Index(cell, value)
		s.accept(n, start, start+len(value), output)
	}
}

// beginsRow reports whether the line is a table's row that is not its header, which a rule follows.
func (s *scanner) beginsRow() bool {
	return !containsAny(upTo(s.text, s.lineEnd, 8)[s.lineEnd:], "--", ":-")
}

var (
	linkingWords = setOf("is 's was to be = : -> → as")
	fillerWords  = setOf("now still just currently actually simply set")
	leadingWords = setOf("for of on in to at that which i we you it should will has must changed")
	spokenSecret = likelySecret("password in a sentence")
)

// sentence reads "the password for staging is ...", "set the token to ..." and "with password ...".
func (s *scanner) sentence(n *name, from int) {
	if n.level < likely && n.text != "key" || s.origin.syntax == source && !s.inComment() {
		return
	}
	text := upTo(s.text[:s.lineEnd], from, 200)
	isLinked := false
	// "Set the password to ..." gives one, and "add the password to ..." does not.
	sets := containsAny(foldCase(text[max(s.content, from-60):]), "set ", "chang", "updat", "rotat", "default")
	for count := 0; from < len(text) && count < 9; count++ {
		end := visible.skip(text, from)
		word := text[from:end]
		switch {
		case (word == "to" || word == "as") && !sets:
		case linkingWords[strings.TrimSuffix(word, ":")], count > 0 && !isLinked && strings.HasSuffix(word, ":"):
			isLinked = true
		case isLinked && fillerWords[word]:
		case isLinked, count == 0 && !leadingWords[word]:
			if s.spokenValue(n, from, isLinked) || !isLinked && !isCommonWord(word) {
				return
			}
			if isLinked && !strings.HasSuffix(text[:from], " to ") {
				return
			}
			isLinked = false // "I changed the password to the vault: ..."
		case hasAnySuffix(word, ".", "?", "!", ",", ";"):
			return
		}
		from = blanks.skip(text, max(end, from+1))
	}
}

// spokenValue judges the word at start, and reports whether it was a value.
func (s *scanner) spokenValue(n *name, start int, isLinked bool) bool {
	text := upTo(s.text[:s.lineEnd], start, 512)
	isPassword := n.level == certain && hasAnyPrefix(n.last(), "pass", "pw") || n.last() == "pw" || n.last() == "pin"
	end := visible.skip(text, start)
	isQuoted := quotes[text[start]] && closingQuote(text, start) > 0
	if isQuoted {
		end = closingQuote(text, start)
		start++
	} else {
		start = end - len(strings.TrimLeft(text[start:end], "*"))
		end = start + len(strings.TrimRight(text[start:wordEnd(text, start)], ".,;:?)*"))
	}
	value := text[start:end]
	if value == "" || isExpression(value, 0) || isStandIn(value) || isPath(value) || strings.Contains(value, "://") {
		return false
	}
	switch {
	case looksGenerated(value) && (n.level >= likely || isLinked) && !hasIDPrefix(value):
	case isLinked && n.level >= likely && n.last() != "pin" && s.origin.syntax == prose && isJoinedWords(value) && !isQuoted:
	case n.level < certain && !isPassword, n.last() == "pin" && !digits.all(value):
		return false
	case looksLikePassword(value) && (isLinked || len(value) >= 8) && !isTechnicalWord(value):
	case !isLinked && !isQuoted, readsAsProse(value), isLabel(value), repeatsName(n, value):
		return false
	case !isQuoted && (n.text == "secret" || n.text == "secrets" || len(value) < 4 || !endsClause(text[end:])):
		rest := text[end : end+passphraseChars.skip(text[end:], 0)]
		if !isPassword || !continuesPassphrase(value, rest) {
			return false
		}
		end += len(strings.TrimRight(rest, " "))
	}
	c := spokenSecret
	if looksLikePassword(value) {
		c = n.cause
	}
	s.add(start, end, c)
	s.valueEnd = end
	return true
}

// isJoinedWords is true of some_word, Two.Words and TwoWords, which no sentence goes on with.
func isJoinedWords(word string) bool {
	isJoined := strings.ContainsAny(word, "_.") || uppers.some(word[1:])
	return isJoined && len(word) >= 10 && lowers.some(word) && memberChars.all(word)
}

// valueBeforeName reads "use ... as the password".
func (s *scanner) valueBeforeName(n *name, nameStart int) {
	before := s.text[max(s.content, nameStart-160):max(s.content, nameStart)]
	if !s.origin.isText() || n.level < certain || !strings.HasSuffix(before, " ") {
		return
	}
	for _, link := range []string{" as the ", " as my ", " is the ", " is my ", " for the "} {
		at := strings.LastIndex(before, link)
		if at < 0 || strings.Count(before[at+len(link):], " ") > 1 {
			continue
		}
		word := before[visible.skipBack(before, at, at):at]
		value := strings.Trim(word, "\"'`*")
		isNamed := link[1] == 'a' && strings.HasSuffix(foldCase(before[:at]), "use "+foldCase(word)) && !readsAsProse(value)
		if len(value) > 3 && (isNamed || looksGenerated(value)) && !isExpression(value, 0) && !isStandIn(value) {
			start := nameStart - len(before) + at - len(word) + strings.Index(word, value)
			s.add(start, start+len(value), spokenSecret)
		}
	}
}

// endsClause tells "the password is swordfish, so..." from "the password is user input".
func endsClause(rest string) bool {
	words := strings.Fields(upTo(rest, 0, 40))
	return len(words) == 0 || !letters.at(words[0], 0) || isCommonWord(words[0])
}

// isTechnicalWord is true of base64-encoded, SHA-256 and 32-byte.
func isTechnicalWord(word string) bool {
	return hasAnyPrefix(strings.ToLower(word), "base64", "sha", "argon2", "pbkdf2", "aes", "utf", "oauth2", "ed25519") ||
		strings.Contains(word, "-") && !uppers.some(word) && randomness(word) < 0
}

var loginCall = name{text: "login", words: []string{"login"}, level: likely, cause: likelySecret("password of a login")}

// loginPair reads "login: ann / ...", login("ann", "...") and sqlplus's NAME/VALUE@HOST.
func (s *scanner) loginPair(wordEnd int) {
	text := upTo(s.text[:s.lineEnd], wordEnd, 120)
	if byteAt(text, wordEnd) == '(' {
		s.userAndPassword(&loginCall, wordEnd+1)
		return
	}
	before, after, ok := strings.Cut(text[wordEnd:], "/")
	words := strings.Fields(before)
	if !ok || len(words) == 0 || len(words) > 3 || strings.IndexByte(" :", before[0]) < 0 {
		return
	}
	start := blanks.skip(text, len(text)-len(after))
	value, _, _ := strings.Cut(text[start:visible.skip(text, start)], "@")
	value = strings.TrimRight(value, ".,;)`")
	isOracle := strings.HasSuffix(text[:wordEnd], "sqlplus") && !isStandIn(value) && value != "nolog"
	if isOracle || looksGenerated(value) && !strings.Contains(value, "/") {
		s.add(start, start+len(value), commandPassword)
	}
}

var sqlPassword = sureSecret("password in SQL")

// identifiedBy reads IDENTIFIED [WITH plugin] BY '...'.
func (s *scanner) identifiedBy(wordEnd int) {
	text := s.text[:s.lineEnd]
	by := strings.Index(foldCase(upTo(text, wordEnd, 48)[wordEnd:]), " by ")
	if by < 0 {
		return
	}
	start := blanks.skip(text, wordEnd+by+len(" by "))
	end := identifierChars.skip(upTo(text, start, 128), start)
	isUpper := text[wordEnd-1] == 'D'
	if c := byteAt(text, start); c == '\'' || c == '"' && isUpper {
		end = closingQuote(text, start)
		start++
	} else if !isUpper || !lowers.some(text[start:end]) {
		return
	}
	if end > start && !isStandIn(text[start:end]) {
		s.add(start, end, sqlPassword)
	}
}
