package content

import (
	"encoding/binary"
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

// Fingerprint returns a key of what a value says, whatever its indentation, escapes and order of members.
func Fingerprint(v jsonl.Value) transcript.Key {
	key, _ := Weigh(v)
	return key
}

// Weigh returns a value's Fingerprint, and a size that is as little changed by how the value is written.
func Weigh(v jsonl.Value) (transcript.Key, int32) {
	text := texts.Get().(*[]byte)
	defer texts.Put(text)
	return weigh(v, text, 0)
}

var texts = sync.Pool{New: func() any { return new([]byte) }}

// weighedDepth bounds the work on deeply nested input, the rest of which is taken as written.
const weighedDepth = 12

func weigh(v jsonl.Value, text *[]byte, depth int) (sum transcript.Key, size int32) {
	if v.IsString() {
		*text = v.AppendText((*text)[:0])
		return transcript.KeyOf(*text), int32(len(*text))
	}
	if depth == weighedDepth || !v.IsObject() && !v.IsArray() {
		return transcript.KeyOf(v.Raw()), int32(len(v.Raw()))
	}
	for name, member := range v.All() {
		key, n := weigh(member, text, depth+1)
		if size += n + int32(len(name)); v.IsArray() {
			sum = Join(sum, key)
		} else {
			sum += Join(transcript.KeyOf(name), key)
		}
	}
	return sum, size
}
