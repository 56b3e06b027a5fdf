package codex

import (
	"path"
	"strings"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// call is a tool call that waits for its result.
type call struct {
	id       string
	at       int            // index of its event
	target   string         // the agent that it addresses
	scripted bool           // a call of exec
	started  bool           // a spawn that is known to have started an agent
	outcome  outcome        // what an event said of it before its result
	thread   *threadRequest // for a call that starts a thread
}

func (r *reader) call(item jsonl.Value) {
	id := values.First(item, "call_id", "id").String()
	name := toolName(item)
	input := values.First(item, "arguments", "input", "action")
	e := r.next(transcript.Call, transcript.KeyOf(id))
	if id == "" {
		e.ID = r.history.identify(transcript.Call, input)
	}
	e.Call = e.ID
	e.Name = name
	c := &call{id: id, at: len(r.thread.Events)}
	if item.Get("type").Is("custom_tool_call") {
		calls.Index(&e, transcript.OtherTool, input)
		if name == "apply_patch" {
			r.patch(&e, input.String(), r.cwd)
		}
	} else {
		calls.Arguments(input, func(input jsonl.Value) { r.function(&e, c, input) })
	}
	r.calls[e.Call] = c
	r.spoke(e)
	if name == "exec" {
		r.startScript(c, input)
	}
	if item.Get("type").Is("web_search_call") {
		r.countSearch(item)
	}
	// The API runs these tools itself, and no output item follows.
	if name == "web_search" || name == "image_generation" {
		r.calls[e.Call] = nil
		r.add(r.answer(e.Call, statusFlags(item))).Time = 0
	}
}

func toolName(item jsonl.Value) string {
	name := item.Get("name").String()
	if name == "" {
		return strings.TrimSuffix(item.Get("type").String(), "_call")
	}
	if namespace := item.Get("namespace").String(); strings.HasPrefix(namespace, "mcp__") {
		return strings.TrimSuffix(namespace, "__") + "__" + strings.TrimPrefix(name, "_")
	}
	return name
}

// function indexes a call whose input is an object.
func (r *reader) function(e *transcript.Event, c *call, input jsonl.Value) {
	tool := calls.Classify(e.Name)
	if tool == transcript.WebSearch && input.Get("url").Exists() {
		tool = transcript.WebFetch
	}
	calls.Index(e, tool, input)
	dir := resolve(r.cwd, input.Get("workdir").String())
	switch forThreads := threadTool(e.Name, input); {
	case forThreads != transcript.OtherTool:
		c.thread = threadCall(e, c.id, forThreads, input)
	case e.Name == "apply_patch":
		r.patch(e, input.Get("input").String(), dir)
	case e.Tool == transcript.Shell:
		// Older models pass a patch to apply_patch as a command.
		command := values.First(input, "command", "cmd")
		if strings.Contains(string(command.Raw()[:min(len(command.Raw()), 40)]), "apply_patch") {
			text := command.String()
			for _, arg := range command.All() {
				text = arg.String()
			}
			r.patch(e, text, dir)
		}
	case e.Detail != nil:
		e.Detail.Paths[0] = resolve(dir, e.Detail.Paths[0])
	default:
		r.agentCall(e, c, input)
	}
}

// patch makes a call an edit, if the text holds a patch.
func (r *reader) patch(e *transcript.Event, text, dir string) {
	var paths []string
	for _, file := range parsePatch(text) {
		paths = append(paths, resolve(dir, file.path))
	}
	if paths != nil {
		e.Tool = transcript.Edit
		e.Detail = &transcript.Detail{Paths: paths}
	}
}

// resolve makes a path absolute, so that one file has one name however it was reached.
func resolve(dir, name string) string {
	if name == "" {
		return dir
	}
	if !path.IsAbs(dir) || path.IsAbs(name) {
		return name
	}
	return path.Join(dir, name)
}

// answer starts the result of a call.
func (r *reader) answer(call transcript.Key, flags transcript.Flags) transcript.Event {
	e := r.next(transcript.Result, call.With(1))
	e.Call = call
	e.Flags = flags
	return e
}

func (r *reader) result(item jsonl.Value) {
	key := transcript.KeyOf(item.Get("call_id").Bytes())
	output := values.First(item, "output", "tools")
	c, called := r.calls[key]
	if !called && startsWithMarkup(strings.TrimSpace(values.Head(output, 128))) { // from another thread, or the app
		r.input(item)
		return
	}
	e := r.answer(key, outputFlags(output))
	values.Measure(&e, output)
	if c == nil {
		e.ID = r.history.identify(transcript.Result, item)
		r.add(e)
		return
	}
	r.calls[key] = nil
	if c.scripted {
		r.script = script{}
		r.scripts = max(r.scripts-1, 0)
	}
	if c.outcome.span.Length > 0 {
		e.Flags |= c.outcome.flags
		e.Detail = &transcript.Detail{More: []transcript.Span{c.outcome.span}}
	}
	asked := &r.thread.Events[c.at]
	e.Name = asked.Name
	if asked.Time != 0 && e.Time-asked.Time >= transcript.SlowCall {
		e.SetTiming(wallTime(output), 0)
	}
	if asked.Tool == transcript.Read && !e.Flags.Has(transcript.HasImage) {
		e.Digest = printedDigest(output)
	}
	if c.thread != nil {
		r.threadResult(&e, c.thread, output)
	}
	r.agentResult(&e, asked.Name, c, output)
	r.add(e)
}
