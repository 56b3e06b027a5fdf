import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {},
	"answer": {
		"sessions": [
			"92772330-ea4b-464c-ae0b-5a1d3403cba1"
		],
		"steps": 21,
		"nothing": ""
	}
} satisfies Exchange<"loaded">;
