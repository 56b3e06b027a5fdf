package claude

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// delegation describes the agent that a call asks for.
func (r *reader) delegation(id string, tool tool, input jsonl.Value) *transcript.Claim {
	c := &transcript.Claim{
		Call:        id,
		Description: input.Get("description").String(),
		Type:        input.Get("subagent_type").String(),
		Name:        input.Get("name").String(),
		Brief:       r.digest(input.Get("prompt")),
		Background:  input.Get("run_in_background").Bool(),
	}
	if c.Type == "fork" {
		c.Kind = transcript.Fork
	}
	if c.Agent = input.Get("resume").String(); c.Agent != "" {
		c.Resumes, c.Status = true, transcript.Running
	}
	if tool.name == "Workflow" {
		c.Type, c.Name = "workflow", ""
	}
	return c
}

// outcome states what a tool's result says about agents. e is the result's event.
func (r *reader) outcome(t *thread, rec *record, e *transcript.Event, call openCall, block jsonl.Value) {
	data, failed := rec.outcome, e.Flags.Has(transcript.IsError)
	switch {
	case call.claim != nil || call.name == "" && data.Get("agentId").IsString():
		r.delegated(t, rec, e, call, block)
	case failed:
	case call.class == transcript.Skill && data.Get("agentId").IsString():
		r.claim(t, transcript.Claim{
			Call: block.Get("tool_use_id").String(), Agent: data.Get("agentId").String(),
			Description: "/" + data.Get("commandName").String(), Status: transcript.Completed, Step: e.ID,
		})
	case call.class == transcript.Send:
		if agent := data.Get("resumedAgentId").String(); agent != "" {
			r.claim(t, transcript.Claim{Call: block.Get("tool_use_id").String(), Agent: agent, Resumes: true, Passive: true, Status: transcript.Running})
		}
		// Without its main file, this is the only place that names a teammate.
		if sender := data.Get("routing").Get("sender"); t.Agent != "" && !t.named && sender.IsString() && !sender.Is("team-lead") {
			t.named = true
			r.claim(t, transcript.Claim{Agent: t.Agent, Name: sender.String(), Passive: true})
		}
	case call.task != "":
		r.claim(t, transcript.Claim{Agent: call.task, Passive: true, Status: transcript.Stopped, Step: e.ID})
	case call.class == transcript.Await:
		if status := statusOf(data.Get("task").Get("status").Bytes()); status != "" && status != transcript.Running {
			r.claim(t, transcript.Claim{Agent: data.Get("task").Get("task_id").String(), Passive: true, Status: status, Step: e.ID})
		}
	}
}

// delegated reads the result of a delegation tool, or of an unknown tool that may be one.
func (r *reader) delegated(t *thread, rec *record, e *transcript.Event, call openCall, block jsonl.Value) {
	data, text := rec.outcome, r.textOf(block.Get("content"))
	c := transcript.Claim{Call: block.Get("tool_use_id").String(), Agent: data.Get("agentId").String(), Model: data.Get("resolvedModel").String()}
	if c.Agent == "" {
		if c.Agent = agentIDIn(text); c.Agent != "" {
			c.By = transcript.ByText
		}
	}
	if call.claim != nil && call.class != transcript.Delegate {
		if c.Agent == "" {
			return
		}
		r.claim(t, *call.claim)
		if i := t.recent(call.event); i >= 0 {
			t.Events[i].Tool = transcript.Delegate
		}
	}
	c.Resumes = call.claim != nil && call.claim.Resumes
	if usage := data.Get("usage"); usage.IsObject() {
		last, _, _ := usageOf(usage)
		c.Last = &last
	}
	status := data.Get("status")
	switch {
	case status.Is("teammate_spawned") || bytes.HasPrefix(text, []byte("Spawned successfully")):
		c.Kind, c.Background = transcript.Teammate, true
		c.Name, c.Group = data.Get("name").String(), data.Get("team_name").String()
	case status.Is("async_launched") || bytes.HasPrefix(text, []byte("Async agent launched")) || call.name == "Workflow" && !e.Flags.Has(transcript.IsError):
		c.Background = true
		c.Run, c.Group = data.Get("runId").String(), data.Get("workflowName").String()
	case e.Flags.Has(transcript.Denied):
		c.Kind, c.Status, c.Step = transcript.Refused, transcript.Stopped, e.ID
	case e.Flags.Has(transcript.IsError):
		if c.Status, c.Step = transcript.Failed, e.ID; c.Agent == "" && !bytes.Contains(text, apiError) {
			c.Kind = transcript.Refused
		}
	default:
		c.Status, c.Step = transcript.Completed, e.ID
	}
	if call.claim != nil {
		r.claimInline(t, call.claim.Brief, c)
	}
	if r.report(t, c, text); t.streamed {
		r.reported[c.Call] = c.Status
	}
	// An id may hold hyphens, or just be followed by one.
	if short, _, cut := strings.Cut(c.Agent, "-"); cut && c.By == transcript.ByText {
		r.claim(t, transcript.Claim{Call: c.Call, Agent: short, By: transcript.ByText, Passive: true})
	}
}

