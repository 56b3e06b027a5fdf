package report

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"banyan/core/library/librarytest"
	"banyan/core/transcript"
	"banyan/example/script"
)

func TestTheListLeadsWithWhatIsHappeningNow(t *testing.T) {
	now := script.Epoch.Add(100 * time.Hour)
	ask := func(a *script.Agent) { a.Call("AskUserQuestion", script.Object{"questions": []any{}}) }
	work := func(a *script.Agent) { a.Call("Bash", script.Object{"command": "make"}) }
	finish := func(a *script.Agent) { a.Reply("Done.") }
	leaveAtWork := func(a *script.Agent) {
		work(a.Spawn(script.Start{Description: "Build", Brief: "Build.", Background: true}))
		finish(a)
	}
	files := map[string]string{}
	for _, c := range []struct {
		title string
		ago   time.Duration
		end   func(*script.Agent)
	}{
		{"works", 2 * time.Minute, work}, {"delegated", 3 * time.Minute, leaveAtWork},
		{"finished", 10 * time.Minute, finish}, {"killed", time.Hour, work}, {"over", 2 * time.Hour, finish},
		{"asked", 9 * time.Hour, ask}, {"forgotten", 90 * time.Hour, ask},
	} {
		s := script.New(c.title)
		s.Main.Until(now.Add(-c.ago))
		s.Main.Prompt(c.title)
		c.end(s.Main)
		maps.Copy(files, s.Files())
	}
	calendar := Calendar{now.UnixMilli(), []Period{{"Today", now.Add(-5 * time.Hour).UnixMilli()}}}
	list := ListSessions(librarytest.Load(t, files).Sessions(), SessionFilter{}, ByDate, calendar)
	var got []string
	for _, group := range list.Groups {
		for _, line := range group.Sessions {
			got = append(got, strings.TrimSpace(fmt.Sprint(group.Name, ": ", line.Title, " ", line.Presence)))
		}
	}
	want := []string{
		"Now: finished waiting", "Now: asked waiting", "Now: works running", "Now: delegated running",
		"Today: killed", "Today: over", "Earlier: forgotten",
	}
	if diff := cmp.Diff(want, got); diff != "" || list.Waiting != 2 {
		t.Errorf("%d wait, and the list differs: %s", list.Waiting, diff)
	}
}

func TestRetentionIsMentionedWhenTheOldestSessionIsAboutToGo(t *testing.T) {
	s := script.New("old")
	s.Main.Prompt("Go.")
	sessions := librarytest.Load(t, s.Files()).Sessions()
	for days, want := range map[int]bool{3: false, 29: true, 31: true, 90: false} {
		notice := retentionNotice(sessions, script.Epoch.AddDate(0, 0, days).UnixMilli())
		if strings.Contains(notice, "cleanupPeriodDays") != want {
			t.Errorf("after %d days: %q", days, notice)
		}
	}
}

func TestTheResumeCommandRunsNothingElse(t *testing.T) {
	for _, c := range [][4]string{
		{"claude-code", "s1", "/srv/shop", "cd '/srv/shop' && claude --resume s1"},
		{"codex", "s1", "/srv/it's $(here)", `cd '/srv/it'\''s $(here)' && codex resume s1`},
		{"claude-code", "s1", `C:\Ann's`, `Set-Location -LiteralPath 'C:\Ann''s'; claude --resume s1`},
		{"claude-code", "s1", `C:\a & calc`, "claude --resume s1"},
		{"claude-code", "s1", "/srv\nreboot", "claude --resume s1"},
		{"claude-code", "s1", `/srv\'; reboot #`, "claude --resume s1"},
		{"claude-code", "--dangerous", "/srv", ""},
		{"claude-code", "s1; reboot", "/srv", ""},
		{"codey", "s1", "/srv", ""},
	} {
		s := &transcript.Session{Format: c[0], ID: c[1], Project: c[2], Root: &transcript.Agent{}}
		if got := resumeCommand(s); got != c[3] {
			t.Errorf("got %q, want %q", got, c[3])
		}
	}
}
