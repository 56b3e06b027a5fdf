import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "92772330-ea4b-464c-ae0b-5a1d3403cba1"
	},
	"answer": {
		"paths": [
			"projects/-home-dev-shop/92772330-ea4b-464c-ae0b-5a1d3403cba1.jsonl",
			"projects/-home-dev-shop/92772330-ea4b-464c-ae0b-5a1d3403cba1/subagents/agent-a96ea0b6b8e317dfd.jsonl",
			"projects/-home-dev-shop/92772330-ea4b-464c-ae0b-5a1d3403cba1/subagents/agent-areviewer-74dcb41220af0cc9.jsonl",
			"projects/-home-dev-shop/92772330-ea4b-464c-ae0b-5a1d3403cba1/subagents/agent-areviewer-a53b4bff7eb6f87f.jsonl"
		]
	}
} satisfies Exchange<"paths">;
