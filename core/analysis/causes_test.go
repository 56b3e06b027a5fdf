package analysis_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"banyan/core/analysis"
	"banyan/core/export"
	"banyan/core/export/exporttest"
	"banyan/core/library/librarytest"
	"banyan/core/transcript"
	"banyan/example/script"
)

const (
	second = time.Second
	minute = time.Minute
)

// run loads what write scripts. A million tokens cost $6.25 to cache, $10 to cache for an hour and $0.50 to read.
func run(t *testing.T, write func(main *script.Agent)) *transcript.Session {
	t.Helper()
	s := script.New("causes")
	s.Main.Model = "claude-opus-5"
	s.Main.Prompt("Go.")
	write(s.Main)
	return librarytest.Load(t, s.Files()).Sessions()[0]
}

// told gives a session's findings of a kind as "cause | message | advice", and checks that its bundle gives the same.
func told(t *testing.T, s *transcript.Session, kind string) []string {
	t.Helper()
	list := func(s *transcript.Session) (lines []string) {
		findings, err := analysis.NewTimeline(s.Agents).Findings(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range findings {
			if f.Kind == kind {
				lines = append(lines, f.Cause+" | "+f.Message+" | "+f.Advice)
			}
		}
		return lines
	}
	exporttest.CheckRoundTrip(t, s)
	shared := exporttest.ReadBack(t, exporttest.Select(t, s, s.Root, export.Options{}))
	if diff := cmp.Diff(list(s), list(shared)); diff != "" {
		t.Errorf("the bundle's findings differ (-session +bundle):\n%s", diff)
	}
	return list(s)
}

// expect wants one finding that holds all the parts, or with no parts, none.
func expect(t *testing.T, got []string, parts ...string) {
	t.Helper()
	if len(got) != min(len(parts), 1) {
		t.Fatalf("got %d findings: %q", len(got), got)
	}
	for _, part := range parts {
		if !strings.Contains(got[0], part) {
			t.Errorf("%q lacks %q", got[0], part)
		}
	}
}

func progress(a *script.Agent, call string, data script.Object) {
	a.Record(script.Object{"type": "progress", "parentToolUseID": call, "data": data})
}

func TestLongWaitsAreToldApart(t *testing.T) {
	for name, c := range map[string]struct {
		write func(a *script.Agent)
		want  []string
	}{
		"a slow command": {func(a *script.Agent) {
			a.Bash("chmod +x soak.sh && ./soak.sh", "ok", 0, 7*minute)
		}, []string{"slow | 1 call to “soak.sh” took 7 min", "| Run it in the background"}},
		"overnight": {func(a *script.Agent) {
			a.Bash("make", "", 0, 9*time.Hour)
		}, []string{"permission_or_sleep |", "past its time limit of 10 min", "keep the computer awake"}},
		"a command that returns at once": {func(a *script.Agent) {
			a.Bash("git add cart.js", "", 0, 6*minute)
		}, []string{"permission | 1 call to “git add” took 6 min, though such a call returns at once"}},
		"past a stated limit": {func(a *script.Agent) {
			a.Tool("Bash", script.Object{"command": "make", "timeout": 30_000}, "ok", 6*minute)
		}, []string{"permission |", "past its time limit of 30 s"}},
		"within a stated limit": {func(a *script.Agent) {
			a.Tool("Bash", script.Object{"command": "make", "timeout": 3_600_000}, "ok", 40*minute)
		}, []string{"slow |", "| Run it in the background"}},
		"a hook before a command that then ran briefly": {func(a *script.Agent) {
			call := a.Call("Bash", script.Object{"command": "git commit"})
			progress(a, call, script.Object{"type": "hook_progress", "hookName": "PreToolUse:Bash", "command": "check"})
			a.Wait(6 * minute)
			progress(a, call, script.Object{"type": "bash_progress", "elapsedTimeSeconds": 20})
			a.Result(call, "ok")
		}, []string{"hook_or_permission |", "ran for only about 20 s"}},
		"a test runner that says it was quick": {func(a *script.Agent) {
			a.Bash("source .venv/bin/activate && pytest", "=== 65 passed in 3.91s ===", 0, 6*minute)
		}, []string{"permission |", "ran for only about 3.9 s"}},
		"a quick test runner after a slow install": {func(a *script.Agent) {
			a.Bash("pip install . && pytest", "=== 65 passed in 3.91s ===", 0, 6*minute)
		}, []string{"slow |"}},
		"one error again and again": {func(a *script.Agent) {
			for i := range 6 {
				output := fmt.Sprintf("Hook passed\nerror: signing /tmp/%c\nThe key agent refused\nfatal: no commit", 'a'+i)
				a.Bash(fmt.Sprintf("git add . && git commit -m 'Try %d'", i), output, 128, 55*second)
			}
		}, []string{"failure | 6 calls to “git commit”", "each failed after 55 s with “The key agent refused”"}},
		"tests that are as slow when they pass": {func(a *script.Agent) {
			for _, exit := range []int{1, 1, 0} {
				a.Bash("cargo test", "error: test failed", exit, 2*minute)
			}
		}, []string{"slow | 3 calls to “cargo test”"}},
		"files written while the response still streamed": {func(a *script.Agent) {
			a.Pace = 3 * minute
			var calls []string
			for i := range 4 {
				calls = append(calls, a.Call("Write", script.Object{"file_path": fmt.Sprint("/page", i), "content": "x"}))
			}
			for _, call := range calls {
				a.Result(call, "ok")
			}
		}, nil},
		"a read behind a slow command": {func(a *script.Agent) {
			build := a.Call("Bash", script.Object{"command": "make"})
			read := a.Call("Read", script.Object{"file_path": "/log"})
			a.Wait(6 * minute)
			a.Result(build, "ok")
			a.Wait(second)
			a.Result(read, "ok")
		}, []string{"slow | 1 call to “make”"}},
		"results that were logged together": {func(a *script.Agent) {
			read := a.Call("Read", script.Object{"file_path": "/log"})
			status := a.Call("Bash", script.Object{"command": "git status"})
			build := a.Call("Bash", script.Object{"command": "make"})
			a.Wait(6 * minute)
			for _, call := range []string{read, status, build} {
				a.Result(call, "ok")
			}
		}, []string{"slow | 1 call to “make” took 6 min"}},
		"a read behind an agent": {func(a *script.Agent) {
			child := a.Delegate("child", "Think.")
			read := a.Call("Read", script.Object{"file_path": "/log"})
			child.Wait(6 * minute)
			child.Reply("Done.")
			a.Await(child)
			a.Result(read, "ok")
		}, nil},
	} {
		t.Run(name, func(t *testing.T) { expect(t, told(t, run(t, c.write), analysis.LongWait), c.want...) })
	}
}

func TestAnswersThatWereAskedForAreNoIdleWakeups(t *testing.T) {
	for name, write := range map[string]func(a *script.Agent){
		"a sub-agent answers its parent": func(a *script.Agent) {
			child := a.Spawn(script.Start{Description: "child", Brief: "Look.", Background: true})
			child.Reply("Seen.")
			for i := range 7 {
				a.Send(child, "question", fmt.Sprint("Question ", i))
				child.Reply("Answer.")
			}
		},
		"a parent takes in its agents' results": func(a *script.Agent) {
			var children []*script.Agent
			for i := range 7 {
				children = append(children, a.Spawn(script.Start{Brief: fmt.Sprint("Task ", i), Background: true}))
			}
			a.Reply("Started.")
			for _, child := range children {
				child.Reply("Done.")
				a.Await(child)
				a.Reply("One more is in.")
			}
		},
	} {
		t.Run(name, func(t *testing.T) { expect(t, told(t, run(t, write), analysis.IdleWakeup)) })
	}
}

func TestABriefIsWorthRepeatingAfterAPromptOrAnEdit(t *testing.T) {
	for _, between := range []func(a *script.Agent){
		func(a *script.Agent) { a.Edit("cart.js", "0", "1") },
		func(a *script.Agent) {
			a.Reply("Reviewed.")
			a.Prompt("Do it again.")
		},
	} {
		expect(t, told(t, run(t, func(a *script.Agent) {
			for range 2 {
				child := a.Delegate("Review", "Review the cart.")
				child.Reply("Fine.")
				a.Await(child)
				between(a)
			}
		}), analysis.DuplicateBrief))
	}
}