// report states an agent's outcome. Up to 2.1.50 one that died of an API error is called completed, with the error as its answer.
func (r *reader) report(t *thread, c transcript.Claim, answer []byte) {
	r.claim(t, c)
	if c.Status == transcript.Completed && bytes.HasPrefix(answer, []byte("API Error:")) {
		c.Status, c.Step = transcript.Failed, 0
		r.claim(t, c)
	}
}

var agentIDText = regexp.MustCompile(`agentId:\s*([a-zA-Z0-9]+(?:-[a-zA-Z0-9]+)*)`)

func agentIDIn(text []byte) string {
	if match := agentIDText.FindSubmatch(text); match != nil {
		return string(match[1])
	}
	return ""
}

// claimInline ties a 1.0 sidechain to the call whose result follows it. Among chains with one
// prompt, the result's usage tells which; failing that, it is the one written last.
func (r *reader) claimInline(t *thread, brief transcript.Key, result transcript.Claim) {
	chains := r.waiting[brief]
	if len(chains) == 0 || result.Kind == transcript.Refused && result.Status == transcript.Failed {
		return
	}
	at := slices.IndexFunc(chains, func(chain *thread) bool {
		n := len(chain.Responses)
		return result.Last != nil && n > 0 && chain.Responses[n-1].Usage == *result.Last
	})
	if at < 0 {
		at = len(chains) - 1
	}
	r.claim(t, transcript.Claim{Call: result.Call, Agent: chains[at].Agent, By: transcript.ByPrompt})
	r.waiting[brief] = slices.Delete(chains, at, at+1)
}

// notified reads a task notification, which shells and workflows send too.
func (r *reader) notified(t *thread, e *transcript.Event, notice []byte) {
	status := statusOf(inside(notice, "status"))
	if status == transcript.Failed {
		e.Flags |= transcript.IsError
	}
	// A notice of work found unfinished at a resume lists several tasks.
	head, _, _ := bytes.Cut(notice, []byte("<result>"))
	for _, task := range elements(head, "task-id") {
		c := transcript.Claim{Agent: string(task.body), Passive: true, Status: status, Step: e.ID}
		r.report(t, c, inside(notice, "result"))
		if call := inside(head, "tool-use-id"); len(call) > 0 {
			r.claim(t, transcript.Claim{Agent: c.Agent, Call: string(call), Passive: true})
		}
	}
}

func statusOf(word []byte) transcript.Status {
	switch string(word) {
	case "completed", "done", "result":
		return transcript.Completed
	case "failed", "error":
		return transcript.Failed
	case "killed", "stopped", "skipped":
		return transcript.Stopped
	case "running", "start", "started", "progress":
		return transcript.Running
	}
	return ""
}

// progress reads the copies of an agent's messages that 2.1.14 to 2.1.79 put in its parent's file.
func (r *reader) progress(t *thread, rec *record) {
	data := rec.value.Get("data")
	switch string(data.Get("type").Bytes()) {
	case "hook_progress":
		if !data.Get("command").Is("callback") { // the client's own, which run around every tool
			r.add(t, rec, transcript.Event{Kind: transcript.Hook, Name: data.Get("hookName").String()})
		}
	case "agent_progress", "skill_progress":
		agent := data.Get("agentId").String()
		if agent == "" {
			return
		}
		copied, isNew := r.thread(threadKey{agent: agent, copied: true})
		if isNew {
			copied.Start = rec.time
			r.claim(t, transcript.Claim{Agent: agent, Call: rec.value.Get("parentToolUseID").String()})
		}
		var inner record
		if inner.read(data.Get("message"), int(rec.line)); string(inner.kind) == "user" || string(inner.kind) == "assistant" {
			inner.time = cmp.Or(inner.time, rec.time)
			r.events(copied, &inner)
		}
	}
}
