package export_test

import (
	"context"
	"errors"
	"io"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"banyan/core/export"
	"banyan/core/export/exporttest"
	"banyan/core/library/librarytest"
	"banyan/core/source"
	"banyan/core/transcript"
	"banyan/example/audit"
	"banyan/example/script"
)

func TestRoundTrip(t *testing.T) {
	for _, files := range []map[string]string{shop(), audit.Files(), {"loop.jsonl": loop}} {
		exporttest.CheckRoundTrip(t, only(t, files))
	}
}

func TestABundleBesideItsOriginalChangesNothing(t *testing.T) {
	files := audit.Files()
	s := only(t, files)
	files["whole.jsonl"] = exporttest.Bundle(t, exporttest.Select(t, s, s.Root, export.Options{}))
	if diff := cmp.Diff(exporttest.Figures(s), exporttest.Figures(only(t, files))); diff != "" {
		t.Error(diff)
	}
}

func TestASubtreeHoldsNothingFromOutside(t *testing.T) {
	s := only(t, shop())
	top := agentNamed(s, "Plan the fix")
	selection := exporttest.Select(t, s, top, exporttest.Everything)
	wantInNone(t, selection, s.ID, s.Title, top.CallID, "total wrong", "stock", "writer", "Fixed.")
	wantInAll(t, selection, "Plan a fix for the cart.", "It is added twice")
	checkSubtree(t, exporttest.ReadBack(t, selection), s.Subtree(top))

	// An agent with no log still has its brief; one that never started has nothing.
	wantInAll(t, exporttest.Select(t, s, agentNamed(s, "Check stock"), export.Options{}), "Check the stock.")
	if _, err := exporttest.Try(s, agentNamed(s, "Ask nobody"), export.Options{}); !errors.Is(err, export.ErrNoSteps) {
		t.Errorf("a refused call gave %v", err)
	}
}

const extras = `{"banyan_bundle":1,"session":"s"}
{"type":"call","flags":["inherited"],"name":"x-inherited","tool":"read","path":"x-inherited"}
{"type":"system","text":"x-system"}
{"type":"prompt","text":"Look.","note":"x-context-note","images":[{"media_type":"image/png","data":"ximages0"}]}
{"type":"context","text":"x-context"}
{"type":"hook","text":"x-context-hook"}
{"type":"hook","text":"a hook failed","flags":["error"]}
{"type":"thinking","text":"x-thinking"}
{"type":"unknown","input":{"a":"x-raw"}}
{"type":"damage","text":"x-raw-damage"}
`

func TestExtrasStayOutUnlessTicked(t *testing.T) {
	s := only(t, map[string]string{"s.jsonl": extras})
	ticks := map[string]export.Options{
		"ximages": {Images: true}, "x-thinking": {Thinking: true}, "x-system": {System: true},
		"x-context": {Context: true}, "x-inherited": {Inherited: true}, "x-raw": {Raw: true},
	}
	for ticked, options := range ticks {
		selection := exporttest.Select(t, s, s.Root, options)
		wantInAll(t, selection, ticked, "a hook failed")
		for other := range ticks {
			if other != ticked {
				wantInNone(t, selection, other)
			}
		}
		want := map[export.Reason]int{"images": 1, "thinking": 1, "system": 1, "context": 3, "inherited": 1, "raw": 2}
		if !maps.Equal(selection.Extras, want) {
			t.Errorf("with %s the extras are %v", ticked, selection.Extras)
		}
	}
}

