package calls

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/values"
	"banyan/core/transcript"
)

// Input hands out a call's input member by member, and keeps what nobody asked for.
type Input struct {
	keys, values []gjson.Result
	taken        []bool
}

// InputOf splits an object into its members.
func InputOf(object gjson.Result) *Input {
	in := &Input{}
	object.ForEach(func(key, value gjson.Result) bool {
		in.keys = append(in.keys, key)
		in.values = append(in.values, value)
		in.taken = append(in.taken, false)
		return true
	})
	return in
}

func (in *Input) take(wanted func(gjson.Result) bool, names ...string) gjson.Result {
	var first gjson.Result
	for _, name := range names {
		for i, key := range in.keys {
			if v := in.values[i]; key.Str == name && wanted(v) && (!first.Exists() || first.Raw == v.Raw) {
				first = v
				in.taken[i] = true
			}
		}
	}
	return first
}

func isText(v gjson.Result) bool       { return v.Type == gjson.String }
func isTextOrList(v gjson.Result) bool { return isText(v) || v.IsArray() }

// Text takes the first of the named strings, and any other that repeats it.
func (in *Input) Text(names ...string) string { return in.take(isText, names...).Str }

func (in *Input) list(names ...string) []gjson.Result {
	return in.take(gjson.Result.IsArray, names...).Array()
}

// Rest returns the members that were not taken, as an object, or nil.
func (in *Input) Rest() json.RawMessage {
	var members []string
	for i, key := range in.keys {
		if !in.taken[i] {
			members = append(members, key.Raw+":"+in.values[i].Raw)
		}
	}
	if members == nil {
		return nil
	}
	return values.RawJSON("{" + strings.Join(members, ",") + "}")
}

// Decode makes a call's body from its input, which may be JSON inside a string.
func Decode(tool transcript.Tool, input gjson.Result) transcript.Body {
	if text := strings.TrimSpace(input.Str); strings.HasPrefix(text, "{") && values.HoldsJSON(text) {
		input = gjson.Parse(text)
	}
	if !input.IsObject() {
		return transcript.Body{Text: input.String()}
	}
	in := InputOf(input)
	body := in.Body(tool)
	body.Input = in.Rest()
	return body
}

// Body takes the members that a class of tool has a field for.
func (in *Input) Body(tool transcript.Tool) transcript.Body {
	var b transcript.Body
	switch tool {
	case transcript.Shell:
		b.Command = CommandLine(in.take(isTextOrList, commandArgs...))
		b.Title = in.Text("description")
	case transcript.Read:
		b.Path = in.Text(pathArgs...)
	case transcript.Write:
		b.Path = in.Text(pathArgs...)
		b.Text = in.Text("content")
	case transcript.Edit:
		b.Path = in.Text(pathArgs...)
		for _, edit := range in.list("edits") {
			b.Edits = append(b.Edits, InputOf(edit).change(b.Path))
		}
		if b.Edits == nil {
			b.Edits = []transcript.Change{in.change(b.Path)}
		}
	case transcript.Grep, transcript.Glob, transcript.WebSearch:
		b.Pattern = in.Text(patternArgs...)
		b.Path = in.Text(pathArgs...)
	case transcript.WebFetch:
		b.URL = in.Text("url")
		b.Text = in.Text("prompt")
	case transcript.Todo:
		for _, todo := range in.list(todoArgs...) {
			text := values.Pick(todo, "content", "step", "text", "@this").String()
			b.Todos = append(b.Todos, transcript.TodoItem{Text: text, Status: todo.Get("status").Str})
		}
	case transcript.Plan:
		b.Text = in.Text("plan")
	case transcript.Ask:
		for _, q := range in.list("questions") {
			question := transcript.Question{Text: values.Pick(q, "question", "@this").String()}
			for _, o := range q.Get("options").Array() {
				question.Options = append(
					question.Options, strings.TrimSuffix(cmp.Or(o.Str, o.Get("label").Str)+": "+o.Get("description").Str, ": "),
				)
			}
			b.Questions = append(b.Questions, question)
		}
	case transcript.Skill:
		b.Title = in.Text("skill", "command")
		b.Text = in.Text("args")
	case transcript.Delegate:
		b = values.Decode(in.take(isTextOrList, briefArgs...))
		b.Title = in.Text(titleArgs...)
	case transcript.Send:
		b = values.Decode(in.take(isTextOrList, "message", "content", "items"))
		b.Title = in.Text("summary")
		in.Text("to", "recipient", "target") // Detail.Peer holds it
	}
	return b
}

func (in *Input) change(path string) transcript.Change {
	return transcript.Change{Path: path, Old: in.Text(oldArgs...), New: in.Text(newArgs...)}
}

// CommandLine returns a command as a person would type it. An argument list that only hands a script to a shell
// gives the script.
func CommandLine(command gjson.Result) string {
	if !command.IsArray() {
		return command.String()
	}
	args := command.Array()
	if len(args) == 3 && strings.Contains(args[0].Str, "sh") &&
		slices.Contains([]string{"-c", "-lc", "-Command"}, args[1].Str) {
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
