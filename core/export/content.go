package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"banyan/core/render"
	"banyan/core/transcript"
)

func (m *markdown) content(depth int, step *transcript.Step, b *transcript.Body) {
	put := func(text string) { m.block(depth, text) }
	asProse := false
	switch step.Kind {
	case transcript.Prompt, transcript.Reply, transcript.Message:
		asProse = !step.Flags.Has(transcript.Idle)
	case transcript.Command:
	case transcript.Call:
		put("**Tool Use**: " + code(cmp.Or(step.Name, step.Tool.String())) + bracketed("ID: ", b.CallID))
		asProse = step.Tool == transcript.Delegate || step.Tool == transcript.Send || step.Tool == transcript.Plan
	case transcript.Result:
		put("**Tool Result**" + bracketed("", b.CallID) + outcome(step, b) + ":")
	default:
		put("**" + step.Kind.Label() + "**" + bracketed("", step.Name))
		asProse = step.Kind == transcript.Thinking || step.Kind == transcript.Summary
	}
	put(inputs(step, b))
	if b.Command != "" {
		put(fenced("sh", b.Command))
	}
	switch text := cmp.Or(b.Report, b.Text); {
	case strings.TrimSpace(text) == "" || briefsAgent(step):
	case asProse || b.Report != "":
		put(prose(text))
	default:
		put(fenced("", text))
	}
	if step.Kind != transcript.Result { // a result's edits repeat its call's
		for _, change := range b.Edits {
			if change.Path != b.Path {
				put(code(change.Path))
			}
			put(fenced("diff", render.Patch(change)))
		}
	}
	put(lists(b))
	put(otherInput(b.Input))
	if b.Note != "" {
		put("**" + transcript.Context.Label() + "**")
		put(fenced("", b.Note))
	}
	for _, image := range b.Images {
		put("![image](data:" + image.MediaType + ";base64," + image.Data + ")")
	}
	if step.Flags.Has(transcript.HasImage) && len(b.Images) == 0 {
		put("*(An image was left out here.)*")
	}
}

func otherInput(input []byte) string {
	const oneLine, indentable = 100, 4096 // indenting costs the square of the depth
	var indented bytes.Buffer
	switch {
	case len(input) == 0 || string(input) == "{}":
		return ""
	case len(input) > oneLine && len(input) <= indentable && json.Indent(&indented, input, "", "  ") == nil:
		input = indented.Bytes()
	}
	return fenced("json", string(input))
}

// briefsAgent reports whether the step's text is about to be shown as its agent's first prompt.
func briefsAgent(step *transcript.Step) bool {
	if !delegatesToOne(step) {
		return false
	}
	started := step.Links.Started[0]
	brief := ownBrief(started)
	return brief != nil && brief == &started.Steps[0] && brief.Kind == transcript.Prompt &&
		!brief.Flags.Has(transcript.Omitted)
}

func bracketed(label, text string) string {
	if text == "" {
		return ""
	}
	return " (" + label + code(text) + ")"
}

func outcome(step *transcript.Step, b *transcript.Body) string {
	switch {
	case step.Flags.Has(transcript.Denied):
		return ", denied"
	case b.Exit != nil && *b.Exit != 0:
		return fmt.Sprint(", exit ", *b.Exit)
	case step.Flags.Has(transcript.IsError):
		return ", failed"
	}
	return ""
}

// inputs puts a step's one-line fields in one paragraph.
func inputs(step *transcript.Step, b *transcript.Body) string {
	var parts []string
	if title := plain(b.Title); title != "" && !delegatesToOne(step) { // else its agent's marker has it
		parts = append(parts, "*"+title+"*")
	}
	if step.Tool == transcript.Send && step.Detail != nil && step.Detail.Peer != "" {
		parts = append(parts, "to "+code(step.Detail.Peer))
	}
	for _, field := range []string{b.Pattern, b.Path, b.URL} {
		if field != "" {
			parts = append(parts, code(field))
		}
	}
	return strings.Join(parts, " · ")
}

func lists(b *transcript.Body) string {
	var items []string
	for _, todo := range b.Todos {
		box := "- [ ] "
		if todo.Status == transcript.TodoCompleted {
			box = "- [x] "
		}
		items = append(items, box+plain(todo.Text))
	}
	for _, question := range b.Questions {
		items = append(items, "- "+plain(question.Text))
		for _, option := range question.Options {
			items = append(items, "  - "+plain(option))
		}
	}
	return strings.Join(items, "\n")
}
