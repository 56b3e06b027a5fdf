import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "92772330-ea4b-464c-ae0b-5a1d3403cba1",
		"nodes": [
			"a96ea0b6b8e317dfd"
		],
		"from": 1794301200000,
		"to": 1794301400000,
		"grain": 1000
	},
	"answer": {
		"origin": 1794301200000,
		"bars": {
			"a96ea0b6b8e317dfd": {
				"model": [
					10000,
					12000,
					72000,
					74000
				],
				"tool": [
					12000,
					72000
				],
				"critical": [
					10000,
					74000
				],
				"errors": [
					72000,
					74000
				]
			}
		},
		"levels": [
			0,
			1,
			76000,
			0,
			3676000,
			1
		]
	}
} satisfies Exchange<"bars">;
