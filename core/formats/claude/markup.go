package claude

import (
	"bytes"
	"html"

	"banyan/core/transcript"
)

// element is a tagged part of a text that the client wrote. The text is not XML: bodies are not escaped.
type element struct{ attributes, body []byte }

func elements(text []byte, tag string) []element {
	var found []element
	opener := []byte("<" + tag)
	closer := []byte("</" + tag + ">")
	for {
		_, rest, ok := bytes.Cut(text, opener)
		if !ok {
			return found
		}
		var e element
		// An attribute's value may hold a bare >.
		end := []byte(">")
		if line, _, _ := bytes.Cut(rest[:min(len(rest), 2000)], []byte("\n")); len(line) > 0 && line[0] == ' ' &&
			bytes.Contains(line, []byte(`">`)) {
			end = []byte(`">`)
		}
		e.attributes, rest, _ = bytes.Cut(rest, end)
		e.body, text, _ = bytes.Cut(rest, closer)
		e.body = bytes.TrimSpace(e.body)
		found = append(found, e)
	}
}

// inside returns the body of the first element with the tag.
func inside(text []byte, tag string) []byte {
	_, rest, _ := bytes.Cut(text, []byte("<"+tag+">"))
	body, _, _ := bytes.Cut(rest, []byte("</"+tag+">"))
	return bytes.TrimSpace(body)
}

func (e element) attribute(name string) string {
	_, rest, _ := bytes.Cut(e.attributes, []byte(" "+name+`="`))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return html.UnescapeString(string(value))
}

var (
	interrupted   = []byte("[Request interrupted by user")
	reminderStart = []byte("<system-reminder>")
	reminderEnd   = []byte("</system-reminder>")
)

// openings tell the user records that no person typed by how they start.
var openings = []struct {
	prefix string
	kind   transcript.Kind
}{
	{"<teammate-message", transcript.Message},
	{"Another Claude session sent a message", transcript.Message},
	{"<task-notification>", transcript.Notice},
	{"[SYSTEM NOTIFICATION", transcript.Notice},
	{"<command-name>", transcript.Command},
	{"<command-message>", transcript.Command},
	{"<bash-input>", transcript.Command},
	{"<local-command-stdout>", transcript.Output},
	{"<local-command-stderr>", transcript.Output},
	{"<bash-stdout>", transcript.Output},
	{"<bash-stderr>", transcript.Output},
	{"<local-command-caveat>", transcript.Context},
	{"<ide_opened_file>", transcript.Context},
	{"<ide_selection>", transcript.Context},
	{"<user-prompt-submit-hook>", transcript.Hook},
	{string(interrupted), transcript.Interrupt},
	{"This session is being continued from a previous conversation", transcript.Summary},
}

// classify says what the text of a user record is.
func classify(text []byte) transcript.Kind {
	words, note := withoutReminders(text)
	words = bytes.TrimSpace(words)
	if len(words) == 0 && len(note) > 0 {
		if bytes.Contains(note, []byte("<task-notification>")) {
			return transcript.Notice
		}
		return transcript.Context
	}
	for _, o := range openings {
		if len(words) >= len(o.prefix) && string(words[:len(o.prefix)]) == o.prefix {
			return o.kind
		}
	}
	return transcript.Prompt
}

// withoutReminders parts a text from the reminders that the client put before and after it.
func withoutReminders(text []byte) (words, note []byte) {
	words = text
	for {
		rest := bytes.TrimSpace(words)
		end := 0
		if bytes.HasPrefix(rest, reminderStart) {
			end = bytes.Index(rest, reminderEnd)
		}
		if end <= 0 {
			break
		}
		end += len(reminderEnd)
		note = append(append(note, rest[:end]...), '\n')
		words = bytes.TrimLeft(rest[end:], "\n")
	}
	whole := words
	for bytes.HasSuffix(bytes.TrimSpace(words), reminderEnd) {
		start := bytes.LastIndex(words, reminderStart)
		if start < 0 {
			break
		}
		words = bytes.TrimRight(words[:start], "\n")
	}
	return words, bytes.TrimSpace(append(note, whole[len(words):]...))
}

var workflowFrame = []byte("[Workflow harness")

// unframed returns a brief or a message without the frame that 2.1.328 puts around it.
func unframed(text []byte) []byte {
	switch {
	case bytes.HasPrefix(text, []byte("<fork-boilerplate>")):
		_, rest, _ := bytes.Cut(text, []byte("</fork-boilerplate>"))
		text = bytes.TrimPrefix(bytes.TrimSpace(rest), []byte("Your directive:"))
	case bytes.HasPrefix(text, workflowFrame):
		if _, rest, ok := bytes.Cut(text, []byte("\n")); ok {
			text = bytes.ReplaceAll(rest, []byte("\n  "), []byte("\n"))
		}
	case bytes.HasPrefix(text, []byte("The coordinator sent a message")):
		if _, rest, ok := bytes.Cut(text, []byte("\n")); ok {
			text = bytes.TrimSuffix(bytes.TrimSpace(rest), []byte("Address this before completing your current task."))
		}
	}
	return bytes.TrimSpace(text)
}
