package claude

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/transcript"
)

func decodeCall(e *transcript.Event, block gjson.Result) transcript.Body {
	id := block.Get("id").Str
	input := block.Get("input")
	if !input.IsObject() {
		return transcript.Body{CallID: id, Text: input.String()}
	}
	a := calls.InputOf(input)
	b := a.Body(e.Tool)
	switch e.Tool {
	case transcript.Todo:
		decodeTasks(e, a, &b)
	case transcript.Delegate:
		if script := a.Text("script"); script != "" {
			b.Text = "````js\n" + script + "\n````"
		}
	case transcript.Send:
		if kind := input.Get("type").Str; kind == "message" || kind == "broadcast" {
			a.Text("type") // reading a field keeps it out of Rest
		} else if b.Title == "" {
			b.Title = strings.ReplaceAll(cmp.Or(kind, input.Get("message.type").Str), "_", " ")
		}
	}
	b.CallID = id
	b.Input = a.Rest()
	return b
}

func decodeTasks(e *transcript.Event, a *calls.Input, b *transcript.Body) {
	switch e.Name {
	case "TaskCreate":
		b.Todos = []transcript.TodoItem{{Text: a.Text("subject"), Status: "pending"}}
		b.Text = a.Text("description")
		a.Text("activeForm")
	case "TaskUpdate":
		b.Todos = []transcript.TodoItem{{
			Text: strings.TrimSpace("Task #" + a.Text("taskId") + " " + a.Text("subject")), Status: a.Text("status"),
		}}
	}
}

func decodeResult(e *transcript.Event, block, rec gjson.Result) transcript.Body {
	b := textAndImages(block.Get("content"))
	b.CallID = block.Get("tool_use_id").Str
	if strings.Contains(b.Text, "<system-reminder>") {
		words, note := withoutTagged([]byte(b.Text), []tag{reminder})
		b.Text = string(words)
		b.Note = string(note)
	}
	if e.Flags.Has(transcript.IsError) && strings.HasPrefix(b.Text, "<tool_use_error>") {
		b.Text = string(inside([]byte(b.Text), "tool_use_error"))
	}
	switch tools[e.Name].class {
	case transcript.Shell:
		first, _, _ := strings.Cut(b.Text, "\n")
		status, stated := strings.CutPrefix(strings.TrimPrefix(first, "Error: "), "Exit code ")
		exit, err := strconv.Atoi(status)
		if stated && err == nil && e.Flags.Has(transcript.IsError) {
			b.Exit = &exit
			b.Text = strings.TrimPrefix(b.Text[len(first):], "\n")
		} else if !e.Flags.Has(transcript.IsError) && endedWell(outcomeOf(rec)) {
			b.Exit = new(0)
		}
	case transcript.Read:
		b.Text, b.FirstLine = values.Unnumber(b.Text)
	case transcript.Edit, transcript.Write:
		outcome := outcomeOf(rec)
		if patch := unifiedHunks(outcome.Get("structuredPatch")); patch != "" {
			b.Edits = []transcript.Change{{Path: outcome.Get("filePath").Str, Patch: patch}}
		}
	case transcript.Delegate, transcript.Skill:
		if report := reportOf(b.Text, outcomeOf(rec)); report != b.Text {
			b.Report = report
		}
	}
	return b
}

// outcomeOf returns the client's own data on a result, which is mostly a second copy of it.
func outcomeOf(rec gjson.Result) gjson.Result {
	if outcome := rec.Get("toolUseResult"); outcome.Exists() {
		return outcome
	}
	return rec.Get("tool_use_result")
}

// endedWell reports whether a shell command that is no error has exited with 0.
func endedWell(outcome gjson.Result) bool {
	return !outcome.Get("backgroundTaskId").Exists() && !outcome.Get("returnCodeInterpretation").Exists()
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

func unifiedHunks(hunks gjson.Result) string {
	var out strings.Builder
	for _, h := range hunks.Array() {
		fmt.Fprintf(
			&out, "@@ -%d,%d +%d,%d @@\n", h.Get("oldStart").Int(), h.Get("oldLines").Int(), h.Get("newStart").Int(),
			h.Get("newLines").Int(),
		)
		for _, line := range h.Get("lines").Array() {
			out.WriteString(line.Str + "\n")
		}
	}
	return out.String()
}
