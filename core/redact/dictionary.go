package redact

import "strings"

// maxLearnedBytes bounds the memory that a text full of secrets can claim.
const maxLearnedBytes = 2 << 20

// dictionary finds any number of literals in one pass, ignoring ASCII case (Aho-Corasick).
type dictionary struct {
	nodes []node
	edges map[uint64]int32
	// starts holds a hash of each literal's first three bytes, so that most text never reaches edges.
	starts *[1 << 16]bool
	linked bool
}

type node struct {
	parent, depth int32
	fallback      int32 // the longest proper suffix that is a node
	shorter       int32 // the longest proper suffix that is a literal
	char          byte
	wholeWord     bool
	literal       *finding
}

func newDictionary() *dictionary {
	return &dictionary{nodes: make([]node, 1), edges: map[uint64]int32{}, starts: new([1 << 16]bool)}
}

func (d *dictionary) full() bool { return len(d.nodes) > maxLearnedBytes }

func edgeKey(from int32, char byte) uint64 {
	if uppers[char] {
		char += 'a' - 'A'
	}
	return uint64(from)<<8 | uint64(char)
}

// startHash keeps five bits of each byte, which leaves out the bit for case.
func startHash(a, b, c byte) uint16 { return uint16(a&31)<<10 | uint16(b&31)<<5 | uint16(c&31) }

func (d *dictionary) add(literal string, f finding, wholeWord bool) {
	at := int32(0)
	for i := range len(literal) {
		key := edgeKey(at, literal[i])
		next, ok := d.edges[key]
		if !ok {
			next = int32(len(d.nodes))
			d.edges[key] = next
			d.nodes = append(d.nodes, node{parent: at, depth: int32(i + 1), char: literal[i]})
		}
		at = next
	}
	if at == 0 || d.nodes[at].literal != nil {
		return
	}
	f.original = strings.Clone(f.original)
	d.nodes[at].literal, d.nodes[at].wholeWord, d.linked = &f, wholeWord, false

	// A literal of one or two bytes can go on in any way.
	padded := literal + "\x00\x00"
	for rest := range uint16(1) << (5 * max(0, 3-len(literal))) {
		d.starts[startHash(padded[0], padded[1], padded[2])|rest] = true
	}
}

func (d *dictionary) step(at int32, char byte) int32 {
	for {
		if next, ok := d.edges[edgeKey(at, char)]; ok || at == 0 {
			return next
		}
		at = d.nodes[at].fallback
	}
}

func (d *dictionary) link() {
	var levels [][]*node
	for i := range d.nodes {
		n := &d.nodes[i]
		if int(n.depth) == len(levels) {
			levels = append(levels, nil)
		}
		levels[n.depth] = append(levels[n.depth], n)
	}
	for _, level := range levels[2:] { // the first level falls back to the root
		for _, n := range level {
			n.fallback = d.step(d.nodes[n.parent].fallback, n.char)
			if n.shorter = n.fallback; d.nodes[n.shorter].literal == nil {
				n.shorter = d.nodes[n.fallback].shorter
			}
		}
	}
	d.linked = true
}

// find appends the longest literal that ends at each place. A nil dictionary has none.
func (d *dictionary) find(text string, matches []match) []match {
	if d == nil || len(d.nodes) == 1 {
		return matches
	}
	if !d.linked {
		d.link()
	}
	at := int32(0)
	for i := 0; i < len(text); i++ {
		for at == 0 && i+2 < len(text) && !d.starts[startHash(text[i], text[i+1], text[i+2])] {
			i++
		}
		at = d.step(at, text[i])
		for suffix := at; suffix != 0; suffix = d.nodes[suffix].shorter {
			n := &d.nodes[suffix]
			if start := i + 1 - int(n.depth); n.literal != nil && (!n.wholeWord || isWholeWord(text, start, i+1)) {
				matches = append(matches, match{*n.literal, start, i + 1})
				break
			}
		}
	}
	return matches
}
