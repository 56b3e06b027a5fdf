package claude

import (
	"bytes"
	"cmp"
	"slices"

	"banyan/core/formats/values"
	"banyan/core/transcript"
)

func (r *reader) system(t *thread, rec *record) {
	v := rec.value
	content := v.Get("content")
	e := transcript.Event{Kind: transcript.Info, Name: v.Get("subtype").String(), Size: int32(content.Len())}
	switch e.Name {
	case "turn_duration", "status", "thinking_tokens", "background_tasks_changed", "hook_started", "hook_progress",
		"commands_changed", "control_request_progress", "elicitation_complete", "files_persisted", "plugin_install":
		return
	case "session_state_changed":
		if v.Get("state").Is("idle") {
			t.becomeIdle(rec)
		}
		return
	case "permission_denied":
		r.later.deny(v.Get("tool_use_id"))
		// The line has no parent_tool_use_id, even if the call is an agent's.
		t = cmp.Or(r.calls[transcript.KeyOf(v.Get("tool_use_id").Bytes())].caller, t)
	case "notification", "memory_recall", "memory_saved", "mirror_error", "worker_shutting_down",
		"session_writes_lost", "agents_killed", "model_refusal_fallback", "model_refusal_no_fallback":
		// These are notes even without a content: see noteOf.
	case "local_command_output":
		e.Kind = transcript.Output
	case "init":
		t.userRecords++ // as at a result line, which a run that was killed has not printed
		t.Project = cmp.Or(t.Project, v.Get("cwd").String())
		return
	case "task_started", "task_progress", "task_updated", "task_notification":
		r.task(t, rec, e.Name)
		return
	case "compact_boundary":
		e.Kind = transcript.Compaction
	case "microcompact_boundary":
		e.Detail = &transcript.Detail{Alters: transcript.AltersHistory}
	case "api_error", "api_retry":
		e.Kind = transcript.Retry
		e.Detail = &transcript.Detail{Wait: cmp.Or(v.Get("retryInMs").Int(), v.Get("retry_delay_ms").Int())}
		if cmp.Or(v.Get("error").Get("status").Int(), v.Get("error_status").Int()) == 429 {
			e.Flags = transcript.RateLimited
		}
	case "local_command":
		text := r.textOf(content)
		e.Kind = transcript.Output
		if classify(text) != transcript.Output {
			e.Kind = transcript.Command
			e.Name = string(inside(text, "command-name"))
			t.noteCommand(commandOf(text))
		}
	case "stop_hook_summary", "hook_response":
		e.Kind = transcript.Hook
		e.Name = cmp.Or(v.Get("hook_name").String(), "Stop")
		complaints := r.textOf(v.Get("hookErrors"))
		if len(complaints) > 0 || v.Get("exit_code").Int() != 0 {
			e.Flags = transcript.IsError
		}
	case "":
		if v.Get("toolUseID").Exists() { // how 1.0 and 2.0 log hooks
			e.Kind = transcript.Hook
		}
	default:
		if !content.IsString() {
			e.Kind = transcript.Unknown
			e.Size = int32(len(v.Raw()))
		}
	}
	r.add(t, rec, e)
}

func (r *reader) attachment(t *thread, rec *record) {
	v := rec.value.Get("attachment")
	kind := v.Get("type").Bytes()
	e := transcript.Event{Kind: transcript.Context, Name: string(kind)}
	switch {
	case e.Name == "queued_command":
		before := len(t.Events)
		t.userRecords++
		rec.meta = v.Get("isMeta").Bool()
		rec.origin = v.Get("origin").Get("kind").String()
		if v.Get("commandMode").Is("task-notification") {
			rec.origin = "task-notification"
		}
		r.content(t, rec, v.Get("prompt"), transcript.MidTurn)
		t.delivered(slices.Clone(t.Events[before:]), false)
		return
	case e.Name == "deferred_tools_delta":
		e.Detail = &transcript.Detail{Alters: transcript.AltersTools}
	case e.Name == "prompt_snapshot":
		e.Kind = transcript.System
	case bytes.HasPrefix(kind, []byte("hook_")) && e.Name != "hook_additional_context":
		if bytes.Contains(kind, []byte("error")) {
			e.Flags = transcript.IsError
		}
		e.Kind = transcript.Hook
		e.Name = cmp.Or(v.Get("hookName").String(), e.Name)
	}
	_, e.Size = values.Fingerprint(v)
	r.add(t, rec, e)
}
