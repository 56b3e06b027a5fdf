package bundle

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

func (r *reader) step(s *session, record jsonl.Value, line int) {
	t := r.thread(s, record.Get("agent"))
	e := transcript.Event{
		ID:   t.key(record.Get("id"), line),
		Call: transcript.KeyOf(record.Get("call_id").String()),
		Time: record.Get("time").Time(),
		Name: r.word(record.Get("name")),
		Line: int32(line),
		Part: 1, // tells a step of kind damage from a damaged line of the bundle itself
		Kind: transcript.Kind(max(indexOf(record.Get("type"), transcript.KindNames[:]), 0)),
		Tool: transcript.Tool(max(indexOf(record.Get("tool"), transcript.ToolNames[:]), 0)),
	}
	e.Span = values.SpanOf(record)
	for _, flag := range record.Get("flags").All() {
		if bit := indexOf(flag, flagNames); bit >= 0 {
			e.Flags |= 1 << bit
		}
	}
	detail := transcript.Detail{
		Peer: record.Get("peer").String(), Paths: list(record.Get("paths"), r.word), Wait: record.Get("wait_ms").Int(),
		Alters: r.word(record.Get("alters")),
	}
	if size := record.Get("size"); size.Exists() {
		e.Size = int32(min(size.Int(), math.MaxInt32))
		if digest := record.Get("digest").String(); digest != "" {
			e.Digest = transcript.KeyOf(s.id + "\x00" + digest)
		}
	} else {
		r.measure(t, &e, &detail, record)
	}
	if detail.Peer != "" || detail.Paths != nil || detail.Wait != 0 || detail.Alters != "" {
		e.Detail = new(detail)
	}
	e.SetTiming(record.Get("ran_ms").Int(), record.Get("limit_ms").Int())
	if id := record.Get("response"); id.Exists() || record.Get("usage").Exists() {
		key := t.key(id, line)
		response := t.response(key, e.Time)
		e.Response = t.responses[key]
		if record.Get("usage").Exists() {
			r.response(s, response, record)
		}
	}
	if e.Call != 0 {
		r.claimCall(s, record)
	}
	t.Start = cmp.Or(t.Start, e.Time)
	t.Events = append(t.Events, e)
	s.steps++
}

func (r *reader) claimCall(s *session, record jsonl.Value) {
	call := record.Get("call_id").String()
	if agent := record.Get("resumes").String(); agent != "" {
		r.file.Claim(s.id, transcript.Resume{Call: call, Agent: agent})
	} else if agent := record.Get("circular").String(); agent != "" {
		// The weakest evidence, so that the agent's own record places it first, and this link is the circular one.
		r.file.Claim(s.id, transcript.Mention{Call: call, Agent: agent, By: transcript.ByNone})
	}
}

// measure takes from a step's content the figures that its writer did not state.
func (r *reader) measure(t *thread, e *transcript.Event, detail *transcript.Detail, record jsonl.Value) {
	text := record.Get("text").AppendText(r.scratch[:0])
	if e.Kind == transcript.Call && e.Tool != transcript.Send {
		for _, field := range []string{"command", "path", "pattern", "url", "edits", "todos", "questions", "input"} {
			text = append(text, record.Get(field).Raw()...)
		}
	}
	r.scratch = text
	if e.Kind == transcript.Prompt {
		t.Open(text)
	}
	e.Size = int32(len(text))
	e.Digest = transcript.KeyOf(bytes.TrimSpace(text))
	if record.Get("images").Exists() {
		e.Flags |= transcript.HasImage
	}
	if e.Kind != transcript.Call || detail.Paths != nil {
		return
	}
	switch e.Tool {
	case transcript.Read, transcript.Write:
		detail.Paths = []string{r.word(record.Get("path"))}
	case transcript.Edit:
		detail.Paths = slices.Compact(list(record.Get("edits"), func(v jsonl.Value) string { return r.word(v.Get("path")) }))
	}
	detail.Paths = slices.DeleteFunc(detail.Paths, func(path string) bool { return path == "" })
}
