package report

import (
	"math"
	"strings"
	"testing"
	"time"

	"banyan/core/library/librarytest"
	"banyan/core/transcript"
	"banyan/example/audit"
	"banyan/example/samples"
	"banyan/example/script"
)

func TestSessionsAreFilteredSortedAndSummed(t *testing.T) {
	team, _ := samples.TeamRun()
	small := script.New("small")
	small.Project, small.Main.Model = "/home/dev/blog", "a-model-with-no-price"
	small.Main.Wait(48 * time.Hour)
	small.Main.Prompt("Fix the typo.")
	small.Main.Reply("Fixed.")
	files := team.Files()
	files[small.Main.Path()] = small.Files()[small.Main.Path()]
	sessions := librarytest.Load(t, files).Sessions()
	type request struct {
		Filter SessionFilter
		Order  SessionOrder
	}

	for request, want := range map[request]string{
		{Order: "date"}: "blog shop", {Order: "cost"}: "shop blog", {Order: "agents"}: "shop blog",
		{Order: "failures"}:                   "shop blog",
		{Filter: SessionFilter{Text: "TYPO"}}: "blog", {Filter: SessionFilter{MinUSD: 0.01}}: "shop",
		{Filter: SessionFilter{MinFailed: 1}}: "shop", {Filter: SessionFilter{MinAgents: 4}}: "",
		{Filter: SessionFilter{Since: script.Epoch.AddDate(0, 0, 1).UnixMilli()}}: "blog",
	} {
		var names []string
		for _, project := range ListSessions(sessions, request.Filter, request.Order).Projects {
			names = append(names, project.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%+v: got %q, want %q", request, got, want)
		}
	}

	whole := ListSessions(sessions, SessionFilter{}, ByDate).Total
	midnights := []transcript.Time{script.Epoch.UnixMilli(), script.Epoch.AddDate(0, 0, 2).UnixMilli()}
	totals := Scope{Sessions: sessions}.Overview(midnights)
	for _, shares := range [][]Part{totals.Days, totals.Models, totals.Types} {
		var tokens int64
		for _, share := range shares {
			tokens += *share.Spend.Tokens
		}
		if tokens != *whole.Tokens {
			t.Errorf("%s and the rest have %d tokens of %d", shares[0].Name, tokens, *whole.Tokens)
		}
	}
	if day := totals.Days[0]; day.Time != midnights[1] || day.Spend.USD != nil || len(day.Spend.Unpriced) != 1 {
		t.Errorf("the last day should be unpriced: %+v", day)
	}
}

func TestMoneyAddsUp(t *testing.T) {
	s := librarytest.Load(t, audit.Files()).Sessions()[0]
	money := NewRun(s, nil).Money(0)
	for name, parts := range map[string][]Part{"causes": money.Causes, "models": money.Models} {
		var dollars, shares float64
		for _, p := range parts {
			dollars += *p.Spend.USD
			shares += p.Share
		}
		if math.Abs(dollars-s.Root.Total.Cost.Sum()) > 1e-9 || math.Abs(shares-1) > 1e-9 {
			t.Errorf("the %s add up to $%f and a share of %f", name, dollars, shares)
		}
	}
}

func TestAReceivedSessionIsListedButNotCountedBesideOnesOwn(t *testing.T) {
	own := &transcript.Session{ID: "own", Project: "/shop"}
	received := &transcript.Session{ID: "theirs", Project: "/shop", Received: true}
	for _, s := range []*transcript.Session{own, received} {
		s.Root = &transcript.Agent{Total: transcript.Totals{Priced: true, Cost: transcript.Cost{Input: 2}}}
		s.Agents = []*transcript.Agent{s.Root}
	}
	both := ListSessions([]*transcript.Session{own, received}, SessionFilter{}, ByDate)
	if *both.Total.USD != 2 || len(both.Projects) != 2 || both.Projects[0].Name != sharedProject {
		t.Errorf("beside one's own: %+v", both)
	}
	if alone := ListSessions([]*transcript.Session{received}, SessionFilter{}, ByDate); *alone.Total.USD != 2 {
		t.Errorf("alone: %+v", alone)
	}
}
