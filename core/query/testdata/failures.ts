import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"limit": 3,
		"session": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5"
	},
	"answer": {
		"failures": [
			{
				"agent": "a9a278919eb85babc",
				"status": "failed",
				"time": 1794301570040,
				"last": {
					"agent": "a9a278919eb85babc",
					"step": "7746a5fdb8dc046b",
					"label": "API error",
					"summary": "400 No.",
					"time": 1794301570040
				},
				"told": {
					"agent": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5",
					"step": "01b819d168238166",
					"label": "Result",
					"summary": "agentId: a9a278919eb85babc",
					"time": 1794301570040
				},
				"parent": "misled",
				"unnoticed": true,
				"recovered": false,
				"next": [
					{
						"agent": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5",
						"step": "91b99f3389b98537",
						"label": "Reply",
						"summary": "Fixed.",
						"time": 1794301572040
					}
				]
			}
		],
		"count": 1,
		"failed": 1
	}
} satisfies Exchange<"failures">;
