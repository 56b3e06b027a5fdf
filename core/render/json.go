package render

import (
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"
)

// indentedDepth is how deep JSON may nest and still be indented.
const indentedDepth = 32

// Record lays out a raw record.
func Record(label, record string) Block {
	if shallow(record) && gjson.Valid(record) {
		return Block{Style: Code, Label: label, Language: "json", Text: string(pretty.Pretty([]byte(record)))}
	}
	return Block{Style: Code, Label: label, Text: record}
}

// shallow reports whether indenting a JSON text keeps it near its size.
// It is asked before gjson.Valid, which recurses for each level.
func shallow(json string) bool {
	depth, quoted := 0, false
	for i := 0; i < len(json) && depth <= indentedDepth; i++ {
		switch c := json[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '{' || c == '['):
			depth++
		case !quoted && (c == '}' || c == ']'):
			depth--
		}
	}
	return depth <= indentedDepth
}

func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	return len(text) > 2 && len(text) < 1<<20 && (text[0] == '{' || text[0] == '[') && shallow(text) && gjson.Valid(text)
}
