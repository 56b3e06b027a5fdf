import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "b72d72c1-7a72-4f55-a47a-b79084b7b455",
		"agent": "aee802c24b3f2b693",
		"step": "start",
		"find": {
			"text": "tests"
		}
	},
	"answer": {
		"blocks": [
			{
				"style": "prose",
				"label": "Brief",
				"html": "\u003cp\u003eRun the tests.\u003c/p\u003e\n",
				"number": 0,
				"pages": 1,
				"short": true,
				"extent": "1 line, 14 B",
				"marks": [
					"tests"
				]
			},
			{
				"style": "fields",
				"label": "Options",
				"items": [
					{
						"name": "run_in_background",
						"text": "false"
					},
					{
						"name": "subagent_type",
						"text": "general-purpose"
					}
				],
				"aside": true,
				"number": 0,
				"pages": 1,
				"short": true,
				"extent": "1 line, 0 B"
			},
			{
				"style": "prose",
				"label": "Result",
				"html": "\u003cp\u003eOne fails.\u003c/p\u003e\n",
				"number": 0,
				"pages": 1,
				"short": true,
				"extent": "1 line, 10 B"
			},
			{
				"style": "plain",
				"label": "What its parent received: the same in full",
				"text": "One fails.\nagentId: aee802c24b3f2b693",
				"aside": true,
				"number": 0,
				"pages": 1,
				"short": true,
				"extent": "2 lines"
			}
		],
		"split": 2
	}
} satisfies Exchange<"detail">;
