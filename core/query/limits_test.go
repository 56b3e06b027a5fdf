package query

import (
	"fmt"
	"strings"
	"testing"

	"banyan/example/script"
)

func TestProblemsPastTheLimitAreCounted(t *testing.T) {
	files := map[string]string{}
	for i := range mostProblems + 1 {
		files[fmt.Sprint(i, ".json")] = "{}"
	}
	if got := ask[problemList](t, loaded(t, files), "problems", inSession{}); len(got.Problems) != mostProblems ||
		got.Count != mostProblems+1 {
		t.Errorf("%d of %d are listed", len(got.Problems), got.Count)
	}
}

func TestALongStepIsCutInThePreview(t *testing.T) {
	s := script.New("long")
	s.Main.Prompt(strings.Repeat("word ", previewBytes))
	e := loaded(t, s.Files())
	reviewed := ask[Review](t, e, "shareReview", shareChoice{Session: s.ID})
	if got := ask[previewText](t, e, "shareStep", previewStep{Selection: reviewed.Selection}); !got.Cut ||
		len(got.Text) != previewBytes {
		t.Errorf("%d bytes, cut: %t", len(got.Text), got.Cut)
	}
}
