package rows

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"banyan/core/library/librarytest"
	"banyan/core/transcript"
	"banyan/example/script"
)

func TestEachBriefOfAResumedAgentHasItsOwnResult(t *testing.T) {
	s := script.New("resumed")
	s.Main.Prompt("Go.")
	child := s.Main.Spawn(script.Start{Description: "Cart", Brief: "Check the cart.", Background: true})
	child.Reply("One bug.")
	s.Main.Await(child)
	s.Main.Reply("I will ask for more.")
	child.Until(s.Main.Now)
	child.Prompt("Fix it.")
	child.Fail(400, "No.")
	s.Main.Await(child)
	s.Main.Reply("Once more.")
	child.Until(s.Main.Now)
	child.Prompt("Try again.")
	child.Reply("Fixed.")
	s.Main.Await(child)

	blocks, starts, err := exchangeBlocks(librarytest.Load(t, s.Files()).Sessions()[0].Agents[1])
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for column, start := range starts {
		got = append(got, blocks[start].Label+": "+blocks[start].Text)
		if column%2 == 1 && !strings.Contains(blocks[start+1].Text, blocks[start].Text) {
			t.Errorf("for %q its parent received %q", blocks[start].Text, blocks[start+1].Text)
		}
	}
	want := []string{
		"Brief 1: Check the cart.", "Result 1: One bug.",
		"Brief 2: Fix it.", "Ended with an API error: API Error: 400 No.",
		"Brief 3: Try again.", "Result 3: Fixed.",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestABriefAfterInheritedStepsIsTheFirst(t *testing.T) {
	s := script.New("inherited")
	child := s.Main.Delegate("Summary", "The origin's prompt.")
	child.Read("cart.js", "one")
	child.Prompt("Sum it up.")
	child.Reply("One line.")
	agent := librarytest.Load(t, s.Files()).Sessions()[0].Agents[1]
	for i := range 3 {
		agent.Steps[i].Flags |= transcript.Inherited
	}
	if got := len(exchangesOf(agent)); got != 1 {
		t.Errorf("it has %d exchanges", got)
	}
}
