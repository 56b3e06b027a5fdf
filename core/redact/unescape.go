package redact

import (
	"encoding/binary"
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"

	"banyan/core/text"
)

const escape = 0x1b

// unescaped is a text as a reader would see it: without terminal codes, and
// with backslash escapes decoded however many times they were applied.
type unescaped struct {
	text  string
	edits []edit
	// hidesMore says that a viewer hides more of some terminal code than was taken out, such as a link's address.
	hidesMore bool
}

// An edit says that text[start:end] stands for source[from:to].
type edit struct{ start, end, from, to int }

// unescape takes out colour codes, or with asShown every code that a viewer hides, along with any text in it.
func unescape(source string, asShown bool) unescaped {
	var (
		hidesMore bool
		out       strings.Builder
		edits     []edit
		done      int
	)
	for i := nextEscape(source, 0); i < len(source); i = nextEscape(source, i+1) {
		meaning, end := decodeEscape(source, i)
		if source[i] == escape {
			if hidden := i + text.EscapeLength(source[i:]); asShown {
				end = hidden
			} else if hidden != end {
				hidesMore = true
			}
		}
		if meaning == source[i:end] {
			continue
		}
		if edits == nil {
			out.Grow(len(source))
			edits = make([]edit, 0, strings.Count(source[i:], `\`)+1)
		}
		out.WriteString(source[done:i])
		edits = append(edits, edit{out.Len(), out.Len() + len(meaning), i, end})
		out.WriteString(meaning)
		done = end
		i = end - 1
	}
	if edits == nil {
		return unescaped{text: source}
	}
	out.WriteString(source[done:])
	return unescaped{out.String(), edits, hidesMore}
}

// nextEscape tests eight bytes at a step, since in WebAssembly each turn of a loop is costly.
func nextEscape(text string, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(text); i += 8 {
		word := binary.LittleEndian.Uint64([]byte(text[i : i+8]))
		a := word ^ (ones * '\\')
		b := word ^ (ones * escape)
		if ((a-ones)&^a|(b-ones)&^b)&highs != 0 {
			break
		}
	}
	for i < len(text) && text[i] != '\\' && text[i] != escape {
		i++
	}
	return i
}

// source maps a span of the text to the source, leaving out terminal codes at its two ends.
func (u unescaped) source(start, end int) (from, to int) {
	from = start
	to = end
	if i := sort.Search(len(u.edits), func(i int) bool { return u.edits[i].end > start }); i > 0 {
		from += u.edits[i-1].to - u.edits[i-1].end
	}
	if i := sort.Search(len(u.edits), func(i int) bool { return u.edits[i].start >= end }); i > 0 {
		to = u.edits[i-1].to + max(0, end-u.edits[i-1].end)
	}
	return from, to
}

// inSource moves matches in the text to their places in the source.
func (u unescaped) inSource(matches []match) []match {
	if len(u.edits) > 0 {
		for i, m := range matches {
			from, to := u.source(int(m.start), int(m.end))
			matches[i] = matchAt(from, to, m.cause)
		}
	}
	return matches
}

var backslashes = charsOf(`\`)

func decodeEscape(source string, i int) (meaning string, end int) {
	if source[i] == escape {
		return "", controlSequenceEnd(source, i+1)
	}
	i = backslashes.skip(source, i)
	rest := source[i:]
	if rest == "" {
		return `\`, i
	}
	if n := strings.IndexByte(`nrt"'/`, rest[0]); n >= 0 {
		return "\n\r\t\"'/"[n : n+1], i + 1
	}
	for _, spelling := range [...]string{"u001b", "u001B", "x1b", "x1B", "033", "e"} {
		after := i + len(spelling)
		if strings.HasPrefix(rest, spelling) && controlSequenceEnd(source, after) > after {
			return "", controlSequenceEnd(source, after)
		}
	}
	first, ok := codeUnit(rest)
	if !ok {
		return `\`, i
	}
	if utf16.IsSurrogate(first) {
		next := backslashes.skip(source, i+5)
		if second, ok := codeUnit(source[next:]); ok {
			return string(utf16.DecodeRune(first, second)), next + 5
		}
	}
	return string(first), i + 5
}

// codeUnit reads uXXXX.
func codeUnit(text string) (rune, bool) {
	if len(text) < 5 || text[0] != 'u' || !hexChars.all(text[1:5]) {
		return 0, false
	}
	n, err := strconv.ParseUint(text[1:5], 16, 16)
	return rune(n), err == nil
}

var parameterChars = charsOf(digitChars + ";:?")

// controlSequenceEnd skips what follows an escape character in a code such as [1;31m or (B.
// It returns i if there is none.
func controlSequenceEnd(text string, i int) int {
	if strings.HasPrefix(text[i:], "(B") {
		return i + 2
	}
	if strings.HasPrefix(text[i:], "[") {
		if final := parameterChars.skip(text, i+1); letters.at(text, final) {
			return final + 1
		}
	}
	return i
}
