package formats_test

import (
	"fmt"
	"strings"
	"testing"

	"banyan/core/library/librarytest"
)

var output = strings.Repeat(`a line of output, as a command prints it\n`, 50)

// generated holds, for each shape, a start, a piece in which # is a counter, and an end.
var generated = []struct{ name, start, piece, end string }{
	{"codex", `{"timestamp":"2026-06-02T09:00:00.000Z","type":"session_meta","payload":{"id":"t"}}` + "\n",
		`{"timestamp":"2026-06-02T09:00:01.000Z","type":"response_item","payload":{"type":"function_call",` +
			`"name":"shell_command","arguments":"{\"command\":\"make step#\"}","call_id":"call_#"}}
{"timestamp":"2026-06-02T09:00:01.000Z","type":"event_msg","payload":{"type":"token_count",` +
			`"info":{"total_token_usage":{"input_tokens":1#},"last_token_usage":{"input_tokens":900,"output_tokens":20}}}}
{"timestamp":"2026-06-02T09:00:02.000Z","type":"response_item","payload":{"type":"function_call_output",` +
			`"call_id":"call_#","output":"Exit code: 0\nWall time: 0.1 seconds\nOutput:\n` + output + `"}}
`, ""},
	{"ai-systems-deltas",
		`{"type":"block:upsert","payload":{"block":{"id":"m","type":"assistant_text","content":""}},` +
			`"context":{"sessionId":"s"}}` + "\n",
		`{"type":"block:delta","payload":{"blockId":"m","delta":"word # "},"context":{"sessionId":"s",` +
			`"conversationId":"main","timestamp":"2026-06-02T09:00:01.000Z"}}` + "\n", ""},
	{"ai-systems-state", `{"subagents":[],"blocks":[`,
		`{"id":"c#","type":"tool_use","toolName":"Bash","toolUseId":"c#","input":{"command":"make"}},{"id":"r#",` +
			`"type":"tool_result","toolUseId":"c#","output":"` + output + `"},`,
		`{"id":"m","type":"assistant_text","content":"Done."}]}`},
	{"team9",
		"", `{"type":"LLM_SUBAGENT_SPAWN","timestamp":1780390800000,"subAgentId":"spawn_#","agentType":"coder",` +
			`"task":"Step #."}
{"type":"SUBAGENT_RESULT","timestamp":1780390801000,"subAgentId":"coder","success":true,"result":"` + output + `"}
`, ""},
	{"codey", `{"next_id":1,"turns":[{"role":"assistant","timestamp":"2026-06-02T09:00:00Z","content":[`,
		`{"type":"ShellBlock","call_id":"c#","tool_name":"mcp_shell","params":{"command":"make"},"status":"complete",` +
			`"text":"` + output + `"},`,
		`{"type":"TextBlock","status":"complete","text":"Done."}]}]}`},
	{"openai-messages",
		"", `{"role":"assistant","tool_calls":[{"id":"c#","function":{"name":"bash","arguments":"{\"command\":\"make\"}"}}]}
{"role":"tool","tool_call_id":"c#","content":"` + output + `"}
`, ""},
}

// BenchmarkRead indexes and links each shape, and decodes its first step. Equal speeds at both sizes show linear time.
func BenchmarkRead(b *testing.B) {
	for _, shape := range generated {
		for _, megabytes := range []int{10, 100} {
			b.Run(fmt.Sprintf("%s/%dMB", shape.name, megabytes), func(b *testing.B) {
				var text strings.Builder
				text.WriteString(shape.start)
				for i := 0; text.Len() < megabytes<<20; i++ {
					text.WriteString(strings.ReplaceAll(shape.piece, "#", fmt.Sprint(i)))
				}
				text.WriteString(shape.end)
				b.SetBytes(int64(text.Len()))
				for b.Loop() {
					lib := librarytest.New()
					librarytest.Add(b, lib, "generated.jsonl", text.String())
					if _, err := lib.Sessions()[0].Root.Steps[0].Body(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
