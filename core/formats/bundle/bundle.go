// Package bundle writes and reads Banyan's own format: the model of one session as versioned JSON Lines.
package bundle

import (
	"bytes"
	"slices"

	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// Version is the newest version that this package reads, and the one that it writes.
const Version = 1

// Format reads bundles. docs/bundle.md is its specification.
var Format = &transcript.Format{
	Name:      "bundle",
	Recognise: func(_ string, record jsonl.Value) bool { return record.Get(versionField).Exists() },
	NewReader: func(f *transcript.File) transcript.Reader { return &reader{file: f} },
	Decode:    decode,
}

const versionField = "banyan_bundle"

// flagNames are in the order of their bits.
var flagNames = []string{
	"error", "denied", "ends_turn", "mid_turn", "abandoned", "inherited", "idle", "rate_limited", "image", "omitted",
}

// childKinds are the kinds that an agent's record may state: all but Main.
var childKinds = transcript.AgentKinds[1:]

// oneOf returns the word that v is, or none: a stranger's words never reach a field that views switch on.
func oneOf[T ~string](v jsonl.Value, words []T) T {
	if i := indexOf(v, words); i >= 0 {
		return words[i]
	}
	return ""
}

func indexOf[T ~string](v jsonl.Value, words []T) int {
	text := v.Bytes()
	return slices.IndexFunc(words, func(word T) bool { return string(word) == string(text) })
}

// VersionOf returns the version that a bundle starting with head states, or 0 if it is no bundle.
func VersionOf(head []byte) (version float64) {
	header, _, _ := bytes.Cut(head, []byte("\n"))
	jsonl.Parse(header, func(record jsonl.Value) { version = record.Get(versionField).Float() })
	return version
}
