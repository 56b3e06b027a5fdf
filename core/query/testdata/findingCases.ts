import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"finding": 0,
		"limit": 3,
		"session": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5"
	},
	"answer": [
		{
			"step": {
				"agent": "a9a278919eb85babc",
				"step": "7746a5fdb8dc046b",
				"label": "API error",
				"summary": "400 No.",
				"time": 1794301570040
			},
			"note": "parent told “completed”",
			"size": "$0.07"
		}
	]
} satisfies Exchange<"findingCases">;
