package transcript

import "banyan/core/source"

// File is the index of one input, and depends on that input alone.
type File struct {
	Path     string // with forward slashes
	Format   *Format
	Source   *source.File // the bytes that spans address, in UTF-8
	Threads  []*Thread
	Claims   []Claim
	Titles   []Title
	Problems []Problem // of the reader's own
	Damaged  []Event   // the lines that are not JSON, which package index notes
	// Inner holds transcripts that the reader found inside strings. Package index reads each as a file.
	Inner []InnerFile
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
	// IDsMayRepeat says that two different Responses, here or elsewhere, may have one ID: some relays between
	// a client and its model give every response the same.
	IDsMayRepeat bool
	// Continues is the record that the first one follows. If another agent's thread holds it, this
	// thread is more of that agent, or, for housekeeping, hangs under it.
	Continues Key
	Records   []Key // ids of all its records, those without events too; needed only for Continues and Title.Leaf
	Start     Time  // of the first line that has a time, which may not be the earliest event
	Project   string
	// Repository is the checkout that Project is a worktree of. It is "" unless the file gives evidence of one.
	Repository string
	Remote     Remote
	// Command is a command that was typed and that the model did not act on, to name it if no prompt does.
	Command   string
	Opening   string // FirstLine of its first prompt, which names it if nothing else does
	Mode      string // what that prompt's words suggest: Plan, Debug or nothing
	Origin    string // for a bundle, the format that the session was first read from
	Bill      *Bill
	Events    []Event
	Responses []Response
	Numbering Numbering
	// StatesTier says that the file records whether its responses were fast. If not, the call that started it may.
	StatesTier bool
}

// Numbering places a thread in a history that runs through several files, each of which may undo the end of the last.
type Numbering struct {
	Positions []int64 // of each event, or nil
	// Resumes says that the thread takes the place of all that earlier ones hold from position From on.
	Resumes bool
	From    int64
}

// Remote is what a file says of Project's repository where it does not name the checkout.
type Remote struct {
	Address    Key // a digest, since the address may hold a password
	InWorktree bool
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
