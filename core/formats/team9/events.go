package team9

import (
	"cmp"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

const spawnTool = "spawn_subagent"

// spawn is a sub-agent, from the call or the event that started it.
type spawn struct {
	call      string
	name      string
	announced bool // its LLM_SUBAGENT_SPAWN has come
	ended     bool
}

// spawns finds a sub-agent again. The runtime gives a spawn a passing id, and its result the agent's type instead.
type spawns struct {
	byID        map[string]*spawn   // by subAgentId and by call id
	open        map[string][]*spawn // by type, oldest first
	unannounced map[string][]*spawn // likewise: tool calls whose event has not come
}

func newSpawns() spawns {
	return spawns{map[string]*spawn{}, map[string][]*spawn{}, map[string][]*spawn{}}
}

// oldest returns the first spawn of a type that has not ended.
func oldest(queues map[string][]*spawn, agentType string) *spawn {
	for queue := queues[agentType]; len(queue) > 0; queue = queue[1:] {
		if !queue[0].ended {
			queues[agentType] = queue
			return queue[0]
		}
	}
	delete(queues, agentType)
	return nil
}

func (s *spawns) find(id string) *spawn {
	if known := s.byID[id]; known != nil {
		return known
	}
	return oldest(s.open, id)
}

func (t *thread) event(e transcript.Event, event jsonl.Value) {
	eventType := event.Get("type").String()
	known, ok := kinds[eventType]
	text := event.Get(known.member)
	e.Kind = known.kind
	switch {
	case !ok:
		e.Name = eventType
		text = event
	case eventType == "LLM_SUBAGENT_SPAWN":
		t.announce(e, event)
		return
	case e.Kind == transcript.Call:
		t.call(e, event, text)
		return
	case e.Kind == transcript.Result:
		t.result(&e, event)
	case eventType == "TASK_COMPLETED":
		e.Flags |= transcript.EndsTurn
	case eventType == "PARENT_AGENT_MESSAGE" && t.Opening != "":
		e.Kind = transcript.Message
		e.Detail = &transcript.Detail{Peer: event.Get("parentAgentId").String()}
	}
	values.Append(t.Thread, e, text)
}

func (t *thread) call(e transcript.Event, event, input jsonl.Value) {
	id := event.Get("callId").String()
	e.Name = event.Get("toolName").String()
	e.Call = cmp.Or(transcript.KeyOf(id), e.ID)
	switch kind := event.Get("type"); {
	case kind.Is("LLM_SKILL_CALL"):
		e.Name = "skill"
		calls.Index(&e, transcript.Skill, input)
	case kind.Is("LLM_SUBAGENT_MESSAGE"):
		calls.Index(&e, transcript.Send, input)
		e.Name = "message_subagent"
		e.Digest = values.Digest(input)
		e.Detail = &transcript.Detail{Peer: event.Get("subAgentId").String()}
		if s := t.spawns.find(e.Detail.Peer); s != nil && !s.ended {
			e.Detail.Peer = cmp.Or(s.name, e.Detail.Peer)
			t.claim(transcript.Outcome{Subject: transcript.Subject{Call: s.call}, Status: transcript.Running, Time: e.Time})
		}
	case e.Name == spawnTool && id != "":
		calls.Index(&e, transcript.Delegate, input)
		if e.Tool == transcript.Delegate {
			s, agentType := t.spawn(e, id, input)
			t.spawns.unannounced[agentType] = append(t.spawns.unannounced[agentType], s)
		}
	default:
		tool := calls.Classify(e.Name)
		if tool == transcript.Delegate {
			tool = transcript.OtherTool
		}
		calls.Index(&e, tool, input)
	}
	if e.Tool == transcript.Read {
		t.reads[e.Call] = true
	}
	t.Events = append(t.Events, e)
}

func (t *thread) spawn(e transcript.Event, call string, input jsonl.Value) (s *spawn, agentType string) {
	request, profile := calls.Delegation(call, input)
	profile.Unlogged = !t.named
	t.claim(request, profile, transcript.Outcome{Subject: profile.Subject, Status: transcript.Spawning, Time: e.Time})
	s = &spawn{call: call}
	t.spawns.byID[call] = s
	t.spawns.open[profile.Type] = append(t.spawns.open[profile.Type], s)
	return s, profile.Type
}

// announce reads a spawn event. Where the tool call that led to it was logged too, the two are one delegation.
func (t *thread) announce(e transcript.Event, event jsonl.Value) {
	id := event.Get("subAgentId").String()
	agentType := event.Get("agentType").String()
	s := oldest(t.spawns.unannounced, agentType)
	if s != nil {
		t.spawns.unannounced[agentType] = t.spawns.unannounced[agentType][1:]
	} else {
		call := id
		if call == "" || t.spawns.byID[call] != nil {
			call = e.ID.String()
		}
		e.Name = spawnTool
		e.Call = transcript.KeyOf(call)
		calls.Index(&e, transcript.Delegate, event)
		s, _ = t.spawn(e, call, event)
		t.Events = append(t.Events, e)
	}
	s.announced = true
	s.name = id
	t.spawns.byID[id] = s
	t.claim(transcript.Profile{Subject: transcript.Subject{Call: s.call}, Name: id})
}

func (t *thread) result(e *transcript.Event, event jsonl.Value) {
	id := event.Get("callId").String()
	report := transcript.Outcome{Status: transcript.Completed, Time: e.Time, Step: e.ID}
	if success := event.Get("success"); event.Get("error").Exists() || success.Exists() && !success.Bool() {
		e.Flags |= transcript.IsError
		report.Status = transcript.Failed
	}
	e.Name = values.First(event, "toolName", "skillName").String()
	e.Call = transcript.KeyOf(id)
	if t.reads[e.Call] {
		e.Digest, _ = values.Fingerprint(event.Get("result"))
	}

	s := t.spawns.byID[id]
	if agent := event.Get("subAgentId"); agent.Exists() {
		s = t.spawns.find(agent.String())
		report.Agent = event.Get("childThreadId").String()
		if s == nil || s.ended {
			// Its spawn is not on record, or has had its result: this is word of an agent all the same.
			e.Kind = transcript.Notice
			e.Name = agent.String()
		}
	} else if s == nil || id == "" || s.announced || report.Status != transcript.Failed {
		return
	} else {
		t.claim(transcript.Profile{Subject: transcript.Subject{Call: s.call}, Kind: transcript.Refused})
	}
	if s != nil {
		s.ended = true
		report.Call = s.call
		if e.Kind == transcript.Result {
			e.Call = transcript.KeyOf(s.call)
		}
	} else if report.Agent != "" {
		t.claim(transcript.Parentage{Agent: report.Agent, Parent: t.Session})
	}
	if report.Call != "" || report.Agent != "" {
		t.claim(transcript.Started(report.Call, report.Agent), report)
	}
}
