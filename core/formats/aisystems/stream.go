package aisystems

import (
	"cmp"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// queried labels a prompt that is known only from query:started, which a user_message block may repeat.
const queried = "query"

// event reads a session event. The names of December 2025 (block:start, block:update, block:complete,
// subagent:discovered) come to the same as the later ones.
func (s *session) event(c *conversation, event jsonl.Value, at position) {
	payload := event.Get("payload")
	switch eventType := event.Get("type"); string(eventType.Bytes()) {
	case "block:delta":
		s.delta(payload, at)
	case "block:upsert", "block:start", "block:complete", "block:update":
		block := values.First(payload, "block", "updates")
		s.block(c, cmp.Or(payload.Get("blockId").String(), block.Get("id").String()), block, at)
	case "subagent:spawned":
		if call := payload.Get("toolUseId").String(); call != "" {
			s.delegate(s.open(c, 0, transcript.Call, call), payload, at)
		}
	case "subagent:discovered":
		agent := payload.Get("subagent")
		s.blocks(s.conversation(agent.Get("id").String()), agent.Get("blocks"), position{line: at.line}, nil)
	case "subagent:completed":
		s.end(values.First(payload, "toolUseId", "subagentId").String(), payload, at)
	case "metadata:update":
		s.metadata(c, payload.Get("metadata"), at)
	case "query:started":
		message := payload.Get("message")
		if n := len(c.entries); n == 0 || c.entries[n-1].Kind != transcript.Prompt ||
			c.entries[n-1].Digest != values.Digest(message) {
			s.note(c, transcript.Prompt, queried, message, at)
			c.opening = cmp.Or(c.opening, values.Opening(message))
		}
	case "query:completed", "session:idle":
		c.idle()
	case "error", "query:failed":
		s.note(c, transcript.Failure, "", values.First(payload, "message", "error"), at)
	case "ee:error":
		s.note(c, transcript.Info, "environment error", payload.Get("message"), at)
	case "log":
		s.model = cmp.Or(payload.Get("data").Get("model").String(), s.model)
		if level := payload.Get("level"); level.Is("error") || level.Is("warn") {
			s.note(c, transcript.Info, level.String(), payload.Get("message"), at)
		} else if payload.Get("data").Get("subtype").Is("compact_boundary") {
			s.note(c, transcript.Compaction, "", payload.Get("message"), at)
		}
	case "status", "options:update", "session:initialized", "transcript:changed", "transcript:written",
		"file:created", "file:modified", "file:deleted", "ee:creating", "ee:ready", "ee:terminated", "ee:health_check":
	default:
		s.note(c, transcript.Unknown, eventType.String(), event, at)
	}
}

// recordGap is the most that lies between two neighbouring records: a comma, a line end and indentation.
const recordGap = 16

// delta appends text to a block. Neighbouring deltas share one span, so that a long reply is one read.
func (s *session) delta(payload jsonl.Value, at position) {
	e := s.entries[transcript.KeyOf(payload.Get("blockId").Bytes())]
	size := payload.Get("delta").Len()
	if e == nil || size == 0 || e.Kind != transcript.Reply && e.Kind != transcript.Thinking {
		return
	}
	e.Size += int32(size)
	if e.deltas {
		if run := &e.Detail.More[len(e.Detail.More)-1]; at.span.Offset-run.Offset-run.Length <= recordGap {
			run.Length = at.span.Offset + at.span.Length - run.Offset
			e.Time = cmp.Or(at.time, e.Time)
			return
		}
	}
	e.addRecord(at, false)
	e.deltas = true
}

func (s *session) noteKey() transcript.Key {
	s.notes++
	return values.Join(s.key, transcript.Key(s.notes))
}

// note adds an event that is no block.
func (s *session) note(c *conversation, kind transcript.Kind, name string, text jsonl.Value, at position) {
	e := s.entry(c, s.noteKey(), kind)
	e.Name = name
	e.addRecord(at, true)
	values.Measure(&e.Event, text)
}

// idle ends the turn at the last block that shows, unless the turn failed.
func (c *conversation) idle() {
	for i := len(c.entries) - 1; i >= max(len(c.entries)-idleReach, 0); i-- {
		if e := c.entries[i]; e.Size > 0 {
			if e.Kind != transcript.Failure {
				e.Flags |= transcript.EndsTurn
			}
			return
		}
	}
}

// idleReach is more empty blocks than one response leaves behind.
const idleReach = 16

// metadata reads usage. An update with a cost is a total of those before it, and the only one to count the cache:
// it goes to the bill, and is a response only if it stands alone.
func (s *session) metadata(c *conversation, metadata jsonl.Value, at position) {
	s.model = cmp.Or(metadata.Get("model").String(), s.model)
	counts := metadata.Get("usage")
	usage := transcript.Usage{
		Input: counts.Get("inputTokens").Int(), Output: counts.Get("outputTokens").Int(),
		CacheRead: counts.Get("cacheReadTokens").Int(), CacheWrite: counts.Get("cacheWriteTokens").Int(),
	}
	itemised := s.unbilled > 0
	if cost := values.Dollars(metadata.Get("costUSD")); cost > 0 {
		bill := *cmp.Or(s.bill, new(transcript.Bill))
		bill.CostUSD += cost
		bill.Usage.Add(usage)
		s.bill = &bill
		s.unbilled = 0
		if itemised {
			return
		}
	} else if counts.IsObject() {
		s.unbilled++
	}
	if !counts.IsObject() {
		return
	}
	c.responses = append(c.responses, transcript.Response{
		ID: s.noteKey(), Model: s.model, Time: at.time, Usage: usage, Exact: counts.Get("cacheReadTokens").Exists(),
	})
	for _, e := range c.entries[c.paid:] {
		if e.Kind == transcript.Reply || e.Kind == transcript.Thinking || e.Kind == transcript.Call {
			e.Response = int32(len(c.responses))
		}
	}
	c.paid = len(c.entries)
}
