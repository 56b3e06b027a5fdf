package cost

import "banyan/core/transcript"

// What a response's text says of its output tokens, fitted to real responses with exact counts.
// docs/accounting.md gives the error, and the tests on real data hold it.
const (
	proseBytesPerToken = 3.5
	inputBytesPerToken = 3.2 // of a call's input, as JSON
	tokensPerCall      = 50  // the markup around that input, which is not logged
)

// LikelyOutput estimates the output tokens of each of an agent's responses from the sizes of its steps.
func LikelyOutput(a *transcript.Agent) map[*transcript.Paid]float64 {
	tokens := make(map[*transcript.Paid]float64, len(a.Responses))
	for i := range a.Steps {
		step := &a.Steps[i]
		switch {
		case step.Paid == nil:
		case step.Kind == transcript.Call:
			tokens[step.Paid] += tokensPerCall + float64(step.Size)/inputBytesPerToken
		case step.Kind.FromModel():
			tokens[step.Paid] += float64(step.Size) / proseBytesPerToken
		}
	}
	return tokens
}

// estimateUnlogged prices the output that the agent's responses hold but do not count. Claude Code before 2.1.70
// often logs the count from a response's start, such as 2 tokens for a page of text.
func estimateUnlogged(a *transcript.Agent) {
	if !a.Own.LowerBound {
		return
	}
	likely := LikelyOutput(a)
	for _, paid := range a.Responses {
		logged := float64(paid.Usage.Output)
		// Some of those counts are final after all, and no exact one was found below half of its estimate.
		if paid.Exact || logged >= likely[paid]/2 {
			continue
		}
		paid.UnloggedCost = (likely[paid] - logged) * paid.Rates.Output
		a.Own.UnloggedCost += paid.UnloggedCost
	}
}
