package claude

import (
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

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
	retracts                             jsonl.Value // the uuids of the earlier records that it takes back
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
			rec.parentCall = field
			rec.streamed = true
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
		case "promptSource":
			rec.meta = rec.meta || field.Is("system")
		case "supersedes", "supersedesUuids", "retracted_message_uuids", "retractedMessageUuids":
			rec.retracts = field
		}
	}
	looksStreamed := rec.streamed || streamSession != nil || string(rec.kind) == "stream_event"
	rec.streamed = looksStreamed && rec.session == nil
	if rec.streamed {
		rec.session = streamSession
	}
}
