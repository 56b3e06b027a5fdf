// Package codex reads the rollout files of OpenAI's Codex CLI, one for each thread.
package codex

import (
	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// Format is a Codex rollout.
var Format = &transcript.Format{
	Name: "codex",
	Home: transcript.Home{
		Client:   "Codex",
		Variable: "CODEX_HOME",
		Name:     ".codex",
		Folders:  []string{"sessions", "archived_sessions"},
		Private:  []string{"auth.json"},
		Files:    []string{indexFile},
	},
	Resume:    "codex resume",
	Recognise: recognise,
	NewReader: newReader,
	Decode:    decode,
	Describe:  describe,
	Companion: companion,
	Speaker:   "Codex",
}

func describe(v jsonl.Value) string {
	switch {
	case v.Get("type").Is("thread.started") && v.Get("thread_id").IsString():
		return "the output of `codex exec --json`, which holds no sub-agent's steps " +
			"(the run's rollouts are in .codex/sessions)"
	case v.Get("session_id").Exists() && v.Get("ts").Exists() && v.Get("text").Exists():
		return "Codex's prompt history, which holds no replies (the transcripts are in the sessions folder)"
	}
	return ""
}

func recognise(_ string, record jsonl.Value) bool {
	switch string(record.Get("type").Bytes()) {
	case "session_meta", "turn_context", "response_item", "event_msg":
		return record.Get("payload").IsObject()
	}
	return isBareHeader(record) || isIndexEntry(record)
}

// isBareHeader recognises the first line of files from before September 2025, whose lines have no envelope.
func isBareHeader(record jsonl.Value) bool {
	instructions := record.Get("instructions")
	return (instructions.IsString() || instructions.IsNull()) && record.Get("id").IsString() &&
		record.Get("timestamp").IsString() && !record.Get("type").Exists()
}

type reader struct {
	file   *transcript.File
	thread *transcript.Thread
	id     string // of the thread
	path   string // its name among the session's agents, such as /root/release
	cwd    string
	child  bool   // another thread started it
	chore  string // why Codex ran the thread on its own, if it did and the thread has no parent
	// stamp is the place and time of the current record.
	stamp   transcript.Event
	ordinal int64 // of the current record, or of the last one that had any

	lineage map[string]bool // the threads that its session_meta lines have named
	history history
	meter   meter
	calls   map[transcript.Key]*call // nil once answered
	script  script
	scripts int               // calls of exec that have no result yet
	agents  map[string]*child // by thread id and by path

	namedFrom openingSource
	namedAt   int            // index of the event that names the thread
	goal      transcript.Key // its objective and status, as last noted

	instructed, briefed bool
	idle                bool // its last turn is complete
}

func newReader(f *transcript.File) transcript.Reader { return new(blank(f)) }

const rootPath = "/root"

func blank(f *transcript.File) reader {
	return reader{
		file:    f,
		path:    rootPath,
		lineage: map[string]bool{},
		calls:   map[transcript.Key]*call{},
		agents:  map[string]*child{},
	}
}

// Settle has nothing to do: each record leaves the file up to date.
func (r *reader) Settle() {}

func (r *reader) Record(record jsonl.Value, line int) {
	r.stamp = transcript.Event{Span: values.SpanOf(record), Line: int32(line), Time: record.Get("timestamp").Time()}
	kind := record.Get("type")
	payload := record.Get("payload")
	if kind.Is("session_meta") || isBareHeader(record) {
		r.meta(record)
		return
	}
	if r.inIndex(record) {
		r.rename(record.Get("id").String(), record.Get("thread_name").String())
		return
	}
	if r.thread == nil {
		r.open(threadInName(r.file.Path, record), "")
	}
	if ordinal := record.Get("ordinal"); ordinal.Exists() {
		r.ordinal = ordinal.Int()
		r.history.reach(r.ordinal)
	}
	switch string(kind.Bytes()) {
	case "response_item":
		r.item(payload)
	case "event_msg":
		r.event(payload)
	case "turn_context":
		r.turn(payload.Get("turn_id"))
		r.settings(payload)
	case "token_usage_record":
		r.usageRecord(payload)
	case "compacted":
		r.compacted(kind, payload.Get("message"))
	case "inter_agent_communication":
		r.mail(payload)
	case "realtime_item":
		r.speech(payload)
	case "inter_agent_communication_metadata", "world_state", "security_risk_score", "retained_context":
	default:
		if payload.Exists() || !kind.Exists() && !record.Get("record_type").Exists() {
			r.unknown(record)
		} else if kind.Exists() {
			r.item(record)
		}
	}
}

func (r *reader) settings(settings jsonl.Value) {
	if model := settings.Get("model"); model.IsString() && !model.Is(r.meter.model) {
		r.meter.model = model.String()
	}
	r.meter.fast = r.tierOf(settings, r.meter.fast)
	if cwd := settings.Get("cwd"); cwd.IsString() && !cwd.Is(r.cwd) {
		r.cwd = cwd.String()
	}
}

// allSettings reads a snapshot of the settings, which may leave the standard tier out.
func (r *reader) allSettings(settings jsonl.Value) {
	r.meter.fast = false
	r.thread.StatesTier = r.thread.StatesTier || !r.history.inherited
	r.settings(settings)
}

// next starts an event of the current record.
func (r *reader) next(kind transcript.Kind, id transcript.Key) transcript.Event {
	e := r.stamp
	e.Kind = kind
	e.ID = id
	return e
}

// add appends an event. The pointer is good until the next is added.
func (r *reader) add(e transcript.Event) *transcript.Event {
	if r.history.inherited {
		e.Flags |= transcript.Inherited
	}
	if r.idle && e.Kind == transcript.Notice { // it waits for the next turn, and starts none
		e.Flags |= transcript.EndsTurn
	}
	r.history.live = append(r.history.live, int32(len(r.thread.Events)))
	r.thread.Events = append(r.thread.Events, e)
	r.thread.Numbering.Positions = append(r.thread.Numbering.Positions, r.ordinal)
	return r.last()
}

func (r *reader) last() *transcript.Event {
	if len(r.thread.Events) == 0 {
		return nil
	}
	return &r.thread.Events[len(r.thread.Events)-1]
}

// note adds an event that has no id of its own.
func (r *reader) note(kind transcript.Kind, name string, text jsonl.Value) *transcript.Event {
	e := r.next(kind, r.history.identify(kind, text))
	e.Name = name
	values.Measure(&e, text)
	return r.add(e)
}

func (r *reader) unknown(v jsonl.Value) { r.note(transcript.Unknown, v.Get("type").String(), v) }

// claim records evidence, unless it is the origin's to give.
func (r *reader) claim(found ...transcript.Evidence) {
	if !r.history.inherited {
		r.file.Claim(r.thread.Session, found...)
	}
}
