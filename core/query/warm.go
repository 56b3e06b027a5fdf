package query

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"banyan/core/library"
)

func init() { register("warm", warm) }

// warm indexes the small records of the transcript in the request's Data over and over, and keeps nothing.
// A browser optimises a function only once it has run a while, which takes a second of processor time
// that would otherwise compete with the first drop.
func warm(c *Call, _ struct{}) (struct{}, error) {
	const records, small = 30_000, 4 << 10
	sample := library.New(c)
	if err := sample.Add(c, library.Input{Size: int64(len(c.Data)), Source: bytes.NewReader(c.Data)}); err != nil {
		return struct{}{}, err
	}
	var lines []byte
	count := 1
	for _, s := range sample.Sessions() {
		for _, step := range s.Steps() {
			if raw, err := step.Raw(); err == nil && len(raw[0]) < small {
				lines, count = append(append(lines, raw[0]...), '\n'), count+1
			}
		}
	}
	for range records / count {
		if err := c.Pause(c); err != nil {
			return struct{}{}, err
		}
		rehearse(c, lines)
	}
	return struct{}{}, nil
}

// rehearse asks a new engine what the page asks when a file is dropped.
func rehearse(c *Call, file []byte) {
	e := New(rehearsal{c.host, file})
	ask := func(name, request string, args ...any) {
		_, _ = e.Answer(c, Request{Name: name, JSON: fmt.Appendf(nil, request, args...), Data: file})
	}
	ask("add", `{"files":[{"source":0,"path":"a/b.jsonl","size":%d,"head":%[1]d,"listed":true}]}`, len(file))
	ask("choose", `{"files":[%s"a/b.jsonl"]}`, strings.Repeat(`"a/subagents/agent-b.jsonl",`, 30))
	ask("sessions", `{}`)
	for _, s := range e.Library.Sessions() {
		ask("tree", `{"session":%q}`, s.ID)
		for _, layout := range []string{"nested", "timeline", "alone"} {
			ask("rows", `{"session":%q,"view":{"layout":%q},"anchor":{"time":%d},"count":8}`, s.ID, layout, s.End)
		}
		ask("nextError", `{"session":%q}`, s.ID)
		ask("detail", `{"session":%q,"step":"%s"}`, s.ID, s.Root.Steps[len(s.Root.Steps)/2].ID)
	}
}

// rehearsal is a host with one file, in memory, that never makes way.
type rehearsal struct {
	Host
	file []byte
}

func (r rehearsal) Source(int) io.ReaderAt { return bytes.NewReader(r.file) }

func (rehearsal) Yield() {}
