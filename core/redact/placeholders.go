package redact

import (
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// Replacement is one original and what stands for it.
type Replacement struct {
	Kind   Kind   `json:"kind"`
	Reason string `json:"reason"` // such as "GitHub token"
	// Sure says that the original is a secret by its shape, its name or the program that took it, and so is worth
	// rotating. Other secrets went as a precaution: for the file that they stood in, or for looking random.
	Sure        bool   `json:"sure"`
	Original    string `json:"original"`
	Placeholder string `json:"placeholder"`
	Count       int    `json:"count"`
}

// A label is a placeholder: [secret-1] is {Secret, 1}.
type label struct {
	kind   Kind
	number int32
}

func (l label) appendTo(out []byte) []byte {
	out = append(out, '[')
	out = append(out, l.kind...)
	out = append(out, '-')
	out = strconv.AppendInt(out, int64(l.number), 10)
	return append(out, ']')
}

// labelOf reads "secret-1".
func labelOf(word string) (label, bool) {
	kind, suffix, _ := strings.Cut(word, "-")
	for _, known := range []Kind{Secret, Email, User, Term} {
		if kind == string(known) {
			number, err := strconv.ParseInt(suffix, 10, 32)
			return label{known, int32(number)}, err == nil
		}
	}
	return label{}, false
}

// A replaced is a Replacement in a third of the room, since a table of customers makes a million of them.
type replaced struct {
	original      string
	cause         *cause
	number, count int32
}

// placeholders gives each original its number.
type placeholders struct {
	// The originals are in order of appearance, in pages that never move, and are indexed by their hashes.
	pages  [][]replaced
	index  map[uint64]*replaced
	counts map[Kind]int
	last   map[Kind]int32
	taken  map[label]bool // by an earlier export, of which this one is a copy
}

const pageLength = 1024

func newPlaceholders(taken map[label]bool) placeholders {
	return placeholders{index: map[uint64]*replaced{}, counts: map[Kind]int{}, last: map[Kind]int32{}, taken: taken}
}

func (p *placeholders) write(out *strings.Builder, original string, c *cause) {
	item := p.itemFor(original, c)
	if c.rank() > item.cause.rank() {
		item.cause = c
	}
	item.count++
	var buffer [24]byte
	out.Write(label{c.kind, item.number}.appendTo(buffer[:0]))
}

func (p *placeholders) itemFor(original string, c *cause) *replaced {
	wanted := identity(c.kind, original)
	hash := xxhash.Sum64String(wanted)
	for ; p.index[hash] != nil; hash++ {
		if item := p.index[hash]; item.cause.kind == c.kind && identity(c.kind, item.original) == wanted {
			return item
		}
	}
	if len(p.index)%pageLength == 0 {
		p.pages = append(p.pages, make([]replaced, 0, pageLength))
	}
	page := &p.pages[len(p.pages)-1]
	// A part of a text would keep all of it alive.
	*page = append(*page, replaced{original: strings.Clone(original), cause: c, number: p.next(c.kind)})
	p.index[hash] = &(*page)[len(*page)-1]
	p.counts[c.kind]++
	return p.index[hash]
}

// identity is equal for originals that share a placeholder.
func identity(kind Kind, original string) string {
	if kind == Secret {
		return original
	}
	return strings.ToLower(original)
}

func (p *placeholders) next(kind Kind) int32 {
	number := p.last[kind] + 1
	for p.taken[label{kind, number}] {
		number++
	}
	p.last[kind] = number
	return number
}

// Count says how many different originals of a kind have been replaced.
func (r *Redactor) Count(kind Kind) int { return r.placeholders.counts[kind] }

// Replacements lists what has been replaced, in order of first appearance.
// It holds the originals: it is for the sender's eyes only.
func (r *Redactor) Replacements() []Replacement {
	list := make([]Replacement, 0, len(r.placeholders.index))
	for _, page := range r.placeholders.pages {
		for _, item := range page {
			list = append(list, Replacement{
				Kind:        item.cause.kind,
				Reason:      item.cause.reason,
				Sure:        item.cause.sure,
				Original:    item.original,
				Placeholder: string(label{item.cause.kind, item.number}.appendTo(nil)),
				Count:       int(item.count),
			})
		}
	}
	return list
}
