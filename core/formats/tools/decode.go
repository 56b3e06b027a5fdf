package tools

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/content"
	"banyan/core/transcript"
)

// arguments is a call's input, and the names of the members that a Body field has taken.
type arguments struct {
	input gjson.Result
	taken []string
}

func (a *arguments) take(names ...string) gjson.Result {
	for _, name := range names {
		if value := a.input.Get(name); value.Type != gjson.Null {
			a.taken = append(a.taken, name)
			return value
		}
	}
	return gjson.Result{}
}

// rest returns the members that were not taken, as an object, or nil.
func (a *arguments) rest() json.RawMessage {
	if !a.input.IsObject() {
		if a.input.Type == gjson.Null {
			return nil
		}
		return json.RawMessage(`{"input":` + a.input.Raw + `}`)
	}
	var members []string
	a.input.ForEach(func(name, value gjson.Result) bool {
		if !slices.Contains(a.taken, name.Str) {
			members = append(members, name.Raw+":"+value.Raw)
		}
		return true
	})
	if members == nil {
		return nil
	}
	return json.RawMessage("{" + strings.Join(members, ",") + "}")
}

// Decode makes a call's body from its input, which may be JSON inside a string.
func Decode(tool transcript.Tool, input gjson.Result) transcript.Body {
	if text := strings.TrimSpace(input.Str); strings.HasPrefix(text, "{") && gjson.Valid(text) {
		input = gjson.Parse(text)
	}
	var body transcript.Body
	a := arguments{input: input}
	switch tool {
	case transcript.Shell:
		body.Command, body.Title = CommandLine(a.take(commandArgs...)), a.take("description").Str
	case transcript.Read:
		body.Path = a.take(pathArgs...).Str
	case transcript.Write:
		body.Path, body.Text = a.take(pathArgs...).Str, a.take("content").Str
	case transcript.Edit:
		body.Path = a.take(pathArgs...).Str
		for _, edit := range a.take("edits").Array() {
			body.Edits = append(body.Edits, change(body.Path, &arguments{input: edit}))
		}
		if body.Edits == nil {
			body.Edits = []transcript.Change{change(body.Path, &a)}
		}
	case transcript.Grep, transcript.Glob, transcript.WebSearch:
		body.Pattern, body.Path = a.take(patternArgs...).Str, a.take(pathArgs...).Str
	case transcript.WebFetch:
		body.URL, body.Text = a.take("url").Str, a.take("prompt").Str
	case transcript.Todo:
		for _, item := range a.take(todoArgs...).Array() {
			text := content.Pick(item, "content", "step", "text", "@this").String()
			body.Todos = append(body.Todos, transcript.TodoItem{Text: text, Status: item.Get("status").Str})
		}
	case transcript.Ask:
		for _, item := range a.take("questions").Array() {
			question := transcript.Question{Text: content.Pick(item, "question", "@this").String()}
			for _, option := range item.Get("options").Array() {
				question.Options = append(question.Options, content.Pick(option, "label", "@this").String())
			}
			body.Questions = append(body.Questions, question)
		}
	case transcript.Delegate, transcript.Send:
		body = content.Decode(a.take(briefArgs...))
		body.Title = a.take(titleArgs...).Str
	}
	body.Input = a.rest()
	return body
}

func change(path string, a *arguments) transcript.Change {
	return transcript.Change{Path: path, Old: a.take(oldArgs...).Str, New: a.take(newArgs...).Str}
}

// CommandLine returns a command as a person would type it. An argument list that only hands a script to a shell gives the script.
func CommandLine(command gjson.Result) string {
	if !command.IsArray() {
		return command.String()
	}
	args := command.Array()
	if len(args) == 3 && strings.Contains(args[0].Str, "sh") && slices.Contains([]string{"-c", "-lc", "-Command"}, args[1].Str) {
		return args[2].String()
	}
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = arg.String()
		if words[i] == "" || strings.ContainsAny(words[i], " \t\n'\"\\$`|&;<>()*?") {
			words[i] = "'" + strings.ReplaceAll(words[i], "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
