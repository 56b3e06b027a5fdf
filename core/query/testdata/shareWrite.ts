import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"selection": 1,
		"format": "md",
		"agent": "",
		"step": ""
	},
	"partials": [
		0.12,
		0.37,
		0.62,
		0.75,
		0.87,
		1
	],
	"answer": {
		"name": "deploy-the-term-1.md",
		"key": "",
		"session": "f7c8c3ae-f680-451d-ad06-fa9ce425139b",
		"agent": "",
		"step": ""
	}
} satisfies Exchange<"shareWrite">;
