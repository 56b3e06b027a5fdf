//go:build realdata

package realdata

import (
	"math"
	"slices"
	"testing"

	"banyan/core/cost"
	"banyan/core/library/librarytest"
)

// This gives the errors that docs/accounting.md publishes. The recordings' counts are scripted, and so are not used.
func TestTheEstimateOfOutputIsNearTheExactCounts(t *testing.T) {
	for pattern, mostOff := range map[string]float64{"samples/*": 0.15, "history": 0.05} {
		var estimated, exact float64
		var misses []float64
		for _, folder := range folders(t, pattern) {
			for _, s := range librarytest.Load(t, read(t, folder)).Sessions() {
				for _, a := range s.Agents {
					for paid, tokens := range cost.LikelyOutput(a) {
						if paid.Exact && s.Format == "claude-code" {
							estimated += tokens
							exact += float64(paid.Usage.Output)
							misses = append(misses, math.Abs(tokens/float64(paid.Usage.Output)-1))
						}
					}
				}
			}
		}
		slices.Sort(misses)
		off, median := estimated/exact-1, misses[len(misses)/2]
		t.Logf("%s: %d responses, %+.1f%% in sum, %.0f%% at the median", pattern, len(misses), 100*off, 100*median)
		if math.Abs(off) > mostOff || median > 0.15 {
			t.Errorf("%s: the estimate is further off than is published", pattern)
		}
	}
}
