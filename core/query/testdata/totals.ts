import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"filter": {
			"text": "",
			"since": 0,
			"minUSD": 0,
			"minAgents": 0,
			"minFailed": 0
		},
		"midnights": [
			1794301200000
		]
	},
	"answer": {
		"days": [
			{
				"name": "",
				"time": 1794301200000,
				"responses": 8,
				"total": {
					"usd": 1.3203555999999999,
					"tokens": 297713
				}
			}
		],
		"models": [
			{
				"name": "claude-opus-5-5",
				"responses": 8,
				"total": {
					"usd": 1.3203555999999999,
					"tokens": 297713
				}
			}
		],
		"types": [
			{
				"name": "general-purpose",
				"responses": 3,
				"total": {
					"usd": 1.1828509999999999,
					"tokens": 236191,
					"lowerBound": true
				}
			},
			{
				"name": "main thread",
				"responses": 5,
				"total": {
					"usd": 0.13750459999999998,
					"tokens": 61522
				}
			}
		]
	}
} satisfies Exchange<"totals">;
