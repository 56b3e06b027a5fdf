// Package claude reads Claude Code's transcripts, of every version, with their side files and streams.
package claude

import (
	"path"
	"regexp"
	"strings"

	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// Format is Claude Code's session files and the output of `claude -p` and the Agent SDK.
var Format = &transcript.Format{Name: "claude-code", Recognise: recognise, NewReader: newReader, Decode: decode}

func recognise(filePath string, v jsonl.Value) bool {
	if !v.Exists() { // an agent's log that is damaged throughout still has its place in the tree
		return placeOf(filePath).agent != "" && strings.HasSuffix(filePath, ".jsonl")
	}
	if sideFileOf(filePath, v) != noSideFile {
		return true
	}
	switch string(v.Get("type").Bytes()) {
	case "user", "assistant":
		return v.Get("message").Get("content").Exists()
	case "summary":
		return v.Get("leafUuid").Exists()
	case "file-history-snapshot", "fork-context-ref", "stream_event":
		return true
	case "system", "result":
		return v.Get("sessionId").Exists() || v.Get("session_id").Exists() && v.Get("subtype").Exists()
	case "":
		return false
	}
	return v.Get("sessionId").IsString() && (v.Get("uuid").Exists() || isBookkeeping(v.Get("type").Bytes()) ||
		v.Get("operation").Exists() || v.Get("customTitle").Exists() || v.Get("aiTitle").Exists())
}

// isBookkeeping reports whether records of a type only repeat the conversation or hold the client's own state.
func isBookkeeping(recordType []byte) bool {
	switch string(recordType) {
	case "file-history-snapshot", "api-request", "api-request-shape", "api-request-blob", "tools-used", "atis-latch",
		"last-prompt", "mode", "permission-mode", "agent-name", "agent-color", "agent-setting", "tag",
		"rate_limit_event", "tool_progress", "control_request", "control_response", "keep_alive":
		return true
	}
	return false
}

var outputName = regexp.MustCompile(`(^|/)tool-results/[^/]+$|(^|/)(toolu_\w+|b[a-z0-9]{8})\.txt$`)

// IsOutput reports whether a file holds a tool result that was too long for its transcript.
func IsOutput(filePath string) bool {
	// Outside its folder, a digit tells an id from a word such as "benchmark".
	return !strings.HasSuffix(filePath, ".jsonl") && outputName.MatchString(filePath) &&
		(strings.Contains(filePath, "tool-results/") || strings.ContainsAny(path.Base(filePath), "0123456789"))
}

// place is what a file's path says. Records say the same where they can, and win.
type place struct {
	name    string // without its endings
	agent   string // of agent-<id>.jsonl
	session string // of <session>/subagents/
	run     string // of workflows/<run>/
}

func placeOf(filePath string) place {
	var p place
	p.name, _, _ = strings.Cut(path.Base(filePath), ".")
	if id, ok := strings.CutPrefix(p.name, "agent-"); ok {
		p.agent = id
	}
	folders := strings.Split(path.Dir(filePath), "/")
	for i, folder := range folders {
		if folder != "subagents" {
			continue
		}
		if i > 0 {
			p.session = folders[i-1]
		}
		if i+2 < len(folders) && folders[i+1] == "workflows" {
			p.run = folders[i+2]
		}
	}
	return p
}

// record holds the top-level fields that the index needs, found in one walk.
type record struct {
	value                                jsonl.Value
	kind, session, agent                 []byte
	message, outcome, parent, parentCall jsonl.Value
	id                                   transcript.Key
	time                                 transcript.Time
	line                                 int32
	streamed, sidechain, meta, summary   bool
	apiError, forked, denied, teammate   bool
	origin                               string
}

func (rec *record) read(v jsonl.Value, line int) {
	*rec = record{value: v, line: int32(line)}
	var streamSession []byte
	for key, field := range v.All() {
		switch string(key) {
		case "type":
			rec.kind = field.Bytes()
		case "uuid":
			rec.id = transcript.KeyOf(field.Bytes())
		case "parentUuid":
			rec.parent = field
		case "sessionId":
			rec.session = field.Bytes()
		case "session_id":
			streamSession = field.Bytes()
		case "agentId", "agent_id":
			rec.agent = field.Bytes()
		case "parent_tool_use_id":
			rec.parentCall, rec.streamed = field, true
		case "timestamp":
			rec.time = field.Time()
		case "message":
			rec.message = field
		case "toolUseResult", "tool_use_result":
			rec.outcome = field
		case "isSidechain":
			rec.sidechain = field.Bool()
		case "isMeta", "isSynthetic":
			rec.meta = rec.meta || field.Bool()
		case "isCompactSummary":
			rec.summary = field.Bool()
		case "isApiErrorMessage", "is_api_error_message":
			rec.apiError = field.Bool()
		case "forkedFrom":
			rec.forked = field.Exists()
		case "toolDenialKind":
			rec.denied = field.Exists()
		case "agentName":
			rec.teammate = true
		case "origin":
			rec.origin = field.Get("kind").String()
		}
	}
	if rec.streamed = rec.session == nil && (rec.streamed || streamSession != nil || string(rec.kind) == "stream_event"); rec.streamed {
		rec.session = streamSession
	}
}
