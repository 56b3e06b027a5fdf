package claude_test

import (
	"math"
	"testing"

	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

func TestAResponseCountsOnceWithItsHighestOutput(t *testing.T) {
	m := mainLog("s").block("m", text("a"), "null", 9).block(
		"m", toolUse("r", "Read", "{}"), "null", 9,
	).result("r", "", "")
	early := librarytest.Total(librarytest.Load(t, files{"s.jsonl": m.String()}))
	whole := librarytest.Total(librarytest.Load(t, files{"s.jsonl": m.block("m", text("b"), `"end_turn"`, 159).String()}))
	if early.Usage.Output != 9 || !early.LowerBound || whole.Usage != (transcript.Usage{Input: 1000, Output: 159}) ||
		whole.LowerBound {
		t.Errorf("without its end %+v, with it %+v", early, whole)
	}
}

func TestParentsResponseInAnAgentsFileIsTheParents(t *testing.T) {
	call := toolUse("c", "Task", `{"prompt":"Go."}`)
	s := librarytest.Load(t, files{
		"s.jsonl": mainLog("s").at(10).block("m", call, "null", 5).result("c", "ok", `{"agentId":"a"}`).String(),
		"agent-a.jsonl": agentLog("a", 1).add(`"requestId":"new",%s`,
			message("m", call, `"tool_use"`, 70)).user("Go.").reply("ok").String(),
	}).Sessions()[0]
	if len(s.Agents) != 2 || s.Root.Own.Usage.Output != 70 || s.Agents[1].Own.Usage.Output != 100 || len(s.Problems) > 0 {
		t.Errorf("parent %+v, agent %+v, problems %v", s.Root.Own.Usage, s.Agents[1].Own.Usage, s.Problems)
	}
}

func TestResultCompletesTheLastResponseAndAddsNothing(t *testing.T) {
	a := librarytest.Load(t, files{
		"s.jsonl": mainLog("s").task("c", "Work", "Go.").result(
			"c", "ok", `{"agentId":"a","totalTokens":1400,"usage":{"input_tokens":1000,"output_tokens":400}}`,
		).String(),
		"agent-a.jsonl": agentLog("a", 1).user("Go.").block("m", text("ok"), "null", 2).String(),
	}).Sessions()[0].Agents[1]
	if a.Own.Usage != (transcript.Usage{Input: 1000, Output: 400}) {
		t.Errorf("usage is %+v", a.Own.Usage)
	}
}

func TestUsageDetailsArePriced(t *testing.T) {
	const million = `"input_tokens":1000000`
	for usage, want := range map[string]float64{
		`"cache_creation_input_tokens":3000000,"cache_creation":{"ephemeral_1h_input_tokens":1000000,` +
			`"ephemeral_5m_input_tokens":2000000}`: 22.5,
		million + `,"speed":"fast"`:                              10,
		million + `,"server_tool_use":{"web_search_requests":3}`: 5.03,
		million + `,"inference_geo":"us"`:                        5.5,
		million + `,"iterations":[{"type":"message",` + million + `},{"type":"advisor_message","model":"claude-fable-5",` +
			million + `}]`: 15,
		million + `,"iterations":[{"type":"message","model":"claude-fable-5",` +
			`"output_tokens":100000},{"type":"fallback_message","model":"claude-opus-5",` + million + `}]`: 10,
		million + `,"iterations":[{"type":"message","model":"claude-fable-5",` + million +
			`,"output_tokens":0},{"type":"fallback_message","model":"claude-opus-5",` + million + `}]`: 5,
	} {
		m := mainLog("s").add(`"type":"assistant","message":{"id":"m","model":"claude-opus-5","content":[%s],"usage":{%s}}`,
			text("ok"), usage)
		if got := librarytest.Total(librarytest.Load(t, files{"s.jsonl": m.String()})).Cost.Sum(); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s costs %v, want %v", usage, got, want)
		}
	}
}

func TestClientsBill(t *testing.T) {
	result := func(dollars, all, turn string) string {
		return `{"type":"result","subtype":"success","session_id":"s","total_cost_usd":` + dollars +
			`,"usage":{"output_tokens":` + turn + `},"modelUsage":{"m":{"outputTokens":` + all + "}}}\n"
	}
	reply := mainLog("s").reply("ok").String() // $0.0075
	for content, want := range map[string]float64{
		`{"type":"cost-state","sessionId":"s","totalCostUSD":1}` + "\n" +
			`{"type":"cost-state","sessionId":"s","totalCostUSD":3}`: 3,
		result("1", "100", "100") + result("3", "300", "200"): 3,
		result("1", "100", "100") + result("2", "200", "200"): 3,
	} {
		s := librarytest.Load(t, files{"s.jsonl": reply + content}).Sessions()[0]
		if gap, known := s.Unaccounted(); s.Bill.CostUSD != want || !known || math.Abs(gap-(want-0.0075)) > 1e-9 {
			t.Errorf("%s: bill %v, unaccounted %v", content, s.Bill.CostUSD, gap)
		}
	}
}
