package codex_test

import (
	"fmt"
	"testing"

	"banyan/core/transcript"
)

func dollars(a *transcript.Agent) string { return fmt.Sprintf("%.3f", a.Own.Cost.Sum()) }

func settings(tier any) line {
	all := object{"model": "gpt-5.5"}
	if tier != "" {
		all["service_tier"] = tier
	}
	return event("thread_settings_applied").with("thread_settings", all)
}

func TestEachResponseIsPricedAtItsTier(t *testing.T) {
	const standard, fast, both = "0.530", "1.325", "1.855"
	count := object{"input_tokens": 100_000, "output_tokens": 1000}
	tokenCount := event("token_count").with("info", object{"total_token_usage": count, "last_token_usage": count})
	for name, c := range map[string]struct {
		lines []line
		want  string
	}{
		"no tier":           {[]line{usage("a")}, standard},
		"priority":          {[]line{settings("priority"), turn(2), usage("a")}, fast},
		"fast":              {[]line{settings("fast"), reply("Done."), tokenCount}, fast},
		"flex":              {[]line{settings("flex"), usage("a")}, standard},
		"switched on":       {[]line{usage("a"), settings("fast"), usage("b")}, both},
		"switched off":      {[]line{settings("fast"), usage("a"), settings("default"), usage("b")}, both},
		"then null":         {[]line{settings("fast"), usage("a"), settings(nil), usage("b")}, both},
		"then left out":     {[]line{settings("fast"), usage("a"), settings(""), usage("b")}, both},
		"during a response": {[]line{reply("Done."), settings("fast"), usage("a")}, standard},
		"in the turn":       {[]line{turn(2).with("service_tier", "priority"), usage("a")}, fast},
		"in the usage":      {[]line{usage("a").with("service_tier", "priority"), usage("b")}, both},
	} {
		expect(t, name, dollars(sessionOf(t, c.lines...).Root), c.want)
	}
}

func TestAChildHasTheTierOfItsCallUnlessItStatesOne(t *testing.T) {
	parent := rollout(0, 0, meta(1), turn(1),
		toolCall("c", "spawn_agent", object{"message": "Weigh the pears.", "service_tier": "priority"}),
		toolResult("c", encode(object{"agent_id": threadID(2)})), usage("a"))
	for want, child := range map[string]string{
		"1.325": rollout(1, 0, meta(2), turn(2), usage("b")),
		"0.530": rollout(1, 0, meta(2), settings("default"), turn(2), usage("b")),
	} {
		s := onlySession(t, map[string]string{"parent.jsonl": parent, "child.jsonl": child})
		expect(t, "the parent", dollars(s.Root), "0.530")
		expect(t, "the child", dollars(s.Agents[1]), want)
	}
}

func TestEachWebSearchIsChargedOnce(t *testing.T) {
	hosted := func(id, action string) line {
		return item("web_search_call").with("id", id).with("action", object{"type": action, "query": "frost"})
	}
	completed := func(item object) line { return event("item_completed").with("item", item) }
	extension := completed(object{"type": "Extension", "kind": "web.search", "id": "c", "query": "frost"})
	ended := func(id string) line { return event("web_search_end").with("call_id", id).with("query", "frost") }
	run := toolCall("c", "run", object{}).with("namespace", "web")
	for name, c := range map[string]struct {
		lines []line
		want  int64
	}{
		"two":           {[]line{hosted("ws_1", "search"), hosted("ws_2", "search"), usage("a"), usage("b")}, 2},
		"pages":         {[]line{hosted("ws_1", "open_page"), hosted("ws_2", "find_in_page"), usage("a")}, 0},
		"failed":        {[]line{hosted("ws_1", "search").with("status", "failed"), usage("a")}, 0},
		"with an event": {[]line{ended("ws_1"), hosted("ws_1", "search"), usage("a")}, 1},
		"with an item": {
			[]line{completed(object{"type": "WebSearch", "id": "ws_1"}), hosted("ws_1", "search"), usage("a")}, 1,
		},
		"an extension's":  {[]line{run, extension, toolResult("c", "Frost"), usage("a")}, 1},
		"a call's":        {[]line{run, ended("c"), toolResult("c", "Frost"), usage("a")}, 1},
		"after the usage": {[]line{run, usage("a"), extension, event("turn_aborted")}, 1},
		"cut off":         {[]line{hosted("ws_1", "search"), event("turn_aborted")}, 1},
	} {
		total := sessionOf(t, c.lines...).Root.Own
		expect(t, name, total.Usage.WebSearches, c.want)
		expect(t, name, fmt.Sprintf("%.4f", total.Cost.WebSearch), fmt.Sprintf("%.4f", float64(c.want)/100))
	}
	fork := rollout(0, 0, meta(2).with("subagent_history_start_ordinal", 2), hosted("ws_1", "search"), turn(1), usage("a"))
	expect(t, "a fork's copy", onlySession(t, map[string]string{"r.jsonl": fork}).Root.Own.Usage.WebSearches, 0)
}
