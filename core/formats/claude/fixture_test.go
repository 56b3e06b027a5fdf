package claude_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"banyan/core/library"
	"banyan/core/library/librarytest"
)

// log writes the lines of one thread. Each follows the last, a second later.
type log struct {
	lines   []string
	fields  string // that every line has
	prefix  string // of its uuids
	parent  string
	seconds int
}

func mainLog(session string) *log {
	return &log{fields: `"sessionId":"` + session + `"`, prefix: session, parent: "null"}
}

// agentLog starts the log of an agent of the session "s".
func agentLog(id string, second int) *log {
	return &log{
		fields: `"sessionId":"s","isSidechain":true,"agentId":"` + id + `"`, prefix: id, parent: "null", seconds: second,
	}
}

func (l *log) String() string { return strings.Join(l.lines, "\n") + "\n" }

func (l *log) raw(line string) *log {
	l.lines = append(l.lines, line)
	return l
}

func (l *log) stamp() string {
	l.seconds++
	return fmt.Sprintf(`"timestamp":"2026-06-01T10:%02d:%02d.000Z"`, l.seconds/60, l.seconds%60)
}

func (l *log) add(format string, args ...any) *log {
	id := fmt.Sprintf(`"%s-%d"`, l.prefix, len(l.lines)+1)
	l.raw(fmt.Sprintf(`{"parentUuid":%s,%s,%s,"uuid":%s,%s}`,
		l.parent, l.fields, fmt.Sprintf(format, args...), id, l.stamp()))
	l.parent = id
	return l
}

// after makes the next line follow the record with the given uuid.
func (l *log) after(uuid string) *log {
	l.parent = `"` + uuid + `"`
	return l
}

func (l *log) at(second int) *log {
	l.seconds = second
	return l
}

func (l *log) user(text string) *log { return l.add(`"type":"user","message":{"content":%q}`, text) }

func message(id, block, stop string, output int) string {
	return fmt.Sprintf(
		`"message":{"id":%q,"model":"claude-opus-5","content":[%s],"stop_reason":%s,"usage":{"input_tokens":1000,`+
			`"output_tokens":%d}},"type":"assistant"`,
		id, block, stop, output)
}

func text(s string) string { return fmt.Sprintf(`{"type":"text","text":%q}`, s) }

func toolUse(id, tool, input string) string {
	return fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":%s}`, id, tool, input)
}

func (l *log) block(id, block, stop string, output int) *log {
	return l.add("%s", message(id, block, stop, output))
}

func (l *log) reply(s string) *log {
	return l.block(fmt.Sprintf("m-%s-%d", l.prefix, len(l.lines)), text(s), `"end_turn"`, 100)
}

func (l *log) call(id, tool, input string) *log {
	return l.block("m-"+id, toolUse(id, tool, input), `"tool_use"`, 100)
}

func (l *log) task(id, description, prompt string) *log {
	return l.call(id, "Task", fmt.Sprintf(`{"description":%q,"prompt":%q,"subagent_type":"general"}`, description, prompt))
}

func (l *log) result(id, content, outcome string) *log {
	if outcome != "" {
		outcome = `,"toolUseResult":` + outcome
	}
	return l.add(`"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":%q,"content":%q}]}%s`,
		id, content, outcome)
}

func (l *log) failure(id, content string) *log {
	return l.add(
		`"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":%q,"is_error":true,"content":%q}]}`, id,
		content,
	)
}

func (l *log) apiError() *log {
	return l.add(`"type":"assistant","isApiErrorMessage":true,"message":{"model":"<synthetic>","content":[%s]}`,
		text("API Error: 500"))
}

func (l *log) queue(operation, content string) *log {
	return l.raw(fmt.Sprintf(`{"type":"queue-operation","operation":%q,"content":%q,%s,%s}`,
		operation, content, l.fields, l.stamp()))
}

type files = map[string]string

func same(t *testing.T, got, want string) {
	t.Helper()
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(want)) {
		lines = append(lines, strings.TrimLeft(line, "\t"))
	}
	if diff := cmp.Diff(strings.Join(lines, ""), strings.TrimSpace(got)); diff != "" {
		t.Errorf("-want +got:\n%s\ngot:\n%s", diff, got)
	}
}

// shape is the tree and the problems, without figures.
func shape(lib *library.Library) string {
	var out strings.Builder
	for _, s := range lib.Sessions() {
		for _, a := range s.Agents {
			if a.Parent == nil {
				fmt.Fprintf(&out, "%s\n", s.ID)
			} else {
				fmt.Fprintf(
					&out, "%s%s %s %s %s by %s\n", strings.Repeat("  ", a.Depth), a.ID, a.Kind, a.Status, "<"+a.CallID+">", a.LinkedBy,
				)
			}
		}
	}
	for _, p := range lib.Problems() {
		fmt.Fprintf(&out, "%s %s:%d\n", p.Kind, p.Path, p.Line)
	}
	return out.String()
}

// steps lists the steps of one agent, or with the session's id those of its own thread.
func steps(t *testing.T, lib *library.Library, id string) string {
	t.Helper()
	_, agent, err := lib.Select("", id)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for i := range agent.Steps {
		lines = append(lines, librarytest.Step(&agent.Steps[i]))
	}
	return strings.Join(lines, "\n")
}
