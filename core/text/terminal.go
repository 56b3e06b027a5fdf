package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Terminal makes any text safe to print. It drops escape sequences, turns a carriage return into a line
// break, and shows other control characters, direction overrides and invalid bytes as U+FFFD.
// Line breaks and tabs stay.
func Terminal(text string) string {
	if isPlainASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return '\n'
		case r == '\n' || r == '\t':
			return r
		case unicode.IsControl(r) || overridesDirection(r):
			return utf8.RuneError
		}
		return r
	}, strings.ReplaceAll(StripEscapes(text), "\r\n", "\n"))
}

func isPlainASCII(text string) bool {
	for i := range len(text) {
		if c := text[i]; c-' ' > '~'-' ' && c != '\n' && c != '\t' {
			return false
		}
	}
	return true
}

// Line makes any text one line that is safe to print, with each run of white space as one space.
// A line of more than limit characters is cut and ends in an ellipsis; a limit of 0 keeps it whole.
func Line(text string, limit int) string {
	var line strings.Builder
	count, last, space := 0, 0, false
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == escape {
			size = EscapeLength(text)
		}
		text = text[size:]
		switch {
		case r == escape:
			continue
		case unicode.IsSpace(r):
			space = count > 0
			continue
		case unicode.IsControl(r) || overridesDirection(r):
			r = utf8.RuneError
		}
		for _, c := range [2]rune{' ', r} {
			if c == ' ' && !space {
				continue
			}
			if count == limit && limit > 0 {
				return strings.TrimSuffix(line.String()[:last], " ") + "…"
			}
			last = line.Len()
			line.WriteRune(c)
			count++
		}
		space = false
	}
	return line.String()
}

// TerminalJSON escapes the characters that JSON allows raw but that a terminal obeys.
func TerminalJSON(encoded []byte) []byte {
	var safe []byte
	done := 0
	for at, c := range encoded {
		if c < 0x7f || c != 0x7f && c != 0xc2 && c != 0xe2 {
			continue
		}
		if r, size := utf8.DecodeRune(encoded[at:]); unicode.IsControl(r) || overridesDirection(r) {
			safe = append(safe, encoded[done:at]...)
			safe = fmt.Appendf(safe, `\u%04x`, r)
			done = at + size
		}
	}
	if safe == nil {
		return encoded
	}
	return append(safe, encoded[done:]...)
}

const escape = 0x1b

// StripEscapes removes terminal escape sequences, such as colours and window titles.
func StripEscapes(text string) string { return stripEscapes(text, false) }

// KeepColours removes the terminal escape sequences that set no colour.
func KeepColours(text string) string { return stripEscapes(text, true) }

func stripEscapes(text string, keepColours bool) string {
	at := strings.IndexByte(text, escape)
	if at < 0 {
		return text
	}
	var plain strings.Builder
	plain.Grow(len(text))
	for ; at >= 0; at = strings.IndexByte(text, escape) {
		end := at + EscapeLength(text[at:])
		if keepColours && text[end-1] == 'm' && text[at+1] == '[' {
			at = end
		}
		plain.WriteString(text[:at])
		text = text[end:]
	}
	plain.WriteString(text)
	return plain.String()
}

// EscapeLength measures the ECMA-48 sequence that text starts with. One that never ends is only its
// introducer, so that it cannot hide the text after it.
func EscapeLength(text string) int {
	if len(text) == 1 {
		return 1
	}
	switch text[1] {
	case '[':
		end := skipRange(text, 2, 0x20, 0x3f)
		if end < len(text) && text[end] >= 0x40 && text[end] <= 0x7e {
			return end + 1
		}
		return 2
	case ']', 'P', 'X', '^', '_':
		end := 2 + strings.IndexAny(text[2:], "\a\x1b\n")
		switch {
		case text[end] == '\a':
			return end + 1
		case strings.HasPrefix(text[end:], "\x1b\\"):
			return end + 2
		}
		return 2
	}
	if end := skipRange(text, 1, 0x20, 0x2f); end < len(text) && text[end] >= 0x30 && text[end] <= 0x7e {
		return end + 1
	}
	return 1
}

func skipRange(text string, at int, low, high byte) int {
	for at < len(text) && text[at] >= low && text[at] <= high {
		at++
	}
	return at
}

// overridesDirection reports whether r can reorder the text around it.
func overridesDirection(r rune) bool {
	return r >= 0x202a && r <= 0x202e || r >= 0x2066 && r <= 0x2069
}
