package claude

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/values"
	"banyan/core/transcript"
)

func decode(e *transcript.Event, records []string) transcript.Body {
	rec := gjson.Parse(records[0])
	// Most bytes are in the blocks of these kinds, and each Get passes over those before its value once more.
	if e.Kind.FromModel() || e.Kind == transcript.Result || e.Kind == transcript.Info && e.Name == modelFallback {
		if block := rec.Get("message.content." + strconv.Itoa(int(e.Part))); block.IsObject() {
			return decodeBlock(e, block, rec)
		}
	}
	var content gjson.Result
	switch rec.Get("type").Str {
	case "user", "assistant":
		content = rec.Get("message.content")
	case "stream_event":
		return decodeBlock(e, assemble(rec, records[1:]), rec)
	case "queue-operation":
		content = rec.Get("content")
	case "attachment":
		if rec.Get("attachment.type").Str != "queued_command" {
			return decodeAttachment(e, rec)
		}
		content = rec.Get("attachment.prompt")
	default:
		return decodeNote(e, rec)
	}
	if e.Kind == transcript.Failure || e.Kind == transcript.Info {
		return transcript.Body{Text: textAndImages(content).Text}
	}
	if blocks := content.Array(); content.IsArray() && int(e.Part) < len(blocks) {
		content = blocks[e.Part]
	}
	return decodeBlock(e, content, rec)
}

// assemble joins a streamed block's pieces into the block that the whole message would have held.
func assemble(start gjson.Result, deltas []string) gjson.Result {
	block := start.Get("event.content_block")
	var pieces strings.Builder
	for _, delta := range deltas {
		for _, piece := range gjson.GetMany(delta, "event.delta.text", "event.delta.thinking", "event.delta.partial_json") {
			pieces.WriteString(piece.Str)
		}
	}
	whole := pieces.String()
	switch {
	case !block.Get("input").Exists():
		if text := block.Get("text").Str + block.Get("thinking").Str + whole; text != "" {
			return gjson.Result{Type: gjson.String, Str: text}
		}
		return block
	case whole == "":
		return block
	case !values.HoldsJSON(whole):
		whole = string(gjson.AppendJSONString(nil, whole))
	}
	return gjson.Parse(`{"id":` + cmp.Or(block.Get("id").Raw, `""`) + `,"input":` + whole + "}")
}

func decodeBlock(e *transcript.Event, block, rec gjson.Result) transcript.Body {
	switch e.Kind {
	case transcript.Call:
		return decodeCall(e, block)
	case transcript.Result:
		return decodeResult(e, block, rec)
	case transcript.Unknown:
		return values.Unknown(block.Raw)
	case transcript.Info:
		return transcript.Body{Text: block.Get("from.model").Str + " → " + block.Get("to.model").Str}
	case transcript.Thinking:
		return transcript.Body{Text: cmp.Or(block.Str, block.Get("thinking").Str)}
	}
	body := textAndImages(block)
	if e.Kind != transcript.Reply && body.Text != "" {
		decodeUserText(e, &body)
	}
	return body
}

// textAndImages reads a string, a block or a list of blocks.
func textAndImages(content gjson.Result) transcript.Body {
	var body transcript.Body
	var texts []string
	for _, block := range content.Array() {
		if block.Type == gjson.String {
			texts = append(texts, block.Str)
			continue
		}
		switch block.Get("type").Str {
		case "text", "advisor_result":
			texts = append(texts, block.Get("text").Str)
		case "image":
			body.Images = append(body.Images, transcript.Image{
				MediaType: block.Get("source.media_type").Str, Data: block.Get("source.data").Str,
			})
		case "advisor_redacted_result":
			texts = append(texts, "(The advice is encrypted.)")
		case "tool_reference":
			texts = append(texts, block.Get("tool_name").Str)
		case "web_search_result":
			texts = append(texts, block.Get("title").Str+" "+block.Get("url").Str)
		default:
			texts = append(texts, cmp.Or(block.Get("error_code").Str, block.Raw))
		}
	}
	body.Text = strings.Join(texts, "\n")
	return body
}

