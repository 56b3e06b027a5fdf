package codex

import (
	"strings"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// event reads an event_msg line. Most repeat a response item, and are left out.
func (r *reader) event(event jsonl.Value) {
	switch string(event.Get("type").Bytes()) {
	case "token_count":
		r.tokenCount(event)
	case "item_completed":
		r.completed(event.Get("item"), event.Get("started_at_ms").Int())
	case "task_started", "turn_started":
		r.turn(event.Get("turn_id"))
	case "task_complete", "turn_complete":
		r.turnComplete(event.Get("error"))
	case "turn_aborted":
		r.endTurn()
		r.note(transcript.Interrupt, "", event.Get("reason"))
	case "error":
		r.failure(transcript.Failure, event)
	case "stream_error":
		r.failure(transcript.Retry, event)
	case "warning", "guardian_warning":
		r.note(transcript.Info, "warning", event.Get("message"))
	case "undo_completed":
		r.note(transcript.Info, "undo", event.Get("message"))
	case "model_reroute":
		r.reroute(event.Get("to_model"))
	case "guardian_assessment":
		r.assessment(event)
	case "thread_goal_updated":
		r.goalUpdate(event.Get("goal"))
	case "entered_review_mode":
		r.review(event)
	case "thread_rolled_back":
		r.rollBack(event.Get("num_turns").Int())
	case "thread_settings_applied":
		r.allSettings(event.Get("thread_settings"))
	case "thread_name_updated":
		if !r.history.inherited {
			r.rename(r.id, event.Get("thread_name").String())
		}
	case "exec_command_end", "patch_apply_end", "mcp_tool_call_end", "dynamic_tool_call_response":
		r.operation(event, event.Get("call_id"), 0)
	case "web_search_end":
		r.searchEnd(event)
	case "sub_agent_activity":
		r.activity(event, event.Get("event_id"))
	case "collab_agent_spawn_end":
		r.started(event.Get("call_id").String(), event.Get("new_thread_id").String(), "")
	case "user_message", "injected_message", "agent_message", "agent_reasoning", "agent_reasoning_raw_content",
		"agent_reasoning_section_break", "context_compacted", "image_generation_end", "view_image_tool_call",
		"exited_review_mode", "collab_agent_interaction_end", "collab_waiting_end", "collab_close_end",
		"collab_resume_end", "dynamic_tool_call_request", "plan_update", "turn_diff":
	case "item_started", "exec_command_begin", "patch_apply_begin", "mcp_tool_call_begin", "web_search_begin",
		"image_generation_begin", "collab_agent_spawn_begin", "collab_agent_interaction_begin", "collab_waiting_begin",
		"collab_close_begin", "collab_resume_begin", "undo_started", "hook_started":
	case "hook_completed", "session_configured", "shutdown_complete", "deprecation_notice", "model_verification",
		"mcp_startup_update", "mcp_startup_complete", "thread_goal_cleared":
	default:
		r.unknown(event)
	}
}

// completed reads an item of a paginated history.
func (r *reader) completed(item jsonl.Value, started transcript.Time) {
	switch string(item.Get("type").Bytes()) {
	case "CommandExecution", "FileChange", "McpToolCall", "DynamicToolCall":
		r.operation(item, item.Get("id"), started)
	case "Extension":
		r.extension(item, started)
	case "SubAgentActivity":
		r.activity(item, item.Get("id"))
	case "EnteredReviewMode":
		r.review(item)
	case "UserMessage", "HookPrompt", "AgentMessage", "Reasoning", "Plan", "WebSearch", "ImageView", "ImageGeneration",
		"ContextCompaction", "CollabAgentToolCall", "ExitedReviewMode", "FunctionCallOutput", "Sleep":
	default:
		r.unknown(item)
	}
}

// extension reads the work of a tool that Codex keeps outside its core.
func (r *reader) extension(item jsonl.Value, started transcript.Time) {
	if !item.Get("kind").IsString() {
		r.unknown(item)
		return
	}
	if isSearch(item) {
		r.countSearch(item)
	}
	r.operation(item, item.Get("id"), started)
}

// searchEnd reads a search that Codex ran for a call or a program. One that the API ran has a response item too.
func (r *reader) searchEnd(event jsonl.Value) {
	id := event.Get("call_id")
	called := r.calls[transcript.KeyOf(id.Bytes())] != nil || r.scripts > 0
	if called && !strings.HasPrefix(id.String(), "ws_") {
		r.countSearch(event)
		r.operation(event, id, 0)
	}
}

func (r *reader) turnComplete(failure jsonl.Value) {
	r.endTurn()
	r.idle = !failure.Exists()
	if failure.Exists() {
		r.failure(transcript.Failure, failure)
		return
	}
	if last := r.last(); last != nil && last.Kind != transcript.Failure && last.Kind != transcript.Interrupt {
		last.Flags = last.Flags&^transcript.MidTurn | transcript.EndsTurn
	}
}

func (r *reader) failure(kind transcript.Kind, failure jsonl.Value) {
	e := r.note(kind, "", failure.Get("message"))
	cause := string(failure.Get("codex_error_info").Raw())
	if strings.Contains(cause, "_limit") || strings.Contains(cause, "429") {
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
