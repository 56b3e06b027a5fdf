package redact

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// LearnJSON is Learn for the keys and values of a JSON text.
func (r *Redactor) LearnJSON(raw []byte) {
	if !json.Valid(raw) {
		r.Learn(string(raw))
		return
	}
	eachScalar(string(raw), func(value scalar) { r.learn(r.findIn(value, nil)) })
}

// JSON redacts the keys and values of a JSON text, and keeps every other byte.
// A secret number becomes a string. What is not JSON is redacted as text.
func (r *Redactor) JSON(raw []byte) []byte {
	source := string(raw)
	if !json.Valid(raw) {
		return []byte(r.Text(source))
	}
	out, done := make([]byte, 0, len(raw)), 0
	eachScalar(source, func(value scalar) {
		if matches := r.findIn(value, r.known); len(matches) > 0 {
			out = append(out, source[done:value.start]...)
			out, done = gjson.AppendJSONString(out, r.replace(value.text, matches)), value.end
		}
	})
	return append(out, source[done:]...)
}

// A scalar is a decoded key, string or number, with the name that it is the value of.
type scalar struct {
	text, name string
	start, end int
}

func (r *Redactor) findIn(value scalar, known *dictionary) []match {
	matches := r.find(value.text, known)
	from, to, secret := 0, len(value.text), false
	if level := sensitivityOf(value.name); level == header {
		from, to, secret = credentials(value.text, 0)
	} else {
		secret = isSecret(level, value.text)
	}
	if secret {
		if f := (finding{Secret, reasonFor(value.name), value.text[from:to]}); !r.stays(f) {
			matches = append(matches, match{f, from, to})
		}
	}
	return matches
}

var numberChars = charsOf(digitChars + "+-.eE")

// eachScalar walks valid JSON without recursion. The items of an array go by the array's name.
func eachScalar(source string, visit func(scalar)) {
	var (
		name, labelled string
		outer          []string
	)
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c == '{' || c == '[':
			outer = append(outer, name)
		case c == '}' || c == ']':
			name, outer, labelled = outer[len(outer)-1], outer[:len(outer)-1], ""
		case c == '-' || digits[c]:
			end := numberChars.skip(source, i)
			visit(scalar{source[i:end], name, i, end})
			i = end - 1
		case c == '"':
			parsed := gjson.Parse(source[i:])
			value := scalar{parsed.Str, name, i, i + len(parsed.Raw)}
			i = value.end - 1
			if strings.HasPrefix(strings.TrimLeft(source[value.end:], " \t\r\n"), ":") {
				// {"name": "API_KEY", "value": ...} is how many tools list variables and headers.
				if name, value.name = value.text[max(0, len(value.text)-64):], ""; strings.EqualFold(name, "value") {
					name = labelled
				}
			} else if (strings.EqualFold(name, "name") || strings.EqualFold(name, "key")) && len(value.text) <= 64 {
				labelled = value.text
			}
			visit(value)
		}
	}
}
