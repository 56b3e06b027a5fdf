import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5"
	},
	"answer": {
		"ms": 372040,
		"parts": [
			{
				"state": "model",
				"ms": 12000
			},
			{
				"state": "tool",
				"ms": 360040
			},
			{
				"state": "back_off",
				"ms": 0
			},
			{
				"state": "user",
				"ms": 0
			},
			{
				"state": "delegated",
				"ms": 0
			}
		],
		"tools": [
			{
				"name": "npm test",
				"command": true,
				"calls": 1,
				"ms": 360000,
				"longest": {
					"agent": "a9a278919eb85babc",
					"step": "c623a18603430ef3",
					"label": "Bash",
					"summary": "npm test",
					"time": 1794301208040
				}
			},
			{
				"name": "Read",
				"command": false,
				"calls": 1,
				"ms": 20,
				"longest": {
					"agent": "a9a278919eb85babc",
					"step": "fdce1e51b9bacd40",
					"label": "Read",
					"summary": "cart.js",
					"time": 1794301204000
				}
			},
			{
				"name": "Edit",
				"command": false,
				"calls": 1,
				"ms": 20,
				"longest": {
					"agent": "a9a278919eb85babc",
					"step": "16b759b1019a57e0",
					"label": "Edit",
					"summary": "cart.js",
					"time": 1794301206020
				}
			}
		],
		"otherMs": 0,
		"peak": 1,
		"mean": 1,
		"path": [
			{
				"agent": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5",
				"start": 1794301200000,
				"ms": 2000,
				"longest": {
					"state": "model",
					"ms": 2000
				},
				"step": {
					"agent": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5",
					"step": "3a19de3a690aaec7",
					"label": "Agent",
					"summary": "Fix cart",
					"time": 1794301202000
				}
			},
			{
				"agent": "a9a278919eb85babc",
				"start": 1794301202000,
				"ms": 368040,
				"longest": {
					"state": "tool",
					"ms": 360000
				},
				"step": {
					"agent": "a9a278919eb85babc",
					"step": "c623a18603430ef3",
					"label": "Bash",
					"summary": "npm test",
					"time": 1794301208040
				}
			},
			{
				"agent": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5",
				"start": 1794301570040,
				"ms": 2000,
				"longest": {
					"state": "model",
					"ms": 2000
				},
				"step": {
					"agent": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5",
					"step": "91b99f3389b98537",
					"label": "Reply",
					"summary": "Fixed.",
					"time": 1794301572040
				}
			}
		],
		"stretches": 3
	}
} satisfies Exchange<"waits">;
