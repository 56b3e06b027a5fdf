package jsonl

import (
	"bytes"
	"iter"
	"math"
	"math/bits"
	"strconv"
	"time"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// Value is a JSON value in the current record. The zero Value is a missing one, and every method
// gives its zero result for a value that is missing or of another type.
type Value struct {
	t  *tape
	at int32
}

// Raw returns the value's JSON.
func (v Value) Raw() []byte {
	if v.t == nil {
		return nil
	}
	n := &v.t.nodes[v.at]
	return v.t.data[n.start:n.end]
}

// Span returns where the value lies in the source.
func (v Value) Span() (offset, length int64) {
	if v.t == nil {
		return 0, 0
	}
	n := &v.t.nodes[v.at]
	return v.t.offset + int64(n.start), int64(n.end - n.start)
}

func (v Value) first() byte {
	if v.t == nil {
		return 0
	}
	return v.t.data[v.t.nodes[v.at].start]
}

// Exists reports whether the value is there and not null.
func (v Value) Exists() bool { return v.t != nil && v.first() != 'n' }

// IsNull reports whether the value is an explicit null.
func (v Value) IsNull() bool { return v.first() == 'n' }

// IsObject reports whether the value is an object.
func (v Value) IsObject() bool { return v.first() == '{' }

// IsArray reports whether the value is an array.
func (v Value) IsArray() bool { return v.first() == '[' }

// IsString reports whether the value is a string.
func (v Value) IsString() bool { return v.first() == '"' }

// Bool reports whether the value is true.
func (v Value) Bool() bool { return v.first() == 't' }

// members returns the range of the tape that holds a container's members.
func (v Value) members() (from, to int32) {
	if c := v.first(); c != '{' && c != '[' {
		return 0, 0
	}
	t := v.t
	if t.nodes[v.at].inside == 0 {
		again := int32(len(t.nodes))
		if _, err := t.scan(int(t.nodes[v.at].start), 1, true); err != nil {
			return 0, 0
		}
		t.nodes[v.at].inside = again + 1
	}
	from = t.nodes[v.at].inside
	return from, t.nodes[from-1].next
}

// All yields an object's members with their keys as written, or an array's elements with empty keys.
func (v Value) All() iter.Seq2[[]byte, Value] {
	return func(yield func([]byte, Value) bool) {
		for at, to := v.members(); at < to; at = v.t.nodes[at].next {
			n := &v.t.nodes[at]
			if !yield(v.t.data[n.key:n.keyEnd], Value{v.t, at}) {
				return
			}
		}
	}
}

// Get returns an object's member.
func (v Value) Get(key string) Value {
	at, to := v.members()
	for at < to {
		n := &v.t.nodes[at]
		if int(n.keyEnd-n.key) == len(key) && string(v.t.data[n.key:n.keyEnd]) == key {
			return Value{v.t, at}
		}
		at = n.next
	}
	return Value{}
}

// Bytes returns a string as written, escapes and all. It suits ids and names, and copies nothing.
func (v Value) Bytes() []byte {
	if v.t == nil {
		return nil
	}
	n := &v.t.nodes[v.at]
	if v.t.data[n.start] != '"' {
		return nil
	}
	return v.t.data[n.start+1 : n.end-1]
}

// Is reports whether the value is the string s, which needs no escapes.
func (v Value) Is(s string) bool { return string(v.Bytes()) == s }

// String returns a string's text.
func (v Value) String() string {
	raw := v.Bytes()
	if backslash(raw, 0) == len(raw) {
		return string(raw)
	}
	return string(v.AppendText(make([]byte, 0, len(raw))))
}

// AppendText appends a string's text to buf. A lone surrogate becomes U+FFFD.
func (v Value) AppendText(buf []byte) []byte {
	raw := v.Bytes()
	for i := 0; i < len(raw); {
		j := backslash(raw, i)
		buf = append(buf, raw[i:j]...)
		if j == len(raw) {
			break
		}
		r, width := unescape(raw[j:])
		buf, i = utf8.AppendRune(buf, r), j+width
	}
	return buf
}

// Len returns the length in bytes of a string's text, without making it.
func (v Value) Len() int {
	raw := v.Bytes()
	size := len(raw)
	for i := backslash(raw, 0); i < len(raw); i = backslash(raw, i) {
		if raw[i+1] != 'u' {
			size, i = size-1, i+2
			continue
		}
		r, width := unescape(raw[i:])
		size, i = size-width+utf8.RuneLen(r), i+width
	}
	return size
}

// backslash returns the index of the first backslash from i on, or len(raw).
// In WebAssembly, bytes.IndexByte takes one byte at a step.
func backslash(raw []byte, i int) int {
	for base := unsafe.Pointer(unsafe.SliceData(raw)); i+8 <= len(raw); i += 8 {
		w := word(base, i) ^ '\\'*ones
		if m := (w - ones) &^ w & highs; m != 0 {
			return i + bits.TrailingZeros64(m)>>3
		}
	}
	for i < len(raw) && raw[i] != '\\' {
		i++
	}
	return i
}

// unescape decodes the escape at the start of raw. The scan has seen to it that a byte follows the backslash.
func unescape(raw []byte) (r rune, width int) {
	if i := bytes.IndexByte([]byte("ntrbf"), raw[1]); i >= 0 {
		return rune("\n\t\r\b\f"[i]), 2
	}
	r, ok := hex4(raw)
	if !ok {
		return rune(raw[1]), 2
	}
	if !utf16.IsSurrogate(r) {
		return r, 6
	}
	low, _ := hex4(raw[6:])
	if r = utf16.DecodeRune(r, low); r != utf8.RuneError {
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

// maxCount keeps sums of counts from a hostile file far from overflow. It is above any time in milliseconds.
const maxCount = 1 << 43

// Int returns a count or a time: a number's whole part, or 0 if that is negative or absurdly large.
func (v Value) Int() int64 {
	var n int64
	for _, c := range v.Raw() {
		if c-'0' > 9 {
			n = int64(min(max(v.Float(), 0), maxCount+1))
			break
		}
		if n = n*10 + int64(c-'0'); n > maxCount {
			break
		}
	}
	if n > maxCount {
		return 0
	}
	return n
}

// Float returns a number, which may be in quotes, as database drivers write large ones.
func (v Value) Float() float64 {
	raw := v.Raw()
	if v.IsString() {
		raw = v.Bytes()
	}
	if len(raw) == 0 || raw[0] != '-' && raw[0]-'0' > 9 {
		return 0
	}
	f, err := strconv.ParseFloat(string(raw), 64)
	if err != nil || math.IsInf(f, 0) {
		return 0
	}
	return f
}

// Time returns milliseconds since 1970, from a date and time with a zone or from a number.
// A number of ten digits is in seconds: in milliseconds it would lie in 1970.
func (v Value) Time() int64 {
	raw := v.Bytes()
	if len(raw) < len(time.DateTime) {
		if n := v.Int(); n < 1e9 || n >= 1e10 {
			return n
		}
		return int64(v.Float() * 1000)
	}
	var t time.Time
	if t.UnmarshalText(raw) != nil {
		// Python and SQL put a space before the time, and strftime writes no colon in the zone.
		text := string(raw[:10]) + "T" + string(raw[11:])
		if t.UnmarshalText([]byte(text)) != nil {
			t, _ = time.Parse("2006-01-02T15:04:05Z0700", text)
		}
	}
	return max(t.UnixMilli(), 0)
}
