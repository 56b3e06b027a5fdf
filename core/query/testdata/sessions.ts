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
		"order": "date"
	},
	"answer": {
		"projects": [
			{
				"path": "/home/dev/shop",
				"name": "shop",
				"total": {
					"usd": 1.3203555999999999,
					"tokens": 297713,
					"lowerBound": true
				},
				"sessions": [
					{
						"id": "92772330-ea4b-464c-ae0b-5a1d3403cba1",
						"title": "Team run",
						"start": 1794301200000,
						"end": 1794304878000,
						"agents": 3,
						"failed": 1,
						"total": {
							"usd": 1.3203555999999999,
							"tokens": 297713,
							"lowerBound": true
						}
					}
				]
			}
		],
		"shown": 1,
		"loaded": 1,
		"agents": 3,
		"failed": 1,
		"problems": 1,
		"total": {
			"usd": 1.3203555999999999,
			"tokens": 297713,
			"lowerBound": true
		}
	}
} satisfies Exchange<"sessions">;
