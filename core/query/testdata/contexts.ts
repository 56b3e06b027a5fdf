import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"limit": 3,
		"session": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5"
	},
	"answer": {
		"agents": [
			{
				"agent": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5",
				"peak": 12087,
				"sizes": [
					12006,
					12087
				]
			},
			{
				"agent": "a9a278919eb85babc",
				"peak": 12140,
				"sizes": [
					12006,
					12067,
					12140
				]
			}
		],
		"count": 2
	}
} satisfies Exchange<"contexts">;
