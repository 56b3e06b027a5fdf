package delegation

import (
	"slices"

	"banyan/core/transcript"
)

// applyAskedTiers marks the responses of an agent that its call put on the fast tier. Up to 0.152, Codex may
// record a child's tier only there.
func (l *linker) applyAskedTiers() {
	statesTier := func(t *transcript.Thread) bool { return t.StatesTier }
	for _, n := range l.placed {
		if n.call == nil || !n.call.asksForFast() || slices.ContainsFunc(n.threads, statesTier) {
			continue
		}
		for _, paid := range n.agent.Responses {
			paid.Fast = true
		}
	}
}

func (k *call) asksForFast() bool {
	for _, profile := range claimsOf[transcript.Profile](k.claims) {
		if profile.Fast {
			return true
		}
	}
	return false
}
