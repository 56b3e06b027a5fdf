package library_test

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"banyan/core/export"
	"banyan/core/export/exporttest"
	"banyan/core/library/librarytest"
	"banyan/example/audit"
	"banyan/example/script"
)

func TestAReceivedSessionIsNeverMergedWithALocalOne(t *testing.T) {
	s := script.New("mine")
	s.Main.Prompt("Price the Nightjar order.")
	s.Main.Reply("Done.")
	lib := librarytest.Load(t, s.Files())
	original := lib.Sessions()[0]
	selection := exporttest.Select(t, original, original.Root, export.Options{Terms: []string{"Nightjar"}})
	link := librarytest.Input("shared.jsonl", exporttest.Bundle(t, selection))
	link.Received = true
	if err := lib.Add(t.Context(), link); err != nil {
		t.Fatal(err)
	}
	sessions := lib.Sessions()
	if len(sessions) != 2 || sessions[0].ID == sessions[1].ID || sessions[0].Received == sessions[1].Received {
		t.Fatalf("got:\n%s", librarytest.Dump(lib))
	}
	for _, session := range sessions {
		if said := librarytest.Step(&session.Root.Steps[0]); strings.Contains(said, "Nightjar") == session.Received {
			t.Errorf("received: %t, and it says %q", session.Received, said)
		}
	}
}

func TestIndexingOnManyCoresGivesTheSameResult(t *testing.T) {
	all := audit.Files()
	want := librarytest.DumpSteps(librarytest.Load(t, all))
	for range 5 {
		lib := librarytest.New()
		var workers sync.WaitGroup
		for _, path := range slices.Collect(maps.Keys(all)) {
			workers.Go(func() { _ = lib.Add(t.Context(), librarytest.Input(path, all[path])) })
		}
		workers.Wait()
		if diff := cmp.Diff(want, librarytest.DumpSteps(lib)); diff != "" {
			t.Fatal(diff)
		}
	}
}
