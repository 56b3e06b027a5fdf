package claude

import (
	"cmp"
	"strings"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// streamThread returns the conversation that a line of a stream belongs to: the one started by
// parent_tool_use_id. The agent's own id may come only with that call's result.
func (r *reader) streamThread(rec *record) *thread {
	call := cmp.Or(rec.parentCall.String(), rec.value.Get("event").Get("parent_tool_use_id").String())
	key := threadKey{session: cmp.Or(r.session, r.place.name), copied: true}
	if call != "" {
		key.agent = cmp.Or(string(rec.agent), call)
	}
	t, isNew := r.thread(key)
	if t.Start = cmp.Or(t.Start, rec.time); r.reported == nil {
		r.reported = map[string]transcript.Status{}
	}
	if t.streamed = true; isNew && call != "" {
		t.Unnamed, t.call = len(rec.agent) == 0, transcript.KeyOf(call)
		c := transcript.Claim{Agent: t.Agent, Call: call, Type: rec.value.Get("subagent_type").String()}
		if command, ok := strings.CutPrefix(call, "forked-command-"); ok {
			c.Call, c.Description = "", "/"+command
		}
		r.claim(t, c)
	}
	return t
}

// task reads the lines by which a stream follows agents, workflows and background shells.
func (r *reader) task(t *thread, rec *record, subtype string) {
	v := rec.value
	c := transcript.Claim{Agent: v.Get("task_id").String(), Passive: true}
	call := v.Get("tool_use_id").String()
	switch subtype {
	case "task_started":
		if v.Get("task_type").Is("local_agent") { // a teammate's task id is not its agent id
			// 2.1.50 prints this line for a foreground agent after its result.
			if c.Passive, c.Call = false, call; r.reported[call] == "" {
				c.Status = transcript.Running
			}
			c.Parent, c.Background = v.Get("parent_task_id").String(), v.Get("is_backgrounded").Bool()
			c.Type, c.Description = v.Get("subagent_type").String(), v.Get("description").String()
			r.claim(t, c)
		}
	case "task_progress":
		for _, agent := range workflowAgents(v.Get("workflow_progress"), transcript.Claim{Call: call, Shares: true}) {
			if r.reported[agent.Agent] != agent.Status {
				r.reported[agent.Agent] = agent.Status
				r.claim(t, agent)
			}
		}
	case "task_updated":
		if c.Status, c.Time = statusOf(v.Get("patch").Get("status").Bytes()), v.Get("patch").Get("end_time").Time(); c.Status != "" {
			r.now = max(r.now, c.Time)
			r.claim(t, c)
		}
	case "task_notification":
		c.Status = statusOf(v.Get("status").Bytes())
		r.report(t, c, r.textOf(v.Get("summary")))
	}
}

// streamResult adds a result line to the bill. Its figures count from the start of the session in
// 2.1.328 and from the start of the process before, so it is new money only if it does not hold the last one's.
func (t *thread) streamResult(v jsonl.Value) {
	stage, before := billOf(v.Get("total_cost_usd"), v), t.stageBill
	if stage.CostUSD == 0 {
		return
	}
	turn, _, _ := usageOf(v.Get("usage"))
	if stage.CostUSD < before.CostUSD || stage.Usage.Output-before.Usage.Output < turn.Output || stage.Usage.Prompt()-before.Usage.Prompt() < turn.Prompt() {
		if stage != before {
			t.pastBill.CostUSD += before.CostUSD
			t.pastBill.Usage.Add(before.Usage)
		}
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
	v, p := rec.value.Get("event"), &t.partial
	index := v.Get("index").Int()
	switch kind := string(v.Get("type").Bytes()); kind {
	case "message_start":
		message := v.Get("message")
		*p = partialMessage{id: transcript.KeyOf(message.Get("id").Bytes()), blocks: map[int64]*partialBlock{}}
		p.response = r.response(t, rec, p.id, message.Get("model"), message.Get("usage"), false)
	case "message_delta":
		if p.response != 0 {
			r.response(t, rec, p.id, jsonl.Value{}, v.Get("usage"), v.Get("delta").Get("stop_reason").Exists())
		}
	case "message_stop":
		for _, block := range p.blocks {
			if i := t.recent(block.event); i >= 0 {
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
		i := t.recent(block.event)
		if i < 0 {
			return
		}
		e, delta := &t.Events[i], v.Get("delta")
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
	t.partial.blocks[index] = &partialBlock{event: e.ID, call: []byte(content.Get("id").String()), name: []byte(content.Get("name").String())}
}
