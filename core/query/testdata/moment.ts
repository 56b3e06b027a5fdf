import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "92772330-ea4b-464c-ae0b-5a1d3403cba1",
		"nodes": [
			"a96ea0b6b8e317dfd"
		],
		"time": 1794301250000
	},
	"answer": {
		"counts": {
			"completed": 2,
			"running": 1
		},
		"nodes": {
			"a96ea0b6b8e317dfd": {
				"status": "running",
				"doing": "Bash npm test",
				"step": "f876262f122a11bf"
			}
		}
	}
} satisfies Exchange<"moment">;
