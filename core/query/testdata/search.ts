import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"text": "cart",
		"session": "",
		"limit": 1
	},
	"partials": [
		[
			{
				"session": "b72d72c1-7a72-4f55-a47a-b79084b7b455",
				"title": "Fix the **cart**.",
				"agent": "b72d72c1-7a72-4f55-a47a-b79084b7b455",
				"description": "main",
				"step": "38b32ada57382faa",
				"kind": "prompt",
				"label": "Prompt",
				"time": 1794301200000,
				"path": "projects/-home-dev-shop/b72d72c1-7a72-4f55-a47a-b79084b7b455.jsonl",
				"line": 1,
				"before": "Fix the **",
				"match": "cart",
				"after": "**."
			}
		]
	],
	"answer": {
		"more": true
	}
} satisfies Exchange<"search">;
