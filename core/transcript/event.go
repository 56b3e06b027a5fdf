// Package transcript is the model that every format yields and every view reads:
// files of threads, events and link evidence, and the sessions made of them.
package transcript

import (
	"fmt"
	"strconv"

	"github.com/cespare/xxhash/v2"
)

// Key stands for an id or a text, so that the index holds no string for each event. Zero means none.
type Key uint64

// KeyOf returns the key of an id or a text. It is the same in every release: links hold keys.
func KeyOf[T string | []byte](id T) Key {
	if len(id) == 0 {
		return 0
	}
	if b, ok := any(id).([]byte); ok {
		return Key(xxhash.Sum64(b))
	}
	return Key(xxhash.Sum64String(string(id)))
}

// With derives the key of the nth part of what k names. Part 0 is k itself.
func (k Key) With(n uint64) Key { return k ^ Key(n*0x9e3779b97f4a7c15) }

// String is the key as a step id: 16 hex digits.
func (k Key) String() string { return fmt.Sprintf("%016x", uint64(k)) }

// ParseKey reads a step id. Any other text is taken as an id to make a key of.
func ParseKey(id string) Key {
	if n, err := strconv.ParseUint(id, 16, 64); err == nil && len(id) == 16 {
		return Key(n)
	}
	return KeyOf(id)
}

// Time is in milliseconds since 1970. Zero means not recorded.
type Time = int64

// Span is where some bytes lie in a file's Source.
type Span struct{ Offset, Length int64 }

// Kind says what an event is.
type Kind uint8

// The kinds of event.
const (
	Unknown    Kind = iota // a record or block that its reader does not know, shown raw
	Prompt                 // what a person typed, or an agent's brief
	Reply                  // the model's text
	Thinking               // the model's reasoning
	Call                   // a tool call
	Result                 // a tool call's result
	Message                // a message received from another agent
	Notice                 // word that background work has ended
	Command                // a slash or shell command that a person typed
	Output                 // what such a command printed
	Context                // text that the client injected
	System                 // a system prompt
	Hook                   // a hook's run or output
	Failure                // an API error that ended the turn
	Retry                  // an API error after which the client waited and tried again
	Compaction             // the point at which the context was dropped
	Summary                // the text that replaced the dropped context
	Interrupt              // the turn was stopped from outside
	Info                   // any other note of the client's
	Damage                 // a line that could not be read
)

// KindNames gives each Kind its name in bundles and messages.
var KindNames = [...]string{
	"unknown", "prompt", "reply", "thinking", "call", "result", "message", "notice", "command", "output",
	"context", "system", "hook", "failure", "retry", "compaction", "summary", "interrupt", "info", "damage",
}

func (k Kind) String() string { return KindNames[k] }

var kindLabels = [len(KindNames)]string{
	Unknown: "Unknown", Prompt: "Prompt", Reply: "Reply", Thinking: "Thinking", Call: "Call", Result: "Result",
	Message: "Message", Notice: "Notice", Command: "Command", Output: "Output", Context: "Context", System: "System",
	Hook: "Hook", Failure: "API error", Retry: "Retry", Compaction: "Compaction", Summary: "Summary",
	Interrupt: "Interrupted", Info: "Note", Damage: "Damaged line",
}

// Label is what every view and export calls the kind.
func (k Kind) Label() string { return kindLabels[k] }

// FromModel reports whether events of the kind are the model's own output.
func (k Kind) FromModel() bool { return k == Thinking || k == Reply || k == Call }

// Tool is what a call does, whatever its format names it. It chooses the view.
type Tool uint8

// The classes of tool, with the Body fields that their calls fill.
const (
	OtherTool Tool = iota // Input
	Shell                 // Command, Title
	Read                  // Path
	Write                 // Path, Text
	Edit                  // Edits
	Grep                  // Pattern, Path
	Glob                  // Pattern, Path
	WebSearch             // Pattern
	WebFetch              // URL, Text
	Todo                  // Todos
	Plan                  // Text
	Ask                   // Questions
	Skill                 // Title, Text
	Delegate              // Title, Text (the brief)
	Send                  // Title, Text; Detail.Peer is the recipient
	Await                 // waits for an agent or a background job; Input
	MCP                   // Input
)

// ToolNames gives each Tool its name in bundles and messages.
var ToolNames = [...]string{
	"other", "shell", "read", "write", "edit", "grep", "glob", "web_search", "web_fetch", "todo", "plan",
	"ask", "skill", "delegate", "send", "await", "mcp",
}

func (t Tool) String() string { return ToolNames[t] }

// Flags are an event's yes-or-no facts.
type Flags uint16

// The flags.
const (
	IsError     Flags = 1 << iota // a result or hook that reports failure
	Denied                        // a result that says the user refused the call
	EndsTurn                      // the agent is known to have finished its turn here
	MidTurn                       // a reply that more is known to follow, or a prompt typed while the model worked
	Abandoned                     // on a branch that the user rewound
	Inherited                     // copied by a fork from the thread that owns it
	Idle                          // a message that says only that its sender waits for work
	RateLimited                   // a retry or failure caused by a rate limit
	HasImage                      // its body holds an image
	Omitted                       // left out of a bundle: it has figures but no body
	Repeated                      // inherited, and the agent that owns it is loaded too; set by linking
)

// Event is one thing that happened in a thread. Its text stays in the file: see Step.Body.
type Event struct {
	ID       Key    // from the record's own id, so that every copy of it has the same
	Call     Key    // of the call's id, on a Call and on its Result
	Digest   Key    // of a Prompt's, Message's or Send call's trimmed text, another Call's input, or a Read's Result
	Time     Time   // when it was logged, which for the model's output is when that ended
	Span     Span   // the record
	Name     string // a Call's tool as the format names it; for other kinds a label, such as a hook's name
	Detail   *Detail
	Size     int32  // bytes of its text, or of a Call's input
	Line     int32  // of the record in its file, from 1
	Response int32  // 1 + its index in Thread.Responses, or 0
	Part     uint16 // the format's own: which block of the record
	Item     uint16 // the format's own: which piece of that block
	Flags    Flags
	Kind     Kind
	Tool     Tool // on a Call
}

// Detail holds what few events have.
type Detail struct {
	Peer  string   // name or id of a Message's sender or a Send call's recipient; "*" is everyone
	Paths []string // the files of a Read, Write or Edit call
	Wait  int64    // milliseconds that a Retry backed off
	More  []Span   // further records that the body is made from
	// Overflow names the file that holds the whole of a Result's text, of which the record has only the start.
	Overflow *Overflow
	// Ran and Limit are the milliseconds that a Result's tool ran by the client's own clock, and was allowed to.
	// Readers give them for a SlowCall, where the log tells.
	Ran, Limit int64
	Alters     string // AltersTools or AltersHistory, on a step that changes what later requests begin with
}

// SlowCall is the milliseconds from a call to its result from which it is worth asking where they went.
const SlowCall = 30 * 1000

// What a step can alter.
const (
	AltersTools   = "tools"
	AltersHistory = "history" // a partial compaction, which clears old results and keeps the rest
)

// SetTiming sets Detail.Ran and Detail.Limit. A zero is not known.
func (e *Event) SetTiming(ran, limit int64) {
	if ran <= 0 && limit <= 0 {
		return
	}
	if e.Detail == nil {
		e.Detail = &Detail{}
	}
	e.Detail.Ran = max(ran, 0)
	e.Detail.Limit = max(limit, 0)
}

// Has reports whether any of the flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }
