import type { Exchange } from "../../../web/src/engine/queries";

export default {
	"request": {
		"session": "7db006a1-d3c5-4d96-a4a7-3dff121b4bc5"
	},
	"answer": {
		"findings": [
			{
				"kind": "unnoticed_failure",
				"title": "Unnoticed failure",
				"size": "$0.07",
				"message": "“Fix cart” died on an error after spending $0.07, and the parent was told “completed”.",
				"advice": "Check that the work was really done, and have parents ask for evidence of it before they go on.",
				"cases": 1
			},
			{
				"kind": "long_wait",
				"title": "Long wait",
				"size": "6 min",
				"message": "1 call to “npm test” took 6 min, all of it with no model running.",
				"advice": "Run it in the background, run it less often or make it faster. If it waited for permission, allow it in advance.",
				"cases": 1
			},
			{
				"kind": "cache_rebuild",
				"title": "Cache rebuilt",
				"size": "$0.06",
				"message": "1 request paid again for 12k tokens of context that the agent already had, $0.06 more than reading them from the cache, each time after a gap of over 5 minutes.",
				"advice": "The cache expires while an agent waits. Keep a waiting agent's context small, start a fresh agent in place of waking an old one, or use the one-hour cache.",
				"cases": 1
			}
		],
		"caveat": "Findings overlap, so their sizes do not add up. ~ marks an estimate."
	}
} satisfies Exchange<"findings">;
