package query

import (
	"testing"
	"time"

	"banyan/example/script"
)

// troubled is a short run with something for every analysis tab.
func troubled() *script.Session {
	s := script.New("troubled")
	s.Main.Prompt("Fix the cart.")
	child := s.Main.Delegate("Fix cart", "Fix cart.js.")
	child.Read("cart.js", "const total = 0;\n")
	child.Edit("cart.js", "0", "1")
	child.Bash("npm test", "ok", 0, 6*time.Minute)
	child.Fail(400, "No.")
	s.Main.Hear(child, "completed", "")
	s.Main.Reply("Fixed.")
	return s
}

func TestAnalysisMessages(t *testing.T) {
	s := troubled()
	e := loaded(t, s.Files())
	for name, request := range map[string]map[string]any{
		"findings":     {},
		"findingCases": {"finding": 0, "limit": 3},
		"failures":     {"limit": 3},
		"money":        {"agent": "", "limit": 3},
		"contexts":     {"limit": 3},
		"context":      {"agent": ""},
		"waits":        {},
		"files":        {"filter": "CART", "limit": 3},
		"file":         {"path": s.Project + "/cart.js", "reads": true, "limit": 3},
	} {
		request["session"] = s.ID
		golden(t, e, name, request)
	}
}
