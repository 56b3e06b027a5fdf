package codex

import (
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// Codex Desktop and the terminal app have tools by which one thread starts another, or writes to it. Such a thread's
// session_meta names no parent. Only the envelope of its first message does:
//
//	<codex_delegation><source_thread_id>…</source_thread_id><input>…</input></codex_delegation>

const (
	delegationTag = "codex_delegation"
	createThread  = "create_thread"
	sendToThread  = "send_message_to_thread"
)

func senderOf(envelope string) string {
	header, _, _ := strings.Cut(envelope, "<input>")
	return inside(header, "source_thread_id")
}

// startedBy makes the thread an agent of the one that wrote its first prompt.
func (r *reader) startedBy(sender string) {
	if sender == "" || sender == r.id || r.briefed || r.child {
		return
	}
	r.claim(
		transcript.Parentage{Agent: r.id, Parent: sender},
		transcript.Profile{Subject: transcript.Subject{Agent: r.id}, Background: true})
}

// threadTool returns the class of a tool for threads, or OtherTool. A chat server's create_thread is none.
func threadTool(name string, input jsonl.Value) transcript.Tool {
	if !input.Get("prompt").IsString() {
		return transcript.OtherTool
	}
	name = strings.TrimPrefix(name, "mcp__")
	name = strings.TrimPrefix(name, "codex_app__")
	name = strings.TrimPrefix(name, "codex_tui__")
	switch name {
	case createThread:
		return transcript.Delegate
	case sendToThread:
		return transcript.Send
	}
	return transcript.OtherTool
}

// threadRequest is what a call of create_thread asks for. It is claimed only with its result.
type threadRequest struct {
	request transcript.Request
	profile transcript.Profile
}

// threadCall indexes a call that starts a thread or writes to one. It returns nil unless the call starts one.
func threadCall(e *transcript.Event, id string, tool transcript.Tool, input jsonl.Value) *threadRequest {
	e.Tool = tool
	if tool == transcript.Send {
		e.Digest = values.Digest(input.Get("prompt"))
		e.Detail = &transcript.Detail{Peer: values.First(input, "threadId", "thread_id").String()}
		return nil
	}
	if id == "" {
		return nil
	}
	request, profile := calls.Delegation(id, input)
	profile.Description = input.Get("title").String()
	profile.Background = true
	return &threadRequest{request, profile}
}

// threadResult reads the result of create_thread. For a thread in a new worktree it has only a provisional id,
// and the prompt makes the link. A result in words says that no thread was made, or else nothing that is of use.
func (r *reader) threadResult(e *transcript.Event, asked *threadRequest, output jsonl.Value) {
	if e.Flags.Has(transcript.IsError) {
		r.claim(asked.profile)
		r.refused(e, asked.request.Call)
		return
	}
	text := values.Decode(gjson.ParseBytes(output.Raw())).Text
	jsonl.Parse([]byte(text), func(created jsonl.Value) {
		if created.IsObject() {
			thread := values.First(created, "threadId", "thread_id").String()
			r.claim(asked.request, asked.profile, transcript.Started(asked.request.Call, thread))
		}
	})
}

// decodeThreadMessage makes the body of a call of send_message_to_thread.
func decodeThreadMessage(input gjson.Result) transcript.Body {
	if input.Type == gjson.String {
		input = gjson.Parse(input.Str)
	}
	in := calls.InputOf(input)
	text := in.Text("prompt")
	in.Text("threadId", "thread_id") // Detail.Peer holds it
	return transcript.Body{Text: text, Input: in.Rest()}
}
