package claude

import (
	"bytes"
	"cmp"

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
		if n := len(t.Events) - 1; n >= 0 && isBlankReply(&t.Events[n], e.Response) {
			t.Events = t.Events[:n]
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
		if e.Size < 8 && len(bytes.TrimSpace(text.AppendText(r.text[:0]))) == 0 {
			e.Size = 0
		}
	case "thinking", "redacted_thinking":
		e.Kind = transcript.Thinking
		e.Size = int32(block.Get("thinking").Len())
	case "tool_use", "server_tool_use", "mcp_tool_use":
		e.Flags = 0
		r.call(t, r.add(t, rec, e), block.Get("id").Bytes(), block.Get("name").Bytes(), block.Get("input"))
		return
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

// response notes a line's usage and returns the Event.Response for it. Each line of a response
// repeats the whole usage, with an output count that may still be growing.
func (r *reader) response(t *thread, rec *record, key transcript.Key, model, usage jsonl.Value, ended bool) int32 {
	if !usage.IsObject() {
		return t.responses[key]
	}
	at := int32(len(t.Responses))
	if at == 0 || t.Responses[at-1].ID != key {
		at = t.responses[key]
	}
	if at == 0 {
		if !model.Is(r.model) {
			r.model = model.String()
		}
		if t.responses == nil {
			t.responses = map[transcript.Key]int32{}
		}
		t.Responses = append(t.Responses, transcript.Response{ID: key, Model: r.model, Time: rec.time})
		at = int32(len(t.Responses))
		t.responses[key] = at
	}
	seen, iterations := responseOf(usage)
	seen.Exact = ended
	seen.Extra = uncovered(iterations, t.Responses[at-1].Model)
	t.Responses[at-1].Improve(seen)
	return at
}

// responseOf reads a usage object: its counts, and at which rates they were billed.
func responseOf(v jsonl.Value) (response transcript.Response, iterations jsonl.Value) {
	u := &response.Usage
	var short int64
	for key, field := range v.All() {
		switch string(key) {
		case "input_tokens":
			u.Input = field.Int()
		case "output_tokens":
			u.Output = field.Int()
		case "cache_read_input_tokens":
			u.CacheRead = field.Int()
		case "cache_creation_input_tokens":
			u.CacheWrite = field.Int()
		case "cache_creation":
			u.CacheWriteLong = field.Get("ephemeral_1h_input_tokens").Int()
			short = field.Get("ephemeral_5m_input_tokens").Int()
		case "server_tool_use":
			u.WebSearches = field.Get("web_search_requests").Int()
		case "speed":
			response.Fast = field.Is("fast")
		case "inference_geo":
			response.USOnly = field.Is("us")
		case "iterations":
			iterations = field
		}
	}
	u.CacheWrite = cmp.Or(u.CacheWrite, u.CacheWriteLong+short)
	u.CacheWriteLong = min(u.CacheWriteLong, u.CacheWrite)
	return response, iterations
}

// uncovered returns the iterations that a response's top-level usage leaves out: advisors, compaction on
// the server, and, after a fallback, the attempts before the one that was served. An attempt that was
// declined before any output is not billed.
func uncovered(iterations jsonl.Value, model string) []transcript.Charge {
	var extra, attempts []transcript.Charge
	for _, it := range iterations.All() {
		attempted, _ := responseOf(it)
		charge := transcript.Charge{Model: cmp.Or(it.Get("model").String(), model), Usage: attempted.Usage}
		switch string(it.Get("type").Bytes()) {
		case "advisor_message", "compaction":
			extra = append(extra, charge)
		case "fallback_message":
			for _, attempt := range attempts {
				if attempt.Usage.Output > 0 && attempt.Model != charge.Model {
					extra = append(extra, attempt)
				}
			}
			attempts = append(attempts[:0], charge)
		default:
			attempts = append(attempts, charge)
		}
	}
	return extra
}

func billOf(dollars, v jsonl.Value) transcript.Bill {
	bill := transcript.Bill{CostUSD: values.Dollars(dollars)}
	for _, model := range v.Get("modelUsage").All() {
		bill.Usage.Add(transcript.Usage{
			Input:       model.Get("inputTokens").Int(),
			Output:      model.Get("outputTokens").Int(),
			CacheRead:   model.Get("cacheReadInputTokens").Int(),
			CacheWrite:  model.Get("cacheCreationInputTokens").Int(),
			WebSearches: model.Get("webSearchRequests").Int(),
		})
	}
	return bill
}
