// Package openai reads lists of chat messages in the shape of OpenAI's API, as home-made agents keep them:
// an array, one message on each line, or objects with the list in "messages".
package openai

import (
	"strconv"
	"strings"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// Format is a list of OpenAI chat messages.
var Format = &transcript.Format{Name: "openai-messages", Recognise: recognise, NewReader: newReader, Decode: decode}

func recognise(_ string, record jsonl.Value) bool {
	return isMessage(record) || isMessage(values.Element(record.Get("messages")))
}

func isMessage(v jsonl.Value) bool {
	switch string(v.Get("role").Bytes()) {
	case "system", "developer", "user", "assistant", "tool":
		return values.First(v, "content", "tool_calls").Exists() && (!v.Get("type").Exists() || v.Get("type").Is("message"))
	}
	return false
}

// What build-your-claude-code-from-scratch puts before a result's text. The API itself has no mark for failure.
const (
	answerStart  = "Task Finished with response: "
	failureStart = "tool call failed"
	refusalStart = "user denied to execute tool"
)

type reader struct {
	file  *transcript.File
	lists []*list
	loose *list          // the messages that are records of their own
	uses  map[string]int // of each call id: some servers start again from call_0 in every response
}

// list is one conversation. It has no id, times or anything else that is sure to differ from another run
// of the same prompt, so all its content names it, and ids are given out in Settle.
type list struct {
	thread   *transcript.Thread
	model    string
	key      transcript.Key
	evidence []transcript.Evidence
	outcomes map[int]transcript.Outcome // by the index of the result, which has no id until Settle
	open     map[string]openCall
	uses     map[string]int // the file's
}

type openCall struct {
	id    string
	event transcript.Event
}

func newReader(f *transcript.File) transcript.Reader { return &reader{file: f, uses: map[string]int{}} }

func (r *reader) newList() *list {
	l := &list{thread: &transcript.Thread{File: r.file}, open: map[string]openCall{}, uses: r.uses}
	l.outcomes = map[int]transcript.Outcome{}
	r.lists = append(r.lists, l)
	r.file.Threads = append(r.file.Threads, l.thread)
	return l
}

func (r *reader) Record(record jsonl.Value, line int) {
	if messages := record.Get("messages"); messages.IsArray() {
		l := r.newList()
		l.model = record.Get("model").String()
		for _, message := range messages.All() {
			l.message(message, line)
		}
		return
	}
	if r.loose == nil {
		r.loose = r.newList()
	}
	r.loose.message(record, line)
}

func (r *reader) Settle() {
	r.file.Claims = nil
	for _, l := range r.lists {
		t := l.thread
		t.Session = l.key.String()
		r.file.Claim(t.Session, l.evidence...)
		for i := range t.Events {
			t.Events[i].ID = values.Join(l.key, transcript.Key(i))
			if outcome, ok := l.outcomes[i]; ok {
				outcome.Step = t.Events[i].ID
				r.file.Claim(t.Session, outcome)
			}
		}
		for i := range t.Responses {
			t.Responses[i].ID = values.Join(transcript.Key(i), l.key)
		}
	}
}

func (l *list) message(message jsonl.Value, line int) {
	l.key = values.Join(l.key, values.SessionKey(message))
	e := transcript.Event{Span: values.SpanOf(message), Line: int32(line)}
	text := message.Get("content")
	switch string(message.Get("role").Bytes()) {
	case "system", "developer":
		e.Kind = transcript.System
	case "user":
		e.Kind = transcript.Prompt
	case "assistant":
		l.assistant(e, message)
		return
	case "tool", "function":
		l.result(e, message)
		return
	default:
		e.Name = message.Get("role").String()
		text = message
	}
	values.Append(l.thread, e, text)
}

func (l *list) assistant(e transcript.Event, message jsonl.Value) {
	e.Response = l.response(message)
	if reasoning := values.First(message, "reasoning_content", "reasoning"); reasoning.Len() > 0 {
		thinking := e
		thinking.Kind = transcript.Thinking
		values.Append(l.thread, thinking, reasoning)
	}
	if text := values.First(message, "content", "refusal"); text.Len() > 0 || values.Element(text).Exists() {
		reply := e
		reply.Kind = transcript.Reply
		values.Append(l.thread, reply, text)
	}
	if function := message.Get("function_call"); function.IsObject() {
		l.call(e, function, function)
	}
	for _, call := range message.Get("tool_calls").All() {
		if function := call.Get("function"); function.IsObject() {
			l.call(e, call, function)
			continue
		}
		unknown := e
		unknown.Name = "tool call"
		unknown.Span = values.SpanOf(call)
		values.Append(l.thread, unknown, call)
	}
}

// response records usage, where a framework has kept it beside the message.
func (l *list) response(message jsonl.Value) int32 {
	usage := message.Get("usage")
	if !usage.Get("prompt_tokens").Exists() {
		return 0
	}
	if model := message.Get("model"); model.IsString() {
		l.model = model.String()
	}
	cached := usage.Get("prompt_tokens_details").Get("cached_tokens").Int()
	l.thread.Responses = append(
		l.thread.Responses, transcript.Response{Model: l.model, Exact: true, Usage: transcript.Usage{
			Input: max(usage.Get("prompt_tokens").Int()-cached, 0), CacheRead: cached,
			Output: usage.Get("completion_tokens").Int(),
		}})
	return int32(len(l.thread.Responses))
}

func (l *list) call(e transcript.Event, call, function jsonl.Value) {
	stated := values.First(call, "id", "name").String()
	id := stated
	l.uses[stated]++
	if l.uses[stated] > 1 || id == "" {
		id += "#" + strconv.Itoa(l.uses[stated])
	}
	e.Name = function.Get("name").String()
	e.Call = transcript.KeyOf(id)
	e.Span = values.SpanOf(call)
	calls.Arguments(function.Get("arguments"), func(input jsonl.Value) {
		calls.Index(&e, calls.Classify(e.Name), input)
		if e.Tool == transcript.Delegate {
			request, profile := calls.Delegation(id, input)
			profile.Unlogged = true
			l.evidence = append(l.evidence, request, profile)
		}
	})
	l.open[stated] = openCall{id, e}
	l.thread.Events = append(l.thread.Events, e)
}

func (l *list) result(e transcript.Event, message jsonl.Value) {
	stated := values.First(message, "tool_call_id", "name").String()
	output := message.Get("content")
	call := l.open[stated]
	delete(l.open, stated)
	e.Kind = transcript.Result
	e.Name = call.event.Name
	e.Call = call.event.Call
	report := transcript.Outcome{Subject: transcript.Subject{Call: call.id}, Status: transcript.Completed}
	switch head := values.Head(output, 40); {
	case strings.HasPrefix(head, refusalStart):
		e.Flags = transcript.IsError | transcript.Denied
		report.Status = transcript.Failed
	case strings.HasPrefix(head, failureStart), message.Get("is_error").Bool(), message.Get("status").Is("error"):
		e.Flags = transcript.IsError
		report.Status = transcript.Failed
	}
	switch call.event.Tool {
	case transcript.Delegate:
		l.outcomes[len(l.thread.Events)] = report
		if e.Flags.Has(transcript.Denied) {
			l.evidence = append(l.evidence, transcript.Profile{Subject: report.Subject, Kind: transcript.Refused})
		}
	case transcript.Read:
		e.Digest = values.Digest(output)
	}
	values.Append(l.thread, e, output)
}
