package claude_test

import (
	"strings"
	"testing"

	"banyan/core/export"
	"banyan/core/export/exporttest"
	"banyan/core/library/librarytest"
)

func bundleOf(t librarytest.T, all files, session string, options export.Options) string {
	t.Helper()
	s, err := librarytest.Load(t, all).Session(session)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return exporttest.Bundle(t, exporttest.Select(t, s, s.Root, options))
}

// loneFork starts with its own queue row, and then copies a private conversation that delegated and was given a title.
func loneFork() files {
	fork := mainLog("fork").at(60).queue("enqueue", "Now the search.").queue("dequeue", "").at(0)
	fork.user("Plan the layoffs.").task("c1", "List staff to dismiss", "List them.").result("c1", "Three names.", "")
	fork.reply("Here is the plan.").raw(`{"type":"ai-title","aiTitle":"Redundancy scheme","sessionId":"fork"}`)
	fork.at(62).user("Now the search.").reply("It works.")
	return files{"fork.jsonl": fork.String()}
}

func TestAForkAloneSharesNothingOfItsOrigin(t *testing.T) {
	shared := bundleOf(t, loneFork(), "fork", export.Options{})
	for _, private := range []string{"layoffs", "dismiss", "List them", "Three names", "the plan", "Redundancy"} {
		if strings.Contains(shared, private) {
			t.Errorf("%q is shared:\n%s", private, shared)
		}
	}
	if !strings.Contains(shared, "Now the search.") || !strings.Contains(shared, "It works.") {
		t.Errorf("the fork's own steps are missing:\n%s", shared)
	}
	if asked := bundleOf(t, loneFork(), "fork", export.Options{Inherited: true}); !strings.Contains(asked, "layoffs") {
		t.Errorf("the origin's steps are missing although they were asked for:\n%s", asked)
	}
}

func TestAForkAlonePaysForItsOriginAndStartsAtItsOwnPrompt(t *testing.T) {
	s := librarytest.Load(t, loneFork()).Sessions()[0]
	if s.Root.Own.Usage.Output != 300 || s.Root.End-s.Root.Start > 2000 {
		t.Errorf("%d output tokens in %d ms", s.Root.Own.Usage.Output, s.Root.End-s.Root.Start)
	}
}

func TestAForkThatRestampsItsCopyIsFoundOut(t *testing.T) {
	for version, wantShared := range map[string]bool{"1.0.128": false, "2.1.0": true} {
		fork := mainLog("fork")
		fork.fields += `,"version":"` + version + `"`
		fork.at(0).user("Plan the layoffs.").at(0).reply("Here is the plan.").at(0).user("Now the search.").reply("It works.")
		shared := bundleOf(t, files{"fork.jsonl": fork.String()}, "fork", export.Options{})
		if strings.Contains(shared, "layoffs") != wantShared || !strings.Contains(shared, "Now the search.") {
			t.Errorf("%s shares:\n%s", version, shared)
		}
	}
}

func TestAPromptOlderThanTheFirstLineProvesNoFork(t *testing.T) {
	m := mainLog("s").at(5).queue("dequeue", "").at(0).user("Round the totals.").at(9).reply("Done.")
	same(t, steps(t, librarytest.Load(t, files{"s.jsonl": m.String()}), "s"), "prompt Round the totals.\nreply Done.")
}

func TestATasksOwnRecordIsNoPrompt(t *testing.T) {
	m := mainLog("s").user("Start a team.")
	m.queue("enqueue", `{"task_id":"t1","description":"ada: Read the salaries","task_type":"in_process_teammate"}`)
	m.queue("enqueue", `{"typed":"by a person"}`)
	same(t, steps(t, librarytest.Load(t, files{"s.jsonl": m.String()}), "s"), `prompt Start a team.
		prompt {"typed":"by a person"}`)
}

func TestSavedOutputsOfOneNameStayWithTheirSessions(t *testing.T) {
	all := files{}
	for _, session := range []string{"alpha", "beta", "gamma"} {
		saved := "<persisted-output>\nFull output saved to: /p/" + session + "/tool-results/b1.txt\n\nPreview:\nstart"
		all["p/"+session+".jsonl"] = mainLog(session).user("Go.").call(session, "Bash", `{}`).result(session, saved, "").
			String()
	}
	all["p/alpha/tool-results/b1.txt"] = "start of the first ledger"
	all["p/beta/tool-results/b1.txt"] = "start of the second ledger"
	for session, want := range map[string]string{"alpha": "first ledger", "beta": "second ledger", "gamma": "Preview"} {
		shared := bundleOf(t, all, session, export.Options{})
		if !strings.Contains(shared, want) || strings.Count(shared, "ledger") != strings.Count(want, "ledger") {
			t.Errorf("%s shares:\n%s", session, shared)
		}
	}
}

func TestATitleIsRedactedBeforeItIsCut(t *testing.T) {
	words := strings.Repeat("word ", 17) + "of Project Nightjar Holdings and more"
	all := files{"s.jsonl": mainLog("s").user(words).reply("Done.").String()}
	if title := librarytest.Load(t, all).Sessions()[0].Title; !strings.HasSuffix(title, "Project…") {
		t.Fatalf("the title is not cut inside the term: %q", title)
	}
	shared := bundleOf(t, all, "s", export.Options{Terms: []string{"Project Nightjar"}})
	if strings.Contains(shared, "Project") {
		t.Error(shared)
	}
}
