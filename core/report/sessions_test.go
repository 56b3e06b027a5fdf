package report

import (
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"

	"time"

	"github.com/google/go-cmp/cmp"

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
		for _, group := range ListSessions(sessions, request.Filter, request.Order, Calendar{}).Groups {
			for _, line := range group.Sessions {
				names = append(names, line.Project)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%+v: got %q, want %q", request, got, want)
		}
	}

	whole := ListSessions(sessions, SessionFilter{}, ByDate, Calendar{}).Total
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
	own := &transcript.Session{ID: "own", Project: "/shop", Repository: "/shop"}
	received := &transcript.Session{ID: "theirs", Project: "/shop", Repository: "/shop", Received: true}
	for _, s := range []*transcript.Session{own, received} {
		s.Root = &transcript.Agent{Total: transcript.Totals{Priced: true, Cost: transcript.Cost{Input: 2}}}
		s.Agents = []*transcript.Agent{s.Root}
	}
	both := ListSessions([]*transcript.Session{own, received}, SessionFilter{}, ByDate, Calendar{})
	if *both.Total.USD != 2 || len(both.Groups) != 2 || both.Groups[0].Name != sharedHeading {
		t.Errorf("beside one's own: %+v", both)
	}
	if got := both.Groups[0].Sessions[0].Project; got != "shop" {
		t.Errorf("the received session's project is %q", got)
	}
	if alone := ListSessions([]*transcript.Session{received}, SessionFilter{}, ByDate, Calendar{}); *alone.Total.USD != 2 {
		t.Errorf("alone: %+v", alone)
	}
}

func TestOtherOrdersAreOneListAndUnansweredSessionsAreFolded(t *testing.T) {
	files := map[string]string{}
	for i, project := range []string{"/a/shop", "/b/shop", "/a/shop", "/a/blog"} {
		s := script.New(fmt.Sprint(i))
		s.Project = project
		s.Main.Wait(time.Duration(i) * time.Hour)
		s.Main.Prompt(fmt.Sprint("task", i))
		s.Main.Grow([]int{3000, 2000, 1000, 0}[i])
		if i < 3 {
			s.Main.Reply("Done.")
		}
		maps.Copy(files, s.Files())
	}
	sessions := librarytest.Load(t, files).Sessions()
	for order, want := range map[SessionOrder]string{
		ByDate: "[Earlier false] /a/shop:task2 /b/shop:task1 /a/shop:task0 [No model call true] blog:task3",
		ByCost: "[ false] /a/shop:task0 /b/shop:task1 /a/shop:task2 [No model call true] blog:task3",
	} {
		var got []string
		for _, group := range ListSessions(sessions, SessionFilter{}, order, Calendar{}).Groups {
			got = append(got, fmt.Sprintf("[%s %t]", group.Name, group.Folded))
			got = append(got, convert(group.Sessions, func(line SessionLine) string {
				return line.Project + ":" + line.Title
			})...)
		}
		if diff := cmp.Diff(want, strings.Join(got, " ")); diff != "" {
			t.Errorf("by %s: %s", order, diff)
		}
	}
}

func TestASessionWhoseOwnThreadFailedCounts(t *testing.T) {
	s := script.New("failed")
	s.Main.Prompt("Go.")
	s.Main.Fail(500, "Overloaded.")
	list := ListSessions(librarytest.Load(t, s.Files()).Sessions(), SessionFilter{MinFailed: 1}, ByDate, Calendar{})
	if list.Shown != 1 || list.Failed != 1 || runOf(t, s).Tree(StartOrder).Failed != 1 {
		t.Errorf("got %+v", list)
	}
}
