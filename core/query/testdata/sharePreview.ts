import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"selection": 1,
		"find": "",
		"from": 0,
		"count": 4
	},
	"answer": {
		"total": 10,
		"rows": [
			{
				"agent": 0,
				"step": -1,
				"id": "",
				"label": "main",
				"summary": "claude-opus-5-5 · f7c8c3ae-f680-451d-ad06-fa9ce425139b · /home/[user-1]/[term-1] · Deploy the [term-1]."
			},
			{
				"agent": 0,
				"step": 0,
				"id": "6681d0941633ee1c",
				"label": "Prompt",
				"summary": "Deploy the [term-1]."
			},
			{
				"agent": 0,
				"step": 1,
				"id": "f5b24bf7bc15dc86",
				"label": "Thinking",
				"summary": "",
				"reason": "thinking"
			},
			{
				"agent": 0,
				"step": 2,
				"id": "8b7fbdc1723c3771",
				"label": "Agent",
				"summary": "Read settings"
			}
		]
	}
} satisfies Exchange<"sharePreview">;
