package codex

import (
	"cmp"
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// Codex has two generations of agent tools. The first names an agent by its thread id, and hands back its answer
// from wait_agent or in a notification. The second names it by a path, and delivers mail.

const (
	defaultRole       = "default"
	notificationOpen  = "<subagent_notification>"
	notificationClose = "</subagent_notification>"
)

// child is an agent that this thread started.
type child struct{ call, id, nickname string }

// nameOf returns the last part of an agent's path, which is the name of its task.
func nameOf(agentPath string) string { return agentPath[strings.LastIndexByte(agentPath, '/')+1:] }

// agentCall indexes a call that starts or addresses an agent.
func (r *reader) agentCall(e *transcript.Event, c *call, input jsonl.Value) {
	switch e.Name {
	case "spawn_agent":
		if e.Tool == transcript.Delegate && c.id != "" {
			request, profile := calls.Delegation(c.id, input)
			profile.Type = cmp.Or(profile.Type, defaultRole)
			profile.Background = true
			profile.Fast = isFast(input, false)
			r.claim(request, profile)
		}
	case "send_input", "send_message", "followup_task":
		c.target = r.address(input)
		e.Tool = transcript.Send
		e.Digest = values.Digest(values.First(input, "message", "items"))
		e.Detail = &transcript.Detail{Peer: nameOf(c.target)}
		if agent := r.agents[c.target]; agent != nil && agent.nickname != "" {
			e.Detail.Peer = agent.nickname
		}
	case "resume_agent", "close_agent", "interrupt_agent":
		c.target = r.address(input)
	}
}

// address returns the id or the full path of the agent that a call names.
func (r *reader) address(input jsonl.Value) string {
	target := values.First(input, "target", "id").String()
	if target == "" || r.agents[target] != nil || len(target) == uuidLength && target[8] == '-' {
		return target
	}
	return resolve(r.path, target)
}

// agentResult reads the result of such a call.
func (r *reader) agentResult(e *transcript.Event, tool string, c *call, output jsonl.Value) {
	switch tool {
	case "spawn_agent":
		calls.Arguments(output, func(spawned jsonl.Value) {
			if spawned.IsObject() {
				c.started = true
				r.started(c.id, spawned.Get("agent_id").String(), spawned.Get("task_name").String())
				if agent := r.agents[spawned.Get("agent_id").String()]; agent != nil && !spawned.Get("task_name").Exists() {
					agent.nickname = spawned.Get("nickname").String()
					r.claim(transcript.Profile{Subject: transcript.Subject{Call: c.id}, Name: agent.nickname})
				}
			}
		})
		// An interrupted call is answered with "aborted", whether or not the agent started.
		if !c.started && c.id != "" && !strings.HasPrefix(values.Head(output, 16), "aborted") {
			r.refused(e, c.id)
		}
	case "send_input", "followup_task", "resume_agent":
		if agent := r.agents[c.target]; agent != nil && agent.id != "" && !e.Flags.Has(transcript.IsError) {
			r.claim(
				transcript.Request{Call: c.id},
				transcript.Resume{Call: c.id, Agent: agent.id},
				transcript.Profile{Subject: transcript.Subject{Agent: agent.id, Call: c.id}, Background: true})
		}
	case "wait", "wait_agent":
		calls.Arguments(output, func(waited jsonl.Value) {
			for agent, status := range waited.Get("status").All() {
				r.report(string(agent), statusOf(status), e.ID)
			}
		})
	case "close_agent", "interrupt_agent":
		calls.Arguments(output, func(closed jsonl.Value) {
			if status := values.First(closed, "previous_status", "status"); status.Is("running") || status.Is("pending_init") {
				r.report(c.target, transcript.Stopped, e.ID)
			}
		})
	}
}

// refused notes a result which says that its call started no agent.
func (r *reader) refused(result *transcript.Event, callID string) {
	result.Flags |= transcript.IsError
	subject := transcript.Subject{Call: callID}
	r.claim(
		transcript.Request{Call: callID},
		transcript.Profile{Subject: subject, Kind: transcript.Refused},
		transcript.Outcome{Subject: subject, Status: transcript.Failed, Time: result.Time, Step: result.ID})
}

// started notes that a call started an agent, of which the id, the path or both are known.
func (r *reader) started(callID, id, agentPath string) {
	if callID == "" || id == "" && agentPath == "" {
		return
	}
	if c := r.calls[transcript.KeyOf(callID)]; c != nil {
		c.started = true
	}
	agent := cmp.Or(r.agents[id], r.agents[agentPath])
	if agent == nil || agent.call != callID {
		agent = &child{call: callID}
	}
	agent.id = cmp.Or(id, agent.id)
	for _, name := range []string{id, agentPath} {
		if name != "" {
			r.agents[name] = agent
		}
	}
	subject := transcript.Subject{Agent: agent.id, Call: callID}
	r.claim(transcript.Started(callID, agent.id), transcript.Profile{Subject: subject, Name: nameOf(agentPath)})
}

// activity reads a note that an agent started or finished. A failure has none.
func (r *reader) activity(activity, callID jsonl.Value) {
	id := activity.Get("agent_thread_id").String()
	switch kind := activity.Get("kind"); {
	case kind.Is("started"):
		r.started(callID.String(), id, activity.Get("agent_path").String())
	case kind.Is("completed"):
		r.report(id, transcript.Completed, 0)
	}
}

// statusOf reads how an agent ended. "shutdown" and "not_found" say nothing of its work.
func statusOf(status jsonl.Value) transcript.Status {
	switch {
	case status.Get("completed").Raw() != nil:
		return transcript.Completed
	case status.Get("errored").Is("Interrupted"), status.Is("interrupted"):
		return transcript.Stopped
	case status.Get("errored").Exists():
		return transcript.Failed
	}
	return ""
}

// report states the status of the agent with the given id or path.
func (r *reader) report(name string, status transcript.Status, step transcript.Key) {
	if status == "" || name == "" {
		return
	}
	subject := transcript.Subject{Agent: name}
	switch agent := r.agents[name]; {
	case agent != nil && agent.id == "":
		subject = transcript.Subject{Call: agent.call}
	case agent != nil:
		subject.Agent = agent.id
	case path.IsAbs(name):
		r.claim(transcript.NamedOutcome{Name: nameOf(name), Status: status, Time: r.stamp.Time, Step: step})
		return
	}
	r.claim(transcript.Outcome{Subject: subject, Status: status, Time: r.stamp.Time, Step: step})
}

// notification reads the user message by which the first generation tells that an agent has ended.
func (r *reader) notification(item, text jsonl.Value) {
	e := r.add(r.text(transcript.Notice, item, text))
	jsonl.Parse([]byte(notified(values.Decode(gjson.ParseBytes(text.Raw())).Text)), func(note jsonl.Value) {
		r.report(values.First(note, "agent_id", "agent_path").String(), statusOf(note.Get("status")), e.ID)
	})
}

// notified returns the JSON inside a notification.
func notified(text string) string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), notificationOpen), notificationClose)
}

