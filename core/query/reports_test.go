package query

import (
	"fmt"
	"maps"
	"testing"

	"github.com/google/go-cmp/cmp"

	"banyan/core/report"
	"banyan/core/transcript"
	"banyan/example/samples"
	"banyan/example/script"
)

func TestShellMessages(t *testing.T) {
	s, tester := samples.TeamRun()
	tester.Line("{damaged")
	e := loaded(t, s.Files())
	start := script.Epoch.UnixMilli()
	golden(t, e, "choose", listing{"a", []string{"b", ".git"}, []string{"b.jsonl", "b.png"}})
	golden(t, e, "companions", filePaths{[]string{"a/b.jsonl"}})
	golden(t, e, "loaded", struct{}{})
	golden(t, e, "beginDrop", struct{}{})
	golden(t, e, "paths", inSession{s.ID})
	golden(t, e, "problems", inSession{})
	golden(t, e, "sessions", sessionsRequest{Order: "date"})
	golden(t, e, "overview", overviewRequest{Midnights: []transcript.Time{start}})
	golden(t, e, "tree", treeRequest{inSession{s.ID}, "start"})
	golden(t, e, "bars", barsRequest{
		inSession{s.ID}, []string{tester.ID}, report.Viewport{From: start, To: start + 200_000, Grain: 1000},
	})
	now := momentRequest{inSession{s.ID}, []string{tester.ID}, start + 50_000}
	golden(t, e, "moment", now)
	golden(t, e, "stepTime", stepRequest{
		inAgent{inSession{s.ID}, tester.ID}, ask[report.Moment](t, e, "moment", now).Nodes[tester.ID].Step,
	})
	golden(t, e, "prices", struct{}{})
	golden(t, e, "priceFacts", struct{}{})
	golden(t, e, "warmUp", struct{}{})
	golden(t, e, "add", batch{[]BatchFile{{Path: "empty.jsonl"}}})
}

func TestOnlyTheLatestSessionsStayOpen(t *testing.T) {
	files := map[string]string{}
	var ids []string
	for i := range mostOpen + 5 {
		s := script.New(fmt.Sprint(i))
		s.Main.Prompt("Go.")
		maps.Copy(files, s.Files())
		ids = append(ids, s.ID)
	}
	e := loaded(t, files)
	for _, id := range ids {
		ask[SessionTree](t, e, "tree", inSession{id})
	}
	if diff := cmp.Diff(ids[5:], e.open.latest.Keys()); diff != "" {
		t.Error(diff)
	}
}

func TestWarmingUpLoadsNothing(t *testing.T) {
	s := script.New("warm")
	s.Main.Prompt("Go.")
	e := loaded(t, nil)
	request := Request{Name: "warmUp", JSON: []byte("{}"), Data: []byte(s.Files()[s.Main.Path()])}
	if _, err := e.Answer(t.Context(), request); err != nil || len(e.library.Sessions()) > 0 {
		t.Errorf("%d sessions, %v", len(e.library.Sessions()), err)
	}
}
