package codex

import (
	"cmp"
	"strings"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// item reads what was sent to the model or came from it.
func (r *reader) item(item jsonl.Value) {
	switch string(item.Get("type").Bytes()) {
	case "message":
		r.message(item)
	case "reasoning":
		// The reasoning itself is encrypted; without a summary there is nothing to show.
		e := r.text(transcript.Thinking, item, reasoningOf(item))
		if e.Size > 0 {
			r.spoke(e)
		}
	case "function_call", "custom_tool_call", "local_shell_call", "web_search_call", "tool_search_call",
		"image_generation_call":
		r.call(item)
	case "function_call_output", "custom_tool_call_output", "tool_search_output":
		r.result(item)
	case "agent_message":
		r.mail(item)
	case "additional_tools", "ghost_snapshot", "compaction", "compaction_summary", "context_compaction",
		"compaction_trigger", "configuration_update":
	default:
		r.unknown(item)
	}
}

func reasoningOf(item jsonl.Value) jsonl.Value {
	if summary := item.Get("summary"); values.Element(summary).Exists() {
		return summary
	}
	return item.Get("content")
}

// text starts an event whose content is a text. Items have ids only in newer files.
func (r *reader) text(kind transcript.Kind, item, text jsonl.Value) transcript.Event {
	e := r.next(kind, transcript.KeyOf(item.Get("id").Bytes()))
	values.Measure(&e, text)
	if e.ID == 0 {
		e.ID = r.history.identify(kind, text)
	}
	return e
}

func (r *reader) message(item jsonl.Value) {
	text := item.Get("content")
	role := item.Get("role")
	if role.Is("assistant") {
		e := r.text(transcript.Reply, item, text)
		if item.Get("phase").Is("commentary") {
			e.Flags |= transcript.MidTurn
		}
		r.spoke(e)
		return
	}
	label := statedLabels(item)[0]
	switch {
	case label == "base instructions" && r.instructed:
	case label == "base instructions" || role.Is("system"):
		r.add(r.text(transcript.System, item, text))
	case role.Is("user"):
		r.input(item)
	default:
		tag := tagAtStart(strings.TrimSpace(values.Head(text, 64)))
		r.add(r.text(transcript.Context, item, text)).Name = cmp.Or(injectedTags[tag], label)
	}
}
