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

// request is what a delegation tool's input says.
type request struct {
	transcript.Request
	profile transcript.Profile
	resumed string // the agent that it continues
}

func (r *reader) readRequest(call string, tool tool, input jsonl.Value) *request {
	resumed := input.Get("resume").String()
	profile := transcript.Profile{
		Subject:     transcript.Subject{Agent: resumed, Call: call},
		Description: input.Get("description").String(),
		Type:        input.Get("subagent_type").String(),
		Name:        input.Get("name").String(),
		Background:  input.Get("run_in_background").Bool(),
	}
	if profile.Type == "fork" {
		profile.Kind = transcript.Fork
	}
	if tool.name == "Workflow" {
		profile.Type = "workflow"
		profile.Name = ""
	}
	return &request{transcript.Request{Call: call, Brief: r.digest(input.Get("prompt"))}, profile, resumed}
}

func (r *reader) claimRequest(t *thread, asked *request) {
	r.claim(t, asked.Request, asked.profile)
	if asked.resumed != "" {
		r.claimResume(t, asked.Call, asked.resumed)
	}
}

func (r *reader) claimResume(t *thread, call, agent string) {
	subject := transcript.Subject{Agent: agent, Call: call}
	r.claim(t, transcript.Resume{Call: call, Agent: agent}, r.outcome(subject, transcript.Running, 0))
}

// outcome is a status that is reported now. Streams log some without a time of their own.
func (r *reader) outcome(subject transcript.Subject, status transcript.Status, step transcript.Key) transcript.Outcome {
	return transcript.Outcome{Subject: subject, Status: status, Time: r.now, Step: step}
}

// claimResult states what a tool's result says about agents. e is the result's event.
func (r *reader) claimResult(t *thread, rec *record, e *transcript.Event, call openCall, block jsonl.Value) {
	data := rec.outcome
	if call.request != nil || call.name == "" && data.Get("agentId").IsString() {
		r.claimDelegationResult(t, rec, e, call, block)
		return
	}
	if e.Flags.Has(transcript.IsError) {
		return
	}
	switch {
	case call.class == transcript.Skill && data.Get("agentId").IsString():
		subject := transcript.Subject{Agent: data.Get("agentId").String(), Call: block.Get("tool_use_id").String()}
		r.claim(t,
			transcript.Started(subject.Call, subject.Agent),
			transcript.Profile{Subject: subject, Description: "/" + data.Get("commandName").String()},
			r.outcome(subject, transcript.Completed, e.ID))
	case call.class == transcript.Send:
		if agent := data.Get("resumedAgentId").String(); agent != "" {
			r.claimResume(t, block.Get("tool_use_id").String(), agent)
		}
		// Without its main file, this is the only place that names a teammate.
		sender := data.Get("routing").Get("sender")
		if t.Agent != "" && !t.named && sender.IsString() && !sender.Is("team-lead") {
			t.named = true
			r.claim(t, transcript.Profile{Subject: t.subject(), Name: sender.String()})
		}
	case call.stoppedTask != "":
		r.claim(t, r.outcome(transcript.Subject{Agent: call.stoppedTask}, transcript.Stopped, e.ID))
	case call.class == transcript.Await:
		task := data.Get("task")
		if status := statusOf(task.Get("status").Bytes()); status.Ended() {
			r.claim(t, r.outcome(transcript.Subject{Agent: task.Get("task_id").String()}, status, e.ID))
		}
	}
}

