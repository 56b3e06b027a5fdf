package library

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"banyan/core/formats"
	"banyan/core/jsonl"
)

// seemsToBe names the source of a record that no format recognised, or returns "".
func seemsToBe(v jsonl.Value) string {
	switch {
	case v.Get("info").IsObject() && v.Get("messages").IsArray():
		return "an OpenCode export"
	case v.Get("sessionID").IsString() && v.Get("part").IsObject(), v.Get("type").IsString() && v.Get("properties").Get("sessionID").Exists():
		return "OpenCode's event stream"
	case v.Get("type").Is("thread.started") && v.Get("thread_id").IsString():
		return "the output of `codex exec --json`, which holds no sub-agent's steps (the run's rollouts are in .codex/sessions)"
	case v.Get("session_id").Exists() && v.Get("ts").Exists() && v.Get("text").Exists():
		return "Codex's prompt history, which holds no replies (the transcripts are in the sessions folder)"
	case v.Get("resourceSpans").IsArray():
		return "an OpenTelemetry trace"
	case v.Get("mapping").IsObject() && v.Get("current_node").Exists():
		return "a ChatGPT export"
	case v.Get("chat_messages").IsArray():
		return "a Claude.ai export"
	case v.Get("projectHash").Exists():
		return "a Gemini CLI session"
	case v.Get("role").Exists() && v.Get("message").IsObject():
		return "a Cursor transcript"
	case v.Get("display").Exists() && v.Get("project").Exists():
		return "Claude Code's prompt history, which holds no replies (the transcripts are in the projects folder)"
	}
	return ""
}

var signatures = []struct{ start, what string }{
	{"SQLite format 3", "an SQLite database, such as OpenCode and Cursor keep"},
	{"%PDF", "a PDF"},
	{"\x89PNG", "an image"},
	{"\xff\xd8\xff", "an image"},
	{"\xfd7zXZ", "an xz archive (unpack it first)"},
	{"BZh", "a bzip2 archive (unpack it first)"},
	{"7z\xbc\xaf", "a 7-Zip archive (unpack it first)"},
	{"<", "HTML or XML"},
}

// describe says what a file of no known format seems to be. It returns "" for an empty file or an archive.
func (e *entry) describe() string {
	for _, s := range signatures {
		if bytes.HasPrefix(e.head, []byte(s.start)) {
			return s.what
		}
	}
	switch {
	case e.seems != "":
		return e.seems
	case e.strangers > 0:
		return "JSON of some other kind"
	case e.damaged > 0 || e.cut != nil && e.cut.Err != nil:
		return "JSON that is damaged or cut off"
	case bytes.IndexByte(bytes.Trim(e.head, "\x00"), 0) >= 0:
		return "binary data"
	case e.textLines > 0 || e.cut != nil:
		return "plain text"
	}
	return ""
}

// isBystander reports whether the file merely lay in a folder, with a name that does not promise a transcript.
func (e *entry) isBystander() bool {
	ext := path.Ext(e.file.Path)
	return e.listed && e.seems == "" && (ext == ".txt" || ext == ".log")
}

// reads says which formats Banyan reads.
func reads() string {
	names := make([]string, len(formats.All))
	for i, format := range formats.All {
		names[i] = format.Name
	}
	return "Banyan reads these formats: " + strings.Join(names, ", ")
}

// Skip notes a file that the host did not read because Wants said no.
func (l *Library) Skip(filePath string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.skipped[cmp.Or(strings.ToLower(path.Ext(filePath)), "other")]++
}

// Nothing says what was found instead of a session.
func (l *Library) Nothing() string {
	counts := map[string]int{}
	for _, e := range l.inputs {
		switch what := e.describe(); {
		case e.failure != nil:
			counts["that could not be read"]++
		case e.file.Format != nil:
			counts["of "+e.file.Format.Name+" with no conversation"]++
		case what != "":
			counts["that may be "+what]++
		case e.inner == nil:
			counts["with nothing in it"]++
		}
	}
	for ext, n := range l.skipped {
		counts["of type "+ext] = n
	}
	if len(l.outputs) > 0 {
		counts["of tool output"] = len(l.outputs)
	}
	kinds := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	found := []string{}
	for _, kind := range kinds[:min(len(kinds), 5)] {
		files := "1 file"
		if counts[kind] > 1 {
			files = fmt.Sprintf("%d files", counts[kind])
		}
		found = append(found, files+" "+kind)
	}
	if len(found) == 0 {
		return "No session was found: there are no files to read. " + reads() + "."
	}
	return "No session was found, only " + strings.Join(found, "; ") + ". " + reads() + "."
}
