package redact

import (
	"strings"

	"banyan/core/text"
)

// settingVerbs come before a name and a value that only a blank separates.
var settingVerbs = text.WordSet(`ENV ARG set setx setenv SetEnv SET define -x -gx -Ux --global --add config ` +
	`proxy_set_header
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
	case value == "FOR" && previous == "SET": // SET PASSWORD FOR ann = '...'
		if sign := strings.Index(text[start:], "= '"); sign >= 0 {
			s.quoted(n, start+sign+len("= "))
		}
	case value == "" || isCall(value), !isOption && (s.origin.syntax == source || previous == "define"):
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

var sqlAccountStatements = []string{
	"create user ", "alter user ", "create role ", "alter role ", "create or replace user ", "grant ", "database link ",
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
	word := text[start:visible.skip(upTo(text, start, 128), start)]
	end := start + len(strings.TrimRight(word, ";,)\"'`"))
	// Prose says "identified by" too, but not in capitals, and not after "create user".
	before := foldCase(text[max(s.content, wordEnd-200):wordEnd])
	isSQL := text[wordEnd-1] == 'D' || containsAny(before, sqlAccountStatements...)
	if c := byteAt(text, start); c == '\'' || c == '"' && isSQL {
		end = closingQuote(text, start)
		start++
	} else if !isSQL || !lowers.some(text[start:end]) {
		return
	}
	if end > start && !isStandIn(text[start:end]) {
		s.add(start, end, sqlPassword)
	}
}
