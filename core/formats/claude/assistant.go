package claude

import (
	"bytes"
	"cmp"
	"strings"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

func (r *reader) assistant(t *thread, rec *record) {
	var id, model, content, usage, stop jsonl.Value
	for key, field := range rec.message.All() {
		switch string(key) {
		case "id":
			id = field
		case "model":
			model = field
		case "content":
			content = field
		case "usage":
			usage = field
		case "stop_reason":
			stop = field
		}
	}
	if rec.apiError || model.Is("<synthetic>") {
		r.synthetic(t, rec, content)
		return
	}
	key := cmp.Or(transcript.KeyOf(id.Bytes()), rec.id)
	if key == 0 && usage.Exists() {
		key = values.SessionKey(rec.value).With(r.count)
	}
	t.partial.replace(t, key)
	t.openByCommand()
	e := transcript.Event{Response: r.response(t, rec, key, model, usage, stop.Exists())}
	switch {
	case stop.Is("tool_use") || stop.Is("pause_turn"):
		e.Flags = transcript.MidTurn
	case stop.Exists():
		e.Flags = transcript.EndsTurn
	}
	if content.IsString() {
		e.Kind = transcript.Reply
		e.Size = int32(content.Len())
		r.add(t, rec, e)
	}
	for _, block := range content.All() {
		if e.Part == maxParts {
			r.refuseRest(rec)
			return
		}
		// Responses often open with a text block of two line breaks.
		last := len(t.Events) - 1
		if last >= 0 && isBlankReply(&t.Events[last], e.Response) {
			t.Events = t.Events[:last]
		}
		r.block(t, rec, block, e)
		e.Part++
	}
}

func isBlankReply(e *transcript.Event, response int32) bool {
	return response != 0 && e.Response == response && e.Kind == transcript.Reply && e.Size == 0
}

// block adds one content block of a response.
func (r *reader) block(t *thread, rec *record, block jsonl.Value, e transcript.Event) {
	switch kind := block.Get("type").Bytes(); string(kind) {
	case "text":
		text := block.Get("text")
		e.Kind = transcript.Reply
		e.Size = int32(text.Len())
		if e.Size < 8 && strings.TrimSpace(text.String()) == "" {
			e.Size = 0
		}
	case "thinking", "redacted_thinking":
		e.Kind = transcript.Thinking
		e.Size = int32(block.Get("thinking").Len())
	case "tool_use", "server_tool_use", "mcp_tool_use":
		e.Flags = 0
		call := r.add(t, rec, e)
		r.call(t, call, block.Get("id").Bytes(), block.Get("name").Bytes(), block.Get("input"))
		return
	case "fallback": // the server went on with another model
		e.Kind = transcript.Info
		e.Name = modelFallback
		e.Flags = 0
	default:
		if block.Get("tool_use_id").Exists() {
			r.result(t, rec, block, e.Part)
			return
		}
		e.Name = string(kind)
		e.Size = int32(len(block.Raw()))
	}
	r.add(t, rec, e)
}

const modelFallback = "model fallback"

// synthetic reads a line that the client wrote in the model's place.
func (r *reader) synthetic(t *thread, rec *record, content jsonl.Value) {
	text := r.textOf(content)
	e := transcript.Event{Kind: transcript.Info, Size: int32(len(text))}
	switch {
	case rec.apiError || bytes.HasPrefix(text, apiError):
		e.Kind = transcript.Failure
		saysSo := bytes.HasPrefix(text, []byte("API Error: 429")) || bytes.Contains(text, []byte("rate_limit"))
		if saysSo || rec.value.Get("error").Is("rate_limit") {
			e.Flags = transcript.RateLimited
		}
	case rec.value.Get("local_command_source").Exists():
		e.Kind = transcript.Output
	}
	r.add(t, rec, e)
}

var apiError = []byte("API Error")

// textOf returns all the text in content, however it is nested. It is good until the next use of r.text.
func (r *reader) textOf(content jsonl.Value) []byte {
	r.text = appendTexts(r.text[:0], content)
	return r.text
}

func appendTexts(buf []byte, v jsonl.Value) []byte {
	if v.IsString() {
		if len(buf) > 0 {
			buf = append(buf, '\n')
		}
		return v.AppendText(buf)
	}
	for key, member := range v.All() {
		if string(key) != "type" && string(key) != "source" {
			buf = appendTexts(buf, member)
		}
	}
	return buf
}
