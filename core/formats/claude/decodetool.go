package claude

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/transcript"
)

// arguments hands out a call's input field by field, and keeps what nobody asked for.
type arguments struct {
	keys, values []gjson.Result
	taken        []bool
}

func argumentsOf(input gjson.Result) *arguments {
	a := &arguments{}
	input.ForEach(func(key, value gjson.Result) bool {
		a.keys, a.values, a.taken = append(a.keys, key), append(a.values, value), append(a.taken, false)
		return true
	})
	return a
}

func (a *arguments) take(wanted func(gjson.Result) bool, names ...string) gjson.Result {
	var first gjson.Result
	for _, name := range names {
		for i, key := range a.keys {
			if v := a.values[i]; key.Str == name && wanted(v) && (!first.Exists() || first.Raw == v.Raw) {
				first, a.taken[i] = v, true
			}
		}
	}
	return first
}

// text takes the first of the named strings, and any other that repeats it.
func (a *arguments) text(names ...string) string {
	return a.take(func(v gjson.Result) bool { return v.Type == gjson.String }, names...).Str
}

func (a *arguments) list(name string) []gjson.Result {
	return a.take(gjson.Result.IsArray, name).Array()
}

func (a *arguments) rest() []byte {
	var members []string
	for i, key := range a.keys {
		if !a.taken[i] {
			members = append(members, key.Raw+":"+a.values[i].Raw)
		}
	}
	if members == nil {
		return nil
	}
	return rawJSON("{" + strings.Join(members, ",") + "}")
}

func decodeCall(e *transcript.Event, block gjson.Result) transcript.Body {
	b, input := transcript.Body{CallID: block.Get("id").Str}, block.Get("input")
	if !input.IsObject() {
		b.Text = input.String()
		return b
	}
	a := argumentsOf(input)
	switch e.Tool {
	case transcript.Shell:
		b.Command, b.Title = a.text("command"), a.text("description")
	case transcript.Read:
		b.Path = a.text("file_path", "notebook_path")
	case transcript.Write:
		b.Path, b.Text = a.text("file_path"), a.text("content")
	case transcript.Edit:
		b.Path = a.text("file_path", "notebook_path")
		for _, edit := range a.list("edits") {
			b.Edits = append(b.Edits, transcript.Change{Path: b.Path, Old: edit.Get("old_string").Str, New: edit.Get("new_string").Str})
		}
		if b.Edits == nil {
			b.Edits = []transcript.Change{{Path: b.Path, Old: a.text("old_string"), New: a.text("new_string", "new_source")}}
		}
	case transcript.Grep, transcript.Glob:
		b.Pattern, b.Path = a.text("pattern"), a.text("path")
	case transcript.WebSearch:
		b.Pattern = a.text("query")
	case transcript.WebFetch:
		b.URL, b.Text = a.text("url"), a.text("prompt")
	case transcript.Todo:
		decodeTodos(e, a, &b)
	case transcript.Plan:
		b.Text = a.text("plan")
	case transcript.Ask:
		for _, q := range a.list("questions") {
			question := transcript.Question{Text: q.Get("question").Str}
			for _, o := range q.Get("options").Array() {
				question.Options = append(question.Options, strings.TrimSuffix(cmp.Or(o.Str, o.Get("label").Str)+": "+o.Get("description").Str, ": "))
			}
			b.Questions = append(b.Questions, question)
		}
	case transcript.Skill:
		b.Title, b.Text = a.text("skill", "command"), a.text("args")
	case transcript.Delegate:
		b.Title, b.Text = a.text("description"), a.text("prompt", "task", "instructions")
		if script := a.text("script"); script != "" {
			b.Text = "````js\n" + script + "\n````"
		}
	case transcript.Send:
		b.Title, b.Text = a.text("summary"), a.text("message", "content")
		if kind := input.Get("type").Str; kind == "message" || kind == "broadcast" {
			a.text("type")
		} else if b.Title == "" {
			b.Title = strings.ReplaceAll(cmp.Or(kind, input.Get("message.type").Str), "_", " ")
		}
		a.text("to", "recipient")
	}
	b.Input = a.rest()
	return b
}

