package claude

import (
	"bytes"
	"cmp"
	"strings"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

type tool struct {
	name  string
	class transcript.Tool
}

var tools = func() map[string]tool {
	byName := map[string]tool{}
	for class, names := range map[transcript.Tool]string{
		transcript.Shell:     "Bash PowerShell",
		transcript.Read:      "Read NotebookRead",
		transcript.Write:     "Write",
		transcript.Edit:      "Edit MultiEdit NotebookEdit",
		transcript.Grep:      "Grep",
		transcript.Glob:      "Glob LS",
		transcript.WebSearch: "WebSearch web_search",
		transcript.WebFetch:  "WebFetch web_fetch",
		transcript.Todo:      "TodoWrite TodoRead TaskCreate TaskUpdate TaskList TaskGet",
		transcript.Plan:      "ExitPlanMode exit_plan_mode EnterPlanMode",
		transcript.Ask:       "AskUserQuestion",
		transcript.Skill:     "Skill SlashCommand",
		transcript.Delegate:  "Task Agent Workflow",
		transcript.Send:      "SendMessage",
		transcript.Await:     "TaskOutput BashOutput AgentOutputTool Monitor",
		transcript.MCP:       "ListMcpResourcesTool ReadMcpResourceTool",
		transcript.OtherTool: "TaskStop KillShell KillBash ToolSearch TeamCreate TeamDelete StructuredOutput LSP " +
			"EnterWorktree ExitWorktree CronCreate CronDelete CronList advisor",
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = tool{name, class}
		}
	}
	return byName
}()

// openCall is what a result needs to know of its call.
type openCall struct {
	tool
	event  transcript.Key
	caller *thread
	// request is set if the call is a delegation or, being of an unknown tool, may prove to be one.
	request     *request
	stoppedTask string // that a TaskStop names
	clock       callClock
}

// call fills in e, the event of a tool call.
func (r *reader) call(t *thread, e *transcript.Event, id, name []byte, input jsonl.Value) {
	tool, known := tools[string(name)]
	if !known {
		tool.name = string(name)
		if bytes.HasPrefix(name, []byte("mcp__")) {
			tool.class = transcript.MCP
			known = true
		}
	}
	e.Kind = transcript.Call
	e.Name = tool.name
	e.Tool = tool.class
	e.Call = transcript.KeyOf(id)
	e.Digest, e.Size = values.Fingerprint(input)
	open := openCall{tool: tool, event: e.ID, caller: t, clock: clockOf(e, input)}
	switch {
	case tool.class == transcript.Read || tool.class == transcript.Write || tool.class == transcript.Edit:
		if file := cmp.Or(input.Get("file_path").String(), input.Get("notebook_path").String()); file != "" {
			e.Detail = withMore(e.Detail, transcript.Detail{Paths: []string{file}})
		}
	case tool.class == transcript.Send:
		r.send(e, input)
	case tool.class == transcript.Delegate || !known:
		open.request = r.readRequest(string(id), tool, input)
		e.Digest = cmp.Or(open.request.Brief, e.Digest)
		if known {
			r.claimRequest(t, open.request)
		}
	case tool.name == "TaskStop":
		open.stoppedTask = input.Get("task_id").String()
	}
	r.calls[e.Call] = open
}

// withMore returns detail with the spans that an assembled call already has.
func withMore(old *transcript.Detail, detail transcript.Detail) *transcript.Detail {
	if old != nil {
		detail.More = old.More
	}
	return &detail
}

// digest returns the key of a string's trimmed text.
func (r *reader) digest(v jsonl.Value) transcript.Key {
	r.text = v.AppendText(r.text[:0])
	return transcript.KeyOf(bytes.TrimSpace(r.text))
}

func (r *reader) send(e *transcript.Event, input jsonl.Value) {
	peer := cmp.Or(input.Get("to").String(), input.Get("recipient").String())
	e.Digest = r.digest(input.Get("message"))
	if e.Digest == 0 {
		e.Digest = r.digest(input.Get("content"))
	}
	// A protocol message is the input itself before 2.1.70, and its `message` after.
	for _, m := range []jsonl.Value{input, input.Get("message")} {
		switch string(m.Get("type").Bytes()) {
		case "broadcast":
			peer = "*"
		case "shutdown_request":
			e.Digest = cmp.Or(e.Digest, r.digest(m.Get("reason")))
		case "shutdown_response":
			if m.Get("approve").Bool() {
				e.Digest = shutdownApproved
				e.Flags |= transcript.EndsTurn
			}
		}
	}
	e.Detail = withMore(e.Detail, transcript.Detail{Peer: peer})
}

var shutdownApproved = transcript.KeyOf("shutdown_approved")

// overflows reports whether a result's content is only the start of a text that is in another file.
func overflows(content jsonl.Value) bool {
	for _, block := range content.All() {
		return overflows(block.Get("text"))
	}
	head := content.Bytes()
	return bytes.Contains(head[:min(len(head), len(`\u003cpersisted-output`))], []byte("persisted-output"))
}

// result adds a tool's result, and what it says about agents.
func (r *reader) result(t *thread, rec *record, block jsonl.Value, part uint16) {
	content := block.Get("content")
	e := r.add(t, rec, transcript.Event{
		Kind: transcript.Result, Part: part, Call: transcript.KeyOf(block.Get("tool_use_id").Bytes()),
	})
	if t.call != 0 && e.Call == t.call { // the stand-in that a fork gets for the call that started it
		e.Flags = transcript.Inherited
		return
	}
	call := r.calls[e.Call]
	delete(r.calls, e.Call)
	e.Name = call.name
	e.Size = int32(content.Len())
	if content.IsObject() { // an advisor's result
		e.Size = int32(content.Get("text").Len())
	}
	for _, piece := range content.All() {
		e.Size += int32(piece.Get("text").Len())
		if piece.Get("type").Is("image") {
			e.Flags |= transcript.HasImage
		}
	}
	// As written, which is as good within one client's files and spares decoding a fifth of their bytes.
	if call.class == transcript.Read {
		e.Digest = transcript.KeyOf(content.Raw())
	}
	if overflows(content) {
		e.Detail = &transcript.Detail{Overflow: overflowOf(string(r.textOf(content)))}
	}
	if call.name == "ToolSearch" && e.Detail == nil {
		e.Detail = &transcript.Detail{Alters: transcript.AltersTools}
	}
	timeResult(t, rec, e, call)
	// A tool that runs on the server has no is_error, but a content such as advisor_tool_result_error.
	if block.Get("is_error").Bool() || content.IsObject() && content.Get("error_code").Exists() {
		e.Flags |= transcript.IsError
		text := r.textOf(content)
		saysRefused := bytes.HasPrefix(text, interrupted) || bytes.HasPrefix(text, []byte("The user doesn't want"))
		if rec.denied || saysRefused || r.later.denied[e.Call] {
			e.Flags |= transcript.Denied
		}
	}
	r.claimResult(t, rec, e, call, block)
}