// claimDelegationResult reads the result of a delegation tool, or of an unknown tool that may be one.
func (r *reader) claimDelegationResult(t *thread, rec *record, e *transcript.Event, call openCall, block jsonl.Value) {
	data := rec.outcome
	text := r.textOf(block.Get("content"))
	subject := transcript.Subject{Agent: data.Get("agentId").String(), Call: block.Get("tool_use_id").String()}
	if subject.Agent == "" {
		subject.Agent = agentIDIn(text)
		subject.Guessed = subject.Agent != ""
	}
	if call.request != nil && call.class != transcript.Delegate {
		if subject.Agent == "" {
			return
		}
		r.claimRequest(t, call.request)
		if i := t.indexOf(call.event); i >= 0 {
			t.Events[i].Tool = transcript.Delegate
		}
	}
	profile := transcript.Profile{Subject: subject, Model: data.Get("resolvedModel").String()}
	outcome := r.outcome(subject, "", e.ID)
	failed := e.Flags.Has(transcript.IsError)
	run := ""
	switch status := data.Get("status"); {
	case status.Is("teammate_spawned"), bytes.HasPrefix(text, []byte("Spawned successfully")):
		profile.Kind = transcript.Teammate
		profile.Background = true
		profile.Name = data.Get("name").String()
		profile.Group = data.Get("team_name").String()
	case status.Is("async_launched"), bytes.HasPrefix(text, []byte("Async agent launched")),
		call.name == "Workflow" && !failed:
		profile.Background = true
		profile.Group = data.Get("workflowName").String()
		run = data.Get("runId").String()
	case e.Flags.Has(transcript.Denied):
		profile.Kind = transcript.Refused
		outcome.Status = transcript.Stopped
	case failed:
		outcome.Status = transcript.Failed
		if subject.Agent == "" && !bytes.Contains(text, apiError) {
			profile.Kind = transcript.Refused
		}
	default:
		outcome.Status = transcript.Completed
	}
	if usage := data.Get("usage"); usage.IsObject() {
		response, _ := responseOf(usage)
		last := response.Usage
		outcome.Last = &last
	}
	neverStarted := profile.Kind == transcript.Refused && outcome.Status == transcript.Failed
	if call.request != nil && !neverStarted {
		r.claimInline(t, call.request.Brief, outcome)
	}
	r.claimStart(t, subject)
	r.claim(t, profile)
	if run != "" {
		r.claim(t, transcript.Launch{Call: subject.Call, Run: run})
	}
	if outcome.Status != "" {
		r.claimOutcome(t, outcome, text)
	}
	if t.streamed {
		r.reported[subject.Call] = outcome.Status
	}
}

func (r *reader) claimStart(t *thread, subject transcript.Subject) {
	if !subject.Guessed {
		r.claim(t, transcript.Started(subject.Call, subject.Agent))
		return
	}
	r.claim(t, transcript.Start{Call: subject.Call, Agent: subject.Agent, By: transcript.ByText})
	// In "agentId: a1b2-see above", the id may hold the hyphen or end before it.
	if short, _, cut := strings.Cut(subject.Agent, "-"); cut {
		r.claim(t, transcript.Mention{Call: subject.Call, Agent: short, By: transcript.ByText})
	}
}

// claimOutcome states an agent's outcome. Up to 2.1.50, one that died of an API error is called completed,
// with the error as its answer.
func (r *reader) claimOutcome(t *thread, outcome transcript.Outcome, answer []byte) {
	r.claim(t, outcome)
	if outcome.Status == transcript.Completed && bytes.HasPrefix(answer, []byte("API Error:")) {
		r.claim(t, r.outcome(outcome.Subject, transcript.Failed, 0))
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
func (r *reader) claimInline(t *thread, brief transcript.Key, result transcript.Outcome) {
	chains := r.waiting[brief]
	if len(chains) == 0 {
		return
	}
	at := slices.IndexFunc(chains, func(chain *thread) bool {
		n := len(chain.Responses)
		return result.Last != nil && n > 0 && chain.Responses[n-1].Usage == *result.Last
	})
	if at < 0 {
		at = len(chains) - 1
	}
	r.claim(t, transcript.Start{Call: result.Call, Agent: chains[at].Agent, By: transcript.ByPrompt})
	r.waiting[brief] = slices.Delete(chains, at, at+1)
}

// claimNotice reads a task notification, which shells and workflows send too.
func (r *reader) claimNotice(t *thread, e *transcript.Event, notice []byte) {
	status := statusOf(inside(notice, "status"))
	if status == transcript.Failed {
		e.Flags |= transcript.IsError
	}
	// A notice of work found unfinished at a resume lists several tasks.
	head, _, _ := bytes.Cut(notice, []byte("<result>"))
	for _, task := range elements(head, "task-id") {
		agent := string(task.body)
		r.claimOutcome(t, r.outcome(transcript.Subject{Agent: agent}, status, e.ID), inside(notice, "result"))
		if call := inside(head, "tool-use-id"); len(call) > 0 {
			r.claim(t, transcript.Mention{Call: string(call), Agent: agent})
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
	case "bash_progress":
		r.shellProgress(t, rec, data)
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
			r.claim(t, transcript.Started(rec.value.Get("parentToolUseID").String(), agent))
		}
		var inner record
		inner.read(data.Get("message"), int(rec.line))
		if string(inner.kind) == "user" || string(inner.kind) == "assistant" {
			inner.time = cmp.Or(inner.time, rec.time)
			r.events(copied, &inner)
		}
	}
}
