package analysis_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"banyan/core/analysis"
	"banyan/core/export"
	"banyan/core/export/exporttest"
	"banyan/core/library/librarytest"
	"banyan/core/transcript"
	"banyan/example/audit"
)

// figures are all that need no text. Long waits need the command, to group by.
func figures(t *testing.T, s *transcript.Session) []string {
	timeline := analysis.NewTimeline(s.Agents)
	lines := []string{fmt.Sprint(
		timeline.Split().States, timeline.Concurrency(), len(timeline.CriticalPath()),
		analysis.ContextContents(s.Agents, 1).Sources,
	)}
	for _, d := range analysis.Delegations(s.Agents) {
		lines = append(lines, fmt.Sprint(d.Peak, d.Returned))
	}
	for _, f := range timeline.Files() {
		lines = append(lines, fmt.Sprint(f.Conflicts, f.Changes, f.Reads))
	}
	findings, err := timeline.Findings(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range findings {
		if f.Kind != analysis.LongWait {
			lines = append(lines, fmt.Sprint(f.Kind, f.Cost, f.Ms, len(f.Cases)))
		}
	}
	return lines
}

func TestFiguresSurviveRedactionAndOmission(t *testing.T) {
	s := librarytest.Load(t, audit.Files()).Sessions()[0]
	for name, options := range map[string]export.Options{
		"redacted": {Terms: []string{"pricing", "release", "seeds"}},
		"no tools": {NoTools: true},
	} {
		shared := exporttest.ReadBack(t, exporttest.Select(t, s, s.Root, options))
		if diff := cmp.Diff(figures(t, s), figures(t, shared)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
