package formats_test

import (
	"strconv"
	"strings"
	"testing"

	"banyan/core/formats/formattest"
)

func TestOddInputCanBeShownAndExported(t *testing.T) {
	const prompt = `{"type":"user","sessionId":"s","uuid":"u","message":{"content":"Go."}}` + "\n"
	// The scanner's limit on depth does not see into a string, and a parser that recurses would overflow its stack.
	deep := func(depth int) string { return strconv.Quote(`{"a":` + strings.Repeat("[", depth)) }
	for name, content := range map[string]string{
		"a damaged line":        prompt + `{"type":"user",` + "\n" + prompt,
		"an absurd bill":        prompt + `{"type":"cost-state","sessionId":"s","totalCostUSD":1e308}`,
		"deep JSON as a prompt": `{"role":"user","content":` + deep(500_000) + "}",
		"deep JSON as arguments": `{"role":"assistant","tool_calls":[{"id":"c","function":{"name":"f","arguments":` +
			deep(12<<20) + "}}]}",
		"deep JSON in pieces": `{"type":"stream_event","session_id":"s","event":{"type":"content_block_start",` +
			`"content_block":{"type":"tool_use","id":"c","name":"f","input":{}}}}
{"type":"stream_event","session_id":"s","event":{"type":"content_block_delta","delta":{"partial_json":` +
			deep(500_000) + "}}}",
	} {
		t.Run(name, func(t *testing.T) { formattest.Survives(t, map[string]string{"s.jsonl": content}) })
	}
}
