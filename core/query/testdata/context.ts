import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"agent": "",
		"session": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5"
	},
	"answer": {
		"agent": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5",
		"responses": 2,
		"peak": 12087,
		"points": [
			{
				"step": "3a19de3a690aaec7",
				"number": 1,
				"time": 1794301202000,
				"tokens": 12006,
				"cached": 0
			},
			{
				"step": "91b99f3389b98537",
				"number": 2,
				"time": 1794301572040,
				"tokens": 12087,
				"cached": 0,
				"rebuilt": 12006
			}
		],
		"sources": [
			{
				"name": "Replies and calls",
				"count": 1,
				"tokens": 21,
				"usd": 0.00010499999999999999
			},
			{
				"name": "Agent",
				"count": 1,
				"tokens": 6,
				"usd": 0.000029999999999999997
			},
			{
				"name": "Prompts and briefs",
				"count": 1,
				"tokens": 3,
				"usd": 0.0000156
			}
		],
		"results": [
			{
				"step": {
					"agent": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5",
					"step": "3a19de3a690aaec7",
					"label": "Agent",
					"summary": "Fix cart",
					"time": 1794301202000
				},
				"tokens": 6,
				"requests": 1,
				"usd": 0.000029999999999999997
			}
		]
	}
} satisfies Exchange<"context">;
