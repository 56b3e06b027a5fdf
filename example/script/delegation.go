package script

import (
	"cmp"
	"fmt"
	"slices"
)

// Start describes a delegation.
type Start struct {
	Description, Brief string
	Type               string // general-purpose if empty
	Model              string // the parent's if empty
	Background         bool   // the call returns at once, and Await writes a notification
	Name               string // makes it a teammate: the call returns at once, and Await writes an idle message
}

// Delegate starts an agent in the foreground. Write its steps, then Await it.
func (a *Agent) Delegate(description, brief string) *Agent {
	return a.Spawn(Start{Description: description, Brief: brief})
}

// Spawn starts an agent, whose clock starts at the call.
func (a *Agent) Spawn(start Start) *Agent {
	s := a.session
	start.Type = cmp.Or(start.Type, "general-purpose")
	child := &Agent{
		ID: "a" + s.hex(), Pace: a.Pace, Model: cmp.Or(start.Model, a.Model),
		session: s, parent: a, start: start, context: systemTokens,
	}
	child.CallID = a.Call("Agent", start.input())
	child.Now = a.Now
	child.meta = Object{
		"agentType": start.Type, "description": start.Description, "model": child.Model, "requestShape": "background",
	}
	s.agents = append(s.agents, child)
	if a.parent != nil {
		child.meta["parentAgentId"] = a.ID
	}
	if start.Name != "" {
		a.enlist(child)
		return child
	}
	depth, _ := a.meta["spawnDepth"].(int)
	child.meta["toolUseId"] = child.CallID
	child.meta["spawnDepth"] = depth + 1
	child.Prompt(start.Brief)
	if start.Background {
		a.result(child.CallID, "Started in the background.\nagentId: "+child.ID, false,
			Object{
				"isAsync": true, "status": "async_launched", "agentId": child.ID, "description": start.Description,
				"prompt": start.Brief,
			})
	} else {
		child.meta["requestShape"] = "foreground"
	}
	return child
}

func (s Start) input() Object {
	input := Object{"description": s.Description, "prompt": s.Brief, "subagent_type": s.Type}
	if s.Name != "" {
		input["name"] = s.Name
		input["team_name"] = teamName
	} else {
		input["run_in_background"] = s.Background
	}
	return input
}

// Refuse is a delegation that the client rejects, so that nothing starts.
func (a *Agent) Refuse(start Start) {
	a.Error(a.Call("Agent", start.input()), fmt.Sprintf("Agent type '%s' not found.", start.Type))
}

// Await waits for the agents' turns to end and records what a is told of each, earliest first.
// An agent that is never awaited is left unfinished in its parent's eyes.
func (a *Agent) Await(agents ...*Agent) {
	for _, child := range slices.SortedStableFunc(slices.Values(agents), func(x, y *Agent) int {
		return x.Now.Compare(y.Now)
	}) {
		a.Hear(child, child.outcome, child.words)
	}
}

// Hear is Await for one agent, with what a is told given: "completed", "failed" or "killed", true
// or not, and a text. Of a teammate, a is only ever told that it is idle.
func (a *Agent) Hear(child *Agent, status, text string) {
	a.Until(child.Now)
	switch {
	case child.start.Name != "":
		a.receive(
			child, "",
			encode(Object{
				"type": "idle_notification", "from": child.start.Name, "timestamp": stamp(child.Now), "idleReason": "available",
			}),
		)
	case child.start.Background:
		notice := fmt.Sprintf("<task-notification>\n<task-id>%s</task-id>\n<tool-use-id>%s</tool-use-id>\n"+
			"<status>%s</status>\n"+
			"<summary>Agent %q %s</summary>\n<result>%s</result>\n</task-notification>", child.ID, child.CallID, status,
			child.start.Description, status, text)
		a.user(encode(notice), len(notice), `,"origin":{"kind":"task-notification"}`)
	case status == "completed":
		a.result(child.CallID, text+"\nagentId: "+child.ID, false, Object{
			"status": status, "agentId": child.ID, "agentType": child.start.Type, "prompt": child.start.Brief,
			"content": []Object{{"type": "text", "text": text}},
		})
	default:
		a.Error(child.CallID, text)
	}
}

const teamName = "team"

func (a *Agent) enlist(mate *Agent) {
	name := mate.start.Name
	mate.ID = "a" + name + "-" + mate.ID[1:]
	mate.meta["agentType"] = name
	mate.meta["spawnedAgentType"] = mate.start.Type
	mate.meta["name"] = name
	mate.meta["taskKind"] = "in_process_teammate"
	mate.meta["teamName"] = teamName
	mate.meta["spawnDepth"] = 0
	mate.receive(a, mate.start.Description, mate.start.Brief)
	a.result(mate.CallID, "Spawned.\nagent_id: "+mate.ID+"\nname: "+name, false, Object{
		"status": "teammate_spawned", "agentId": mate.ID, "agent_id": mate.ID, "teammate_id": name + "@" + teamName,
		"name": name, "team_name": teamName, "agent_type": mate.start.Type, "prompt": mate.start.Brief,
	})
}

// Send sends a message between members of a team. It arrives at once, or when the recipient's
// steps so far have ended.
func (a *Agent) Send(to *Agent, summary, text string) {
	a.Tool("SendMessage", Object{"to": to.name(), "summary": summary, "message": text}, `{"success":true}`, Quick)
	to.Until(a.Now)
	to.receive(a, summary, text)
}

func (a *Agent) name() string { return cmp.Or(a.start.Name, "team-lead") }

func (a *Agent) receive(from *Agent, summary, text string) {
	if summary != "" {
		summary = ` summary="` + summary + `"`
	}
	a.Prompt(fmt.Sprintf("<teammate-message teammate_id=%q%s>\n%s\n</teammate-message>", from.name(), summary, text))
}
