package formats_test

import (
	"strings"
	"testing"

	"banyan/core/library/librarytest"
)

func TestOtherToolsAreNamedAndNotMisread(t *testing.T) {
	for want, text := range map[string]string{
		"an OpenCode export": `{"info":{"id":"ses_1"},"messages":[{"info":{"role":"user"},"parts":[]}]}`,
		"OpenCode export":    `{"main":"{\"info\":{},\"messages\":[]}","subagents":[]}`,
		"a Gemini CLI session": `{"sessionId":"1","projectHash":"a","messages":[{"id":"1","type":"user",` +
			`"content":"Hello"}]}`,
		"a Cursor transcript":    `{"role":"user","message":{"content":[{"type":"text","text":"Hello"}]}}`,
		"codex exec --json":      `{"type":"thread.started","thread_id":"1"}` + "\n" + `{"type":"turn.started"}`,
		"Codex's prompt history": `{"session_id":"1","ts":1780390800,"text":"Hello"}`,
		"an SQLite database":     "SQLite format 3\x00\x10\x00",
		"JSON of some other":     `{"steps":[{"run":"make"}],"events":[{"type":"push"}],"messages":[{"role":"admin"}]}`,
	} {
		lib := librarytest.Load(t, map[string]string{"dropped": text})
		problems := lib.Problems()
		if len(lib.Sessions()) > 0 || len(problems) != 1 || !strings.Contains(problems[0].Message, want) ||
			!strings.Contains(problems[0].Message, "codex, ai-systems") {
			t.Errorf("%s: %d sessions, and problems %v", want, len(lib.Sessions()), problems)
		}
	}
}
