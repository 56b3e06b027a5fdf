package query

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"banyan/core/report"
	"banyan/core/rows"
	"banyan/core/text"
	"banyan/example/script"
)

const hostile = "x\u202ey\x07\x1b[31mz\u009b"

// controlsIn lists the fields of a decoded message that hold what the command would not print.
func controlsIn(value any, field string) []string {
	var fields []string
	switch value := value.(type) {
	case string:
		if text.Terminal(value) != value {
			fields = append(fields, field)
		}
	case []any:
		for _, item := range value {
			fields = append(fields, controlsIn(item, field)...)
		}
	case map[string]any:
		for name, item := range value {
			fields = append(fields, controlsIn(item, name)...)
		}
	}
	return fields
}

func hostileSession() *script.Session {
	s := script.New("hostile")
	s.Title(hostile)
	s.Main.Prompt("Go.")
	child := s.Main.Spawn(script.Start{Description: hostile, Type: hostile, Model: hostile})
	child.Tool(hostile, script.Object{}, "ok", script.Quick)
	child.Edit(hostile, "a", "b")
	child.Fail(400, "Too long.")
	s.Main.Await(child)
	return s
}

func TestOnlyIDsReachThePageWithControlCharacters(t *testing.T) {
	s := hostileSession()
	e := loaded(t, s.Files())
	request := map[string]any{
		"session": s.ID, "limit": 10, "count": 10, "view": rows.View{Layout: rows.Timeline},
		"text": "long",
	}
	for _, name := range []string{
		"sessions", "overview", "tree", "findings", "findingCases", "failures", "money", "context", "waits", "files",
		"rows", "tools", "problems", "shareAgents", "search",
	} {
		sent := send(t, e, name, request)
		for _, encoded := range append(sent.Partials, sent.Answer) {
			var message any
			if err := json.Unmarshal(encoded, &message); err != nil {
				t.Fatal(err)
			}
			for _, field := range controlsIn(message, "") {
				if field != "id" {
					t.Errorf("%s: the field %q is not cleaned", name, field)
				}
			}
		}
	}
	if title := ask[SessionTree](t, e, "tree", request).Title; title != "x\ufffdy\ufffdz\ufffd" {
		t.Errorf("the title is %q", title)
	}
	if title := e.library.Sessions()[0].Title; !strings.Contains(title, "\u202e") {
		t.Errorf("the session's own title became %q", title)
	}
}

func TestACleanedFileOrToolCanStillBeChosen(t *testing.T) {
	s := hostileSession()
	e := loaded(t, s.Files())
	list := listRequest{inSession{s.ID}, 10}
	file := ask[report.FileList](t, e, "files", list).Files[0]
	if history := ask[report.FileHistory](t, e, "file", fileRequest{list, file.ID, false}); history.Count != 1 {
		t.Errorf("the history of %q is %+v", file.Path, history)
	}
	for _, tool := range ask[[]rows.ToolUse](t, e, "tools", list) {
		view := rows.View{Layout: rows.Timeline, Filter: rows.StepFilter{Tools: []string{tool.ID}}}
		if ask[rows.Window](t, e, "rows", rowsRequest{inSession: list.inSession, View: view}).Total == 0 {
			t.Errorf("no row has the tool %q", tool.Name)
		}
	}
}

func TestEncodeCleansWhatIsShownAndKeepsTheRest(t *testing.T) {
	type message struct {
		ID    string `json:"id"`
		Title string `json:"title"`
		Time  int64  `json:"time"`
	}
	letters := rapid.OneOf(rapid.RuneFrom([]rune("a\\\"\u202e\u2066\u009b\x7f\x1b\b\f\r\n")), rapid.Rune())
	rapid.Check(t, func(t *rapid.T) {
		raw := rapid.StringOfN(letters, 0, 4, -1).Draw(t, "text")
		time := rapid.Int64().Draw(t, "time")
		encoded, err := encode(message{raw, raw, time})
		if err != nil {
			t.Fatal(err)
		}
		var got message
		if err := json.Unmarshal(encoded, &got); err != nil {
			t.Fatal(err)
		}
		if want := (message{raw, text.Terminal(raw), time}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}
