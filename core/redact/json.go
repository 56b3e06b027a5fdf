package redact

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

func (r *Redactor) learnJSON(raw []byte, origin Origin) {
	if !json.Valid(raw) {
		r.learnText(string(raw), origin)
		return
	}
	eachScalar(string(raw), func(value scalar) {
		r.learnText(value.text, value.origin(origin))
		r.learn(value.text, r.findByName(value))
	})
}

// json redacts the keys and values of a JSON text, and keeps every other byte.
// A secret number becomes a string. What is not JSON is redacted as text.
func (r *Redactor) json(raw []byte, origin Origin) []byte {
	source := string(raw)
	if !json.Valid(raw) {
		return []byte(r.text(source, origin))
	}
	out := make([]byte, 0, len(raw))
	done := 0
	eachScalar(source, func(value scalar) {
		matches := append(r.matches(value.text, value.origin(origin)), r.findByName(value)...)
		if redacted := r.replace(value.text, matches); redacted != value.text {
			out = append(out, source[done:value.start]...)
			out = gjson.AppendJSONString(out, redacted)
			done = value.end
		}
	})
	return append(out, source[done:]...)
}

// A scalar is a decoded key, string or number, with the name that it is the value of.
type scalar struct {
	text, name string
	start, end int
}

// origin is that of the call's file for what may be its content, as opposed to a key, a path or an option.
func (s scalar) origin(call Origin) Origin {
	if isCommandName(s.name) {
		return Origin{syntax: commandLine}
	}
	if strings.ContainsAny(s.text, "=\n") || strings.Contains(s.text, ": ") {
		return call
	}
	return Origin{}
}

// isCommandName reports whether the value of a name, in the input of a tool of no known class, is for a shell.
func isCommandName(name string) bool {
	return len(name) <= 32 && strings.HasSuffix(strings.ToLower(name), "command") || name == "cmd"
}

func (k *knowledge) findByName(value scalar) []match {
	if value.name == "" {
		return nil
	}
	n := k.nameOf(value.name)
	if n.level == untelling {
		if isIDName(value.name) {
			k.noteHarmless(value.text)
		}
		return nil
	}
	s := scanner{knowledge: k, text: value.text, lineEnd: len(value.text)}
	s.literal(n, 0, len(value.text))
	return s.matches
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
			name = outer[len(outer)-1]
			outer = outer[:len(outer)-1]
			labelled = ""
		case c == '-' || digits[c]:
			end := numberChars.skip(source, i)
			visit(scalar{source[i:end], name, i, end})
			i = end - 1
		case c == '"':
			parsed := gjson.Parse(source[i:])
			value := scalar{parsed.Str, name, i, i + len(parsed.Raw)}
			i = value.end - 1
			if strings.HasPrefix(strings.TrimLeft(source[value.end:], " \t\r\n"), ":") {
				name = value.text[max(0, len(value.text)-longestName):]
				value.name = ""
				// {"name": "API_KEY", "value": ...} is how many tools list variables and headers.
				if valueWords[strings.ToLower(name)] && labelled != "" {
					name = labelled
				}
			} else if labelWords[strings.ToLower(name)] && len(value.text) <= longestName {
				labelled = value.text
			}
			visit(value)
		}
	}
}
