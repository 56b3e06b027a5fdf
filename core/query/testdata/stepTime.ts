import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "92772330-ea4b-464c-ae0b-5a1d3403cba1",
		"agent": "a96ea0b6b8e317dfd",
		"step": "f876262f122a11bf"
	},
	"answer": {
		"time": 1794301212000
	}
} satisfies Exchange<"stepTime">;
