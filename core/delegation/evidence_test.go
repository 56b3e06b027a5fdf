package delegation_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"banyan/core/delegation"
	. "banyan/core/transcript" //nolint:revive,staticcheck // the tables below are written in its words
)

// scene is the logs and the evidence of the session "s", as a reader would give them. Times are in seconds.
type scene struct {
	logs     map[string][]Event // by agent id; "" is the session's own thread
	evidence []Evidence
}

func at(second int64) Time { return 1_800_000_000_000 + second*1000 }

func prompt(second int64, text string) Event {
	return Event{Kind: Prompt, Time: at(second), Digest: KeyOf(text), Size: 1}
}

func call(second int64, id string) Event {
	return Event{Kind: Call, Tool: Delegate, Time: at(second), Call: KeyOf(id)}
}

func result(second int64, id string) Event {
	return Event{ID: KeyOf("result " + id), Kind: Result, Time: at(second), Call: KeyOf(id)}
}

func event(second int64, kind Kind, flags Flags) Event {
	return Event{Kind: kind, Time: at(second), Flags: flags}
}

func done(second int64) Event { return event(second, Reply, EndsTurn) }

func asks(call, brief string) Request { return Request{Call: call, Brief: KeyOf(brief)} }

// files puts each log in a file of its own, and the evidence in another.
func (s scene) files() []*File {
	claims := &File{Path: "evidence", Format: &Format{}}
	claims.Claim("s", s.evidence...)
	files := []*File{claims}
	for agent, events := range s.logs {
		f := &File{Path: "log " + agent, Format: &Format{}}
		thread := &Thread{File: f, Session: "s", Agent: agent, Start: events[0].Time}
		for i, e := range events {
			if e.ID == 0 {
				e.ID = KeyOf(fmt.Sprint(agent, " ", i))
			}
			thread.Events = append(thread.Events, e)
		}
		f.Threads = []*Thread{thread}
		files = append(files, f)
	}
	return files
}

// link describes each agent in the order of the tree, and checks that the order of the files does not matter.
func link(t *testing.T, s scene, describe func(*Agent) string) string {
	t.Helper()
	var first string
	for seed := range uint64(5) {
		files := s.files()
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
		var lines []string
		for _, session := range delegation.Link(files, nil) {
			for _, a := range session.Agents[1:] {
				lines = append(lines, describe(a))
			}
		}
		got := strings.Join(lines, "; ")
		if seed > 0 && got != first {
			t.Fatalf("one order of the files gives %q, and another %q", first, got)
		}
		first = got
	}
	return first
}

type logs = map[string][]Event

