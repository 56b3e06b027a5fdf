package cost_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"banyan/core/library/librarytest"
)

func TestUnloggedOutputIsEstimatedBesideTheCost(t *testing.T) {
	const perToken = 25e-6 // Opus 4.6's output
	text := fmt.Sprintf(`{"type":"text","text":%q}`, strings.Repeat("x", 3500))
	call := fmt.Sprintf(`{"type":"tool_use","id":"c","name":"Bash","input":{"command":%q}}`, strings.Repeat("x", 313))
	for _, c := range []struct {
		name, block, stop string
		logged, unlogged  int
	}{
		{"a count from the start of a reply", text, "null", 2, 998},
		{"a count from the start of a call", call, "null", 2, 148},
		{"a count that is final, although nothing says so", text, "null", 900, 0},
		{"a count that is said to be final", text, `"end_turn"`, 2, 0},
	} {
		line := fmt.Sprintf(`{"type":"assistant","sessionId":"s","uuid":"u","message":{"id":"m","model":"claude-opus-4-6",`+
			`"content":[%s],"stop_reason":%s,"usage":{"input_tokens":0,"output_tokens":%d}}}`, c.block, c.stop, c.logged)
		total := librarytest.Total(librarytest.Load(t, map[string]string{"s.jsonl": line}))
		logged, unlogged := total.Cost.Sum()/perToken, total.UnloggedCost/perToken
		if math.Abs(logged-float64(c.logged)) > 1e-6 || math.Abs(unlogged-float64(c.unlogged)) > 1e-6 {
			t.Errorf("%s: the price of %v tokens, and of %v more", c.name, logged, unlogged)
		}
	}
}
