import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "b72d72c1-7a72-4f55-a47a-b79084b7b455",
		"agent": "b72d72c1-7a72-4f55-a47a-b79084b7b455",
		"step": "11bd73f9b1c132fc",
		"page": 1
	},
	"answer": {
		"style": "fields",
		"items": [
			{
				"name": "path",
				"text": "/home/dev/shop/cart.js"
			}
		],
		"number": 1,
		"pages": 1,
		"short": true,
		"extent": "1 line, 0 B"
	}
} satisfies Exchange<"page">;
