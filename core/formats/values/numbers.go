package values

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// Unnumber undoes `cat -n` and its likes, if every line is numbered in turn. Otherwise first is 0.
func Unnumber(text string) (plain string, first int) {
	var out strings.Builder
	next := 0
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(line, " ")
		number := 0
		digits := 0
		for ; digits < min(len(line), 9) && line[digits]-'0' <= 9; digits++ {
			number = number*10 + int(line[digits]-'0')
		}
		rest := line[digits:]
		mark, width := utf8.DecodeRuneInString(rest)
		if digits == 0 || mark != '\t' && mark != '→' && mark != '│' || next != 0 && number != next {
			return text, 0
		}
		if next == 0 {
			out.Grow(len(text))
		}
		first = cmp.Or(first, number)
		next = number + 1
		out.WriteString(rest[width:])
	}
	return out.String(), first
}
