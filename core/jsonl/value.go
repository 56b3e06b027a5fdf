package jsonl

import (
	"iter"
	"math"
	"strconv"
	"time"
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
		n = n*10 + int64(c-'0')
		if n > maxCount {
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
	// Neighbouring records mostly share their minute, so only the rest need be read.
	within, usual := withinMinute(raw)
	if usual && v.t.minuteStart > 0 && [minuteLength]byte(raw) == v.t.minute {
		return v.t.minuteStart + within
	}
	var t time.Time
	if t.UnmarshalText(raw) != nil {
		// Python and SQL put a space before the time, and strftime writes no colon in the zone.
		text := string(raw[:10]) + "T" + string(raw[11:])
		if t.UnmarshalText([]byte(text)) != nil {
			t, _ = time.Parse("2006-01-02T15:04:05Z0700", text)
		}
	}
	if usual {
		v.t.minute = [minuteLength]byte(raw)
		v.t.minuteStart = t.UnixMilli() - within
	}
	return max(t.UnixMilli(), 0)
}

const minuteLength = len("2006-01-02T15:04:")

// withinMinute returns the milliseconds past the minute of a time that is written as JavaScript writes it.
func withinMinute(raw []byte) (ms int64, ok bool) {
	if len(raw) != minuteLength+len("05.000Z") {
		return 0, false
	}
	rest := raw[minuteLength:]
	for _, c := range [...]byte{rest[0], rest[1], rest[3], rest[4], rest[5]} {
		ms = ms*10 + int64(c-'0')
		if c-'0' > 9 {
			return 0, false
		}
	}
	return ms, ms < 60_000 && rest[2] == '.' && rest[6] == 'Z'
}
