package outline_test

import (
	"encoding/json"
	"testing"

	"banyan/core/analysis"
	"banyan/core/library/librarytest"
	"banyan/core/outline"
	"banyan/example/audit"
)

func TestFindingsOfTheExample(t *testing.T) {
	s := librarytest.Load(t, audit.Files()).Sessions()[0]
	findings, err := analysis.NewTimeline(s.Agents).Findings(t.Context().Err)
	if err != nil {
		t.Fatal(err)
	}
	reports := []outline.Report{{Session: s, Findings: findings}}
	librarytest.Golden(t, "findings.txt", string(outline.FindingsText(reports, 0)))
	encoded, err := outline.FindingsJSON(reports)
	if err != nil {
		t.Fatal(err)
	}
	librarytest.Golden(t, "findings.json", string(encoded))
}

func TestNoFindings(t *testing.T) {
	if got := string(outline.FindingsText(nil, 80)); got != "No findings.\n" {
		t.Errorf("text is %q", got)
	}
	encoded, _ := outline.FindingsJSON(nil)
	var out map[string]json.RawMessage
	if err := json.Unmarshal(encoded, &out); err != nil || string(out["findings"]) != "[]" {
		t.Errorf("JSON is %s (%v)", encoded, err)
	}
}
