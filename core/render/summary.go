// Package render turns steps into what people read: one-line summaries, blocks, diffs and safe HTML.
package render

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/text"
	"banyan/core/transcript"
)

const summaryLength = 200

// Label names a step in a word or two: a call by its tool, any other by its kind.
func Label(step *transcript.Step) string {
	if step.Kind != transcript.Call || step.Name == "" {
		return step.Kind.Label()
	}
	if step.Tool == transcript.MCP {
		return text.Line(calls.MCPLabel(step.Name), 80)
	}
	return text.Line(step.Name, 80)
}

// Gist reads a step and says in one line what it holds, or why that cannot be said.
func Gist(step *transcript.Step) string {
	body, err := step.Body()
	if err != nil {
		return err.Error()
	}
	if step.Flags.Has(transcript.Omitted) {
		return "(left out)"
	}
	summary := Summary(step, &body)
	// An error's text often starts with the words of its label.
	label := Label(step) + ": "
	if len(summary) > len(label) && strings.EqualFold(summary[:len(label)], label) {
		return summary[len(label):]
	}
	return summary
}

// Summary says in one line, safe for a terminal, what a step holds. Paths are given from the project's folder.
func Summary(step *transcript.Step, body *transcript.Body) string {
	var summary string
	if step.Kind == transcript.Call {
		summary = callSummary(step, body)
	} else {
		summary = eventSummary(step, body)
	}
	summary = text.Line(summary, summaryLength)
	if summary == "" && len(body.Images) > 0 {
		return text.Count(len(body.Images), "image")
	}
	return summary
}

func callSummary(step *transcript.Step, body *transcript.Body) string {
	path := ShortPath(step, body.Path)
	var summary string
	switch step.Tool {
	case transcript.Edit:
		summary = editSummary(step, body)
	case transcript.Grep, transcript.Glob:
		summary = head(ShortPath(step, body.Pattern))
		if path != "" && path != step.Thread.Project {
			summary += " in " + path
		}
	case transcript.Todo:
		summary = todoSummary(body.Todos)
	case transcript.Ask:
		if len(body.Questions) > 0 {
			summary = body.Questions[0].Text
		}
	case transcript.Skill:
		summary = joined(" ", body.Title, body.Text)
	case transcript.Send:
		summary = joined(": ", peer("to ", step), cmp.Or(body.Title, prose(body.Text), inputSummary(body.Input)))
	}
	return cmp.Or(
		summary, body.Command, path, body.URL, body.Pattern, body.Title, prose(body.Text), inputSummary(body.Input),
	)
}

func eventSummary(step *transcript.Step, body *transcript.Body) string {
	text := cmp.Or(
		body.Title, body.Command, prose(body.Report), prose(body.Text), body.Path, body.Note, inputSummary(body.Input),
	)
	switch step.Kind {
	case transcript.Prompt, transcript.Reply, transcript.Thinking, transcript.Summary, transcript.Result,
		transcript.Compaction:
		return text
	case transcript.Message:
		if step.Flags.Has(transcript.Idle) {
			text = "waiting for work"
		}
		return joined(": ", peer("from ", step), text)
	case transcript.Failure:
		text = values.APIError(text)
	case transcript.Command:
		return joined(" ", cmp.Or(body.Command, body.Title, step.Name), body.Text)
	case transcript.Damage:
		if step.Thread.File == nil { // an export's copy names no file
			return text
		}
		return fmt.Sprintf("%s, line %d: %s", path.Base(step.Thread.File.Path), step.Line, text)
	}
	if strings.HasPrefix(text, step.Name) {
		return text
	}
	return joined(": ", step.Name, text)
}

func editSummary(step *transcript.Step, body *transcript.Body) string {
	if len(body.Edits) == 0 {
		return ""
	}
	summary := ShortPath(step, cmp.Or(body.Edits[0].Path, body.Path))
	others := map[string]bool{}
	for _, edit := range body.Edits {
		others[edit.Path] = true
	}
	if len(others) > 1 {
		summary += " and " + text.Count(len(others)-1, "other file")
	}
	return summary
}

func todoSummary(todos []transcript.TodoItem) string {
	switch len(todos) {
	case 0:
		return ""
	case 1:
		return joined(": ", todos[0].Text, strings.ReplaceAll(todos[0].Status, "_", " "))
	}
	done, current := 0, ""
	for _, todo := range todos {
		if todo.Status == transcript.TodoCompleted {
			done++
		} else if todo.Status == transcript.TodoInProgress && current == "" {
			current = todo.Text
		}
	}
	return joined(": ", fmt.Sprintf("%d of %d done", done, len(todos)), current)
}

func inputSummary(input []byte) string {
	var parts []string
	gjson.ParseBytes(input).ForEach(func(key, value gjson.Result) bool {
		parts = append(parts, joined(": ", key.Str, value.String()))
		return len(parts) < 8
	})
	return strings.Join(parts, ", ")
}

func peer(direction string, step *transcript.Step) string {
	switch {
	case step.Detail == nil || step.Detail.Peer == "":
		return ""
	case step.Detail.Peer == "*":
		return direction + "everyone"
	}
	return direction + step.Detail.Peer
}

// ShortPath gives a path from the folder in which the step's agent worked, if it lies there.
func ShortPath(step *transcript.Step, path string) string {
	project := step.Thread.Project
	if rest, ok := strings.CutPrefix(path, project); ok && project != "" && len(rest) > 1 &&
		(rest[0] == '/' || rest[0] == '\\') {
		return rest[1:]
	}
	return path
}

var markdownMarks = strings.NewReplacer("**", "", "`", "", "\n### ", " ", "\n## ", " ", "\n# ", " ")

// prose is the start of a Markdown or JSON text without the marks that would clutter one line.
func prose(text string) string {
	if strings.HasPrefix(text, "{") && isJSON(text) {
		return inputSummary([]byte(text))
	}
	text, _, _ = strings.Cut(head(strings.TrimSpace(text)), "\n\n|") // a table makes no sense on one line
	return strings.TrimSpace(markdownMarks.Replace("\n" + text))
}

// head is more of a text than a summary can show, and little enough to copy freely.
func head(text string) string {
	return text[:min(len(text), 16*summaryLength)]
}

func joined(separator, first, second string) string {
	if first == "" || second == "" {
		return head(first + second)
	}
	return head(first) + separator + head(second)
}
