import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"folders": [
			".claude/projects",
			".claude/todos"
		],
		"files": [
			"a/b.jsonl",
			"a/b.png"
		]
	},
	"answer": {
		"folders": [
			true,
			false
		],
		"files": [
			true,
			false
		]
	}
} satisfies Exchange<"choose">;