func decodeTodos(e *transcript.Event, a *arguments, b *transcript.Body) {
	for _, todo := range a.list("todos") {
		b.Todos = append(b.Todos, transcript.TodoItem{Text: todo.Get("content").Str, Status: todo.Get("status").Str})
	}
	switch e.Name {
	case "TaskCreate":
		b.Todos, b.Text = []transcript.TodoItem{{Text: a.text("subject"), Status: "pending"}}, a.text("description")
		a.text("activeForm")
	case "TaskUpdate":
		b.Todos = []transcript.TodoItem{{Text: strings.TrimSpace("Task #" + a.text("taskId") + " " + a.text("subject")), Status: a.text("status")}}
	}
}

func decodeResult(e *transcript.Event, block, outcome gjson.Result) transcript.Body {
	b := textAndImages(block.Get("content"))
	b.CallID = block.Get("tool_use_id").Str
	if strings.Contains(b.Text, "<system-reminder>") {
		words, note := withoutReminders([]byte(b.Text))
		b.Text, b.Note = string(words), string(note)
	}
	if rest, ok := strings.CutPrefix(b.Text, "<persisted-output>"); ok {
		_, rest, _ = strings.Cut(rest, "saved to: ")
		file, _, _ := strings.Cut(rest, "\n")
		b.Overflow = strings.TrimSpace(file[strings.LastIndexAny(file, `/\`)+1:])
	}
	if e.Flags.Has(transcript.IsError) && strings.HasPrefix(b.Text, "<tool_use_error>") {
		b.Text = string(inside([]byte(b.Text), "tool_use_error"))
	}
	switch tools[e.Name].class {
	case transcript.Shell:
		first, _, _ := strings.Cut(b.Text, "\n")
		if exit, err := strconv.Atoi(strings.TrimPrefix(strings.TrimPrefix(first, "Error: "), "Exit code ")); err == nil && strings.Contains(first, "Exit code") && e.Flags.Has(transcript.IsError) {
			b.Exit, b.Text = &exit, strings.TrimPrefix(b.Text[len(first):], "\n")
		} else if !e.Flags.Has(transcript.IsError) && !outcome.Get("backgroundTaskId").Exists() && !outcome.Get("returnCodeInterpretation").Exists() {
			b.Exit = new(0)
		}
	case transcript.Read:
		b.Text, b.FirstLine = withoutLineNumbers(b.Text)
	case transcript.Edit, transcript.Write:
		if patch := unifiedHunks(outcome.Get("structuredPatch")); patch != "" {
			b.Edits = []transcript.Change{{Path: outcome.Get("filePath").Str, Patch: patch}}
		}
	case transcript.Delegate, transcript.Skill:
		if report := reportOf(b.Text, outcome); report != b.Text {
			b.Report = report
		}
	}
	return b
}

// reportOf returns an agent's own words from the result that carried them.
func reportOf(text string, outcome gjson.Result) string {
	report := cmp.Or(textAndImages(outcome.Get("content")).Text, outcome.Get("result").Str)
	if _, framed, ok := strings.Cut(text, "[Subagent hand-back]"); ok && report == "" {
		var lines []string
		for line := range strings.Lines(framed) {
			if indented, ok := strings.CutPrefix(line, "  "); ok {
				lines = append(lines, indented)
			}
		}
		report = strings.Join(lines, "")
	}
	if strings.HasPrefix(report, "<tools-used-before-summary>") {
		_, report, _ = strings.Cut(report, "</tools-used-before-summary>")
	}
	return strings.TrimSpace(report)
}

// withoutLineNumbers undoes `cat -n`, if every line is numbered in turn.
func withoutLineNumbers(text string) (plain string, first int) {
	var out strings.Builder
	next := 0
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(line, " ")
		rest := strings.TrimLeft(line, "0123456789")
		number, err := strconv.Atoi(line[:len(line)-len(rest)])
		code, tabbed := strings.CutPrefix(rest, "\t")
		if !tabbed {
			code, tabbed = strings.CutPrefix(rest, "→")
		}
		if err != nil || !tabbed || next != 0 && number != next {
			return text, 0
		}
		first, next = cmp.Or(first, number), number+1
		out.WriteString(code)
	}
	return out.String(), first
}

func unifiedHunks(hunks gjson.Result) string {
	var out strings.Builder
	for _, h := range hunks.Array() {
		fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n", h.Get("oldStart").Int(), h.Get("oldLines").Int(), h.Get("newStart").Int(), h.Get("newLines").Int())
		for _, line := range h.Get("lines").Array() {
			out.WriteString(line.Str + "\n")
		}
	}
	return out.String()
}
