import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "f7c8c3ae-f680-451d-ad06-fa9ce425139b",
		"agent": "",
		"options": {
			"images": false,
			"thinking": false,
			"system": false,
			"context": false,
			"inherited": false,
			"abandoned": false,
			"raw": false,
			"no_tools": false,
			"agents_only": false,
			"max_depth": null,
			"since": "",
			"until": "",
			"drop": [],
			"terms": [
				"shop"
			],
			"keep": [],
			"no_redact": false
		}
	},
	"partials": [
		0.08,
		0.17,
		0.26,
		0.35,
		0.43,
		0.52,
		0.61,
		0.7,
		0.73,
		0.77,
		0.81,
		0.85,
		0.88,
		0.92,
		0.96,
		1
	],
	"answer": {
		"selection": 1,
		"title": "Deploy the [term-1].",
		"agents": 1,
		"steps": 7,
		"spend": {
			"usd": 0.1270468,
			"tokens": 36293
		},
		"extras": {
			"thinking": 1
		},
		"replacements": [
			{
				"placeholder": "[term-1]",
				"reason": "chosen term",
				"text": "shop",
				"count": 3
			},
			{
				"placeholder": "[secret-1]",
				"reason": "value of DB_PASSWORD",
				"text": "Tr0ub4dor3x",
				"count": 1
			},
			{
				"placeholder": "[user-1]",
				"reason": "login name",
				"text": "dev",
				"count": 1
			}
		]
	}
} satisfies Exchange<"shareReview">;
