package aisystems

import (
	"cmp"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

var blockKinds = map[string]transcript.Kind{
	"user_message":   transcript.Prompt,
	"assistant_text": transcript.Reply,
	"thinking":       transcript.Thinking,
	"tool_use":       transcript.Call,
	"subagent":       transcript.Call,
	"tool_result":    transcript.Result,
	"system":         transcript.Info,
	"error":          transcript.Failure,
	"skill_load":     transcript.Context,
}

// state reads a parsed conversation. Its sub-agents are a flat list: each is nested by where its call lies.
func (s *session) state(state jsonl.Value, at position) {
	agents := map[string]jsonl.Value{}
	for _, agent := range state.Get("subagents").All() {
		agents[values.First(agent, "toolUseId", "id").String()] = agent
	}
	s.blocks(s.conversation(""), state.Get("blocks"), at, agents)
	for _, agent := range state.Get("subagents").All() {
		s.blocks(s.conversation(values.First(agent, "toolUseId", "id").String()), agent.Get("blocks"), at, agents)
	}
}

// blocks reads saved blocks, and after each delegation what agents says of its outcome.
func (s *session) blocks(c *conversation, blocks jsonl.Value, at position, agents map[string]jsonl.Value) {
	for _, block := range blocks.All() {
		at.span = values.SpanOf(block)
		s.block(c, block.Get("id").String(), block, at)
		for _, key := range []string{"toolUseId", "subagentId"} {
			id := block.Get(key).String()
			if agent, listed := agents[id]; listed && s.byCall[id] != nil {
				// The output's own span spares reading all the agent's blocks for its answer.
				s.end(id, agent, position{span: values.SpanOf(agent.Get("output")), line: at.line})
				delete(agents, id)
			}
		}
	}
}

// block reads a block or an update to one, which may hold any of its members.
func (s *session) block(c *conversation, id string, block jsonl.Value, at position) {
	at.time = cmp.Or(at.time, block.Get("timestamp").Time())
	blockType := block.Get("type").String()
	call := block.Get("toolUseId").String()
	key := transcript.KeyOf(id)
	if key == 0 {
		key = s.noteKey()
	}
	e := s.entries[key]
	if e == nil {
		e = s.open(c, key, blockKinds[blockType], cmp.Or(call, id))
		s.entries[key] = e
	}
	if status := block.Get("status"); status.Exists() {
		e.pending = status.Is("pending")
	}
	if model := block.Get("model").String(); model != "" {
		s.model = model
	}
	switch e.Kind {
	case transcript.Call:
		s.call(e, block, at)
	case transcript.Result:
		s.result(e, block, at)
	case transcript.Unknown:
		e.Name = cmp.Or(blockType, e.Name)
		e.Size = int32(len(block.Raw()))
		e.addRecord(at, true)
	default:
		text := values.First(block, "content", "message")
		e.addRecord(at, text.Exists())
		if text.Exists() {
			values.Measure(&e.Event, text)
		}
		e.Name = cmp.Or(values.First(block, "skillName", "subtype").String(), e.Name)
		if e.Kind == transcript.Prompt && e.home.opening == "" {
			e.home.opening = values.Opening(text)
		}
	}
}

// open finds or makes the entry of a block that is new. Blocks with one tool use id share their call and their result.
func (s *session) open(c *conversation, key transcript.Key, kind transcript.Kind, call string) *entry {
	switch {
	case call == "":
	case kind == transcript.Call:
		key = callKey(call)
	case kind == transcript.Result:
		key = resultKey(call)
	case kind == transcript.Prompt && len(c.entries) > 0 && c.entries[len(c.entries)-1].Name == queried:
		echoed := c.entries[len(c.entries)-1]
		echoed.Name = ""
		return echoed
	}
	e := s.entry(c, key, kind)
	if kind == transcript.Call || kind == transcript.Result {
		e.call = call
		e.Call = transcript.KeyOf(call)
	}
	return e
}

func (s *session) call(e *entry, block jsonl.Value, at position) {
	e.Name = cmp.Or(block.Get("toolName").String(), e.Name)
	input := block.Get("input")
	// A subagent block is updated when its agent ends, which is not when the call was made.
	if e.Tool == transcript.Delegate || block.Get("type").Is("subagent") {
		s.delegate(e, block, at)
		if ended(block) != "" || block.Get("output").Exists() {
			s.end(e.call, block, at)
		}
		return
	}
	if input.Exists() {
		calls.Index(&e.Event, calls.Classify(e.Name), input)
		if e.Tool == transcript.Delegate {
			s.delegate(e, block, at)
			return
		}
	}
	e.addRecord(at, input.Exists() && block.Get("toolUseId").Exists())
}

// delegate takes what a Task call, a subagent block or a spawn event says of a delegation.
func (s *session) delegate(e *entry, v jsonl.Value, at position) {
	e.Tool = transcript.Delegate
	e.Name = cmp.Or(e.Name, "Task")
	input := v.Get("input")
	request, profile := calls.Delegation(e.call, v)
	if input.IsObject() {
		request, profile = calls.Delegation(e.call, input)
	} else if input.IsString() {
		request.Brief = values.Digest(input)
		profile.Type = v.Get("name").String()
		profile.Opening = cmp.Or(profile.Opening, transcript.FirstLine(values.Opening(input)))
	}
	addsBrief := request.Brief != 0 && (request.Brief != e.Digest || input.IsObject())
	if addsBrief || e.Span.Length == 0 {
		e.addRecord(at, false)
		e.Digest = request.Brief
		e.Size = max(e.Size, int32(values.First(v, "input", "prompt").Len()+input.Get("prompt").Len()))
	}
	if e.call == "" {
		return
	}
	d := s.delegation(e.call)
	d.brief = cmp.Or(request.Brief, d.brief)
	d.profile.Type = cmp.Or(d.profile.Type, profile.Type)
	d.profile.Description = cmp.Or(d.profile.Description, profile.Description)
	d.profile.Opening = cmp.Or(d.profile.Opening, profile.Opening)
	s.name(d, v)
}

// name notes the agent's own id, which Claude gives only at the end.
func (s *session) name(d *delegation, v jsonl.Value) {
	id := values.First(v, "agentId", "subagentId").String()
	if id == "" || id == d.Call {
		return
	}
	d.Agent = id
	if s.byCall[id] == nil {
		s.byCall[id] = d
	}
}

// ended reads the words in which the versions of the runtime say that an agent has ended.
func ended(v jsonl.Value) transcript.Status {
	switch string(v.Get("status").Bytes()) {
	case "completed", "success":
		return transcript.Completed
	case "failed", "error":
		return transcript.Failed
	}
	return ""
}

// end takes what a state, a subagent block or a completion event says of an agent's outcome.
func (s *session) end(id string, v jsonl.Value, at position) {
	if id == "" {
		return
	}
	d := s.delegation(id)
	s.name(d, v)
	output, status := v.Get("output"), ended(v)
	if status == "" && output.Len() > 0 && d.status != transcript.Failed {
		status = transcript.Completed
	}
	if status == "" {
		if v.Get("status").Is("running") && d.status == "" {
			d.status = transcript.Running
		}
		return
	}
	call := s.entries[callKey(d.Call)]
	if call != nil && at.time <= call.Time {
		// A saved block has only the time at which it started.
		at.time = 0
		if call.Time > 0 && v.Get("durationMs").Exists() {
			at.time = call.Time + v.Get("durationMs").Int()
		}
	}
	d.status = status
	d.time = cmp.Or(at.time, d.time)
	if call == nil {
		return
	}
	if s.entries[resultKey(call.call)] == nil && at.span.Length == 0 {
		return
	}
	result := s.open(call.home, 0, transcript.Result, call.call)
	result.Name = call.Name
	if output.Exists() || result.Span.Length == 0 {
		result.addRecord(at, true)
		values.Measure(&result.Event, output)
	}
	if status == transcript.Failed {
		result.Flags |= transcript.IsError
	}
}

func (s *session) result(e *entry, block jsonl.Value, at position) {
	output := block.Get("output")
	e.addRecord(at, output.Exists() && block.Get("toolUseId").Exists())
	if output.Exists() {
		values.Measure(&e.Event, output)
	}
	if block.Get("isError").Bool() {
		e.Flags |= transcript.IsError
	}
	call := s.entries[callKey(e.call)]
	if call == nil {
		return
	}
	e.Name = call.Name
	if call.Tool == transcript.Read && output.Exists() {
		e.Digest = values.Digest(output)
	}
	if d := s.byCall[e.call]; d != nil && !e.pending {
		d.time = cmp.Or(d.time, at.time)
		if e.Flags.Has(transcript.IsError) {
			d.status = transcript.Failed
		} else if d.status != transcript.Failed {
			d.status = transcript.Completed
		}
	}
}
