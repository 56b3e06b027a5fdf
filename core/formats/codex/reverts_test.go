package codex_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

// Reverts are played as Codex does them: each starts a file that keeps the history up to one of its turns.
func TestRevertedTurnsAreAbandonedAndStillPaid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var prompts []string // of the history as it stands
		var starts []int     // the ordinal of each of its turns
		files := map[string]string{}
		turns := 0
		for file := range rapid.IntRange(1, 5).Draw(t, "files") {
			name := fileName(threadID(1))
			lines := []line{meta(1)}
			from := 0
			if file > 0 {
				name = fileName(threadID(1) + "_" + threadID(100+file))
				kept := rapid.IntRange(0, len(prompts)-1).Draw(t, "kept")
				if kept > 0 {
					from = starts[kept]
					lines[0].with("history_base", object{"end_ordinal_exclusive": from})
				}
				prompts = prompts[:kept]
				starts = starts[:kept]
			}
			for range rapid.IntRange(1, 3).Draw(t, "turns") {
				turns++
				prompt := fmt.Sprint("Step ", turns)
				prompts = append(prompts, prompt)
				starts = append(starts, from+len(lines))
				lines = append(lines, turn(turns), user(prompt), reply("Done."), usage(prompt))
			}
			files[name] = rollout(file, from, lines...)
			if rapid.Bool().Draw(t, "copied") {
				files["copy/"+name] = files[name]
			}
		}
		s := onlySession(t, files)
		got := textsOf(t, s.Root, transcript.Prompt)
		if !slices.Equal(got, prompts) || s.Title != prompts[0] || len(s.Root.Responses) != turns {
			t.Fatalf("%q has prompts %q and %d responses, want %q and %d", s.Title, got, len(s.Root.Responses), prompts, turns)
		}
	})
}

func TestAForkUndoesNothingOfItsOrigin(t *testing.T) {
	base := object{"thread_id": threadID(1), "end_ordinal_exclusive": 3}
	lib := librarytest.Load(t, map[string]string{
		"a.jsonl": rollout(0, 0, meta(1), turn(1), user("One"), turn(2), user("Two")),
		"b.jsonl": rollout(1, 3, meta(2).with("forked_from_id", threadID(1)).with("history_base", base), user("Other")),
	})
	expect(t, "the fork's title", lib.Sessions()[0].Title, "Other")
	expect(t, "the origin's prompts", len(textsOf(t, lib.Sessions()[1].Root, transcript.Prompt)), 2)
}
