package transcript

import "encoding/json"

// Body is an event's content, read from its file on demand. Tool says which fields a call fills.
type Body struct {
	Text   string  `json:"text,omitempty"`
	Title  string  `json:"title,omitempty"` // a one-line description or summary
	Note   string  `json:"note,omitempty"`  // what the client injected after Text
	Images []Image `json:"images,omitempty"`
	CallID string  `json:"call_id,omitempty"`

	Command   string          `json:"command,omitempty"`
	Path      string          `json:"path,omitempty"`
	Pattern   string          `json:"pattern,omitempty"`
	URL       string          `json:"url,omitempty"`
	Edits     []Change        `json:"edits,omitempty"` // on a Result: the same edits, with line numbers
	Todos     []TodoItem      `json:"todos,omitempty"`
	Questions []Question      `json:"questions,omitempty"`
	Input     json.RawMessage `json:"input,omitempty"` // the input that no field above holds; an Unknown event's JSON

	Exit      *int   `json:"exit,omitempty"`       // a shell result's exit status
	FirstLine int    `json:"first_line,omitempty"` // Text is a file's lines from this one on, without numbers
	Report    string `json:"report,omitempty"`     // an agent's own words, where Text wraps them in a frame
}

// Image is an inline picture.
type Image struct {
	MediaType string `json:"media_type"`
	Data      string `json:"data"` // base64
}

// Change is one edit of a file: Old replaced by New, or else a Patch of unified-diff hunks.
type Change struct {
	Path  string `json:"path"`
	Old   string `json:"old,omitempty"`
	New   string `json:"new,omitempty"`
	Patch string `json:"patch,omitempty"`
}

// TodoItem is an entry of a todo or task list.
type TodoItem struct {
	Text   string `json:"text"`
	Status string `json:"status,omitempty"` // pending, in_progress, completed or the format's own word
}

// The statuses of a TodoItem that views tell apart.
const (
	TodoInProgress = "in_progress"
	TodoCompleted  = "completed"
)

// Question is put to the user, with the choices offered.
type Question struct {
	Text    string   `json:"text"`
	Options []string `json:"options,omitempty"`
}

// Texts returns every plain text of the body, to search or to rewrite. Input and images are not among them.
func (b *Body) Texts() []*string {
	texts := []*string{&b.Title, &b.Command, &b.Path, &b.Pattern, &b.URL, &b.Text, &b.Report, &b.Note}
	for i := range b.Edits {
		e := &b.Edits[i]
		texts = append(texts, &e.Path, &e.Old, &e.New, &e.Patch)
	}
	for i := range b.Todos {
		texts = append(texts, &b.Todos[i].Text, &b.Todos[i].Status)
	}
	for i := range b.Questions {
		q := &b.Questions[i]
		texts = append(texts, &q.Text)
		for j := range q.Options {
			texts = append(texts, &q.Options[j])
		}
	}
	return texts
}
