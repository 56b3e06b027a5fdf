package query

import (
	"bytes"
	"encoding/json"
	"slices"

	"banyan/core/text"
)

// shownFields names the fields of an answer that the page shows as a name or in a sentence. What the page sends
// back, such as an id, must arrive as it left, and is not among them. Nor is a step's text, which keeps its colours.
var shownFields = map[string]bool{
	"title": true, "project": true, "format": true, "path": true, "short": true,
	"label": true, "fullLabel": true, "name": true, "description": true, "type": true, "model": true, "unpriced": true,
	"summary": true, "doing": true, "message": true, "advice": true, "note": true, "problem": true, "warning": true,
}

// encode writes a message for the page, with its shown fields cleaned as the command cleans what it prints.
// Otherwise a title with U+202E in it would reverse the figures that stand beside it.
func encode(message any) ([]byte, error) {
	encoded, err := json.Marshal(message)
	if err != nil || !mayHoldControls(encoded) {
		return encoded, err
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	var decoded any
	if err := decoder.Decode(&decoded); err != nil {
		return nil, err
	}
	return json.Marshal(clean(decoded, false))
}

// controlEscapes are how encoding/json starts a control character other than a line break or a tab.
var controlEscapes = []string{`\u000`, `\u001`, `\b`, `\f`, `\r`}

// mayHoldControls spares nearly all messages a second encoding.
func mayHoldControls(encoded []byte) bool {
	holds := func(escape string) bool { return bytes.Contains(encoded, []byte(escape)) }
	return slices.ContainsFunc(controlEscapes, holds) || !bytes.Equal(text.TerminalJSON(encoded), encoded)
}

func clean(value any, shown bool) any {
	switch value := value.(type) {
	case string:
		if shown {
			return text.Terminal(value)
		}
	case []any:
		for i, item := range value {
			value[i] = clean(item, shown)
		}
	case map[string]any:
		for field, item := range value {
			value[field] = clean(item, shownFields[field])
		}
	}
	return value
}
