package claude

import (
	"cmp"
	"path"
	"strings"

	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// sideFile is a kind of file that describes agents and holds no conversation.
type sideFile int

const (
	noSideFile sideFile = iota
	metaFile
	journal
	workflowSummary
	sessionIndex
)

func sideFileOf(filePath string, v jsonl.Value) sideFile {
	kind := string(v.Get("type").Bytes())
	aboutAgent := kind == "started" || kind == "result" || kind == "failed"
	switch {
	case kind == "launched", aboutAgent && v.Get("agentId").Exists() && !v.Get("session_id").Exists():
		return journal
	case kind != "":
		return noSideFile
	case v.Get("runId").IsString() && v.Get("workflowName").Exists():
		return workflowSummary
	case strings.Contains(path.Base(filePath), ".meta."),
		v.Get("agentType").IsString() && v.Get("toolUseId").IsString():
		return metaFile
	case v.Get("entries").IsArray() && strings.HasPrefix(path.Base(filePath), "sessions-index."):
		return sessionIndex
	}
	return noSideFile
}

func (r *reader) sideRecord(side sideFile, v jsonl.Value) {
	var found []transcript.Evidence
	switch side {
	case metaFile:
		found = readMeta(r.path.agent, v)
	case journal:
		found = readJournal(r.path.run, v)
	case workflowSummary:
		run := workflowRun{id: v.Get("runId").String(), name: v.Get("workflowName").String()}
		for _, agent := range v.Get("workflowProgress").All() {
			found = append(found, run.readAgent(agent, 0)...)
		}
	case sessionIndex:
		for _, entry := range v.Get("entries").All() {
			if text := entry.Get("summary").String(); text != "" {
				r.file.Titles = append(r.file.Titles, transcript.Title{Session: entry.Get("sessionId").String(), Text: text})
			}
		}
	}
	for _, evidence := range found {
		r.claims = append(r.claims, transcript.Claim{Evidence: evidence})
	}
}

func readMeta(agent string, v jsonl.Value) []transcript.Evidence {
	call := v.Get("toolUseId").String()
	profile := transcript.Profile{
		Subject:     transcript.Subject{Agent: agent, Call: call},
		Type:        cmp.Or(v.Get("spawnedAgentType").String(), v.Get("agentType").String()),
		Name:        v.Get("name").String(),
		Description: v.Get("description").String(),
		Group:       v.Get("teamName").String(),
		Phase:       v.Get("workflowPhase").String(),
		Background:  v.Get("requestShape").Is("background"),
	}
	switch {
	case v.Get("isFork").Bool():
		profile.Kind = transcript.Fork
	case v.Get("taskKind").Is("in_process_teammate"):
		profile.Kind = transcript.Teammate
	}
	found := []transcript.Evidence{profile}
	if call != "" {
		found = append(found, transcript.Mention{Call: call, Agent: agent})
	}
	if parent := v.Get("parentAgentId").String(); parent != "" {
		found = append(found, transcript.Parentage{Agent: agent, Parent: parent})
	}
	return found
}

func readJournal(run string, v jsonl.Value) []transcript.Evidence {
	subject := transcript.Subject{Agent: v.Get("agentId").String()}
	found := []transcript.Evidence{
		transcript.Profile{Subject: subject, Description: v.Get("label").String(), Phase: v.Get("phase").String()},
	}
	if run != "" {
		found = append(found, transcript.Membership{Agent: subject.Agent, Run: run})
	}
	if status := statusOf(v.Get("type").Bytes()); status.Ended() {
		found = append(found, transcript.Outcome{Subject: subject, Status: status})
	}
	return found
}

const workflowAgent = "workflow-subagent"

// workflowRun is one run of a workflow. Its summary file gives the id and name, and a stream gives the call.
type workflowRun struct{ id, name, call string }

// readAgent reads an entry of the run's progress list. One that has not started has no id, and says nothing.
func (run workflowRun) readAgent(v jsonl.Value, now transcript.Time) []transcript.Evidence {
	subject := transcript.Subject{Agent: v.Get("agentId").String(), Call: run.call}
	if subject.Agent == "" {
		return nil
	}
	return []transcript.Evidence{
		transcript.Started(run.call, subject.Agent),
		transcript.Membership{Agent: subject.Agent, Run: run.id},
		transcript.Profile{
			Subject:     subject,
			Type:        cmp.Or(v.Get("agentType").String(), workflowAgent),
			Model:       v.Get("model").String(),
			Description: v.Get("label").String(),
			Group:       run.name,
			Phase:       v.Get("phaseTitle").String(),
		},
		transcript.Outcome{
			Subject: subject,
			Status:  statusOf(v.Get("state").Bytes()),
			Time:    cmp.Or(v.Get("lastProgressAt").Time(), now),
		},
	}
}
