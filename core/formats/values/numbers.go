package values

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Unnumber undoes `cat -n` and its likes, if every line is numbered in turn. Otherwise first is 0.
func Unnumber(text string) (plain string, first int) {
	var out strings.Builder
	next := 0
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(line, " ")
		rest := strings.TrimLeft(line, "0123456789")
		number, err := strconv.Atoi(line[:len(line)-len(rest)])
		mark, width := utf8.DecodeRuneInString(rest)
		if err != nil || !strings.ContainsRune("\t→│", mark) || next != 0 && number != next {
			return text, 0
		}
		first, next = cmp.Or(first, number), number+1
		out.WriteString(rest[width:])
	}
	return out.String(), first
}
