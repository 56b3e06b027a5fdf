// Package team9 reads what team9's agent framework can save: a log of one thread's events,
// or the response of GET /api/agents/:id/steps, whose steps each hold an event.
package team9

import (
	"cmp"
	"slices"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// Format is an event log or a steps response.
var Format = &transcript.Format{Name: "team9", Recognise: recognise, NewReader: newReader, Decode: decode}

// kinds gives each type of event its kind, and the member that holds its content.
var kinds = map[string]struct {
	kind   transcript.Kind
	member string
}{
	"USER_MESSAGE":         {transcript.Prompt, "content"},
	"PARENT_AGENT_MESSAGE": {transcript.Prompt, "content"},
	"LLM_TEXT_RESPONSE":    {transcript.Reply, "content"},
	"LLM_CLARIFICATION":    {transcript.Reply, "question"},
	"LLM_TOOL_CALL":        {transcript.Call, "arguments"},
	"LLM_SKILL_CALL":       {transcript.Call, "input"},
	"LLM_SUBAGENT_SPAWN":   {transcript.Call, "task"},
	"LLM_SUBAGENT_MESSAGE": {transcript.Call, "content"},
	"TOOL_RESULT":          {transcript.Result, "result"},
	"TOOL_ERROR":           {transcript.Result, "error"},
	"SKILL_RESULT":         {transcript.Result, "result"},
	"SKILL_ERROR":          {transcript.Result, "error"},
	"SUBAGENT_RESULT":      {transcript.Result, "result"},
	"SUBAGENT_ERROR":       {transcript.Result, "error"},
	"TASK_COMPLETED":       {transcript.Reply, "result"},
	"TASK_ABANDONED":       {transcript.Failure, "reason"},
	"TASK_TERMINATED":      {transcript.Interrupt, "reason"},
	"SYSTEM_ERROR":         {transcript.Failure, "error"},
}

func recognise(_ string, record jsonl.Value) bool {
	if _, known := kinds[string(record.Get("type").Bytes())]; known {
		return record.Get("timestamp").Time() > 0
	}
	return isStep(record) || isStep(values.Element(record.Get("steps"))) || isEventList(record.Get("events"))
}

func isStep(v jsonl.Value) bool {
	return v.Get("triggerEvent").IsObject() && v.Get("threadId").IsString()
}

func isEventList(v jsonl.Value) bool {
	_, known := kinds[string(values.Element(v).Get("type").Bytes())]
	return known
}

type reader struct {
	file    *transcript.File
	threads map[string]*thread // by id; "" is the thread of events that name none
}

// thread is a session of its own, until a result names it as a child.
type thread struct {
	*transcript.Thread
	key     transcript.Key // of the events so far
	model   string
	named   bool // by a thread id, as steps are: its children's steps can be saved too
	metered bool // steps have usage, which events repeat
	spawns  spawns
	reads   map[transcript.Key]bool // the calls that read a file
}

func newReader(f *transcript.File) transcript.Reader {
	return &reader{file: f, threads: map[string]*thread{}}
}

// Settle has nothing to do: each record leaves the file up to date.
func (r *reader) Settle() {}

func (r *reader) Record(record jsonl.Value, line int) {
	list := values.First(record, "steps", "events")
	if !list.IsArray() {
		r.entry(record, line)
		return
	}
	var entries []jsonl.Value
	for _, entry := range list.All() {
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b jsonl.Value) int {
		return cmp.Compare(a.Get("startedAt").Time(), b.Get("startedAt").Time())
	})
	for _, entry := range entries {
		r.entry(entry, line)
	}
}

// entry reads a step or a bare event.
func (r *reader) entry(entry jsonl.Value, line int) {
	event := entry
	if isStep(entry) {
		event = values.First(entry, "eventPayload", "triggerEvent")
	}
	e := transcript.Event{Span: values.SpanOf(event), Line: int32(line)}
	e.Time = cmp.Or(event.Get("timestamp").Time(), entry.Get("startedAt").Time())
	t := r.threadOf(entry, e.Time)
	t.key = values.Join(t.key, transcript.Key(e.Time))
	e.ID = t.key
	if isStep(entry) && entry.Get("id").IsString() {
		e.ID = values.Join(transcript.KeyOf(t.Session), transcript.KeyOf(entry.Get("id").Bytes()))
	}

	interaction := entry.Get("llmInteraction")
	response := t.pay(e, event, interaction.Get("response").Get("usage"))
	if kind := kinds[string(event.Get("type").Bytes())].kind; kind == transcript.Reply || kind == transcript.Call {
		e.Response = response
	}
	t.event(e, event)
	if failure := cmp.Or(values.First(entry, "error"), values.First(interaction, "error")); isStep(entry) &&
		failure.Exists() {
		e.Kind = transcript.Failure
		e.ID = e.ID.With(1)
		e.Span = values.SpanOf(failure)
		e.Response = 0
		e.Time = cmp.Or(entry.Get("completedAt").Time(), e.Time)
		values.Append(t.Thread, e, failure)
	}
}

// threadOf returns an entry's thread. Events name none, so a log is named by its first,
// which has a time in milliseconds.
func (r *reader) threadOf(entry jsonl.Value, start transcript.Time) *thread {
	id := entry.Get("threadId").String()
	t := r.threads[id]
	if t == nil {
		t = &thread{Thread: &transcript.Thread{File: r.file, Session: id, Start: start}, reads: map[transcript.Key]bool{}}
		if id == "" {
			t.Session = values.SessionKey(entry).String()
		}
		t.key = transcript.KeyOf(t.Session)
		t.spawns = newSpawns()
		t.named = id != ""
		r.threads[id] = t
		r.file.Threads = append(r.file.Threads, t.Thread)
	}
	return t
}

// pay records the usage of a step or an event, and returns the value for Event.Response.
func (t *thread) pay(e transcript.Event, event, stepUsage jsonl.Value) int32 {
	if model := event.Get("model").String(); model != "" {
		// Only text responses name the model: those before the first were surely by the same.
		for i := 0; t.model == "" && i < len(t.Responses); i++ {
			t.Responses[i].Model = model
		}
		t.model = model
	}
	usage := stepUsage
	t.metered = t.metered || usage.IsObject()
	if !t.metered {
		usage = event.Get("usage")
	}
	if !usage.IsObject() {
		return 0
	}
	t.Responses = append(t.Responses, transcript.Response{ID: e.ID, Model: t.model, Time: e.Time, Usage: transcript.Usage{
		Input:  values.First(usage, "promptTokens", "inputTokens").Int(),
		Output: values.First(usage, "completionTokens", "outputTokens").Int(),
	}, Exact: t.metered}) // of events, only text responses have usage: those that called a tool are not on record
	return int32(len(t.Responses))
}

func (t *thread) claim(found ...transcript.Evidence) { t.File.Claim(t.Session, found...) }
