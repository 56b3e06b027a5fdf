import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"selection": 1,
		"agent": "",
		"step": ""
	},
	"answer": {
		"agent": "",
		"step": ""
	}
} satisfies Exchange<"shareLocate">;
