package report

import (
	"slices"

	"banyan/core/transcript"
)

// quietAfter is how long nothing must be logged for an agent to be no longer called running. A process that was
// killed leaves the same files as one that still runs.
const quietAfter = 30 * 60 * 1000

// markQuiet sets QuietFrom. An agent that waits for another is at work for as long as that one is.
func markQuiet(nodes []TreeNode) {
	lastLogged := make([]transcript.Time, len(nodes))
	for i, node := range slices.Backward(nodes) {
		lastLogged[i] = max(lastLogged[i], node.End)
		if !node.Status.Ended() {
			nodes[i].QuietFrom = lastLogged[i] + quietAfter
		}
		if node.Parent >= 0 {
			lastLogged[node.Parent] = max(lastLogged[node.Parent], lastLogged[i])
		}
	}
}

// census counts the agents below the first, and the failures among them all.
func census(run []*transcript.Agent) (agents, failed int) {
	agents, _ = transcript.Census(run[1:])
	_, failed = transcript.Census(run)
	return agents, failed
}
