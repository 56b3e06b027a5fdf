package library_test

import (
	"maps"
	"strings"
	"testing"

	"banyan/core/library"
	"banyan/core/library/librarytest"
	"banyan/core/rows"
	"banyan/example/script"
)

func TestARenamedClientFolderInAnArchiveIsReadAsItsOriginal(t *testing.T) {
	// Each file is a session, so that reading one that should be left alone shows.
	for name, c := range map[string]struct{ wanted, unwanted []string }{
		"a.zip":             {[]string{"home/.claude-work/projects/p/a.jsonl"}, []string{"home/.claude-work/b.json"}},
		"b.zip":             {[]string{"Claude backup/projects/p/a.jsonl"}, []string{"Claude backup/todos/b.json"}},
		"claude-backup.zip": {[]string{"projects/p/a.jsonl"}, []string{"credentials.json", "backups/b.json"}},
		"c.zip":             {[]string{"work/projects/a.jsonl"}, []string{"work/.credentials.json", "work/b.json"}},
		"d.zip":             {[]string{"old/sessions/a.jsonl"}, []string{"old/auth.json", "old/log/b.log"}},
		"e.zip":             {nil, []string{"claude-old/statsig/a.json", "claude-old/settings.json"}},
		"f.zip":             {nil, []string{"shop/.claude-trace/a.jsonl"}},
		"claude-logs.zip":   {[]string{"a.jsonl", "monday/b.jsonl"}, nil},
		".claude-logs.zip":  {[]string{"a.jsonl", "monday/b.jsonl"}, nil},
		"g.zip":             {[]string{"claude-and-codex/projects/a.jsonl", "claude-and-codex/sessions/b.jsonl"}, nil},
		"h.zip":             {[]string{"claude/projects/a.jsonl", "claude/.claude/projects/b.jsonl"}, nil},
		"i.zip":             {[]string{"mine/projects/a.jsonl", "mine/b.jsonl"}, nil},
	} {
		members := files{}
		for _, member := range append(c.wanted, c.unwanted...) {
			members[member] = session(member)
		}
		lib := librarytest.Load(t, files{name: zipped(members)})
		read := map[string]bool{}
		for _, s := range lib.Sessions() {
			read[strings.TrimPrefix(s.Root.Steps[0].Thread.File.Path, name+"/")] = true
		}
		wanted := map[string]bool{}
		for _, member := range c.wanted {
			wanted[member] = true
		}
		if !maps.Equal(read, wanted) {
			t.Errorf("of %s, %v were read, want %v", name, read, c.wanted)
		}
	}
}

func TestWhyEmptyGivesTheCauseOfTheLastDropAlone(t *testing.T) {
	whole := zipped(files{"a.jsonl": session("a")})
	lib := librarytest.New()
	earlier := "nothing yet"
	for _, drop := range []struct{ name, content, want string }{
		{"cut.zip", whole[:len(whole)/2], "cut.zip: is a damaged or cut-off zip file"},
		{"/home/.cache/a.zip", zipped(files{"old/.logs/a.jsonl": session("a")}), "left out a.zip/old/.logs."},
		{"photos.zip", zipped(files{"cat.png": "x"}), "1 file of type .png"},
		{"notes.json", "{}", "only 1 file that may be JSON of some other kind"},
	} {
		lib.BeginDrop()
		librarytest.Add(t, lib, drop.name, drop.content)
		said := lib.WhyEmpty()
		if !strings.Contains(said, drop.want) || strings.Contains(said, earlier) || lib.DropHasTranscript() {
			t.Errorf("%s gives %q", drop.name, said)
		}
		earlier = drop.want
	}
}

func delegating() (s *script.Session, agents []*script.Agent) {
	s = script.New("delegating")
	s.Main.Prompt("Count.")
	for _, task := range []string{"Count the stock", "Count the till", "Count the staff"} {
		agent := s.Main.Delegate(task, task+" now.")
		agent.Reply("Twelve.")
		agents = append(agents, agent)
	}
	return s, agents
}

func TestAMainFileAloneHasOneProblemThatNamesItsFolder(t *testing.T) {
	s, agents := delegating()
	all := s.Files()
	lib := librarytest.Load(t, files{s.Main.Path(): all[s.Main.Path()]})
	want := "No log was found for 3 agents. Logs lie in the folder of the same name, " + s.ID + ". Drop it."
	if short := lib.ShortProblems("Drop it."); len(short) != 1 || short[0].Message != want || len(lib.Problems()) != 3 {
		t.Errorf("got %v", short)
	}
	librarytest.Add(t, lib, agents[0].Path(), all[agents[0].Path()])
	if short := lib.ShortProblems("Drop it."); len(short) != 2 || !strings.Contains(short[0].Message, "Count the till") {
		t.Errorf("with the folder there, got %v", short)
	}
}

func TestADamagedLineIsListedOnceForEachLog(t *testing.T) {
	damaged := func(seed string) string { return session(seed) + "{damaged\n" }
	lib := librarytest.Load(t, files{
		"a.jsonl": damaged("a"), "shop/a.jsonl": damaged("a"), "a copy.jsonl": damaged("a"), "other/a.jsonl": damaged("b"),
	})
	if problems := lib.Problems(); len(problems) != 2 || problems[0].Session == problems[1].Session {
		t.Errorf("got %v", problems)
	}
}

func TestAnAgentIsFoundByTheIDThatItHadBeforeItsLogArrived(t *testing.T) {
	s, agents := delegating()
	lib := librarytest.Load(t, files{s.Main.Path(): s.Files()[s.Main.Path()]})
	early := lib.Sessions()[0].Agents[2].ID
	for path, content := range s.Files() {
		librarytest.Add(t, lib, path, content)
	}
	whole := lib.Sessions()[0]
	want := agents[1].ID
	if found, err := library.FindAgent(whole, early); early == want || err != nil || found.ID != want {
		t.Errorf("FindAgent(%s) gives %v, %v", early, found, err)
	}
	if _, found, err := lib.Select("", early); err != nil || found.ID != want {
		t.Errorf("Select(%s) gives %v, %v", early, found, err)
	}
	window, err := rows.New(whole).Window(rows.View{Layout: rows.Nested, Focus: early}, nil, 0, 1)
	if err != nil || window.View.Focus != want {
		t.Errorf("the rows of %s are those of %s, %v", early, window.View.Focus, err)
	}
}
