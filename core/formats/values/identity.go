package values

import (
	"encoding/binary"
	"math"
	"sync"

	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// Join derives a key from two others, in order. It gives ids to records that have none.
func Join(a, b transcript.Key) transcript.Key {
	var both [16]byte
	binary.LittleEndian.PutUint64(both[:], uint64(a))
	binary.LittleEndian.PutUint64(both[8:], uint64(b))
	return transcript.KeyOf(both[:])
}

// Fingerprint returns a digest and a size of a value that do not depend on its spacing, escapes or order of members.
func Fingerprint(v jsonl.Value) (digest transcript.Key, size int32) { return walk(v, math.MaxUint64) }

// SessionKey returns a key to name a session by. Ids leave in bundles, where a whole hash would confirm a guess at a
// redacted password, so of each string it takes the length and only 16 bits of the hash.
func SessionKey(v jsonl.Value) transcript.Key {
	key, _ := walk(v, math.MaxUint16)
	return key
}

// StepKey is SessionKey with 8 bits, for the id of a step, whose other words a bundle shows.
func StepKey(v jsonl.Value) transcript.Key {
	key, _ := walk(v, math.MaxUint8)
	return key
}

type walker struct {
	text []byte
	mask transcript.Key
}

var walkers = sync.Pool{New: func() any { return new(walker) }}

func walk(v jsonl.Value, mask transcript.Key) (transcript.Key, int32) {
	w := walkers.Get().(*walker)
	defer walkers.Put(w)
	w.mask = mask
	return w.value(v, 0)
}

// walkedDepth bounds the work on deeply nested input, the rest of which is taken as written.
const walkedDepth = 12

func (w *walker) value(v jsonl.Value, depth int) (sum transcript.Key, size int32) {
	switch nested := v.IsObject() || v.IsArray(); {
	case v.IsString():
		w.text = v.AppendText(w.text[:0])
		return (transcript.KeyOf(w.text) & w.mask).With(uint64(len(w.text))), int32(len(w.text))
	case !nested:
		return transcript.KeyOf(v.Raw()), int32(len(v.Raw()))
	case depth == walkedDepth:
		return transcript.KeyOf(v.Raw()) & w.mask, int32(len(v.Raw()))
	}
	for name, member := range v.All() {
		key, n := w.value(member, depth+1)
		size += n + int32(len(name))
		if v.IsArray() {
			sum = Join(sum, key)
		} else {
			sum += (key + 1) * (transcript.KeyOf(name) | 1)
		}
	}
	return sum, size
}
