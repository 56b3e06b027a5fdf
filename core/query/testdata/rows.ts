import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "b72d72c1-7a72-4f55-a47a-b79084b7b455",
		"view": {
			"focus": "",
			"layout": "nested",
			"allOpen": false,
			"filter": {}
		},
		"anchor": {
			"agent": "aee802c24b3f2b693",
			"step": "start",
			"reveal": true
		},
		"first": -10,
		"count": 20,
		"screen": true
	},
	"answer": {
		"view": {
			"focus": "b72d72c1-7a72-4f55-a47a-b79084b7b455",
			"layout": "nested",
			"allOpen": false,
			"filter": {}
		},
		"total": 5,
		"first": 0,
		"at": 3,
		"rows": [
			{
				"agent": "b72d72c1-7a72-4f55-a47a-b79084b7b455",
				"step": "38b32ada57382faa",
				"key": "b72d72c1-7a72-4f55-a47a-b79084b7b455/38b32ada57382faa",
				"type": "step",
				"depth": 0,
				"kind": "prompt",
				"label": "Prompt",
				"summary": "Fix the cart.",
				"time": 1794301200000,
				"tokens": 5,
				"detail": {
					"blocks": [
						{
							"style": "prose",
							"html": "\u003cp\u003eFix the \u003cstrong\u003ecart\u003c/strong\u003e.\u003c/p\u003e\n",
							"number": 0,
							"pages": 1,
							"short": true,
							"extent": "1 line, 17 B"
						}
					]
				}
			},
			{
				"agent": "b72d72c1-7a72-4f55-a47a-b79084b7b455",
				"step": "baa7ceb2c21f90af",
				"key": "b72d72c1-7a72-4f55-a47a-b79084b7b455/baa7ceb2c21f90af",
				"type": "step",
				"depth": 0,
				"kind": "call",
				"tool": "read",
				"label": "Read",
				"summary": "cart.js",
				"time": 1794301202000,
				"duration": 20,
				"tokens": 11
			},
			{
				"agent": "b72d72c1-7a72-4f55-a47a-b79084b7b455",
				"step": "11bd73f9b1c132fc",
				"key": "b72d72c1-7a72-4f55-a47a-b79084b7b455/11bd73f9b1c132fc",
				"type": "step",
				"depth": 0,
				"kind": "call",
				"tool": "edit",
				"label": "Edit",
				"summary": "cart.js",
				"time": 1794301204020,
				"duration": 20,
				"tokens": 21,
				"tags": [
					"+1 −1"
				]
			},
			{
				"agent": "aee802c24b3f2b693",
				"step": "start",
				"key": "aee802c24b3f2b693/start",
				"type": "agent",
				"depth": 1,
				"label": "Test",
				"summary": "Reply: One fails.",
				"time": 1794301206040,
				"steps": 3
			},
			{
				"agent": "b72d72c1-7a72-4f55-a47a-b79084b7b455",
				"step": "55576fa465143880",
				"key": "b72d72c1-7a72-4f55-a47a-b79084b7b455/55576fa465143880",
				"type": "step",
				"depth": 0,
				"kind": "result",
				"label": "Result",
				"summary": "One fails.",
				"time": 1794301210060,
				"tokens": 10,
				"links": [
					{
						"agent": "aee802c24b3f2b693",
						"step": "start",
						"text": "Test"
					}
				]
			}
		]
	}
} satisfies Exchange<"rows">;
