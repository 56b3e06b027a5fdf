import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"agent": "",
		"limit": 3,
		"session": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5"
	},
	"answer": {
		"agent": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5",
		"total": {
			"usd": 0.19175339999999996,
			"tokens": 60594
		},
		"byTokens": false,
		"cells": [
			{
				"agent": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5",
				"row": 0,
				"left": 0,
				"width": 1,
				"ownShare": 0.6398791364325223,
				"own": {
					"usd": 0.12269899999999999,
					"tokens": 24205
				},
				"total": {
					"usd": 0.19175339999999996,
					"tokens": 60594
				}
			},
			{
				"agent": "a9a278919eb85babc",
				"row": 1,
				"left": 0,
				"width": 0.3601208635674778,
				"ownShare": 1,
				"own": {
					"usd": 0.06905439999999999,
					"tokens": 36389
				},
				"total": {
					"usd": 0.06905439999999999,
					"tokens": 36389
				}
			}
		],
		"causes": [
			{
				"name": "Cache write",
				"spend": {
					"usd": 0.18111999999999998,
					"tokens": 36224
				},
				"share": 0.9445464852252946
			},
			{
				"name": "Output",
				"spend": {
					"usd": 0.0057599999999999995,
					"tokens": 288
				},
				"share": 0.030038580802217853
			},
			{
				"name": "Cache read",
				"spend": {
					"usd": 0.0048134,
					"tokens": 24067
				},
				"share": 0.025102032089131147
			},
			{
				"name": "Input",
				"spend": {
					"usd": 0.00006,
					"tokens": 15
				},
				"share": 0.000312901883356436
			}
		],
		"models": [
			{
				"name": "claude-opus-5-5",
				"spend": {
					"usd": 0.19175339999999996,
					"tokens": 60594
				},
				"share": 1
			}
		],
		"delegations": [
			{
				"agent": "a9a278919eb85babc",
				"total": {
					"usd": 0.06905439999999999,
					"tokens": 36389
				},
				"peak": 12140,
				"returned": 6,
				"receiver": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5",
				"step": "01b819d168238166"
			}
		],
		"delegated": 1,
		"results": [
			{
				"step": {
					"agent": "a9a278919eb85babc",
					"step": "16b759b1019a57e0",
					"label": "Edit",
					"summary": "cart.js",
					"time": 1794301206020
				},
				"tokens": 7,
				"requests": 1,
				"usd": 0.000035
			},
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
			},
			{
				"step": {
					"agent": "a9a278919eb85babc",
					"step": "fdce1e51b9bacd40",
					"label": "Read",
					"summary": "cart.js",
					"time": 1794301204000
				},
				"tokens": 4,
				"requests": 2,
				"usd": 0.000020799999999999997
			}
		]
	}
} satisfies Exchange<"money">;
