import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {},
	"answer": {}
} satisfies Exchange<"prices">;
