package search

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// cases lists the letters that count as the same as r, r first.
func cases(r rune) []rune {
	all := []rune{r}
	if strings.ContainsRune(dottedAndDotless, r) {
		return append(all, []rune(strings.Replace(dottedAndDotless, string(r), "", 1))...)
	}
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		all = append(all, other)
	}
	return all
}

// Turkish pairs these letters differently from English, and a transcript does not say which it is in.
const dottedAndDotless = "iIıİ"

// literal finds one text in any case, without making a lower-case copy of what it searches.
// It looks for two of the text's rarest bytes, and compares letters only where both are.
type literal struct {
	letters [][]rune
	anchor  int // the letter whose first byte the pair's offsets count from, or -1 if there is no pair
	pair    pair
	starts  [256]bool // with no pair, the bytes that the first letter can start with
}

func newLiteral(text string) *literal {
	l := &literal{anchor: -1}
	for _, r := range text {
		l.letters = append(l.letters, cases(r))
	}
	for _, r := range l.letters[0] {
		l.starts[string(r)[0]] = true
	}
	// Bytes lie at fixed distances only along letters whose cases all have one length: k has the Kelvin sign.
	var probes []probe
	best, first := 0, 0
	for i, letter := range l.letters {
		size := utf8.RuneLen(letter[0])
		if letter[0] == utf8.RuneError || slices.ContainsFunc(letter, func(r rune) bool { return utf8.RuneLen(r) != size }) {
			probes = nil
			first = i + 1
			continue
		}
		for at := range size {
			p := newProbe(letter, at, len(probes))
			probes = append(probes, p)
			for _, q := range probes[max(0, len(probes)-16):] {
				score := p.rarity + q.rarity
				if q.offset == p.offset {
					score = p.rarity
				}
				if score > best {
					best = score
					l.anchor = first
					l.pair = pair{q, p}
				}
			}
		}
	}
	return l
}

// probe matches one byte of a letter in all its cases.
type probe struct {
	offset      int
	mask, value byte // a byte b matches if b|mask == value
	rarity      int
}

// commonBytes are the bytes that fill transcripts, commonest first.
const commonBytes = " etaosnric\"ld-upm0fb1/_2.h4g389567,:y\\vw"

func newProbe(letter []rune, at, offset int) probe {
	own := string(letter[0])[at]
	p := probe{offset: offset, rarity: 60}
	for _, r := range letter {
		p.mask |= own ^ string(r)[at]
	}
	p.value = own | p.mask
	if rank := strings.IndexByte(commonBytes, p.value); rank >= 0 {
		p.rarity = 20 + rank
	} else if own >= 0xc0 {
		p.rarity = 20 // starts every letter of its script
	}
	return p
}

// pair is two probes, the nearer first.
type pair [2]probe

// next finds the first position from at on where both probes match, or -1. It tests eight positions at a
// step, since WebAssembly has no faster way to look for a byte.
func (p *pair) next(text string, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	a, b := p[0], p[1]
	maskA := uint64(a.mask) * ones
	valueA := uint64(a.value) * ones
	maskB := uint64(b.mask) * ones
	valueB := uint64(b.value) * ones
	base := unsafe.Pointer(unsafe.StringData(text))
	for last := len(text) - b.offset - 8; at <= last; at += 8 {
		differ := (*(*uint64)(unsafe.Add(base, at+a.offset)) | maskA ^ valueA) |
			(*(*uint64)(unsafe.Add(base, at+b.offset)) | maskB ^ valueB)
		if zeros := (differ - ones) &^ differ & highs; zeros != 0 {
			return at + bits.TrailingZeros64(zeros)>>3
		}
	}
	for ; at+b.offset < len(text); at++ {
		if text[at+a.offset]|a.mask == a.value && text[at+b.offset]|b.mask == b.value {
			return at
		}
	}
	return -1
}

// find gives the bounds of the first match, or -1.
func (l *literal) find(text string) (start, end int) {
	if l.anchor < 0 {
		for at := range len(text) {
			if l.starts[text[at]] {
				start, end = l.around(text, at, 0)
				if start >= 0 {
					return start, end
				}
			}
		}
		return -1, -1
	}
	for at := l.pair.next(text, 0); at >= 0; at = l.pair.next(text, at+1) {
		start, end = l.around(text, at, l.anchor)
		if start >= 0 {
			return start, end
		}
	}
	return -1, -1
}

// around compares outwards from a letter that is taken to start at an offset.
func (l *literal) around(text string, at, letter int) (start, end int) {
	start = at
	end = at
	for _, same := range l.letters[letter:] {
		r, size := utf8.DecodeRuneInString(text[end:])
		if size == 0 || !slices.Contains(same, r) {
			return -1, -1
		}
		end += size
	}
	for i := letter - 1; i >= 0; i-- {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		if size == 0 || !slices.Contains(l.letters[i], r) {
			return -1, -1
		}
		start -= size
	}
	return start, end
}
