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
	switch {
	case kind == "launched", (kind == "started" || kind == "result" || kind == "failed") && v.Get("agentId").Exists() && !v.Get("session_id").Exists():
		return journal
	case kind != "":
		return noSideFile
	case v.Get("runId").IsString() && v.Get("workflowName").Exists():
		return workflowSummary
	case strings.Contains(path.Base(filePath), ".meta.") || v.Get("agentType").IsString() && v.Get("toolUseId").IsString():
		return metaFile
	case v.Get("entries").IsArray() && strings.HasPrefix(path.Base(filePath), "sessions-index."):
		return sessionIndex
	}
	return noSideFile
}

// sideRecord reads a record of a side file, and reports whether it was one.
func (r *reader) sideRecord(v jsonl.Value) bool {
	switch sideFileOf(r.file.Path, v) {
	case noSideFile:
		return false
	case metaFile:
		r.meta(v)
	case journal:
		r.claims = append(r.claims, transcript.Claim{
			Agent: v.Get("agentId").String(), Run: r.place.run, By: transcript.ByFolder, Passive: true,
			Description: v.Get("label").String(), Phase: v.Get("phase").String(), Status: ended(statusOf(v.Get("type").Bytes())),
		})
	case workflowSummary:
		r.claims = append(r.claims, workflowAgents(v.Get("workflowProgress"), transcript.Claim{Run: v.Get("runId").String(), Group: v.Get("workflowName").String()})...)
	case sessionIndex:
		for _, entry := range v.Get("entries").All() {
			if text := entry.Get("summary").String(); text != "" {
				r.file.Titles = append(r.file.Titles, transcript.Title{Session: entry.Get("sessionId").String(), Text: text})
			}
		}
	}
	return true
}

func ended(status transcript.Status) transcript.Status {
	if status == transcript.Running {
		return ""
	}
	return status
}

func (r *reader) meta(v jsonl.Value) {
	c := transcript.Claim{
		Agent:       r.place.agent,
		Call:        v.Get("toolUseId").String(),
		Parent:      v.Get("parentAgentId").String(),
		Passive:     true,
		Type:        cmp.Or(v.Get("spawnedAgentType").String(), v.Get("agentType").String()),
		Name:        v.Get("name").String(),
		Description: v.Get("description").String(),
		Group:       v.Get("teamName").String(),
		Phase:       v.Get("workflowPhase").String(),
		Background:  v.Get("requestShape").Is("background"),
	}
	switch {
	case v.Get("isFork").Bool():
		c.Kind = transcript.Fork
	case v.Get("taskKind").Is("in_process_teammate"):
		c.Kind = transcript.Teammate
	}
	r.claims = append(r.claims, c)
}

const workflowAgent = "workflow-subagent"

// workflowAgents returns a claim like base for each agent in a workflow's progress list that has started.
func workflowAgents(progress jsonl.Value, base transcript.Claim) []transcript.Claim {
	var claims []transcript.Claim
	for _, v := range progress.All() {
		c := base
		if c.Agent = v.Get("agentId").String(); c.Agent != "" {
			c.Type, c.Model = cmp.Or(v.Get("agentType").String(), workflowAgent), v.Get("model").String()
			c.Description, c.Phase = v.Get("label").String(), v.Get("phaseTitle").String()
			c.Status, c.Time = statusOf(v.Get("state").Bytes()), v.Get("lastProgressAt").Time()
			claims = append(claims, c)
		}
	}
	return claims
}
