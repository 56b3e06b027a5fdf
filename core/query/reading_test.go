package query

import (
	"testing"

	"banyan/core/reading"
	"banyan/core/script"
	"banyan/core/search"
)

func TestReadingMessages(t *testing.T) {
	s := script.New("reading")
	s.Main.Prompt("Fix the **cart**.")
	s.Main.Read("cart.js", "total = 0\n")
	s.Main.Edit("cart.js", "0", "1")
	child := s.Main.Delegate("Test", "Run the tests.")
	child.Bash("npm test", "1 failed", 1, script.Quick)
	child.Reply("One fails.")
	s.Main.Await(child)
	e, session := loaded(t, s.Files()), inSession{s.ID}

	view := reading.View{Layout: reading.Nested}
	start := reading.Place{Agent: child.ID, Step: reading.Start}
	window := rowsRequest{session, view, &reading.Anchor{Place: start, Reveal: true}, -10, 20, true}
	edit := ask[reading.Window](t, e, "rows", window).Rows[2].Place
	golden(t, e, "rows", window)
	golden(t, e, "detail", detailRequest{inSession: session, Subject: reading.Subject{Place: start}, Find: &search.Query{Text: "tests"}})
	golden(t, e, "page", detailRequest{inSession: session, Subject: reading.Subject{Place: edit}, Page: 1})
	golden(t, e, "nextError", nextErrorRequest{inSession: session, View: view})
	golden(t, e, "tools", session)
	golden(t, e, "search", searchRequest{Query: search.Query{Text: "cart"}, Limit: 1})

	copied := send(t, e, "copy", detailRequest{inSession: session, Subject: reading.Subject{Place: start}})
	if got := copied.Output.String(); got != "Run the tests." {
		t.Errorf("copied %q", got)
	}
}
