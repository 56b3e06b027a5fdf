package transcript

import (
	"io"

	"banyan/core/jsonl"
)

// Format is one kind of transcript file.
type Format struct {
	Name string
	// Recognise reports whether a record is surely of this format. It sees a file's first records in
	// turn and, if no format knew any of them, a missing value, to go by the path alone.
	Recognise func(path string, record jsonl.Value) bool
	// NewReader returns a reader that fills f.
	NewReader func(f *File) Reader
	// Decode makes an event's body from its Span and its Detail.More.
	Decode func(e *Event, records []string) Body
}

// Reader indexes one file. The elements of a top-level array arrive as records.
type Reader interface {
	// Record takes the next record, whose bytes are valid only during the call.
	Record(record jsonl.Value, line int)
	// Settle brings the File up to date with the records so far. More may follow, and the
	// final result must not depend on when Settle was called.
	Settle()
}

// File is the index of one input, and depends on that input alone.
type File struct {
	Path     string // with forward slashes
	Format   *Format
	Source   io.ReaderAt // UTF-8
	Threads  []*Thread
	Claims   []Claim
	Titles   []Title
	Problems []Problem // of the reader's own
	Damaged  []Event   // the lines that are not JSON, which the library notes
	// Inner holds transcripts that the reader found inside strings. The library takes them and reads each as a file.
	Inner []InnerFile
	// Beside returns the file that a Body's Overflow names, if it was loaded.
	Beside func(name string) (string, bool)
}

// InnerFile is a transcript that lay inside another file.
type InnerFile struct {
	Name string
	Data []byte
}

// Thread is one conversation as far as one file holds it. Threads with the same Session and Agent are one.
type Thread struct {
	File    *File
	Session string
	Agent   string // "" for the session's own thread
	// Unnamed says that Agent is made up by the reader (such as the id of the starting call). If a Claim
	// ties another agent to the same call, the two are one.
	Unnamed bool
	// Copy says that the thread is second-hand (a stream, a progress line, a bundle) and may have gaps.
	// It adds only the events that no first-hand thread has.
	Copy bool
	// Forked says that the file is known to start with another session's history.
	Forked bool
	// Continues is the record that the first one follows. If another agent's thread holds it, this
	// thread is more of that agent, or, for housekeeping, hangs under it.
	Continues Key
	Records   []Key // ids of all its records, those without events too; needed only for Continues and Title.Leaf
	Start     Time  // of the first line that has a time, which may not be the earliest event
	Project   string
	Opening   string // the start of its first prompt, which names it if nothing else does: see Open
	Mode      string // what that prompt's words suggest: Plan, Debug or nothing
	Origin    string // for a bundle, the format that the session was first read from
	Bill      *Bill
	Events    []Event
	Responses []Response
}

// Bill is what the client itself recorded as the session's cost, agents included.
type Bill struct {
	CostUSD float64
	Usage   Usage
	// WithOrigin says that the session is a fork, whose bill includes that of the session it came from.
	WithOrigin bool
}

// Title names a session: the one with the given id, or else the one that holds the record Leaf.
type Title struct {
	Session string
	Leaf    Key
	Text    string
	Chosen  bool // by a person, which outranks a generated title
}

// Claim is evidence about an agent. Readers state what a record says, and the linker decides.
//
// With a Call and no Agent it describes a delegation, which makes a node even if no log is found.
// With an Agent and no Call it describes that agent. With both it links them. Agent may also be
// the id of another session, which then becomes an agent of this one.
type Claim struct {
	Session string // "" if the file does not say
	Agent   string
	Call    string
	Parent  string   // id of the parent agent or session, where stated
	Run     string   // a workflow's run: agents and a call that share it belong together
	By      LinkedBy // how Agent was tied to Call or Run; ByID if empty
	// Passive says that the claim adds to a node that other evidence makes, and makes none itself.
	// Its subject may be no agent at all, such as a background shell.
	Passive bool
	// Resumes says that Call continues Agent and does not start it.
	Resumes bool
	// Shares says that Agent is one of a workflow's, even if its Run is not known.
	Shares bool
	// Unlogged says that the format keeps no log of the agent, so that none is missed.
	Unlogged bool

	Kind                                         AgentKind
	Type, Name, Description, Group, Phase, Model string
	TypeInferred                                 bool // Type is a guess
	Brief                                        Key  // digest of the trimmed prompt that Call gave
	Background                                   bool

	// Status is the state that was reported at Time. Step is the event by which the parent was told, if any.
	// A Status with only a Name is about the teammate that then had that name.
	Status Status
	Time   Time
	Step   Key
	// Last is the usage of the agent's last response, as its result repeats it.
	Last *Usage
	// Verdict counts only for an agent that has no first-hand thread.
	Verdict *Verdict
}

// Problem is something missing, damaged or unknown in the input.
type Problem struct {
	Kind    string `json:"kind"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	Session string `json:"session,omitempty"`
	Agent   string `json:"agent,omitempty"`
}

// The kinds of problem.
const (
	MissingLog    = "missing_log"
	MissingMain   = "missing_main"
	BadLine       = "bad_line"
	Cycle         = "cycle"
	TooDeep       = "too_deep"
	TooLarge      = "too_large"
	UnknownFormat = "unknown_format"
	Unreadable    = "unreadable"
	NewerVersion  = "newer_version"
)
