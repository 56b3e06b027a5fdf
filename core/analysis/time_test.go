package analysis

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"banyan/core/library/librarytest"
	"banyan/core/transcript"
	"banyan/example/script"
)

const sec = time.Second

// begin starts a session in which the model takes 10 s over each block.
func begin() (*script.Session, *script.Agent) {
	s := script.New("analysis")
	s.Main.Pace = 10 * sec
	s.Main.Model = "claude-opus-5" // $5 input, $25 output, $6.25 cache write and $0.50 cache read a million
	s.Main.Prompt("Go.")
	return s, s.Main
}

func load(t testing.TB, s *script.Session) *transcript.Session {
	t.Helper()
	return librarytest.Load(t, s.Files()).Sessions()[0]
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func seconds(at transcript.Time) int64 { return (at - script.Epoch.UnixMilli()) / 1000 }

func spell(s Segment) string {
	return fmt.Sprintf("%d-%d %s", seconds(s.Start), seconds(s.End), s.State)
}

func spellSegments(a *transcript.Agent) string {
	var parts []string
	for _, s := range Segments(a) {
		parts = append(parts, spell(s))
	}
	return strings.Join(parts, ", ")
}

func spellPath(t *Timeline) []string {
	var legs []string
	for _, leg := range t.CriticalPath() {
		legs = append(legs, leg.Agent.Label()+" "+spell(leg.Segment))
	}
	return legs
}

// overlapping has, in seconds:
//
//	main   model 0-20, waits 20-220, model 220-230, user 230-330, model 330-340
//	build  model 10-20, make 20-120, model 120-130
//	test   model 20-30, npm test 30-80, back-off 80-170, model 170-180, npm test 180-210, model 210-220
func overlapping() *script.Session {
	s, main := begin()
	build := main.Delegate("build", "Build it.")
	test := main.Delegate("test", "Test it.")
	build.Bash("cd src && make all", "built", 0, 100*sec)
	build.Reply("Built.")
	test.Bash("npm test", "ok", 0, 50*sec)
	test.Pace = 0
	test.Retry(529, 90*sec)
	test.Pace = 10 * sec
	test.Bash("CI=1 npm test -- --all", "ok", 0, 30*sec)
	test.Reply("Tested.")
	main.Await(build, test)
	main.Reply("Both done.")
	main.Wait(100 * sec)
	main.Prompt("Thanks.")
	main.Reply("Welcome.")
	return s
}

func TestSplitOfOverlappingAgents(t *testing.T) {
	timeline := NewTimeline(load(t, overlapping()).Agents)
	split := timeline.Split()
	groups, err := timeline.Waits(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	equal(t, split.States, [Idle]int64{Model: 80_000, Tool: 120_000, BackOff: 40_000, User: 100_000})
	var waits []string
	for _, w := range groups {
		waits = append(waits, fmt.Sprint(w.Name, " ", w.WallMs, " of ", w.Ms, " ", len(w.Calls)))
	}
	// While both ran, the time went to make, which ran longer.
	equal(t, waits, []string{"make all 90000 of 100000 1", "npm test 30000 of 80000 2"})
}

func TestCriticalPathEntersTheAgentThatFinishedLast(t *testing.T) {
	equal(t, spellPath(NewTimeline(load(t, overlapping()).Agents)), []string{
		"main 0-20 model", "test 20-30 model", "test 30-80 tool", "test 80-170 back_off", "test 170-180 model",
		"test 180-210 tool", "test 210-220 model", "main 220-230 model", "main 230-330 user", "main 330-340 model",
	})
}

func TestConcurrency(t *testing.T) {
	c := NewTimeline(load(t, overlapping()).Agents).Concurrency()
	var levels []string
	for _, l := range c.Levels {
		levels = append(levels, fmt.Sprintf("%d:%d", seconds(l.Time), l.Agents))
	}
	equal(t, strings.Join(levels, " "), "0:1 10:2 80:1 130:0 170:1 230:0 330:1 340:0")
	equal(t, []any{c.Peak, c.Mean}, []any{2, 270.0 / 200})
}

func TestSubtreeHasItsOwnTimeline(t *testing.T) {
	s := load(t, overlapping())
	timeline := NewTimeline(s.Subtree(s.Agents[1]))
	equal(t, timeline.Split().States, [Idle]int64{Model: 20_000, Tool: 100_000})
	equal(t, spellPath(timeline), []string{"build 10-20 model", "build 20-120 tool", "build 120-130 model"})
}

func TestCriticalPathFollowsMessagesAndNotices(t *testing.T) {
	s, main := begin()
	mate := main.Spawn(script.Start{Name: "mate", Description: "mate", Brief: "Stand by."})
	mate.Reply("Ready.")
	slow := main.Spawn(script.Start{Description: "slow", Brief: "Build.", Background: true})
	slow.Bash("make", "ok", 0, 60*sec)
	slow.Reply("Built.")
	main.Reply("Waiting.")
	main.Await(slow)
	main.Send(mate, "go", "Test the build.")
	main.Reply("Sent.")
	mate.Bash("make test", "ok", 0, 60*sec)
	mate.Send(main, "done", "It passes.")
	main.Reply("Finished.")

	var got []string
	for _, stretch := range Stretches(NewTimeline(load(t, s).Agents).CriticalPath()) {
		if stretch.Ms >= 1000 {
			got = append(got, fmt.Sprint(stretch.Agent.Label(), " ", seconds(stretch.Start)))
		}
	}
	equal(t, got, []string{"main 0", "slow 20", "main 100", "mate 110", "main 190"})
}

func TestCriticalPathIgnoresABystanderThatEndsWhileAnAgentIsIdle(t *testing.T) {
	s, main := begin()
	bystander := main.Spawn(script.Start{Description: "bystander", Brief: "One.", Background: true})
	bystander.Wait(25 * sec)
	bystander.Reply("Done.")
	worker := main.Spawn(script.Start{Description: "worker", Brief: "Two.", Background: true})
	worker.Reply("Done.")
	main.Bash("make", "ok", 0, 20*sec)
	worker.Until(main.Now)
	worker.Prompt("One more thing.")
	worker.Reply("Done again.")
	equal(t, spellPath(NewTimeline(load(t, s).Agents)), []string{
		"main 0-30 model", "main 30-50 tool", "worker 50-60 model",
	})
}

func TestSegments(t *testing.T) {
	for name, c := range map[string]struct {
		write func(a *script.Agent)
		want  string
	}{
		"time that runs backwards": {func(a *script.Agent) {
			a.Bash("make", "ok", 0, -25*sec)
			a.Wait(30 * sec)
			a.Reply("Done.")
		}, "0-25 model"},
		"a step with no time": {func(a *script.Agent) {
			a.Bash("make", "ok", 0, 5*sec)
			a.Line(`{"type":"user","message":{"role":"user","content":"Hurry."}}`)
			a.Reply("Done.")
		}, "0-10 model, 10-15 tool, 15-25 model"},
		"a question is the user's time": {func(a *script.Agent) {
			a.Tool("AskUserQuestion", script.Object{}, "Yes.", 50*sec)
		}, "0-10 model, 10-60 user"},
		"a call with no result takes no time": {func(a *script.Agent) {
			a.Call("Bash", script.Object{"command": "make"})
			a.Wait(500 * sec)
			a.Prompt("Still there?")
		}, "0-10 model, 10-510 user"},
		"a sleeping computer is not a model": {func(a *script.Agent) {
			a.Wait(time.Hour)
			a.Reply("Done.")
		}, "0-3610 user"},
		"an interrupt cuts a back-off short": {func(a *script.Agent) {
			a.Retry(429, 60*sec)
			a.Wait(-40 * sec)
			a.Interrupt()
		}, "0-20 back_off"},
	} {
		t.Run(name, func(t *testing.T) {
			s, main := begin()
			c.write(main)
			equal(t, spellSegments(load(t, s).Root), c.want)
		})
	}
}

func TestInheritedStepsTakeNoTime(t *testing.T) {
	root := *load(t, overlapping()).Root
	root.Steps = slices.Clone(root.Steps)
	for i := range root.Steps[:len(root.Steps)-2] {
		root.Steps[i].Flags |= transcript.Inherited
	}
	equal(t, spellSegments(&root), "330-340 model")
}

func TestAnAgentOfAnotherSessionHasNoSegments(t *testing.T) {
	s, main := begin()
	main.Reply("Done.")
	one, other := load(t, s), load(t, s)
	timeline := NewTimeline(one.Agents)
	equal(t, []int{len(timeline.Segments(one.Root)), len(timeline.Segments(other.Root))}, []int{1, 0})
}
