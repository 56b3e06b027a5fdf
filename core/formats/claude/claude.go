// Package claude reads Claude Code's transcripts, of every version, with their side files and streams.
package claude

import (
	"regexp"
	"strings"

	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// Format is Claude Code's session files and the output of `claude -p` and the Agent SDK.
var Format = &transcript.Format{
	Name: "claude-code",
	Home: transcript.Home{
		Client: "Claude Code", Name: ".claude", Folders: []string{"projects"},
		Variable: "CLAUDE_CONFIG_DIR", InConfig: "claude",
		Signs: []string{".credentials.json", "shell-snapshots", "statsig"},
	},
	Resume: "claude --resume",
	Retention: transcript.Retention{
		Days: 30,
		Notice: "Claude Code deletes sessions after 30 days, and your oldest is about that old. " +
			"To keep more, raise cleanupPeriodDays in its settings.json.",
	},
	Recognise:   recognise,
	NewReader:   newReader,
	Decode:      decode,
	Describe:    describe,
	Companion:   companion,
	MainFile:    func(session string) string { return session + ".jsonl" },
	SavedOutput: savedOutput,
	Speaker:     "Claude",
	MakesModel:  regexp.MustCompile(`(?i)claude|opus|sonnet|haiku`).MatchString,
	PlainType:   "general-purpose",
}

func describe(v jsonl.Value) string {
	if v.Get("display").Exists() && v.Get("project").Exists() {
		return "Claude Code's prompt history, which holds no replies (the transcripts are in the projects folder)"
	}
	return ""
}

func recognise(filePath string, v jsonl.Value) bool {
	if !v.Exists() { // an agent's log that is damaged throughout still has its place in the tree
		return parsePath(filePath).agent != "" && strings.HasSuffix(filePath, ".jsonl")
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
		"file-history-delta", "attribution-snapshot", "content-replacement", "speculation-accept", "task-summary",
		"marble-origami-commit", "marble-origami-snapshot", "worktree-state", "relocated", "bridge-session",
		"frame-link", "session-owner", "continued-in", "history-suppression", "artifact-comment-monitor",
		"artifact-autoreact-ledger":
		return true
	case "rate_limit_event", "tool_progress", "control_request", "control_response", "control_cancel_request",
		"keep_alive", "auth_status", "prompt_suggestion", "active_goal": // only in streams
		return true
	}
	return false
}
