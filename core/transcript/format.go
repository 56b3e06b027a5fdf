package transcript

import (
	"context"

	"banyan/core/jsonl"
	"banyan/core/source"
)

// Format is all that Banyan knows of one client. Only Name, Decode and a way to read are required.
type Format struct {
	Name string
	Home Home

	// Recognise reports whether a record is surely of this format. It sees a file's first records in
	// turn and, if no format knew any of them, a missing value, to go by the path alone.
	Recognise func(path string, record jsonl.Value) bool
	// NewReader returns a reader that fills f from JSON records.
	NewReader func(f *File) Reader
	// Binary reads the client's files that are not JSON.
	Binary *Binary
	// Decode makes an event's body from its Span and its Detail.More.
	Decode func(e *Event, records []string) Body

	// Describe names a record of a file that the client writes but that holds no transcript, or returns "".
	Describe func(record jsonl.Value) string
	// Companion gives the path that belongs with another, such as the folder of agents beside a session's file.
	Companion func(path string, isFolder bool) string
	// MainFile gives the name of the file that holds a session's own thread.
	MainFile func(session string) string
	// SavedOutput reports whether a file holds a tool's output that was too long for its transcript, and which.
	SavedOutput func(path string) (OutputName, bool)

	// Speaker is what a document calls the model. MakesModel, if set, limits that to the models that it accepts.
	Speaker    string
	MakesModel func(model string) bool
	// PlainType is the type of agent that is too usual to mention.
	PlainType string
	// Resume is the command that goes on with a session, up to the session's id.
	Resume    string
	Retention Retention
}

// Retention is how long a client keeps a session by default, if it deletes them, and what to tell its user.
type Retention struct {
	Days   int
	Notice string
}

// Home is the folder in which a client keeps its files.
type Home struct {
	Client   string   // the product's name, if the page should say where its sessions are
	Name     string   // of the folder, in the user's home
	Variable string   // of the environment, which names another folder in its place
	InConfig string   // the name of a second one, which some versions keep in XDG_CONFIG_HOME
	Folders  []string // the only ones inside it that are entered, since credentials lie beside them
	Private  []string // names of files that are not read wherever a listing finds them
	Files    []string // the only files directly inside it that are read
	Signs    []string // names of other things inside it, by which it is known when it has been renamed
}

// Reader indexes one file. The elements of a top-level array arrive as records.
type Reader interface {
	// Record takes the next record, whose bytes are valid only during the call.
	Record(record jsonl.Value, line int)
	// Settle brings the File up to date with the records so far. More may follow, and the
	// final result must not depend on when Settle was called.
	Settle()
}

// Binary is a kind of file that is not JSON, such as a database.
type Binary struct {
	Signature  string   // the bytes that it starts with
	Extensions []string // by which a listing picks it, such as ".db"
	// Open indexes the whole file into f. Spans address f.Source, which starts as the file itself. To
	// address other bytes, such as rows that it has read, Open keeps them in the store and replaces f.Source.
	Open func(ctx context.Context, f *File, contents source.Contents, store *source.Store) error
}
