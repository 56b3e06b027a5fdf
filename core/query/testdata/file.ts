import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"limit": 3,
		"path": "/home/dev/shop/cart.js",
		"reads": true,
		"session": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5"
	},
	"answer": {
		"touches": [
			{
				"agent": "a9a278919eb85babc",
				"step": "fdce1e51b9bacd40",
				"label": "Read",
				"time": 1794301204000
			},
			{
				"agent": "a9a278919eb85babc",
				"step": "16b759b1019a57e0",
				"label": "Edit",
				"time": 1794301206020,
				"added": 1,
				"removed": 1,
				"diffs": [
					{
						"style": "diff",
						"text": "@@ -1,1 +1,1 @@\n-const total = 0;\n+const total = 1;\n",
						"numbers": [
							[
								0,
								0
							],
							[
								1,
								0
							],
							[
								0,
								1
							]
						],
						"number": 0,
						"pages": 1,
						"short": true,
						"extent": "3 lines"
					}
				]
			}
		],
		"count": 2
	}
} satisfies Exchange<"file">;
