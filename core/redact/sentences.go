package redact

import (
	"strings"

	"banyan/core/text"
)

var (
	linkingWords = text.WordSet("is 's was be = : -> →")
	fillerWords  = text.WordSet("now still just currently actually simply")
	leadingWords = text.WordSet("for of on in to at that which i we you it should will has must")
	settingWords = text.WordSet("set changed reset defaults")
	spokenSecret = likelySecret("password in a sentence")
)

// sentence reads "the password for staging is ...", "set the token to ..." and "log in with password ...".
func (s *scanner) sentence(n *name, from int) {
	isCode := s.origin.syntax == source && !s.inComment()
	if n.level < likely && n.text != "key" || n.last() == "authorization" || isCode {
		return
	}
	text := upTo(s.text[:s.lineEnd], from, 200)
	before, _, _ := strings.Cut(text[max(s.content, from-len(n.text)-32):from], n.text)
	before = foldCase(before)
	// "Set the password to ..." gives one, and "add the password to ..." does not.
	sets := containsAny(before, "set ", "chang", "updat", "rotat")
	logsIn := s.origin.syntax == prose && strings.EqualFold(n.text, "password") &&
		hasAnySuffix(before, "with ", "with the ", "using ", "and ") && containsAny(before, "log", "sign", "user", "connect")
	link := "" // the word that says that the value comes next
	for count := 0; from < len(text) && count < 9; count++ {
		end := visible.skip(text, from)
		word := text[from:end]
		switch {
		case settingWords[word]:
			sets = true
			link = ""
		case word == "to" || word == "as":
			if sets && count <= 4 {
				link = word
			}
		case linkingWords[strings.TrimSuffix(word, ":")], count > 0 && link == "" && strings.HasSuffix(word, ":"):
			link = word
		case link != "" && fillerWords[word]:
		case link == "to" && word == "the":
			link = "" // "I changed the password to the vault: ..."
		case link != "", count == 0 && !leadingWords[word] && !isCommonWord(word):
			s.spokenValue(n, from, link != "" || logsIn)
			return
		case hasAnySuffix(word, ".", "?", "!", ",", ";"):
			return
		}
		from = blanks.skip(text, max(end, from+1))
	}
}

// A spoken is the word, or the quotation, that may be the value in a sentence.
type spoken struct {
	value, rest string
	isQuoted    bool
	isLinked    bool // "is" or the like stands before it
}

func (s *scanner) spokenValue(n *name, start int, isLinked bool) {
	text := upTo(s.text[:s.lineEnd], start, 512)
	var end int
	isQuoted := quotes[text[start]] && closingQuote(text, start) > 0
	if isQuoted {
		end = closingQuote(text, start)
		start++
	} else {
		start = len(text) - len(strings.TrimLeft(text[start:], "*"))
		end = start + len(strings.TrimRight(text[start:wordEnd(text, start)], ".,;:?)*"))
	}
	said := spoken{text[start:end], text[end:], isQuoted, isLinked}
	length := said.secretLength(n, s.origin.syntax)
	if length == 0 {
		return
	}
	c := spokenSecret
	if looksLikePassword(said.value) {
		c = n.cause
	}
	s.add(start, start+length, c)
	s.valueEnd = start + length
}

// secretLength is 0 if the sentence only goes on, and more than the value's length for a passphrase of several words.
func (w spoken) secretLength(n *name, in syntax) int {
	value := w.value
	if value == "" || isExpression(value, 0) || isStandIn(value) || isPath(value) || strings.Contains(value, "://") {
		return 0
	}
	isPassword := n.level == certain && hasAnyPrefix(n.last(), "pass", "pw") || n.last() == "pin" && digits.all(value)
	isGenerated := looksGenerated(value) && !hasIDPrefix(value) && !hasAnyPrefix(value, digestLeads...)
	isJoined := w.isLinked && !w.isQuoted && in == prose && isJoinedWords(value)
	isOdd := looksLikePassword(value) && !isTechnicalWord(value)
	switch {
	case isGenerated && (isPassword || w.isLinked || len(value) >= shortestRandom):
	case isJoined && n.level >= likely && n.last() != "pin":
	case n.level < certain && !isPassword:
		return 0
	case isOdd && (w.isLinked || isPassword && len(value) >= 8 && !strings.Contains(value, "/")):
	case !w.isLinked && !w.isQuoted, readsAsProse(value), isLabel(value), repeatsName(n, value):
		return 0
	case w.isQuoted:
	case len(value) >= 4 && endsClause(w.rest) && n.text != "secret" && n.text != "secrets":
	default:
		more := w.rest[:passphraseChars.skip(w.rest, 0)]
		if !isPassword || !continuesPassphrase(value, more) {
			return 0
		}
		return len(value) + len(strings.TrimRight(more, " "))
	}
	return len(value)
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

var technicalStarts = strings.Fields("base64 sha1 sha2 sha5 sha- argon2 pbkdf2 aes- aes1 aes2 utf8 utf- oauth2 ed25519")

// isTechnicalWord is true of base64-encoded, SHA-256 and 32-byte.
func isTechnicalWord(word string) bool {
	return hasAnyPrefix(strings.ToLower(word), technicalStarts...) ||
		strings.Contains(word, "-") && !uppers.some(word) && randomness(word) < 0
}
