package claude

import (
	"bytes"
	"html"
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
		line, _, _ := bytes.Cut(rest[:min(len(rest), 2000)], []byte("\n"))
		if bytes.HasPrefix(line, []byte(" ")) && bytes.Contains(line, []byte(`">`)) {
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

// tag is the start and the end of an element that has no attributes.
type tag struct{ start, end []byte }

func tagOf(name string) tag { return tag{[]byte("<" + name + ">"), []byte("</" + name + ">")} }

var reminder = tagOf("system-reminder")

// injected lists what the client and the editors' extensions put into the same string as the typed words.
var injected = []tag{
	reminder, tagOf("ide_opened_file"), tagOf("ide_selection"), tagOf("ide_diagnostics"),
	tagOf("local-command-caveat"), tagOf("user-prompt-submit-hook"), tagOf("session-start-hook"),
}

// withoutInjected parts the text of a user record from what was put before and after it.
func withoutInjected(text []byte) (words, note []byte) { return withoutTagged(text, injected) }

// withoutTagged parts a text from the elements with some tags that stand before and after it.
func withoutTagged(text []byte, tags []tag) (words, note []byte) {
	words = text
	for {
		element, rest := cutLeading(words, tags)
		if element == nil {
			break
		}
		note = append(append(note, element...), '\n')
		words = bytes.TrimLeft(rest, "\r\n")
	}
	whole := words
	for {
		start := trailingStart(words, tags)
		if start < 0 {
			break
		}
		words = bytes.TrimRight(words[:start], "\n")
	}
	return words, bytes.TrimSpace(append(note, whole[len(words):]...))
}

// cutLeading cuts off the element that text starts with. It returns nil if there is none with one of the tags.
func cutLeading(text []byte, tags []tag) (element, rest []byte) {
	text = bytes.TrimLeft(text, " \t\r\n")
	for _, t := range tags {
		if !bytes.HasPrefix(text, t.start) {
			continue
		}
		if end := bytes.Index(text, t.end); end >= 0 {
			return text[:end+len(t.end)], text[end+len(t.end):]
		}
	}
	return nil, nil
}

// trailingStart returns where the element starts that text ends with, or -1 if it has none of the tags.
func trailingStart(text []byte, tags []tag) int {
	text = bytes.TrimRight(text, " \t\r\n")
	for _, t := range tags {
		if bytes.HasSuffix(text, t.end) {
			return bytes.LastIndex(text, t.start)
		}
	}
	return -1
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
