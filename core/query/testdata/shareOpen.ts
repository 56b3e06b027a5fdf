import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"key": "",
		"format": "bundle"
	},
	"answer": {
		"refusal": {
			"code": "missing_key",
			"message": "the link has no key: copy all of it, including the part after #"
		}
	}
} satisfies Exchange<"shareOpen">;
