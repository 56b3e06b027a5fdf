// Package jsonl finds JSON records and their fields, as spans, in one pass over bytes that arrive in chunks.
package jsonl

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"
	"unsafe"
)

// Limits on one record.
const (
	MaxRecord = 256 << 20 // bytes
	MaxDepth  = 1000      // nested objects and arrays
	MaxValues = 1 << 21   // members of one object or array
)

// tapeDepth is how deep the first pass notes values. Deeper ones are checked, and noted only if a reader asks.
const tapeDepth = 6

var (
	errSyntax = errors.New("not valid JSON")
	errShort  = errors.New("the record is cut short")

	// ErrLimit is in every error that names one of the limits.
	ErrLimit = errors.New("over the limit")
	errLong  = fmt.Errorf("the record is %w of %d MB", ErrLimit, MaxRecord>>20)
	errDeep  = fmt.Errorf("the record's nesting is %w of %d levels", ErrLimit, MaxDepth)
	errWide  = fmt.Errorf("a list in the record is %w of %d values", ErrLimit, MaxValues)
)

// node is a value's place in the record. A container's members follow it on the tape, up to next.
type node struct {
	key, keyEnd int32 // inside the quotes
	start, end  int32
	next        int32
	inside      int32 // first member, or 0 if the members are not on the tape
}

// tape holds the values of one record, and is reused for the next.
type tape struct {
	data   []byte
	offset int64 // of data in the source
	nodes  []node
	open   [MaxDepth]int32 // tape index of each enclosing container
	closer [MaxDepth]byte

	minute      [minuteLength]byte // of the last time that was parsed
	minuteStart int64
}

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// word loads eight bytes. Every platform that Banyan builds for is little-endian and allows any alignment.
func word(base unsafe.Pointer, i int) uint64 { return *(*uint64)(unsafe.Add(base, i)) }

// stops marks quotes and control characters: flipping bit 1 makes them the only bytes below 0x21.
// Only the lowest mark is reliable.
func stops(w uint64) uint64 { return ((w ^ 2*ones) - 0x21*ones) &^ w & highs }

// record puts the value at the start of data on the tape, and returns where it ended or went wrong.
func (t *tape) record(data []byte, multiline bool) (int, error) {
	t.data = data
	t.nodes = t.nodes[:0]
	end, err := t.scan(0, tapeDepth, multiline)
	if errors.Is(err, errWide) {
		t.nodes = t.nodes[:0]
		end, err = t.scan(0, 1, multiline)
	}
	if err == nil && hasWideList(data[:end]) {
		return end, errWide
	}
	return end, err
}

// hasWideList reports whether an object or array in a valid record has more than MaxValues members. scan counts
// only the values that it notes, so a reader that asked for a deeper list of that size would find it empty.
func hasWideList(record []byte) bool {
	if len(record) < 2*MaxValues || bytes.Count(record, []byte{','}) < MaxValues {
		return false
	}
	var commas []int // of each enclosing container
	quoted := false
	for i := 0; i < len(record); i++ {
		switch c := record[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			commas = append(commas, 0)
		case c == '}' || c == ']':
			commas = commas[:len(commas)-1]
		case c == ',':
			commas[len(commas)-1]++
			if commas[len(commas)-1] == MaxValues {
				return true
			}
		}
	}
	return false
}

// scan checks the container at i, and notes it and its values down to the given depth.
// Escapes and the digits of numbers are not checked. It is one function without calls because
// calls cost several times more in WebAssembly than natively.
func (t *tape) scan(i, noted int, multiline bool) (int, error) {
	data := t.data
	nodes := t.nodes
	base := unsafe.Pointer(unsafe.SliceData(data))
	n := len(data)
	most := len(nodes) + MaxValues
	var depth, key, keyEnd int
	var wantKey, empty bool
	for {
		if i >= n {
			return i, errShort
		}
		c := data[i]
		start := i
		switch {
		case c == '"':
			for i++; ; i++ {
				for i+16 <= n {
					if m := stops(word(base, i)); m != 0 {
						i += bits.TrailingZeros64(m) >> 3
						break
					}
					if m := stops(word(base, i+8)); m != 0 {
						i += 8 + bits.TrailingZeros64(m)>>3
						break
					}
					i += 16
				}
				if i >= n {
					return i, errShort
				}
				c = data[i]
				if c == '"' {
					j := i - 1
					for data[j] == '\\' {
						j--
					}
					if (i-j)&1 == 1 {
						break
					}
				} else if c == '\n' {
					return i, errSyntax
				}
			}
			i++
			if wantKey {
				key = start + 1
				keyEnd = i - 1
				if i < n && data[i] != ':' {
					i = skipSpace(data, i, multiline)
				}
				if i >= n {
					return i, errShort
				}
				if data[i] != ':' {
					return i, errSyntax
				}
				i++
				wantKey = false
				empty = false
				continue
			}
		case c <= ' ':
			i = skipSpace(data, i, multiline)
			if i == start {
				return i, errSyntax
			}
			continue
		case empty && c == t.closer[depth-1]:
			start = -1
		case wantKey:
			return i, errSyntax
		case c == '{' || c == '[':
			if depth == MaxDepth {
				return i, errDeep
			}
			if depth <= noted {
				if len(nodes) > most {
					return i, errWide
				}
				t.open[depth] = int32(len(nodes))
				nodes = append(nodes, node{key: int32(key), keyEnd: int32(keyEnd), start: int32(i)})
			}
			t.closer[depth] = c + 2
			depth++
			i++
			wantKey = c == '{'
			empty = true
			key = 0
			keyEnd = 0
			continue
		case c == '-' || c-'0' <= 9:
			for i++; i < n; i++ {
				c = data[i]
				if c-'0' > 9 && c != '.' && c|0x20 != 'e' && c != '+' && c != '-' {
					break
				}
			}
		case i+5 > n:
			return n, errShort
		case string(data[i:i+4]) == "null" || string(data[i:i+4]) == "true":
			i += 4
		case string(data[i:i+5]) == "false":
			i += 5
		default:
			return i, errSyntax
		}
		if depth <= noted && start >= 0 {
			if len(nodes) > most {
				return i, errWide
			}
			nodes = append(nodes, node{int32(key), int32(keyEnd), int32(start), int32(i), int32(len(nodes) + 1), 0})
		}
		for {
			if i < n && data[i] <= ' ' {
				i = skipSpace(data, i, multiline)
			}
			if i >= n {
				return i, errShort
			}
			if data[i] == ',' {
				break
			}
			if data[i] != t.closer[depth-1] {
				return i, errSyntax
			}
			i++
			depth--
			if depth <= noted {
				at := t.open[depth]
				closed := &nodes[at]
				closed.end = int32(i)
				closed.next = int32(len(nodes))
				if depth < noted {
					closed.inside = at + 1
				}
			}
			if depth == 0 {
				t.nodes = nodes
				return i, nil
			}
		}
		i++
		wantKey = t.closer[depth-1] == '}'
		empty = false
		key = 0
		keyEnd = 0
	}
}

func skipSpace(data []byte, i int, multiline bool) int {
	for i < len(data) && (data[i] == ' ' || data[i] == '\t' || data[i] == '\r' || multiline && data[i] == '\n') {
		i++
	}
	return i
}
