package script

import (
	"fmt"
	"strings"
	"time"
)

const (
	systemTokens  = 12000 // the system prompt and tool definitions
	freshTokens   = 3     // the uncached input of every request
	blockTokens   = 30    // output that a block takes beyond its text
	bytesPerToken = 4
	cacheLife     = 5 * time.Minute
)

// Agent is one conversation: the session's own, or an agent's.
//
// Think, Say and Call add blocks to one response, which ends at Reply or at the next record that
// is not the model's. Its usage follows from the text so far: the context of the previous request
// is read from the cache, unless five minutes have passed, and what is new is written to it.
type Agent struct {
	ID     string        // "" for the session's own thread
	CallID string        // of the call that started it
	Now    time.Time     // its clock
	Pace   time.Duration // how long the model takes over each block; agents inherit it
	Model  string

	session *Session
	parent  *Agent
	start   Start
	meta    Object
	log     strings.Builder
	last    string // uuid of the last record

	blocks          []block // of the response being written
	usage           *Usage  // set by Use
	context, cached int     // tokens
	cachedAt        time.Time

	outcome, words string // the status and last text of its latest turn
}

type block struct {
	at   time.Time
	json string
}

// Usage is the tokens of one response.
type Usage struct{ Input, Output, CacheRead, CacheWrite int }

// Wait moves the clock on.
func (a *Agent) Wait(d time.Duration) { a.Now = a.Now.Add(d) }

// Until moves the clock on to t, unless it is already past it.
func (a *Agent) Until(t time.Time) {
	if t.After(a.Now) {
		a.Now = t
	}
}

// Use sets the usage of the response being written, or else of the next one.
func (a *Agent) Use(u Usage) { a.usage = &u }

// Grow adds tokens to the context that no text accounts for.
func (a *Agent) Grow(tokens int) { a.context += tokens }

// Prompt is a person's message.
func (a *Agent) Prompt(text string) { a.user(encode(text), len(text), "") }

// Think adds reasoning to the response.
func (a *Agent) Think(text string) {
	a.add(`{"type":"thinking","thinking":` + encode(text) + `,"signature":""}`)
}

// Say adds text to the response.
func (a *Agent) Say(text string) { a.add(`{"type":"text","text":` + encode(text) + `}`) }

// Reply adds text to the response and ends the turn. An agent's last reply is its report.
func (a *Agent) Reply(text string) {
	a.Say(text)
	a.endResponse("end_turn")
	a.end("completed", text)
}

// Fail ends the turn with an API error.
func (a *Agent) Fail(status int, message string) {
	a.Wait(a.Pace)
	text := fmt.Sprintf("API Error: %d %s", status, message)
	a.Record(Object{
		"type": "assistant", "isApiErrorMessage": true, "apiErrorStatus": status, "error": errorName(status),
		"message": Object{
			"id": a.session.uuid(), "model": "<synthetic>", "role": "assistant", "stop_reason": "stop_sequence",
			"content": []Object{{"type": "text", "text": text}}, "usage": Object{"input_tokens": 0, "output_tokens": 0},
		},
	})
	a.end("failed", text)
}

// Interrupt stops the turn from outside.
func (a *Agent) Interrupt() {
	const text = "[Request interrupted by user]"
	a.user(`[{"type":"text","text":"`+text+`"}]`, len(text), "")
	a.outcome = "killed"
	a.words = text
}

// Retry is an API error after which the client backs off. Status 429 is a rate limit.
func (a *Agent) Retry(status int, backOff time.Duration) {
	cause := Object{"type": errorName(status) + "_error", "message": "Try again later."}
	a.Record(Object{
		"type": "system", "subtype": "api_error", "level": "error", "retryInMs": backOff.Milliseconds(), "retryAttempt": 1,
		"maxRetries": 10,
		"error":      Object{"status": status, "error": Object{"type": "error", "error": cause}},
	})
	a.Wait(backOff)
}

// Compact replaces the context with a summary.
func (a *Agent) Compact(summary string) {
	a.endResponse("tool_use")
	a.Wait(a.Pace)
	previous := a.last
	a.last = ""
	a.Record(Object{
		"type": "system", "subtype": "compact_boundary", "content": "Conversation compacted", "logicalParentUuid": previous,
		"compactMetadata": Object{"trigger": "auto", "preTokens": a.context},
	})
	a.context = systemTokens
	a.cached = min(a.cached, systemTokens)
	a.user(encode(summary), len(summary), `,"isCompactSummary":true`)
}

func errorName(status int) string {
	switch status {
	case 429:
		return "rate_limit"
	case 529:
		return "overloaded"
	}
	return "invalid_request"
}

func (a *Agent) end(outcome, words string) {
	a.outcome = outcome
	a.words = words
	if a.parent != nil && a.start.Name == "" {
		a.meta["finished"] = true
	}
}

// user writes a user record. Its content is JSON, and more is further members, each after a comma.
func (a *Agent) user(content string, size int, more string) {
	a.endResponse("tool_use")
	a.context += size / bytesPerToken
	a.write(a.Now, `"type":"user","message":{"role":"user","content":`+content+`}`+more)
}

func (a *Agent) add(json string) {
	a.Wait(a.Pace)
	a.blocks = append(a.blocks, block{a.Now, json})
}

// endResponse writes one line for each block, each with the whole usage.
func (a *Agent) endResponse(stopReason string) {
	if len(a.blocks) == 0 {
		return
	}
	u := a.account()
	id := a.session.hex()
	for _, b := range a.blocks {
		a.write(
			b.at, fmt.Sprintf(`"message":{"id":"msg_%s","type":"message","role":"assistant","model":"%s","content":[%s],`+
				`"stop_reason":"%s",`+
				`"usage":{"input_tokens":%d,"cache_creation_input_tokens":%d,"cache_read_input_tokens":%d,"output_tokens":%d}},`+
				`"requestId":"req_%s","type":"assistant"`,
				id, a.Model, b.json, stopReason, u.Input, u.CacheWrite, u.CacheRead, u.Output, id))
	}
	a.blocks = a.blocks[:0]
}

func (a *Agent) account() Usage {
	if a.blocks[0].at.Sub(a.cachedAt) > cacheLife {
		a.cached = 0
	}
	u := Usage{Input: freshTokens, CacheRead: a.cached, CacheWrite: a.context - a.cached}
	for _, b := range a.blocks {
		u.Output += blockTokens + len(b.json)/bytesPerToken
	}
	if a.usage != nil {
		u = *a.usage
		a.usage = nil
	}
	a.cached = u.CacheRead + u.CacheWrite
	a.cachedAt = a.blocks[0].at
	a.context = a.cached + u.Output
	return u
}
