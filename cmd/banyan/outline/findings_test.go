package outline_test

import (
	"encoding/json"
	"testing"

	"banyan/cmd/banyan/outline"
	"banyan/core/library/librarytest"
	"banyan/core/report"
	"banyan/example/audit"
)

func TestFindingsOfTheExample(t *testing.T) {
	scope := report.Scope{Sessions: librarytest.Load(t, audit.Files()).Sessions()}
	printed, err := outline.FindingsText(t.Context(), scope, 0)
	if err != nil {
		t.Fatal(err)
	}
	librarytest.Golden(t, "findings.txt", string(printed))
	encoded, err := outline.FindingsJSON(t.Context(), scope)
	if err != nil {
		t.Fatal(err)
	}
	librarytest.Golden(t, "findings.json", string(encoded))
}

func TestNoFindings(t *testing.T) {
	if got, _ := outline.FindingsText(t.Context(), report.Scope{}, 80); string(got) != "No findings.\n" {
		t.Errorf("text is %q", got)
	}
	encoded, _ := outline.FindingsJSON(t.Context(), report.Scope{})
	var out map[string]json.RawMessage
	if err := json.Unmarshal(encoded, &out); err != nil || string(out["findings"]) != "[]" {
		t.Errorf("JSON is %s (%v)", encoded, err)
	}
}
