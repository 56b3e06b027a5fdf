package claude

import (
	"cmp"
	"slices"
	"strings"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// streamThread returns the conversation that a line of a stream belongs to: the one started by
// parent_tool_use_id. The agent's own id may come only with that call's result.
func (r *reader) streamThread(rec *record) *thread {
	call := cmp.Or(rec.parentCall.String(), rec.value.Get("event").Get("parent_tool_use_id").String())
	key := threadKey{session: cmp.Or(r.session, r.path.name), copied: true}
	if call != "" {
		key.agent = cmp.Or(string(rec.agent), call)
	}
	t, isNew := r.thread(key)
	t.Start = cmp.Or(t.Start, rec.time)
	t.streamed = true
	if r.reported == nil {
		r.reported = map[string]transcript.Status{}
	}
	if !isNew || call == "" {
		return t
	}
	t.Unnamed = len(rec.agent) == 0
	t.call = transcript.KeyOf(call)
	profile := transcript.Profile{
		Subject: transcript.Subject{Agent: t.Agent, Call: call},
		Type:    rec.value.Get("subagent_type").String(),
	}
	if command, ok := strings.CutPrefix(call, "forked-command-"); ok { // a slash command, and so no call
		profile.Call = ""
		profile.Description = "/" + command
	}
	r.claim(t, transcript.Started(profile.Call, t.Agent), profile)
	return t
}

// task reads the lines by which a stream follows agents, workflows and background shells.
func (r *reader) task(t *thread, rec *record, subtype string) {
	v := rec.value
	subject := transcript.Subject{Agent: v.Get("task_id").String()}
	switch subtype {
	case "task_started":
		if v.Get("task_type").Is("local_agent") { // a teammate's task id is not its agent id
			r.taskStarted(t, v)
		}
	case "task_progress":
		run := workflowRun{call: v.Get("tool_use_id").String()}
		for _, entry := range v.Get("workflow_progress").All() {
			agent := entry.Get("agentId").String()
			status := statusOf(entry.Get("state").Bytes())
			if r.reported[agent] != status { // each line lists every agent again
				r.reported[agent] = status
				r.claim(t, run.readAgent(entry, r.now)...)
			}
		}
	case "task_updated":
		if status := statusOf(v.Get("patch").Get("status").Bytes()); status != "" {
			end := v.Get("patch").Get("end_time").Time()
			r.now = max(r.now, end)
			r.claim(t, transcript.Outcome{Subject: subject, Status: status, Time: cmp.Or(end, r.now)})
		}
	case "task_notification":
		r.claimOutcome(t, r.outcome(subject, statusOf(v.Get("status").Bytes()), 0), r.textOf(v.Get("summary")))
	}
}

func (r *reader) taskStarted(t *thread, v jsonl.Value) {
	subject := transcript.Subject{Agent: v.Get("task_id").String(), Call: v.Get("tool_use_id").String()}
	if resumed := r.threads[threadKey{session: t.Session, agent: subject.Agent, copied: true}]; resumed != nil {
		resumed.userRecords++ // the stream does not print the message that resumes it
	}
	r.claim(t, transcript.Started(subject.Call, subject.Agent), transcript.Profile{
		Subject:     subject,
		Type:        v.Get("subagent_type").String(),
		Description: v.Get("description").String(),
		Background:  v.Get("is_backgrounded").Bool(),
	})
	if parent := v.Get("parent_task_id").String(); parent != "" {
		r.claim(t, transcript.Parentage{Agent: subject.Agent, Parent: parent})
	}
	// 2.1.50 prints this line for a foreground agent after its result.
	if r.reported[subject.Call] == "" {
		r.claim(t, r.outcome(subject, transcript.Running, 0))
	}
}

// becomeIdle ends the turn at its last step. A run that reached its limit of turns ends on a result, and would
// otherwise seem to be running still.
func (t *thread) becomeIdle(rec *record) {
	for i := range slices.Backward(t.Events) {
		e := &t.Events[i]
		if e.Line <= t.idleLine || e.Kind == transcript.Prompt {
			break
		}
		if e.Kind.FromModel() || e.Kind == transcript.Result {
			e.Flags |= transcript.EndsTurn
			break
		}
	}
	t.idleLine = rec.line
}

// streamResult adds a result line to the bill. Its figures count from the start of the session in
// 2.1.328 and from the start of the process before, so it is new money only if it does not hold the last one's.
func (t *thread) streamResult(v jsonl.Value) {
	stage := billOf(v.Get("total_cost_usd"), v)
	before := t.stageBill
	if stage.CostUSD == 0 {
		return
	}
	response, _ := responseOf(v.Get("usage"))
	turn := response.Usage
	holdsLast := stage.CostUSD >= before.CostUSD &&
		stage.Usage.Output-before.Usage.Output >= turn.Output &&
		stage.Usage.Prompt()-before.Usage.Prompt() >= turn.Prompt()
	if !holdsLast && stage != before {
		t.pastBill.CostUSD += before.CostUSD
		t.pastBill.Usage.Add(before.Usage)
	}
	t.stageBill = stage
	stage.CostUSD += t.pastBill.CostUSD
	stage.Usage.Add(t.pastBill.Usage)
	t.Bill = &stage
}

// partialMessage is a response that is arriving in pieces. Its events stand until the whole message comes.
type partialMessage struct {
	id       transcript.Key
	response int32
	blocks   map[int64]*partialBlock
}

type partialBlock struct {
	event      transcript.Key
	call, name []byte
	input      []byte
}

// replace withdraws the events that were made from pieces, when a line brings the same message whole.
func (p *partialMessage) replace(t *thread, id transcript.Key) {
	if p.id != id {
		return
	}
	for _, block := range p.blocks {
		t.withdraw(block.event)
	}
	clear(p.blocks)
}

func (r *reader) streamEvent(t *thread, rec *record) {
	v := rec.value.Get("event")
	p := &t.partial
	index := v.Get("index").Int()
	switch kind := string(v.Get("type").Bytes()); kind {
	case "message_start":
		message := v.Get("message")
		*p = partialMessage{id: transcript.KeyOf(message.Get("id").Bytes()), blocks: map[int64]*partialBlock{}}
		p.response = r.response(t, rec, p.id, message.Get("model"), message.Get("usage"), false)
	case "message_delta":
		if p.response != 0 && v.Get("usage").IsObject() {
			seen, iterations := responseOf(v.Get("usage"))
			t.improve(p.response, seen, iterations, v.Get("delta").Get("stop_reason").Exists())
		}
	case "message_stop":
		for _, block := range p.blocks {
			if i := t.indexOf(block.event); i >= 0 {
				t.Events[i].Flags &^= transcript.MidTurn
			}
		}
	case "content_block_start":
		r.startBlock(t, rec, index, v.Get("content_block"))
	case "content_block_delta", "content_block_stop":
		block := p.blocks[index]
		if block == nil {
			return
		}
		i := t.indexOf(block.event)
		if i < 0 {
			return
		}
		e := &t.Events[i]
		delta := v.Get("delta")
		if kind == "content_block_delta" {
			e.Detail.More = append(e.Detail.More, values.SpanOf(rec.value))
			e.Size += int32(delta.Get("text").Len() + delta.Get("thinking").Len())
			block.input = delta.Get("partial_json").AppendText(block.input)
		} else if e.Kind == transcript.Call {
			jsonl.Parse(block.input, func(input jsonl.Value) { r.call(t, e, block.call, block.name, input) })
		}
	}
}

func (r *reader) startBlock(t *thread, rec *record, index int64, content jsonl.Value) {
	before := len(t.Events)
	r.block(t, rec, content, transcript.Event{Response: t.partial.response, Flags: transcript.MidTurn})
	if len(t.Events) == before {
		return
	}
	e := &t.Events[before]
	e.Detail = cmp.Or(e.Detail, &transcript.Detail{})
	if t.partial.blocks == nil {
		t.partial.blocks = map[int64]*partialBlock{}
	}
	t.partial.blocks[index] = &partialBlock{
		event: e.ID, call: []byte(content.Get("id").String()), name: []byte(content.Get("name").String()),
	}
}
