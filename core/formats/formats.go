// Package formats lists the kinds of transcript that Banyan reads. Only its sub-packages know field names.
package formats

import (
	"banyan/core/formats/aisystems"
	"banyan/core/formats/bundle"
	"banyan/core/formats/claude"
	"banyan/core/formats/codex"
	"banyan/core/formats/codey"
	"banyan/core/formats/openai"
	"banyan/core/formats/team9"
	"banyan/core/transcript"
)

// All are the formats, in the order in which they are offered a file.
var All = []*transcript.Format{
	bundle.Format,
	claude.Format,
	codex.Format,
	aisystems.Format,
	team9.Format,
	codey.Format,
	openai.Format,
}

// IsOutput reports whether a file holds no transcript but the text that some Body's Overflow names.
func IsOutput(path string) bool { return claude.IsOutput(path) }
