package codex

import (
	"bytes"
	"cmp"
	"strings"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// outcome is how an operation ended, and the record that says so.
type outcome struct {
	span  transcript.Span
	flags transcript.Flags
}

// script follows a call of the exec tool, a JavaScript program that calls other tools. A program that
// runs one operation, as most do, is shown as that operation; otherwise each is a step of its own.
type script struct {
	call       *call
	tool       string // the one tool that the program names
	operations int
	plain      transcript.Event    // the call as it was logged
	first      [2]transcript.Event // the first operation's own call and result
}

// startScript follows a program that names one tool. Operations do not say which program ran them, so none is
// followed while several run.
func (r *reader) startScript(c *call, program jsonl.Value) {
	r.script = script{}
	c.scripted = true
	_, rest, _ := bytes.Cut(program.Bytes(), []byte("tools."))
	tool, rest, called := bytes.Cut(rest, []byte("("))
	r.scripts++
	if r.scripts == 1 && called && !bytes.Contains(rest, []byte("tools.")) {
		r.script = script{call: c, tool: string(tool), plain: *r.last()}
	}
}

// operation reads the end of a command, a patch or another tool's work: either one that the model called, or one of
// a script's.
func (r *reader) operation(op, id jsonl.Value, started transcript.Time) {
	key := transcript.KeyOf(id.Bytes())
	ended := outcome{r.stamp.Span, statusFlags(op)}
	if c, called := r.calls[key]; called {
		if c != nil {
			c.outcome = ended
		}
		return
	}
	if key == 0 {
		key = r.history.identify(transcript.Call, op)
	}
	asked := r.operationCall(op, key)
	answer := r.answer(key, ended.flags)
	if started > 0 {
		asked.Time = started
	}
	output := values.First(op, "aggregated_output", "stdout", "result", "results", "content_items")
	values.Measure(&answer, output)
	// A thread hangs from its own call, so that is never folded into the script's.
	arguments := invocationOf(op).Get("arguments")
	if tool := threadTool(asked.Name, arguments); tool != transcript.OtherTool {
		if request := threadCall(&asked, id.String(), tool, arguments); request != nil {
			r.threadResult(&answer, request, toolContent(output))
		}
		r.add(asked)
		r.add(answer)
		return
	}
	if asked.Tool == transcript.Read {
		answer.Digest = printedDigest(output)
	}

	if s := &r.script; s.call != nil && asked.Name == s.tool && asked.Time >= s.plain.Time {
		e := &r.thread.Events[s.call.at]
		s.operations++
		switch s.operations {
		case 1:
			s.first = [2]transcript.Event{asked, answer}
			s.call.outcome = ended
			e.Name = asked.Name
			e.Tool = asked.Tool
			e.Detail = &transcript.Detail{More: []transcript.Span{ended.span}}
			if asked.Detail != nil {
				e.Detail.Paths = asked.Detail.Paths
			}
			return
		case 2:
			e.Name = s.plain.Name
			e.Tool = s.plain.Tool
			e.Detail = nil
			s.call.outcome = outcome{}
			r.add(s.first[0])
			r.add(s.first[1])
		}
	}
	r.add(asked)
	r.add(answer)
}

func (r *reader) operationCall(op jsonl.Value, key transcript.Key) transcript.Event {
	e := r.next(transcript.Call, key)
	e.Call = key
	input := op.Get("command")
	switch changes := op.Get("changes"); {
	case input.Exists():
		e.Name = "exec_command"
		e.Tool = transcript.Shell
		if file := onlyRead(op.Get("parsed_cmd")); file != "" {
			dir := resolve(r.cwd, strings.TrimPrefix(op.Get("cwd").String(), "file://"))
			e.Tool = transcript.Read
			e.Detail = &transcript.Detail{Paths: []string{resolve(dir, file)}}
		}
	case changes.IsObject():
		input = changes
		e.Name = "apply_patch"
		e.Tool = transcript.Edit
		e.Detail = new(transcript.Detail)
		for name := range changes.All() {
			e.Detail.Paths = append(e.Detail.Paths, resolve(r.cwd, unquote(name)))
		}
	case isSearch(op):
		input = values.First(op, "action", "query")
		e.Name = "web_search"
		e.Tool = transcript.WebSearch
	case op.Get("type").Is("Extension"):
		e.Name = op.Get("kind").String()
	case !invocationOf(op).Get("server").Exists(): // a tool that the app defines
		input = op.Get("arguments")
		e.Name = cmp.Or(op.Get("tool").String(), "dynamic tool")
		if namespace := op.Get("namespace").String(); namespace != "" {
			e.Name = namespace + "__" + e.Name
		}
	default:
		op = invocationOf(op)
		input = op.Get("arguments")
		e.Name = "mcp__" + op.Get("server").String() + "__" + op.Get("tool").String()
		e.Tool = transcript.MCP
	}
	e.Digest, e.Size = values.Fingerprint(input)
	return e
}

func isSearch(op jsonl.Value) bool {
	return op.Get("kind").Is("web.search") || op.Get("type").Is("web_search_end")
}

// invocationOf returns the object that names a tool and holds its arguments. Only older events nest it.
func invocationOf(op jsonl.Value) jsonl.Value {
	if invocation := op.Get("invocation"); invocation.Exists() {
		return invocation
	}
	return op
}

// toolContent takes the wrappers off an MCP tool's result.
func toolContent(result jsonl.Value) jsonl.Value {
	for _, wrapper := range []string{"Ok", "content"} {
		if inner := result.Get(wrapper); inner.Exists() {
			result = inner
		}
	}
	return result
}

// onlyRead returns the file, if Codex found that a command does nothing but print one. It has no other way to read.
func onlyRead(actions jsonl.Value) (file string) {
	for _, action := range actions.All() {
		if file != "" || !action.Get("type").Is("read") {
			return ""
		}
		file = action.Get("path").String()
	}
	return file
}

func statusFlags(op jsonl.Value) transcript.Flags {
	status := op.Get("status")
	exit := op.Get("exit_code")
	success := op.Get("success")
	switch {
	case status.Is("declined"):
		return transcript.IsError | transcript.Denied
	case status.Is("failed"), exit.Float() != 0, success.Exists() && !success.Bool(), op.Get("result").Get("Err").Exists():
		return transcript.IsError
	}
	return 0
}
