package formats

import (
	"bytes"

	"banyan/core/jsonl"
)

// DescribeRecord says what a record that no format recognised seems to be part of, or returns "".
func (l List) DescribeRecord(v jsonl.Value) string {
	for _, format := range l {
		if format.Describe == nil {
			continue
		}
		if description := format.Describe(v); description != "" {
			return description
		}
	}
	return describeUnreadClient(v)
}

// describeUnreadClient knows the clients that have no format here.
func describeUnreadClient(v jsonl.Value) string {
	switch {
	case v.Get("info").IsObject() && v.Get("messages").IsArray():
		return "an OpenCode export"
	case v.Get("sessionID").IsString() && v.Get("part").IsObject(),
		v.Get("type").IsString() && v.Get("properties").Get("sessionID").Exists():
		return "OpenCode's event stream"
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
	}
	return ""
}

var signatures = []struct{ start, description string }{
	{"SQLite format 3", "an SQLite database, such as OpenCode and Cursor keep"},
	{"%PDF", "a PDF"},
	{"\x89PNG", "an image"},
	{"\xff\xd8\xff", "an image"},
	{"\xfd7zXZ", "an xz archive (unpack it first)"},
	{"BZh", "a bzip2 archive (unpack it first)"},
	{"7z\xbc\xaf", "a 7-Zip archive (unpack it first)"},
	{"<", "HTML or XML"},
}

// DescribeStart says what a file that no format reads seems to be from its first bytes, or returns "".
func DescribeStart(head []byte) string {
	for _, s := range signatures {
		if bytes.HasPrefix(head, []byte(s.start)) {
			return s.description
		}
	}
	return ""
}
