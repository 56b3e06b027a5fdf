import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "b72d72c1-7a72-4f55-a47a-b79084b7b455"
	},
	"answer": [
		{
			"name": "Read",
			"calls": 1
		},
		{
			"name": "Edit",
			"calls": 1
		},
		{
			"name": "Agent",
			"calls": 1
		},
		{
			"name": "Bash",
			"calls": 1
		}
	]
} satisfies Exchange<"tools">;
