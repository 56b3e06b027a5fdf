import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "92772330-ea4b-464c-ae0b-5a1d3403cba1",
		"order": "start"
	},
	"answer": {
		"session": "92772330-ea4b-464c-ae0b-5a1d3403cba1",
		"title": "Team run",
		"project": "/home/dev/shop",
		"format": "claude-code",
		"start": 1794301200000,
		"end": 1794304878000,
		"agents": 3,
		"failed": 1,
		"problems": 1,
		"gaps": [
			[
				1794301276000,
				1794304876000
			]
		],
		"peak": 1,
		"mean": 1,
		"nodes": [
			{
				"id": "92772330-ea4b-464c-ae0b-5a1d3403cba1",
				"parent": -1,
				"below": 4,
				"level": 1,
				"depth": 0,
				"kind": "main",
				"label": "main",
				"model": "claude-opus-5-5",
				"status": "completed",
				"failedBelow": 1,
				"linkedBy": "none",
				"color": 0,
				"start": 1794301200000,
				"end": 1794304878000,
				"own": {
					"usd": 0.13750459999999998,
					"tokens": 61522
				},
				"total": {
					"usd": 1.3203555999999999,
					"tokens": 297713,
					"lowerBound": true
				}
			},
			{
				"id": "92772330-ea4b-464c-ae0b-5a1d3403cba1\nteammate reviewer",
				"parent": 0,
				"below": 2,
				"level": 2,
				"depth": 1,
				"kind": "teammate",
				"members": 2,
				"label": "reviewer",
				"status": "completed",
				"color": 1,
				"start": 1794301202000,
				"end": 1794301208000,
				"own": {
					"usd": 0.121764,
					"tokens": 24132
				},
				"total": {
					"usd": 0.121764,
					"tokens": 24132
				}
			},
			{
				"id": "areviewer-74dcb41220af0cc9",
				"parent": 1,
				"below": 0,
				"level": 3,
				"depth": 1,
				"kind": "teammate",
				"label": "Review the cart",
				"name": "reviewer",
				"type": "general-purpose",
				"model": "claude-opus-5-5",
				"status": "completed",
				"linkedBy": "id",
				"background": true,
				"color": 1,
				"start": 1794301202000,
				"end": 1794301204000,
				"own": {
					"usd": 0.060882,
					"tokens": 12066
				},
				"total": {
					"usd": 0.060882,
					"tokens": 12066
				}
			},
			{
				"id": "areviewer-a53b4bff7eb6f87f",
				"parent": 1,
				"below": 0,
				"level": 3,
				"depth": 1,
				"kind": "teammate",
				"label": "Review the till",
				"name": "reviewer",
				"type": "general-purpose",
				"model": "claude-opus-5-5",
				"status": "completed",
				"linkedBy": "id",
				"background": true,
				"color": 1,
				"start": 1794301206000,
				"end": 1794301208000,
				"own": {
					"usd": 0.060882,
					"tokens": 12066
				},
				"total": {
					"usd": 0.060882,
					"tokens": 12066
				}
			},
			{
				"id": "a96ea0b6b8e317dfd",
				"parent": 0,
				"below": 0,
				"level": 2,
				"depth": 1,
				"kind": "agent",
				"label": "Run the tests",
				"type": "general-purpose",
				"model": "claude-opus-5-5",
				"status": "failed",
				"linkedBy": "id",
				"notes": [
					{
						"kind": "bad_line",
						"message": "Line 5 of its log could not be read."
					}
				],
				"color": 2,
				"start": 1794301210000,
				"end": 1794301274000,
				"own": {
					"usd": 1.061087,
					"tokens": 212059,
					"lowerBound": true
				},
				"total": {
					"usd": 1.061087,
					"tokens": 212059,
					"lowerBound": true
				}
			}
		]
	}
} satisfies Exchange<"tree">;
