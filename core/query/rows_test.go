package query

import (
	"testing"

	"banyan/core/rows"
	"banyan/core/search"
	"banyan/example/script"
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

	view := rows.View{Layout: rows.Nested}
	start := rows.RowID{Agent: child.ID, Step: rows.Start}
	window := rowsRequest{session, view, &rows.Anchor{RowID: start, Reveal: true}, -10, 20, true}
	edit := ask[rows.Window](t, e, "rows", window).Rows[2].RowID
	golden(t, e, "rows", window)
	golden(t, e, "detail", Subject{
		inSession: session, Subject: rows.Subject{RowID: start}, Find: &search.Query{Text: "tests"},
	})
	golden(t, e, "page", blockRequest{Subject: Subject{session, rows.Subject{RowID: edit}, nil}, Page: 1})
	golden(t, e, "nextError", nextErrorRequest{inSession: session, View: view})
	golden(t, e, "tools", session)
	golden(t, e, "search", searchRequest{Query: search.Query{Text: "cart"}, Limit: 1})

	golden(t, e, "copy", Subject{inSession: session, Subject: rows.Subject{RowID: start}})
	copied := send(t, e, "copy", Subject{inSession: session, Subject: rows.Subject{RowID: start}})
	if got := copied.Output.String(); got != "Run the tests." {
		t.Errorf("copied %q", got)
	}
}
