package codex

import (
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
		if e := r.text(transcript.Thinking, item, reasoningOf(item)); e.Size > 0 {
			r.spoke(e)
		}
	case "function_call", "custom_tool_call", "local_shell_call", "web_search_call", "tool_search_call",
		"image_generation_call":
		r.call(item)
	case "function_call_output", "custom_tool_call_output", "tool_search_output":
		r.result(item)
	case "agent_message":
		r.mail(item)
	case "additional_tools", "ghost_snapshot", "compaction", "compaction_summary":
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

// injected lists how the user messages start that Codex wrote itself, with a label for each.
var injected = [][2]string{
	{"# AGENTS.md", "AGENTS.md"},
	{"<user_instructions>", "AGENTS.md"},
	{"<environment_context>", "environment"},
	{"<permissions instructions>", "permissions"},
	{"<turn_aborted>", "turn aborted"},
	{"<skill>", "skill"},
	{"<user_action>", "user action"},
	{"<user_shell_command>", "user shell command"},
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
	head := strings.TrimSpace(values.Head(text, 48))
	if strings.HasPrefix(head, notificationOpen) {
		r.notification(item, text)
		return
	}
	label := injectedLabel(item, head)
	switch {
	case label == "base instructions" && r.instructed:
	case label == "base instructions" || role.Is("system"):
		r.add(r.text(transcript.System, item, text))
	case label != "" || !role.Is("user"):
		r.add(r.text(transcript.Context, item, text)).Name = label
	case r.child && r.briefed && (!r.thread.Forked || r.history.ownFrom > 0 || r.history.ownSeen):
		r.add(r.text(transcript.Message, item, text))
	default:
		r.add(r.text(transcript.Prompt, item, text))
		r.brief(values.Opening(text))
	}
}

// brief notes the thread's first prompt of its own.
func (r *reader) brief(text string) {
	if !r.history.inherited {
		r.briefed = true
		r.thread.Open([]byte(readable(text)))
	}
}

// injectedLabel names a message that no person typed. Newer files state a kind, such as "user.text".
func injectedLabel(item jsonl.Value, head string) string {
	for _, known := range injected {
		if strings.HasPrefix(head, known[0]) {
			return known[1]
		}
	}
	kinds := item.Get("internal_chat_message_metadata_passthrough").Get("content_item_kinds")
	source, label, _ := strings.Cut(values.Element(kinds).String(), ".")
	if source == "user" {
		return ""
	}
	if label == "instructions" {
		label = source
	}
	return strings.ReplaceAll(label, "_", " ")
}
