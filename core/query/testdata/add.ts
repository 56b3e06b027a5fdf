import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"files": [
			{
				"source": 0,
				"path": "empty.jsonl",
				"size": 0,
				"head": 0,
				"listed": false
			}
		]
	},
	"answer": {}
} satisfies Exchange<"add">;