// mail reads a message from another agent: a task, an answer or anything else.
func (r *reader) mail(item jsonl.Value) {
	sender := item.Get("author").String()
	kind, payload := openMail(gjson.ParseBytes(item.Raw()))
	e := r.next(transcript.Message, transcript.KeyOf(item.Get("id").Bytes()))
	e.Size = int32(len(payload))
	e.Digest = transcript.KeyOf(strings.TrimSpace(payload))
	if e.ID == 0 {
		e.ID = r.history.identify(transcript.Message, item)
	}
	switch {
	case kind == "FINAL_ANSWER":
		status := transcript.Completed
		if strings.HasPrefix(payload, "Agent errored:") {
			status = transcript.Failed
		}
		e.Kind = transcript.Notice
		e.Name = nameOf(sender)
		r.report(sender, status, e.ID)
	case r.child && !r.briefed && !r.history.inherited:
		e.Kind = transcript.Prompt
		r.brief(payload)
	default:
		e.Detail = &transcript.Detail{Peer: nameOf(sender)}
	}
	r.add(e)
}

// openMail returns a message's type and what follows its header.
func openMail(item gjson.Result) (kind, payload string) {
	var text strings.Builder
	for _, part := range item.Get("content").Array() {
		text.WriteString(values.Pick(part, "text", "encrypted_content", "@this").String())
	}
	text.WriteString(item.Get("encrypted_content").Str)
	rest, typed := strings.CutPrefix(text.String(), "Message Type: ")
	header, payload, framed := strings.Cut(rest, "\nPayload:")
	if !typed || !framed {
		return "", text.String()
	}
	kind, _, _ = strings.Cut(header, "\n")
	return kind, strings.TrimLeft(payload, " \n")
}
