package codex

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/transcript"
)

func decode(e *transcript.Event, records []string) transcript.Body {
	item := unwrap(records[0])
	var op gjson.Result // the operation that the call ran, where a line describes it
	if len(records) > 1 {
		op = unwrap(records[1])
	} else if gjson.Get(records[0], "type").Str == "event_msg" {
		op = item
	}
	if e.Part != wholeMessage {
		return decodePart(e, item)
	}
	switch e.Kind {
	case transcript.Info:
		return decodeNote(e.Name, item)
	case transcript.Command:
		return transcript.Body{Command: strings.TrimSpace(e.Name + " " + item.Get("user_facing_hint").Str)}
	case transcript.Unknown:
		return values.Unknown(item.Raw)
	case transcript.Compaction:
		return transcript.Body{}
	case transcript.Interrupt:
		return transcript.Body{Text: strings.TrimPrefix(item.Get("reason").Str, "interrupted")}
	case transcript.Summary:
		return transcript.Body{Text: item.Str}
	case transcript.Call:
		body := decodeCall(e, item, op)
		body.CallID = values.Pick(item, "call_id", "id").Str
		return body
	case transcript.Result:
		body := decodeResult(item, op)
		if e.Name == "spawn_agent" && !e.Flags.Has(transcript.IsError) {
			if name := values.Pick(gjson.Parse(body.Text), "task_name", "nickname", "agent_id").Str; name != "" {
				body.Title = "Started " + name
			}
		}
		body.CallID = values.Pick(item, "call_id", "id").Str
		return body
	case transcript.Thinking:
		if item.Get("summary.0").Exists() {
			return values.Decode(item.Get("summary"))
		}
	case transcript.Failure, transcript.Retry:
		return transcript.Body{Text: values.APIError(values.Pick(item, "error.message", "message", "error").String())}
	}
	if item.Get("author").Exists() {
		_, payload := openMail(item)
		return transcript.Body{Text: readable(payload)}
	}
	body := values.Decode(values.Pick(item, "content", "output", "base_instructions.text", "message"))
	if e.Kind == transcript.Notice {
		body.Report = lastWords(gjson.Get(notified(body.Text), "status"))
	}
	return body
}

// unwrap returns what a line is about, without its envelopes.
func unwrap(record string) gjson.Result {
	return values.Pick(gjson.Parse(record), "payload.item", "payload", "@this")
}

func decodeCall(e *transcript.Event, item, op gjson.Result) transcript.Body {
	input := values.Pick(item, "arguments", "input", "action", "revised_prompt")
	var body transcript.Body
	switch {
	case e.Tool == transcript.Send && strings.HasSuffix(e.Name, sendToThread):
		return decodeThreadMessage(values.Pick(item, "invocation.arguments", "arguments"))
	case op.Exists() && e.Tool == transcript.WebSearch:
		body.Pattern = values.Pick(op, "action.query", "query", "action.queries.0", "action.url").Str
	case op.Get("type").Str == "Extension":
		body.Text = op.Get("revisedPrompt").Str
	case op.Exists() && e.Tool == transcript.Edit:
		body.Edits = appliedChanges(op)
		for i := range min(len(body.Edits), len(e.Detail.Paths)) {
			body.Edits[i].Path = e.Detail.Paths[i]
		}
	case op.Get("command").Exists():
		body.Command = calls.CommandLine(op.Get("command"))
	case op.Exists():
		return calls.Decode(e.Tool, values.Pick(op, "invocation.arguments", "arguments"))
	case e.Tool == transcript.Edit && patchIn(input) != "":
		var removed []string // deleted or moved away, which leaves no diff to show
		for i, file := range parsePatch(patchIn(input)) {
			if len(file.hunks) == 0 {
				removed = append(removed, file.path)
			}
			if i < len(e.Detail.Paths) {
				file.path = e.Detail.Paths[i]
			}
			body.Edits = append(body.Edits, file.changes()...)
		}
		if removed != nil {
			body.Title = "Removes " + strings.Join(removed, ", ")
		}
	case item.Get("type").Str == "custom_tool_call":
		body.Text = input.String()
	default:
		body = calls.Decode(e.Tool, input)
		body.Text = readable(body.Text)
	}
	if e.Tool == transcript.Read {
		body.Path = e.Detail.Paths[0]
	}
	return body
}

// patchIn returns the patch that is a call's input, or one of its arguments, or the last word of its command.
func patchIn(input gjson.Result) string {
	text := input.String()
	if strings.HasPrefix(text, "{") {
		words := values.Pick(gjson.Parse(text), "input", "command", "cmd").Array()
		if len(words) == 0 {
			return ""
		}
		text = words[len(words)-1].Str
	}
	return text
}

// appliedChanges reads a patch as it was applied, with line numbers.
func appliedChanges(op gjson.Result) []transcript.Change {
	var changes []transcript.Change
	op.Get("changes").ForEach(func(path, file gjson.Result) bool {
		change := transcript.Change{Path: path.Str, Patch: file.Get("unified_diff").Str}
		if file.Get("type").Str == "delete" {
			change.Old = file.Get("content").Str
		} else {
			change.New = file.Get("content").Str
		}
		changes = append(changes, change)
		return true
	})
	return changes
}

func decodeResult(item, op gjson.Result) transcript.Body {
	body := values.Decode(values.Pick(item, "output", "tools", "aggregated_output",
		"result.content", "result.Ok.content", "result.Err", "error.message", "content_items", "error", "stdout"))
	if found := item.Get("results"); found.IsArray() {
		body.Text = searchResults(found)
	}
	if stderr := item.Get("stderr").Str; body.Text == "" {
		body.Text = stderr
	}
	if item.Get("output").Exists() {
		body.Text, body.Exit = unframe(body.Text)
	}
	if exit := op.Get("exit_code"); exit.Type == gjson.Number {
		body.Exit = new(int(exit.Int()))
	}
	body.Edits = appliedChanges(op)
	if strings.HasPrefix(body.Text, `{"status":{`) {
		if statuses := gjson.Get(body.Text, "status.@values").Array(); len(statuses) == 1 {
			body.Report = lastWords(statuses[0])
		}
	}
	return body
}

// searchResults lists the pages that a search found.
func searchResults(results gjson.Result) string {
	var pages []string
	for _, result := range results.Array() {
		page := result.Get("title").Str + "\n" + result.Get("url").Str + "\n" + result.Get("snippet").Str
		pages = append(pages, cmp.Or(strings.TrimSpace(page), result.Raw))
	}
	return strings.Join(pages, "\n\n")
}

func lastWords(status gjson.Result) string { return values.Pick(status, "completed", "errored").Str }

// isEncrypted recognises a message that the API encrypted, which is a Fernet token.
func isEncrypted(text string) bool {
	return strings.HasPrefix(text, "gAAAAA") && !strings.Contains(text, " ")
}

func readable(text string) string {
	if isEncrypted(text) {
		return "(encrypted: the file does not hold this text)"
	}
	return text
}
