package redact

import (
	"slices"
	"sort"
	"strings"
)

// A placement says where a literal counts.
type placement uint8

const (
	anywhere placement = iota
	asWholeWord
	asUserName
)

type entry struct {
	literal string // with its ASCII letters in lower case
	cause   *cause
	shorter int32 // the index of the longest entry that this one starts with, or -1
	where   placement
	skip    uint8 // how many bytes of the literal are only its context, and stay
}

// dictionary finds any number of literals in one pass, ignoring ASCII case. It is a sorted list behind
// two filters, which takes little more room than the literals do. Its zero value is empty.
type dictionary struct {
	entries []entry
	known   map[string]bool
	size    int
	longest int
	sorted  bool
	starts  *[1 << 15]uint8 // by a hash of three bytes: whether a short or a long literal starts so
	longer  *[1 << 18]uint8 // a bit for a hash of the first six bytes of each long literal
}

const (
	shortStart = 1 << iota
	longStart

	longLiteral = 6
)

// startHash keeps five bits of each byte, which leaves out the bit for case.
func startHash(a, b, c byte) uint16 { return uint16(a&31)<<10 | uint16(b&31)<<5 | uint16(c&31) }

func longerHash(text string) (index uint32, bit uint8) {
	hash := uint32(startHash(text[0], text[1], text[2]))<<15 | uint32(startHash(text[3], text[4], text[5]))
	hash *= 0x9e3779b1
	return hash >> 14, 1 << (hash >> 11 & 7)
}

func foldCase(text string) string {
	folded := []byte(text)
	for i, c := range folded {
		if uppers[c] {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}

func (d *dictionary) has(literal string) bool { return d.known[foldCase(literal)] }

func (d *dictionary) add(e entry) {
	e.literal = foldCase(e.literal)
	if e.literal == "" || d.known[e.literal] {
		return
	}
	if d.known == nil {
		d.known = map[string]bool{}
		d.starts = new([1 << 15]uint8)
		d.longer = new([1 << 18]uint8)
	}
	d.known[e.literal] = true
	d.entries = append(d.entries, e)
	d.size += len(e.literal)
	d.longest = max(d.longest, len(e.literal))
	d.sorted = false

	padded := e.literal + "\x00\x00"
	start := startHash(padded[0], padded[1], padded[2])
	if len(e.literal) >= longLiteral {
		d.starts[start] |= longStart
		index, bit := longerHash(e.literal)
		d.longer[index] |= bit
		return
	}
	// A literal of one or two bytes can go on in any way.
	for rest := range uint16(1) << (5 * max(0, 3-len(e.literal))) {
		d.starts[start|rest] |= shortStart
	}
}

func (d *dictionary) sort() {
	slices.SortFunc(d.entries, func(a, b entry) int { return strings.Compare(a.literal, b.literal) })
	for i := range d.entries {
		d.entries[i].shorter = d.longestPrefix(int32(i-1), d.entries[i].literal)
	}
	d.sorted = true
}

// longestPrefix returns the longest entry that text starts with, or -1, given the last one that sorts up to text.
func (d *dictionary) longestPrefix(last int32, text string) int32 {
	for last >= 0 && !strings.HasPrefix(text, d.entries[last].literal) {
		last = d.entries[last].shorter
	}
	return last
}

// nextStart returns the next place at which a literal may start.
func (d *dictionary) nextStart(text string, i int) int {
	if i+2 >= len(text) {
		return i
	}
	starts := d.starts
	hash := startHash(0, text[i], text[i+1])
	for ; i+2 < len(text); i++ {
		hash = (hash<<5 | uint16(text[i+2]&31)) & (1<<15 - 1)
		start := starts[hash]
		if start == 0 {
			continue
		}
		if start&shortStart != 0 {
			break
		}
		if i+longLiteral <= len(text) {
			index, bit := longerHash(text[i:])
			if d.longer[index]&bit != 0 {
				break
			}
		}
	}
	return i
}

// find returns the longest literal at each place, of those that do not stay.
func (d *dictionary) find(text string, stays func(string, match) bool) (matches []match) {
	if !d.sorted {
		d.sort()
	}
	// Only the stretches in which a literal may start are folded.
	window := ""
	windowStart := 0
	for i := d.nextStart(text, 0); i < len(text); i = d.nextStart(text, i+1) {
		if min(i+d.longest, len(text)) > windowStart+len(window) {
			window = foldCase(upTo(text, i, 2*d.longest)[i:])
			windowStart = i
		}
		rest := window[i-windowStart:]
		after := sort.Search(len(d.entries), func(n int) bool { return d.entries[n].literal > rest })
		for n := d.longestPrefix(int32(after-1), rest); n >= 0; n = d.entries[n].shorter {
			e := &d.entries[n]
			end := i + len(e.literal)
			m := matchAt(i+int(e.skip), end, e.cause)
			if e.where.allows(text, i, end) && !stays(text, m) {
				matches = append(matches, m)
				i = end - 1
				break
			}
		}
	}
	return matches
}

func (p placement) allows(text string, start, end int) bool {
	if p == anywhere {
		return true
	}
	return isWholeWord(text, start, end) && (p == asWholeWord || namesUser(text, start, end))
}
