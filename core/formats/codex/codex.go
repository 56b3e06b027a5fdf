// Package codex reads the rollout files of OpenAI's Codex CLI, one for each thread.
package codex

import (
	"strings"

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
	},
	Resume:    "codex resume",
	Recognise: recognise,
	NewReader: newReader,
	Decode:    decode,
	Describe:  describe,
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
	return isBareHeader(record)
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
	child  bool // another thread started it
	// stamp is the place and time of the current record.
	stamp transcript.Event

	lineage map[string]bool // the threads that its session_meta lines have named
	history history
	meter   meter
	calls   map[transcript.Key]*call // nil once answered
	script  script
	scripts int               // calls of exec that have no result yet
	agents  map[string]*child // by thread id and by path

	instructed, briefed bool
	idle                bool // its last turn is complete
}

func newReader(f *transcript.File) transcript.Reader { return new(blank(f)) }

func blank(f *transcript.File) reader {
	return reader{
		lineage: map[string]bool{}, file: f, path: "/root", calls: map[transcript.Key]*call{}, agents: map[string]*child{},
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
	if r.thread == nil {
		r.open(threadInName(r.file.Path, record), "")
	}
	r.history.reach(record.Get("ordinal"))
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
	if cwd := settings.Get("cwd"); cwd.IsString() && !cwd.Is(r.cwd) {
		r.cwd = cwd.String()
	}
}

// event reads an event_msg line. Most repeat a response item, and are left out.
func (r *reader) event(event jsonl.Value) {
	switch string(event.Get("type").Bytes()) {
	case "token_count":
		r.tokenCount(event.Get("info"))
	case "item_completed":
		r.completed(event.Get("item"), event.Get("started_at_ms").Int())
	case "task_started", "turn_started":
		r.turn(event.Get("turn_id"))
	case "task_complete", "turn_complete":
		r.endTurn()
		r.idle = !event.Get("error").Exists()
		if failure := event.Get("error"); failure.Exists() {
			r.failure(transcript.Failure, failure)
		} else if last := r.last(); last != nil && last.Kind != transcript.Failure && last.Kind != transcript.Interrupt {
			last.Flags = last.Flags&^transcript.MidTurn | transcript.EndsTurn
		}
	case "turn_aborted":
		r.endTurn()
		r.note(transcript.Interrupt, "", event.Get("reason"))
	case "error":
		r.failure(transcript.Failure, event)
	case "stream_error":
		r.failure(transcript.Retry, event)
	case "warning":
		r.note(transcript.Info, "warning", event.Get("message"))
	case "thread_rolled_back":
		r.history.rollBack(r.thread.Events, event.Get("num_turns").Int())
	case "thread_settings_applied":
		r.settings(event.Get("thread_settings"))
	case "thread_name_updated":
		if name := event.Get("thread_name").String(); name != "" && !r.history.inherited {
			r.file.Titles = append(r.file.Titles, transcript.Title{Session: r.id, Text: name, Chosen: true})
		}
	case "exec_command_end", "patch_apply_end", "mcp_tool_call_end":
		r.operation(event, event.Get("call_id"), 0)
	case "sub_agent_activity":
		r.activity(event, event.Get("event_id"))
	case "collab_agent_spawn_end":
		r.started(event.Get("call_id").String(), event.Get("new_thread_id").String(), "")
	case "user_message", "agent_message", "agent_reasoning", "agent_reasoning_raw_content", "context_compacted",
		"web_search_end", "image_generation_end", "view_image_tool_call", "entered_review_mode", "exited_review_mode",
		"collab_agent_interaction_end", "collab_waiting_end", "collab_close_end", "collab_resume_end":
	default:
		r.unknown(event)
	}
}

// completed reads an item of a paginated history.
func (r *reader) completed(item jsonl.Value, started transcript.Time) {
	switch string(item.Get("type").Bytes()) {
	case "CommandExecution", "FileChange", "McpToolCall":
		r.operation(item, item.Get("id"), started)
	case "SubAgentActivity":
		r.activity(item, item.Get("id"))
	case "UserMessage", "AgentMessage", "Reasoning", "Plan", "WebSearch", "ImageView", "ImageGeneration",
		"ContextCompaction", "CollabAgentToolCall":
	default:
		r.unknown(item)
	}
}

func (r *reader) failure(kind transcript.Kind, failure jsonl.Value) {
	e := r.note(kind, "", failure.Get("message"))
	if cause := string(failure.Get("codex_error_info").Raw()); strings.Contains(cause, "_limit") ||
		strings.Contains(cause, "429") {
		e.Flags |= transcript.RateLimited
	}
}

// compacted points its events at single values, as the line also copies the history and may take many megabytes.
func (r *reader) compacted(kind, summary jsonl.Value) {
	r.note(transcript.Compaction, "", jsonl.Value{}).Span = values.SpanOf(kind)
	if summary.Len() > 0 {
		r.note(transcript.Summary, "", summary).Span = values.SpanOf(summary)
	}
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
