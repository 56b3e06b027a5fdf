// Package codey reads the transcripts of the codey terminal agent:
// one JSON document of turns, with no usage and no ids.
package codey

import (
	"bytes"
	"cmp"
	"strings"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// Format is a file of .codey/transcripts.
var Format = &transcript.Format{
	Name:      "codey",
	Home:      transcript.Home{Name: ".codey", Folders: []string{"transcripts"}},
	Recognise: recognise,
	NewReader: newReader,
	Decode:    decode,
}

func recognise(_ string, record jsonl.Value) bool {
	return record.Get("turns").IsArray() && record.Get("next_id").Exists()
}

type reader struct{ file *transcript.File }

func newReader(f *transcript.File) transcript.Reader { return reader{f} }

// Settle has nothing to do: a transcript is one record.
func (reader) Settle() {}

// document is one transcript as it is being read.
type document struct {
	file   *transcript.File
	main   *transcript.Thread
	agents map[string]*agent // by label; labels can repeat, and the latest spawn has it
	// stamp holds the current block's place and id. Its Time, the turn's, goes only to the turn's first event,
	// as blocks have none.
	stamp transcript.Event
}

// agent is a sub-agent, of which only the tool calls are saved, among its parent's blocks.
type agent struct {
	call   string
	thread *transcript.Thread
}

func (r reader) Record(record jsonl.Value, line int) {
	// The file is rewritten as the session grows, so only its start can name it.
	first := values.Element(record.Get("turns"))
	if !first.Exists() {
		return
	}
	session := values.Join(
		transcript.KeyOf(first.Get("timestamp").Bytes()), values.SessionKey(values.Element(first.Get("content")).Get("text")),
	)
	d := document{file: r.file, agents: map[string]*agent{}}
	d.main = &transcript.Thread{File: r.file, Session: session.String(), Start: first.Get("timestamp").Time()}
	if project, _, found := strings.Cut(r.file.Path, "/.codey/"); found {
		d.main.Project = project
	}
	r.file.Threads = append(r.file.Threads, d.main)
	d.stamp.Line = int32(line)
	d.stamp.ID = session
	for _, turn := range record.Get("turns").All() {
		d.stamp.Time = turn.Get("timestamp").Time()
		for _, block := range turn.Get("content").All() {
			d.stamp.ID = values.Join(d.stamp.ID, session)
			d.stamp.Span = values.SpanOf(block)
			d.block(turn.Get("role"), block)
		}
	}
}

// next starts the nth event of the current block, for the given thread.
func (d *document) next(t *transcript.Thread, kind transcript.Kind, n uint64) transcript.Event {
	e := d.stamp
	e.Kind = kind
	e.ID = e.ID.With(n)
	if t == d.main {
		d.stamp.Time = 0
	} else {
		e.Time = 0
	}
	return e
}

func (d *document) block(role, block jsonl.Value) {
	text := block.Get("text")
	status := block.Get("status")
	add := func(kind transcript.Kind, n uint64) *transcript.Event {
		return values.Append(d.main, d.next(d.main, kind, n), text)
	}
	switch kind := block.Get("type"); {
	case block.Get("call_id").IsString():
		d.call(block)
	case kind.Is("CompactionBlock"):
		add(transcript.Compaction, 0).Size = 0
		add(transcript.Summary, 1)
	case kind.Is("ThinkingBlock"):
		add(transcript.Thinking, 0)
	case !kind.Is("TextBlock"):
		values.Append(d.main, d.next(d.main, transcript.Unknown, 0), block).Name = kind.String()
	case role.Is("user"):
		add(transcript.Prompt, 0)
	case role.Is("system"):
		add(transcript.Info, 0)
	case status.Is("error"):
		add(transcript.Failure, 0)
	case status.Is("complete"):
		add(transcript.Reply, 0)
	default:
		add(transcript.Reply, 0).Flags |= transcript.MidTurn
		if status.Is("cancelled") {
			text = jsonl.Value{}
			add(transcript.Interrupt, 1)
		}
	}
}

// call reads a block that is both a call and its result.
func (d *document) call(block jsonl.Value) {
	id := block.Get("call_id").String()
	input := block.Get("params")
	output := values.First(block, "text", "result")
	t := d.threadOf(block.Get("agent_label").String())
	call := d.next(t, transcript.Call, 0)
	call.Name = strings.TrimPrefix(values.First(block, "tool_name", "name").String(), "mcp_")
	call.Call = transcript.KeyOf(id)
	calls.Index(&call, calls.Classify(call.Name), input)
	t.Events = append(t.Events, call)
	background := call.Name == "spawn_agent" || block.Get("background").Bool()
	if call.Tool == transcript.Delegate && id != "" {
		request, profile := calls.Delegation(id, input)
		profile.Background = background
		profile.Unlogged = true
		d.claim(request, profile)
		d.agents[values.First(input, "label", "task").String()] = &agent{call: id}
	}

	status := block.Get("status")
	if status.Is("pending") || status.Is("running") {
		return
	}
	result := d.next(t, transcript.Result, 1)
	result.Name = call.Name
	result.Call = call.Call
	switch {
	case status.Is("denied"), status.Is("cancelled"):
		result.Flags = transcript.IsError | transcript.Denied
	case status.Is("error"), call.Tool == transcript.Shell && bytes.Contains(tail(output.Bytes()), []byte(exitStart)):
		result.Flags = transcript.IsError
	case call.Tool == transcript.Read:
		result.Digest = values.Digest(output)
	}
	values.Append(t, result, output)

	report := transcript.Outcome{Subject: transcript.Subject{Call: id}, Step: result.ID}
	switch {
	case call.Name == "get_agent":
		if asked := d.agents[input.Get("label").String()]; asked != nil {
			report.Call = asked.call
			report.Status = stateOf(values.Head(output, len(input.Get("label").Raw())+40))
		}
	case call.Tool != transcript.Delegate:
	case status.Is("denied"):
		report.Status = transcript.Failed
		d.claim(transcript.Profile{Subject: report.Subject, Kind: transcript.Refused})
	case status.Is("cancelled"):
		report.Status = transcript.Stopped
	case status.Is("error"):
		report.Status = transcript.Failed
	case background:
		report.Status = transcript.Running
	default:
		report.Status = transcript.Completed
	}
	if report.Status != "" && report.Call != "" {
		d.claim(report)
	}
}

func tail(text []byte) []byte { return text[max(len(text)-len(exitStart)-8, 0):] }

// stateOf reads the start of get_agent's result: "[label] [Finished]:" and the answer, or another state.
func stateOf(head string) transcript.Status {
	switch {
	case strings.Contains(head, "] [Finished]"):
		return transcript.Completed
	case strings.Contains(head, "] [Error"):
		return transcript.Failed
	}
	return ""
}

// threadOf returns the thread of the agent with a label. One that was started before a compaction has no call in
// this file.
func (d *document) threadOf(label string) *transcript.Thread {
	if label == "" {
		return d.main
	}
	a := cmp.Or(d.agents[label], new(agent))
	if a.thread == nil {
		id := d.stamp.ID.With(2).String()
		a.thread = &transcript.Thread{File: d.file, Session: d.main.Session, Agent: id, Project: d.main.Project}
		d.agents[label] = a
		d.file.Threads = append(d.file.Threads, a.thread)
		subject := transcript.Subject{Agent: id, Call: a.call}
		d.claim(transcript.Profile{Subject: subject, Opening: transcript.FirstLine(label)})
		if a.call != "" {
			d.claim(transcript.Start{Call: a.call, Agent: id, By: transcript.ByName})
		}
	}
	return a.thread
}

func (d *document) claim(found ...transcript.Evidence) { d.file.Claim(d.main.Session, found...) }
