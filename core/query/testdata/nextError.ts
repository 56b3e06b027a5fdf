import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "b72d72c1-7a72-4f55-a47a-b79084b7b455",
		"view": {
			"focus": "",
			"layout": "nested",
			"allOpen": false,
			"filter": {}
		},
		"from": {
			"agent": "",
			"step": ""
		},
		"backwards": false
	},
	"answer": {
		"agent": "aee802c24b3f2b693",
		"step": "cdff12d7418c8b65"
	}
} satisfies Exchange<"nextError">;
