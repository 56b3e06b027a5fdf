package query

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"banyan/core/export"
	"banyan/core/seal"
	"banyan/example/script"
)

func sharedRun() *script.Session {
	s := script.New("share")
	s.Main.Prompt("Deploy the shop.")
	s.Main.Think("Carefully.")
	child := s.Main.Delegate("Read settings", "Read the settings.")
	child.Bash("cat .env", "DB_PASSWORD=Tr0ub4dor3x", 0, time.Second)
	child.Reply("Found them.")
	s.Main.Await(child)
	return s
}

func TestShareMessages(t *testing.T) {
	run := sharedRun()
	e := loaded(t, run.Files())
	golden(t, e, "shareAgents", inSession{run.ID})
	golden(t, e, "shareReview", shareChoice{
		Session: run.ID, Options: export.Options{Drop: []string{}, Terms: []string{"shop"}, Keep: []string{}},
	})
	golden(t, e, "sharePreview", previewWindow{Selection: 1, Count: 4})
	golden(t, e, "shareStep", previewStep{Selection: 1, Agent: 1, Step: 2})
	golden(t, e, "shareLocate", sharePosition{Selection: 1})
	golden(t, e, "shareWrite", shareOrder{sharePosition{Selection: 1}, "md"})
	golden(t, e, "shareOpen", sealedLink{Format: "bundle"})
	golden(t, e, "shareEnd", struct{}{})
}

func TestOnlyWhatWasReviewedIsWritten(t *testing.T) {
	run := sharedRun()
	e := loaded(t, run.Files())
	first := ask[Review](t, e, "shareReview", shareChoice{Session: run.ID})
	second := ask[Review](t, e, "shareReview", shareChoice{
		Session: run.ID, Options: export.Options{Terms: []string{"settings"}},
	})
	stale, _ := json.Marshal(shareOrder{sharePosition{Selection: first.Selection}, "md"})
	if _, err := e.Answer(t.Context(), Request{Name: "shareWrite", JSON: stale}); err == nil {
		t.Error("a selection from before the last change was written")
	}
	if got := send(t, e, "shareWrite", shareOrder{
		sharePosition{Selection: second.Selection}, "md",
	}).Output.String(); !strings.Contains(got, "Read the [term-1].") {
		t.Error(got)
	}
	for find, want := range map[string]int{"Tr0ub4dor3x": 0, "db_password=[SECRET-1]": 2, "Carefully": 0} {
		got := ask[preview](t, e, "sharePreview", previewWindow{
			Selection: second.Selection, Find: find, Count: 9,
		})
		if got.Total != want {
			t.Errorf("%q is in %+v", find, got)
		}
	}
}

func TestASelectionOfNoStepIsReviewedButNotWritten(t *testing.T) {
	run := sharedRun()
	e := loaded(t, run.Files())
	empty := ask[Review](t, e, "shareReview", shareChoice{Session: run.ID, Options: export.Options{Since: "2099-01-01"}})
	order, _ := json.Marshal(shareOrder{sharePosition{Selection: empty.Selection}, "sealed"})
	_, err := e.Answer(t.Context(), Request{Name: "shareWrite", JSON: order})
	if empty.Steps != 0 || !errors.Is(err, export.ErrEmpty) {
		t.Errorf("%d steps gave %v", empty.Steps, err)
	}
}

func TestALinkMustHoldABundleOfAKnownVersion(t *testing.T) {
	long := `{"banyan_bundle":1,"session":"s"}` + strings.Repeat("\n", 3<<20)
	for content, want := range map[string]string{
		long: "", `{"banyan_bundle":2}`: "newer_version", "PK\x03\x04": "damaged", "": "damaged",
	} {
		sealed, key, err := seal.Seal([]byte(content))
		if err != nil {
			t.Fatal(err)
		}
		var out bytes.Buffer
		answer, err := loaded(t, nil).Answer(t.Context(), Request{
			Name: "shareOpen", JSON: []byte(`{"key":"` + key + `"}`), Data: sealed, Output: &out,
		})
		if err != nil || !strings.Contains(string(answer), want) || (want == "") != (out.String() == long) {
			t.Errorf("%.30q gave %s, %v and %d bytes", content, answer, err, out.Len())
		}
	}
}
