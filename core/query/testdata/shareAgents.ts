import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "f7c8c3ae-f680-451d-ad06-fa9ce425139b"
	},
	"answer": [
		{
			"id": "a0f7b3b8a0772a981",
			"label": "Read settings",
			"depth": 1
		}
	]
} satisfies Exchange<"shareAgents">;
