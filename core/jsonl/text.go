package jsonl

import (
	"math/bits"
	"slices"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// These work eight bytes at a step and make no call for a common escape: source code has one in every forty bytes.

// matches marks the bytes of w that equal c.
func matches(w uint64, c byte) uint64 {
	const lows = ^uint64(highs)
	w ^= uint64(c) * ones
	return ^((w&lows + lows) | w | lows)
}

// escaped gives the byte that each one stands for after a backslash, or 0 for u and for what is not ASCII.
var escaped = func() (table [256]byte) {
	for c := range utf8.RuneSelf {
		table[c] = byte(c)
	}
	table['n'] = '\n'
	table['t'] = '\t'
	table['r'] = '\r'
	table['b'] = '\b'
	table['f'] = '\f'
	table['u'] = 0
	return table
}()

// String returns a string's text.
func (v Value) String() string {
	text := v.AppendText(nil)
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// AppendText appends a string's text to buf. A lone surrogate becomes U+FFFD.
func (v Value) AppendText(buf []byte) []byte {
	raw := v.Bytes()
	out := len(buf)
	buf = slices.Grow(buf, len(raw))[:out+len(raw)] // a text is never longer than it is written
	from := unsafe.Pointer(unsafe.SliceData(raw))
	to := unsafe.Pointer(unsafe.SliceData(buf))
	for i := 0; i < len(raw); {
		if i+8 <= len(raw) {
			w := word(from, i)
			*(*uint64)(unsafe.Add(to, out)) = w
			m := matches(w, '\\')
			plain := bits.TrailingZeros64(m) >> 3
			i = i + plain
			out = out + plain
			if m == 0 {
				continue
			}
		}
		switch {
		case raw[i] != '\\':
			buf[out] = raw[i]
			i = i + 1
			out = out + 1
		case escaped[raw[i+1]] != 0: // the scan has seen to it that a byte follows
			buf[out] = escaped[raw[i+1]]
			i = i + 2
			out = out + 1
		default:
			r, width := unescape(raw[i:])
			i += width
			if r >= 0 {
				out += utf8.EncodeRune(buf[out:], r)
			}
		}
	}
	return buf[:out]
}

// Len returns the length in bytes of a string's text, without making it.
func (v Value) Len() int {
	raw := v.Bytes()
	size := len(raw)
	from := unsafe.Pointer(unsafe.SliceData(raw))
	for i := 0; i < len(raw); {
		// Each backslash saves one byte, unless another backslash or a u follows it.
		for i+9 <= len(raw) {
			next := word(from, i+1)
			m := matches(word(from, i), '\\')
			if m&(matches(next, '\\')|matches(next, 'u')) != 0 {
				break
			}
			size = size - int((m>>7)*ones>>56)
			i = i + 8
		}
		for i < len(raw) && raw[i] != '\\' {
			i++
		}
		switch {
		case i == len(raw):
		case raw[i+1] != 'u':
			size = size - 1
			i = i + 2
		default:
			r, width := unescape(raw[i:])
			size = size - width + max(utf8.RuneLen(r), 0)
			i = i + width
		}
	}
	return size
}

// unescape decodes the \u escape at the start of raw. If there is none, it gives -1 for the backslash alone.
func unescape(raw []byte) (r rune, width int) {
	r, ok := hex4(raw)
	if !ok {
		return -1, 1
	}
	if !utf16.IsSurrogate(r) {
		return r, 6
	}
	low, _ := hex4(raw[6:])
	r = utf16.DecodeRune(r, low)
	if r != utf8.RuneError {
		return r, 12
	}
	return r, 6
}

func hex4(raw []byte) (rune, bool) {
	if len(raw) < 6 || raw[0] != '\\' || raw[1] != 'u' {
		return 0, false
	}
	n, err := strconv.ParseUint(string(raw[2:6]), 16, 16)
	return rune(n), err == nil
}
