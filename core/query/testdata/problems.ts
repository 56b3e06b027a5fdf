import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": ""
	},
	"answer": {
		"problems": [
			{
				"kind": "bad_line",
				"path": "projects/-home-dev-shop/92772330-ea4b-464c-ae0b-5a1d3403cba1/subagents/agent-a96ea0b6b8e317dfd.jsonl",
				"line": 5,
				"message": "skipped a damaged record: not valid JSON",
				"session": "92772330-ea4b-464c-ae0b-5a1d3403cba1"
			}
		],
		"count": 1
	}
} satisfies Exchange<"problems">;
