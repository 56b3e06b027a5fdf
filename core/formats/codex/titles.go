package codex

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// openingSource says where a thread's Opening came from, from the weakest.
type openingSource int

const (
	fromNothing    openingSource = iota
	fromAttachment               // a file's name or a shell command, which any request replaces
	fromContext                  // a goal, which a request replaces until the model has begun to work on it
	fromRequest
)

// name offers words to name the thread by.
func (r *reader) name(text string, source openingSource) {
	if text == "" || r.history.inherited || source <= r.namedFrom {
		return
	}
	before := r.thread.Opening
	r.thread.Opening = ""
	r.thread.Open([]byte(text))
	if r.thread.Opening == "" {
		r.thread.Opening = before
		return
	}
	r.namedFrom = source
	r.namedAt = len(r.thread.Events) - 1
}

// brief notes a prompt of the thread's own.
func (r *reader) brief(text string) {
	if r.history.inherited {
		return
	}
	r.briefed = true
	if isEncrypted(text) && r.path != rootPath {
		text = nameOf(r.path)
	}
	r.name(readable(text), fromRequest)
}

// indexFile holds the names of threads, one line for each renaming. It lies beside the sessions folder.
const indexFile = "session_index.jsonl"

func isIndexEntry(record jsonl.Value) bool {
	return record.Get("thread_name").IsString() && record.Get("id").IsString() && !record.Get("type").Exists()
}

// inIndex reports whether a record is a line of the index, even one that names nothing.
func (r *reader) inIndex(record jsonl.Value) bool {
	if record.Get("type").Exists() {
		return false
	}
	return isIndexEntry(record) || r.thread == nil && (len(r.file.Titles) > 0 || path.Base(r.file.Path) == indexFile)
}

// rename notes a thread's name. An app may name a thread by its first message, with all that was injected into it.
func (r *reader) rename(thread, name string) {
	w := &words{}
	w.addText(name, "")
	title := cmp.Or(w.request, w.standIn)
	if thread == "" || title == "" || startsWithMarkup(title) {
		return
	}
	if strings.Contains(title, "\n") {
		title = transcript.FirstLine(title)
	}
	r.file.Titles = append(r.file.Titles, transcript.Title{Session: thread, Text: title, Chosen: true})
}

// sessionsFolder matches the folder of sessions, or that of a year, month or day inside it.
var sessionsFolder = regexp.MustCompile(`^(.*/)?(?:archived_)?sessions(?:/\d+){0,3}$`)

// companion finds the names that belong with a folder of rollouts.
func companion(named string, isFolder bool) string {
	match := sessionsFolder.FindStringSubmatch(filepath.ToSlash(filepath.Clean(named)))
	if !isFolder || match == nil {
		return ""
	}
	return filepath.FromSlash(match[1] + indexFile)
}