// decodeUserText takes the client's tags and frames off the text of a user record.
func decodeUserText(e *transcript.Event, body *transcript.Body) {
	text := []byte(body.Text)
	switch e.Kind {
	case transcript.Prompt, transcript.Message:
		parts := elements(text, "teammate-message")
		if e.Detail != nil && int(e.Item) < len(parts) {
			body.Text = string(parts[e.Item].body)
			body.Title = parts[e.Item].attribute("summary")
			return
		}
		words, note := withoutInjected(text)
		body.Text = string(unframed(words))
		body.Note = string(note)
	case transcript.Notice:
		if parts := elements(text, "task-notification"); int(e.Item) < len(parts) {
			notice := parts[e.Item].body
			body.Text = string(notice)
			body.Title = string(inside(notice, "summary"))
			body.Report = string(inside(notice, "result"))
		}
	case transcript.Command:
		body.Text = ""
		body.Command = commandOf(text)
	case transcript.Output:
		if classify(text) == transcript.Output {
			body.Text = string(bytes.TrimSpace(bytes.Join([][]byte{
				inside(text, "local-command-stdout"), inside(text, "local-command-stderr"), inside(text, "bash-stdout"),
				inside(text, "bash-stderr"),
			}, []byte("\n"))))
		}
	}
}

// commandOf returns a slash command, a shell command or a note to memory as it was typed.
func commandOf(text []byte) string {
	if shell := inside(text, "bash-input"); len(shell) > 0 {
		return "!" + string(shell)
	}
	if memory := inside(text, "user-memory-input"); len(memory) > 0 {
		return "# " + string(memory)
	}
	name := cmp.Or(string(inside(text, "command-name")), string(inside(text, "command-message")), string(text))
	return strings.TrimSpace(name + " " + string(inside(text, "command-args")))
}

func decodeAttachment(e *transcript.Event, rec gjson.Result) transcript.Body {
	v := rec.Get("attachment")
	switch e.Kind {
	case transcript.Hook:
		body := transcript.Body{Command: v.Get("command").Str}
		body.Text = strings.TrimSpace(
			cmp.Or(v.Get("stdout").Str, v.Get("content").Str, v.Get("blockingError.blockingError").Str) + "\n" +
				v.Get("stderr").Str,
		)
		if exit := v.Get("exitCode"); exit.Exists() {
			body.Exit = new(int(exit.Int()))
		}
		return body
	case transcript.System:
		return textAndImages(v.Get("systemPrompt"))
	}
	for _, text := range []gjson.Result{rec.Get("rendered.#.content"), v.Get("text"), v.Get("content")} {
		if body := textAndImages(text); body.Text != "" && !text.IsObject() {
			return body
		}
	}
	return transcript.Body{Input: values.RawJSON(v.Raw)}
}

// decodeNote reads system lines and the other records that hold no message.
func decodeNote(e *transcript.Event, rec gjson.Result) transcript.Body {
	body := transcript.Body{Text: rec.Get("content").Str}
	switch e.Kind {
	case transcript.Unknown:
		return values.Unknown(rec.Raw)
	case transcript.Command, transcript.Output:
		if body.Text != "" {
			decodeUserText(e, &body)
		}
	case transcript.Compaction:
		facts := gjson.GetMany(
			rec.Raw, "compactMetadata.preTokens", "compact_metadata.pre_tokens", "compactMetadata.trigger",
			"compact_metadata.trigger",
		)
		if tokens := facts[0].Int() + facts[1].Int(); tokens > 0 {
			body.Title = fmt.Sprintf("%s, at %d tokens", cmp.Or(facts[2].Str, facts[3].Str, "compacted"), tokens)
		}
	case transcript.Retry:
		facts := gjson.GetMany(
			rec.Raw, "error.status", "error_status", "error.error.error.message", "error.error.message", "error.cause.code",
			"error",
		)
		body.Text = strings.TrimSpace(
			facts[0].String() + facts[1].String() + " " +
				cmp.Or(facts[2].Str, facts[3].Str, facts[4].Str, facts[5].Str, "API error"),
		)
	case transcript.Hook:
		body.Command = cmp.Or(rec.Get("data.command").Str, textAndImages(rec.Get("hookInfos.#.command")).Text)
		body.Text = cmp.Or(
			body.Text, textAndImages(rec.Get("hookErrors")).Text,
			strings.TrimSpace(rec.Get("stdout").Str+"\n"+rec.Get("stderr").Str),
		)
	case transcript.Info:
		body.Text = cmp.Or(body.Text, noteOf(e, rec))
	}
	return body
}

// noteOf returns the words of a note that has no content. Each sort has them in a field of its own.
func noteOf(e *transcript.Event, rec gjson.Result) string {
	if e.Name == "permission_denied" {
		return rec.Get("tool_name").Str + ": " + cmp.Or(rec.Get("decision_reason").Str, rec.Get("message").Str)
	}
	for _, field := range []string{
		"prUrl", "summary", "text", "error", "error_code", "reason", "trigger", "memories.#.path", "writtenPaths",
	} {
		if text := textAndImages(rec.Get(field)).Text; text != "" {
			return text
		}
	}
	return ""
}