func TestEvidenceMakesTheTree(t *testing.T) {
	twoCalls := []Event{prompt(0, "Go."), call(1, "c1"), call(2, "c2")}
	for _, c := range []struct {
		name string
		scene
		want string
	}{
		{"a start names both sides",
			scene{logs{"": twoCalls, "a": {prompt(3, "x")}}, []Evidence{Start{Call: "c2", Agent: "a"}}},
			"a under s at c2 by id"},
		{"a start with no log still makes a node",
			scene{logs{"": twoCalls}, []Evidence{Start{Call: "c1", Agent: "a"}}},
			"a under s at c1 by id, no log"},
		{"a request with no agent makes a node with the call's id",
			scene{logs{"": twoCalls}, []Evidence{asks("c1", "x")}},
			"c1 under s at c1 by none, no log"},
		{"a mention of an unknown agent makes nothing",
			scene{logs{"": twoCalls}, []Evidence{Mention{Call: "c1", Agent: "shell"}}},
			""},
		{"a mention of a logged agent links it",
			scene{logs{"": twoCalls, "a": {prompt(3, "x")}}, []Evidence{Mention{Call: "c1", Agent: "a"}}},
			"a under s at c1 by id"},
		{"an id outranks a guess from prose",
			scene{logs{"": twoCalls, "a": {prompt(3, "x")}},
				[]Evidence{Start{Call: "c1", Agent: "a", By: ByText}, Start{Call: "c2", Agent: "a"}}},
			"a under s at c2 by id"},
		{"an id outranks a prompt",
			scene{logs{"": twoCalls, "a": {prompt(3, "x")}}, []Evidence{asks("c1", "x"), Start{Call: "c2", Agent: "a"}}},
			"c1 under s at c1 by none, no log; a under s at c2 by id"},
		{"prompts pair calls with logs whatever their order",
			scene{logs{"": twoCalls, "a": {prompt(3, "y")}, "b": {prompt(4, "x")}},
				[]Evidence{asks("c1", "x"), asks("c2", "y")}},
			"b under s at c1 by prompt; a under s at c2 by prompt"},
		{"one prompt twice goes to the calls in turn",
			scene{logs{"": twoCalls, "a": {prompt(3, "x")}, "b": {prompt(4, "x")}},
				[]Evidence{asks("c1", "x"), asks("c2", "x")}},
			"a under s at c1 by prompt; b under s at c2 by prompt"},
		{"a log with no prompt is linked by time",
			scene{logs{"": twoCalls, "a": {done(3)}}, []Evidence{asks("c1", "x")}},
			"a under s at c1 by time"},
		{"time links no log whose prompt is another",
			scene{logs{"": twoCalls, "a": {prompt(3, "y")}}, []Evidence{asks("c1", "x")}},
			"c1 under s at c1 by none, no log; a under s by none"},
		{"a stated parent and a name find the call",
			scene{logs{"": twoCalls, "a": {done(3)}}, []Evidence{
				Request{Call: "c2"}, Profile{Subject: Subject{Call: "c2"}, Name: "ada"},
				Parentage{Agent: "a", Parent: "s"}, Profile{Subject: Subject{Agent: "a"}, Name: "ada"},
			}},
			"a under s at c2 by name"},
		{"a stated parent places an agent that has no call",
			scene{logs{"": twoCalls, "a": {prompt(3, "x")}, "b": {prompt(4, "y")}},
				[]Evidence{Parentage{Agent: "b", Parent: "a"}}},
			"a under s by none; b under a by id"},
		{"a workflow's members hang under its launch",
			scene{logs{"": twoCalls, "a": {prompt(3, "x")}, "b": {prompt(4, "y")}}, []Evidence{
				Launch{Call: "c2", Run: "r"}, Membership{Agent: "a", Run: "r"}, Membership{Agent: "b", Run: "r"},
			}},
			"a under s at c2 by folder; b under s at c2 by folder"},
		{"a resume makes no second node",
			scene{logs{"": twoCalls, "a": {prompt(1, "x")}},
				[]Evidence{Start{Call: "c1", Agent: "a"}, Request{Call: "c2"}, Resume{Call: "c2", Agent: "a"}}},
			"a under s at c1 by id"},
		{"presence makes a node with no call and no log",
			scene{logs{"": twoCalls}, []Evidence{Presence{Agent: "a"}}},
			"a under s by none, no log"},
		{"the link back up is the one that is circular",
			scene{logs{"": twoCalls, "a": {prompt(3, "x"), call(4, "c3")}, "b": {prompt(5, "y"), call(6, "c4")}},
				[]Evidence{Start{Call: "c4", Agent: "a"}, Start{Call: "c3", Agent: "b"}, Start{Call: "c1", Agent: "a"}}},
			"a under s at c1 by id; b under a at c3 by id"},
	} {
		got := link(t, c.scene, func(a *Agent) string {
			line := a.ID + " under " + a.Parent.ID
			if a.CallID != "" {
				line += " at " + a.CallID
			}
			line += " by " + string(a.LinkedBy)
			if a.NoLog {
				line += ", no log"
			}
			return line
		})
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}

func TestEvidenceDecidesTheStatus(t *testing.T) {
	agent := Subject{Agent: "a"}
	told := func(status Status) Evidence {
		return Outcome{Subject: agent, Status: status, Time: at(10), Step: KeyOf("result c")}
	}
	working := event(5, Reply, MidTurn)
	for _, c := range []struct {
		name     string
		log      []Event
		evidence []Evidence
		want     Status
	}{
		{"its log ends its turn", []Event{done(5)}, nil, Completed},
		{"its log stops short", []Event{working}, nil, Running},
		{"it has no log and no outcome", nil, nil, Spawning},
		{"it has no log but an outcome", nil, []Evidence{told(Failed)}, Failed},
		{"an outcome ends a log that stops short", []Event{working}, []Evidence{told(Stopped)}, Stopped},
		{"its own failure outranks what its parent was told",
			[]Event{event(5, Failure, 0)}, []Evidence{told(Completed)}, Failed},
		{"its own interrupt does too", []Event{event(5, Interrupt, 0)}, []Evidence{told(Completed)}, Stopped},
		{"it worked on after the outcome", []Event{working, event(60, Call, 0)}, []Evidence{told(Completed)}, Running},
		{"one result says both", nil, []Evidence{told(Failed), told(Completed)}, Failed},
		{"an outcome names the teammate", []Event{working},
			[]Evidence{Profile{Subject: agent, Name: "ada"}, NamedOutcome{Name: "ada", Status: Stopped, Time: at(10)}},
			Stopped},
		{"a bundle's verdict stands in for the log", nil, []Evidence{Verdict{Agent: "a", Status: Stopped}}, Stopped},
	} {
		s := scene{logs{"": {prompt(0, "Go."), call(1, "c"), result(10, "c")}}, c.evidence}
		s.evidence = append(s.evidence, Start{Call: "c", Agent: "a"})
		if c.log != nil {
			s.logs["a"] = append([]Event{prompt(2, "x")}, c.log...)
		}
		if got := link(t, s, func(a *Agent) string { return string(a.Status) }); got != string(c.want) {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestTheFirstProfileToStateAFieldWins(t *testing.T) {
	s := scene{logs{"": {prompt(0, "Go."), call(1, "c")}}, []Evidence{
		Start{Call: "c", Agent: "a"},
		Profile{Subject: Subject{Agent: "a"}, Description: "Review the cart"},
		Profile{Subject: Subject{Agent: "a"}, Description: "Something else", Type: "reviewer"},
	}}
	got := link(t, s, func(a *Agent) string { return a.Description + ", " + a.Type })
	if got != "Review the cart, reviewer" {
		t.Error(got)
	}
}