func TestDroppingAStepDropsWhatRepeatsIt(t *testing.T) {
	s := only(t, shop())
	for _, c := range []struct {
		kind  transcript.Kind
		words string
		gone  []string
	}{
		{transcript.Call, "npm test", []string{"1 failing"}},
		{transcript.Prompt, "Find where VAT is added.", nil},
		{transcript.Call, "Find where VAT is added.", []string{"Trace VAT", "It is added twice"}},
		{transcript.Reply, "Remove the second addition.", nil},
		{transcript.Result, "Remove the second addition.", nil},
		{transcript.Message, "The draft is ready.", nil},
	} {
		selection := exporttest.Select(t, s, s.Root, export.Options{Drop: []string{stepSaying(t, s, c.kind, c.words)}})
		wantInNone(t, selection, append(c.gone, c.words)...)
		wantInAll(t, selection, "Why is the total wrong?", "Fixed.")
		if diff := cmp.Diff(exporttest.Figures(s), exporttest.Figures(exporttest.ReadBack(t, selection))); diff != "" {
			t.Errorf("dropping %q changed the figures:\n%s", c.words, diff)
		}
	}
	outside := export.Options{Drop: []string{stepSaying(t, s, transcript.Call, "Plan a fix")}}
	wantInNone(t, exporttest.Select(t, s, agentNamed(s, "Plan the fix"), outside), "Plan a fix")
	if _, err := exporttest.Try(s, s.Root, export.Options{Drop: []string{"0123"}}); err == nil {
		t.Error("a mistyped step id was accepted, which would share the step")
	}
}

func TestADroppedStepLeavesNoTitleOrPathBehind(t *testing.T) {
	run := script.New("untitled")
	run.Main.Prompt("Plan the merger with Initech.")
	run.Main.Read("deals/initech.md", "Terms")
	run.Main.Reply("Done.")
	s := only(t, run.Files())
	drop := []string{stepSaying(t, s, transcript.Prompt, "merger"), stepSaying(t, s, transcript.Call, "initech")}
	wantInNone(t, exporttest.Select(t, s, s.Root, export.Options{Drop: drop}), "merger", "nitech")
}

func TestNoHashOfTheTextLeaves(t *testing.T) {
	s := only(t, shop())
	var hashes []string
	for _, step := range s.Steps() {
		if step.Digest != 0 {
			hashes = append(hashes, step.Digest.String())
		}
	}
	wantInNone(t, exporttest.Select(t, s, s.Root, export.Options{}), hashes...)
}

func TestTheRecipientSeesTheSendersPricesAndIsTold(t *testing.T) {
	table := func(model, dollars string) []byte {
		return []byte("model\tinput\toutput\tcache_read\n" + model + strings.Repeat("\t"+dollars, 3) + "\n")
	}
	sender := librarytest.Load(t, shop())
	model := sender.Sessions()[0].Root.Model
	if err := sender.SetPrices(table(model, "100")); err != nil {
		t.Fatal(err)
	}
	s := sender.Sessions()[0]
	selection := exporttest.Select(t, s, s.Root, export.Options{})
	recipient := librarytest.Load(t, map[string]string{"s.jsonl": exporttest.Bundle(t, selection)})
	if got := librarytest.Total(recipient); got.Cost != s.Root.Total.Cost || !got.CustomPrices ||
		!strings.Contains(markdownOf(t, selection), "custom prices") {
		t.Errorf("the recipient sees %+v, want %+v", got, s.Root.Total)
	}
	if err := recipient.SetPrices(table(model, "0")); err != nil {
		t.Fatal(err)
	}
	if got := librarytest.Total(recipient); got.Cost.Sum() != 0 {
		t.Errorf("the recipient's own table gives %s", got.CostText())
	}
}

func TestEveryJobStopsWhenTold(t *testing.T) {
	s := only(t, shop())
	selection := exporttest.Select(t, s, s.Root, export.Options{})
	for name, job := range map[string]func(context.Context) error{
		"Read":          func(ctx context.Context) error { _, err := export.ReadOriginal(ctx, s); return err },
		"Seal":          func(ctx context.Context) error { _, _, err := selection.Seal(ctx); return err },
		"Find":          func(ctx context.Context) error { _, err := selection.Find(ctx, "x"); return err },
		"Review":        selection.Review,
		"WriteMarkdown": func(ctx context.Context) error { return selection.WriteMarkdown(ctx, io.Discard) },
		"WritePageData": func(ctx context.Context) error { return selection.WritePageData(ctx, io.Discard) },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		ticks := 0
		err := job(source.WithProgress(ctx, func(float64) { ticks++; cancel() }))
		if !errors.Is(err, context.Canceled) || ticks != 1 {
			t.Errorf("%s gave %v after %d ticks", name, err, ticks)
		}
	}
}
