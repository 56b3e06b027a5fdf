// Package formats lists the clients whose transcripts Banyan reads. Only it and its sub-packages know
// a client's fields, folders and tools.
package formats

import (
	"strings"

	"banyan/core/formats/aisystems"
	"banyan/core/formats/bundle"
	"banyan/core/formats/claude"
	"banyan/core/formats/codex"
	"banyan/core/formats/codey"
	"banyan/core/formats/openai"
	"banyan/core/formats/team9"
	"banyan/core/transcript"
)

// List is some formats, in the order in which they are offered a file.
type List []*transcript.Format

// All are the formats that Banyan reads.
var All = List{
	bundle.Format,
	claude.Format,
	codex.Format,
	aisystems.Format,
	team9.Format,
	codey.Format,
	openai.Format,
}

// Named returns the format with a name. A bundle may name any, and for those it returns one that declares nothing.
func (l List) Named(name string) *transcript.Format {
	for _, format := range l {
		if format.Name == name {
			return format
		}
	}
	return &transcript.Format{Name: name}
}

// Sentence says which formats are read.
func (l List) Sentence() string {
	names := make([]string, len(l))
	for i, format := range l {
		names[i] = format.Name
	}
	return "Banyan reads these formats: " + strings.Join(names, ", ")
}

// Speaker is what a document calls a model that ran in a client: by the client's word for it, else by its maker's.
func (l List) Speaker(client, model string) string {
	own := l.Named(client)
	if own.Speaker != "" && (own.MakesModel == nil || model == "" || own.MakesModel(model)) {
		return own.Speaker
	}
	for _, format := range l {
		if format.MakesModel != nil && format.MakesModel(model) {
			return format.Speaker
		}
	}
	return "Assistant"
}
