package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A charset is a table, since the scanner consults one for every byte.
type charset [256]bool

const (
	digitChars = "0123456789"
	upperChars = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	lowerChars = "abcdefghijklmnopqrstuvwxyz"
	alnumChars = digitChars + upperChars + lowerChars
)

var (
	digits      = charsOf(digitChars)
	uppers      = charsOf(upperChars)
	lowers      = charsOf(lowerChars)
	letters     = charsOf(upperChars + lowerChars)
	alnum       = charsOf(alnumChars)
	hexChars    = charsOf(digitChars + "abcdefABCDEF")
	urlSafe     = charsOf(alnumChars + "_-")
	dotted      = charsOf(alnumChars + "_-.")
	base64Chars = charsOf(alnumChars + "+/=")
	blanks      = charsOf(" \t")
	spaces      = charsOf(" \t\r\n")
	visible     = visibleExcept("")
	quotes      = charsOf("\"'`")
)

func charsOf(chars string) *charset {
	var set charset
	for i := range len(chars) {
		set[chars[i]] = true
	}
	return &set
}

// visibleExcept is every byte but spaces, control characters and chars.
func visibleExcept(chars string) *charset {
	set := charsOf(chars)
	for b := range set {
		set[b] = b > ' ' && !set[b]
	}
	return set
}

func (c *charset) others() *charset {
	var set charset
	for b := range set {
		set[b] = !c[b]
	}
	return &set
}

// at reports whether text has a byte at i, and it is in the set.
func (c *charset) at(text string, i int) bool { return i >= 0 && i < len(text) && c[text[i]] }

// skip returns the end of the run that starts at i.
func (c *charset) skip(text string, i int) int {
	for i < len(text) && c[text[i]] {
		i++
	}
	return i
}

// skipBack returns the start of the run that ends at i, looking back at most limit bytes.
func (c *charset) skipBack(text string, i, limit int) int {
	for stop := max(0, i-limit); i > stop && c[text[i-1]]; {
		i--
	}
	return i
}

func (c *charset) all(text string) bool { return c.skip(text, 0) == len(text) }

func (c *charset) some(text string) bool {
	for i := range len(text) {
		if c[text[i]] {
			return true
		}
	}
	return false
}

// upTo cuts text off n bytes after i, which bounds the work done at one place.
func upTo(text string, i, n int) string { return text[:min(len(text), i+n)] }

// isPercentCode reports whether an encoded ASCII character, such as %2F, starts at i.
func isPercentCode(text string, i int) bool {
	return byteAt(text, i) == '%' && digits.at(text, i+1) && hexChars.at(text, i+2)
}

// byteAt is 0 outside the text.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// lineEnd returns the index of the next line break from i on, or the text's length.
func lineEnd(text string, i int) int {
	if length := strings.IndexByte(text[i:], '\n'); length >= 0 {
		return i + length
	}
	return len(text)
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// isWholeWord takes _ as a boundary, as in name_backup, and so are scripts written without spaces.
func isWholeWord(text string, start, end int) bool {
	inWord := func(r rune, _ int) bool { return unicode.IsDigit(r) || unicode.IsLower(r) || unicode.IsUpper(r) }
	if inWord(utf8.DecodeRuneInString(text[end:])) {
		return false
	}
	if !inWord(utf8.DecodeLastRuneInString(text[:start])) || isPercentCode(text, start-3) {
		return true
	}
	before := text[max(0, start-24):start]
	bracket := strings.LastIndexByte(before, '[')
	return bracket >= 0 && controlSequenceEnd(before, bracket) == len(before)
}

// indexOf turns lists of words, by their values, into values by their words.
func indexOf[T comparable](lists map[T]string) map[string]T {
	index := map[string]T{}
	for value, words := range lists {
		for word := range strings.FieldsSeq(words) {
			index[word] = value
		}
	}
	return index
}
