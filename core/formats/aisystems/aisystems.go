// Package aisystems reads what the ai-systems agent runtime can save: its combined transcript,
// its parsed state and its stream of session events.
package aisystems

import (
	"strings"

	"banyan/core/formats/claude"
	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// Format is any of the three shapes.
var Format = &transcript.Format{
	Name:       "ai-systems",
	Recognise:  recognise,
	NewReader:  newReader,
	Decode:     decode,
	Speaker:    claude.Format.Speaker, // the runtime drives Claude's Agent SDK, and seldom logs a model
	MakesModel: claude.Format.MakesModel,
}

func recognise(_ string, record jsonl.Value) bool {
	_, state := findState(record, stateDepth)
	return isEvent(record) || isCombined(record) || state.Exists()
}

func isEvent(v jsonl.Value) bool {
	return v.Get("type").IsString() && v.Get("payload").IsObject() && v.Get("context").IsObject() &&
		(strings.Contains(v.Get("type").String(), ":") || v.Get("context").Get("sessionId").IsString())
}

func isCombined(v jsonl.Value) bool { return v.Get("main").IsString() && v.Get("subagents").IsArray() }

// stateDepth is how far inside a response the conversation is looked for: the wrappers differ between versions.
const stateDepth = 2

// findState returns the object with a conversation's blocks, and the session id nearest to it.
func findState(v jsonl.Value, depth int) (session string, state jsonl.Value) {
	if v.Get("blocks").IsArray() && v.Get("subagents").IsArray() {
		return v.Get("sessionId").String(), v
	}
	if depth > 0 && v.IsObject() {
		for _, member := range v.All() {
			session, state = findState(member, depth-1)
			if state.Exists() {
				if session == "" {
					session = v.Get("sessionId").String()
				}
				return session, state
			}
		}
	}
	return "", jsonl.Value{}
}

type reader struct {
	file     *transcript.File
	sessions []*session
	byID     map[string]*session
	current  *session // takes the events that the runner has not yet given a session
}

func newReader(f *transcript.File) transcript.Reader {
	return &reader{file: f, byID: map[string]*session{}}
}

func (r *reader) Record(record jsonl.Value, line int) {
	at := position{span: values.SpanOf(record), line: int32(line)}
	if isCombined(record) {
		r.unwrap(record)
		return
	}
	if !record.Get("type").Exists() {
		if id, state := findState(record, stateDepth); state.Exists() {
			r.current = nil
			r.session(id, values.Element(state.Get("blocks"))).state(state, at)
			return
		}
	}
	context := record.Get("context")
	s := r.session(context.Get("sessionId").String(), record)
	at.time = context.Get("timestamp").Time()
	s.event(s.conversation(context.Get("conversationId").String()), record, at)
}

// session returns the session with an id. One that has none is named by its first record.
func (r *reader) session(id string, first jsonl.Value) *session {
	if id == "" && r.current != nil {
		return r.current
	}
	if id == "" {
		start := first.Get("timestamp").Time() + first.Get("context").Get("timestamp").Time()
		id = values.Join(values.SessionKey(first), transcript.Key(start)).String()
	}
	r.current = r.byID[id]
	if r.current == nil {
		r.current = newSession(id)
		r.byID[id] = r.current
		r.sessions = append(r.sessions, r.current)
	}
	return r.current
}

// unwrap hands on the files that a combined transcript holds as strings.
func (r *reader) unwrap(combined jsonl.Value) {
	add := func(name string, text jsonl.Value) {
		if size := text.Len(); size > 0 {
			r.file.Inner = append(r.file.Inner, transcript.InnerFile{
				Name: name + ".jsonl", Data: text.AppendText(make([]byte, 0, size)),
			})
		}
	}
	add("main", combined.Get("main"))
	for _, agent := range combined.Get("subagents").All() {
		add("agent-"+strings.TrimPrefix(agent.Get("id").String(), "agent-"), agent.Get("transcript"))
	}
}

// Settle writes the threads afresh, as any later event may change any block.
func (r *reader) Settle() {
	r.file.Threads = nil
	r.file.Claims = nil
	for _, s := range r.sessions {
		s.write(r.file)
	}
}
