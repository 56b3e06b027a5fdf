//go:build realdata

package realdata

import (
	"math"
	"slices"
	"testing"

	"banyan/core/analysis"
	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

// largest returns the first finding of each kind.
func largest(t *testing.T, s *transcript.Session) map[string]analysis.Finding {
	t.Helper()
	findings, err := analysis.NewTimeline(s.Agents).Findings(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	kinds := map[string]analysis.Finding{}
	for _, f := range slices.Backward(findings) {
		kinds[f.Kind] = f
	}
	return kinds
}

func TestFindingsOfTheTeamSession(t *testing.T) {
	s, err := librarytest.Load(t, read(t, folders(t, "history")[0])).Session("2e8aac70")
	if err != nil {
		t.Fatal(err)
	}
	found := largest(t, s)
	for kind, want := range map[string]struct{ cases, dollars, minutes float64 }{
		analysis.CacheRebuild:     {254, 144, 0},
		analysis.LongWait:         {65, 0, 86},
		analysis.IdleWakeup:       {611, 60, 0},
		analysis.RepeatedRead:     {657, 43, 0},
		analysis.RateLimit:        {41, 0, 11},
		analysis.UnnoticedFailure: {5, 0, 0},
	} {
		f := found[kind]
		for _, pair := range [][2]float64{
			{float64(len(f.Cases)), want.cases}, {f.Cost, want.dollars}, {float64(f.Ms) / 60_000, want.minutes},
		} {
			if pair[1] != 0 && math.Abs(pair[0]/pair[1]-1) > 0.15 {
				t.Errorf("%s has %v, want about %v: %s", kind, pair[0], pair[1], f.Message)
			}
		}
	}
}

func TestFindingsOfRecordings(t *testing.T) {
	for name, want := range map[string]int{
		"2.1.328-single": 0, "2.1.328-failed": 0, "2.1.328-workflow": 0, "2.1.50-failed": 3,
	} {
		found := largest(t, librarytest.Load(t, read(t, folders(t, "recordings/"+name+"/projects")[0])).Sessions()[0])
		if len(found) != min(want, 1) || len(found[analysis.UnnoticedFailure].Cases) != want {
			t.Errorf("%s: want only %d unnoticed failures, got %d kinds and %d",
				name, want, len(found), len(found[analysis.UnnoticedFailure].Cases))
		}
	}
}

func TestTimeAddsUpInEverySession(t *testing.T) {
	for _, root := range slices.Concat(folders(t, "history"), folders(t, "samples/*"), folders(t, "recordings/*")) {
		for _, s := range librarytest.Load(t, read(t, root)).Sessions() {
			timeline := analysis.NewTimeline(s.Agents)
			var split, path int64
			for _, ms := range timeline.Split().States {
				split += ms
			}
			for _, leg := range timeline.CriticalPath() {
				path += leg.End - leg.Start
			}
			if wall := s.End - s.Start; split != wall || path != wall {
				t.Errorf("%s, %s: the split is %d ms and the path %d, of %d", root, s.ID, split, path, wall)
			}
		}
	}
}
