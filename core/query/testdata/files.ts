import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"filter": "CART",
		"limit": 3,
		"session": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5"
	},
	"answer": {
		"files": [
			{
				"path": "/home/dev/shop/cart.js",
				"short": "cart.js",
				"reads": 1,
				"changes": 1,
				"conflicts": 0,
				"editors": [
					"a9a278919eb85babc"
				]
			}
		],
		"count": 1
	}
} satisfies Exchange<"files">;
