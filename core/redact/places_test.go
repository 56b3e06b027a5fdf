package redact

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"banyan/core/transcript"
)

// A place is a session of a few steps. What stands between « and » is to be replaced, and nothing else.
type place struct {
	agent  transcript.Agent
	bodies []transcript.Body
}

func (p *place) add(kind transcript.Kind, tool transcript.Tool, body transcript.Body) {
	step := transcript.Step{Event: &transcript.Event{Kind: kind, Tool: tool}, Pair: -1}
	if kind == transcript.Result {
		step.Pair = int32(len(p.bodies) - 1)
	}
	p.agent.Steps = append(p.agent.Steps, step)
	p.bodies = append(p.bodies, body)
}

func (p *place) call(tool transcript.Tool, call, result transcript.Body) {
	p.add(transcript.Call, tool, call)
	p.add(transcript.Result, transcript.OtherTool, result)
}

// block adds the steps for a line "HOW SUBJECT" and the text below it.
func (p *place) block(t *testing.T, block string) {
	head, text, _ := strings.Cut(strings.TrimRight(block, "\n"), "\n")
	how, subject, _ := strings.Cut(head, " ")
	result := transcript.Body{Text: text}
	switch how {
	case "read":
		p.call(transcript.Read, transcript.Body{Path: subject}, result)
	case "grep":
		p.call(transcript.Grep, transcript.Body{Path: subject}, result)
	case "write":
		p.call(transcript.Write, transcript.Body{Path: subject, Text: text}, transcript.Body{Text: "Written."})
	case "patch":
		p.add(transcript.Call, transcript.Edit, transcript.Body{Edits: []transcript.Change{{Path: subject, Patch: text}}})
	case "run":
		p.call(transcript.Shell, transcript.Body{Command: subject}, transcript.Body{Text: text, Exit: new(0)})
	case "start":
		p.call(transcript.Shell, transcript.Body{Command: subject}, result)
	case "await":
		p.call(transcript.Await, transcript.Body{}, result)
	case "tool":
		p.call(transcript.MCP, transcript.Body{Input: []byte(subject)}, result)
	case "type":
		p.add(transcript.Command, transcript.OtherTool, transcript.Body{Command: subject})
		p.add(transcript.Output, transcript.OtherTool, result)
	case "script":
		p.add(transcript.Call, transcript.Shell, transcript.Body{Command: text})
	case "commands":
		for command := range strings.SplitSeq(text, "\n") {
			p.add(transcript.Call, transcript.Shell, transcript.Body{Command: command})
		}
	case "say":
		p.add(transcript.Prompt, transcript.OtherTool, result)
	default:
		t.Fatalf("a block cannot start with %q", how)
	}
}

func placeOf(t *testing.T, session string, spell func(string) string) *place {
	p := &place{}
	for block := range strings.SplitSeq(session, "\n#+ ") {
		p.block(t, spell(block))
	}
	return p
}

func (p *place) redact() {
	r := New(Options{})
	var tracker Origins
	origins := make([]Origin, len(p.bodies))
	for i := range p.bodies {
		origins[i] = tracker.Of(transcript.StepRef{Agent: &p.agent, Index: i}, &p.bodies[i])
		r.LearnBody(&p.bodies[i], origins[i])
	}
	for i := range p.bodies {
		r.Body(&p.bodies[i], origins[i])
	}
}

func (p *place) lines() (lines []string) {
	for _, body := range p.bodies {
		for _, text := range append(body.Texts(), new(string(body.Input))) {
			lines = append(lines, strings.Split(*text, "\n")...)
		}
	}
	return lines
}

var (
	marked      = regexp.MustCompile(`«[^»]*»`)
	placeholder = regexp.MustCompile(`\[(secret|user|email)-\d+]`)
)

// placeSessions reads files of testdata. A line "## HOW SUBJECT" starts a session, and "#+ HOW SUBJECT" adds to it.
func placeSessions(t *testing.T, names ...string) (sessions []string) {
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join("testdata", name+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		sessions = append(sessions, strings.Split(string(content), "\n## ")[1:]...)
	}
	return sessions
}

func TestPlaces(t *testing.T) {
	blank := func(text string) string { return marked.ReplaceAllString(text, "«»") }
	for _, session := range placeSessions(t, "stores", "names", "commands", "spellings", "random") {
		p := placeOf(t, session, unmark.Replace)
		p.redact()
		got := p.lines()
		want := placeOf(t, session, blank).lines()
		for i := range min(len(got), len(want)) {
			if line := placeholder.ReplaceAllString(got[i], "«»"); line != want[i] {
				t.Errorf("%.30q:\n got %s\nwant %s", session, line, want[i])
			}
		}
		if len(got) != len(want) {
			t.Errorf("%.30q: got %d lines, want %d", session, len(got), len(want))
		}
	}
}
