import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"selection": 1,
		"agent": 1,
		"step": 2
	},
	"answer": {
		"text": "DB_PASSWORD=[secret-1]",
		"cut": false
	}
} satisfies Exchange<"shareStep">;
