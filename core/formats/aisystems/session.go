package aisystems

import (
	"cmp"

	"banyan/core/formats/values"
	"banyan/core/transcript"
)

// position is where and when a record or a block was logged.
type position struct {
	span transcript.Span
	line int32
	time transcript.Time
}

// session is the state that the runtime's own reducer would have built.
type session struct {
	id            string
	key           transcript.Key
	conversations []*conversation
	byID          map[string]*conversation
	entries       map[transcript.Key]*entry // by block id, and by callKey and resultKey
	delegations   []*delegation
	byCall        map[string]*delegation // by tool use id, and by agent id
	model         string
	bill          *transcript.Bill
	unbilled      int // responses since the last total
	notes         int // events so far that are no block
}

// conversation is the main one, or a sub-agent's, named by the call that started it or by the agent.
type conversation struct {
	id        string
	entries   []*entry
	responses []transcript.Response
	paid      int // entries up to here have their response
	opening   string
}

// entry is one event, which may be made of several blocks and updates.
type entry struct {
	transcript.Event
	home    *conversation
	call    string
	pending bool
	deltas  bool // its last span is a run of deltas
}

// delegation gathers what a Task call, a subagent block and the subagent events each say of one agent.
type delegation struct {
	transcript.Subject
	brief   transcript.Key
	profile transcript.Profile
	status  transcript.Status
	time    transcript.Time
}

func newSession(id string) *session {
	s := &session{id: id, key: transcript.KeyOf(id), byID: map[string]*conversation{},
		entries: map[transcript.Key]*entry{}, byCall: map[string]*delegation{}}
	s.conversation("")
	return s
}

func (s *session) conversation(id string) *conversation {
	if id == "main" {
		id = ""
	}
	c := s.byID[id]
	if c == nil {
		c = &conversation{id: id}
		s.byID[id] = c
		s.conversations = append(s.conversations, c)
	}
	return c
}

func callKey(id string) transcript.Key   { return transcript.KeyOf(id).With(1) }
func resultKey(id string) transcript.Key { return transcript.KeyOf(id).With(2) }

// entry returns the entry with a key, which it adds to c if it is new.
func (s *session) entry(c *conversation, key transcript.Key, kind transcript.Kind) *entry {
	e := s.entries[key]
	if e == nil {
		e = &entry{Event: transcript.Event{ID: values.Join(s.key, key), Kind: kind}, home: c}
		s.entries[key] = e
		c.entries = append(c.entries, e)
	}
	return e
}

// addRecord adds a record to those that the entry's body is made from. One that says everything replaces them.
func (e *entry) addRecord(at position, whole bool) {
	e.Time = cmp.Or(at.time, e.Time)
	e.deltas = false
	if whole || e.Span.Length == 0 {
		e.Span = at.span
		e.Line = at.line
		if e.Detail != nil {
			e.Detail.More = nil
		}
		return
	}
	if e.Detail == nil {
		e.Detail = new(transcript.Detail)
	}
	e.Detail.More = append(e.Detail.More, at.span)
}

func (s *session) delegation(call string) *delegation {
	d := s.byCall[call]
	if d == nil {
		d = &delegation{Subject: transcript.Subject{Call: call}}
		s.byCall[call] = d
		s.delegations = append(s.delegations, d)
	}
	return d
}

// write adds the session's threads and claims to the file.
func (s *session) write(f *transcript.File) {
	for _, c := range s.conversations {
		t := &transcript.Thread{File: f, Session: s.id, Agent: c.id, Responses: c.responses}
		t.Open([]byte(c.opening))
		d := s.byCall[c.id]
		switch {
		case c.id == "":
			t.Bill = s.bill
		case d != nil && d.Agent != "":
			t.Agent = d.Agent
		case d != nil:
			t.Unnamed = true
			f.Claim(s.id, transcript.Start{Call: d.Call, Agent: c.id})
		}
		t.Events = c.events(d != nil && (d.status == "" || d.status == transcript.Running))
		if len(t.Events)+len(t.Responses) > 0 {
			f.Threads = append(f.Threads, t)
		}
	}
	for _, d := range s.delegations {
		s.claim(f, d)
	}
}

func (s *session) claim(f *transcript.File, d *delegation) {
	f.Claim(s.id, transcript.Request{Call: d.Call, Brief: d.brief})
	if d.Agent != "" && s.byCall[d.Agent] == d {
		f.Claim(s.id, transcript.Start{Call: d.Call, Agent: d.Agent})
	} else if d.Agent != "" {
		f.Claim(s.id, transcript.Resume{Call: d.Call, Agent: d.Agent})
	}
	profile := d.profile
	profile.Subject = d.Subject
	profile.Unlogged = true // its blocks would be in this same file
	outcome := transcript.Outcome{Subject: d.Subject, Status: d.status, Time: d.time}
	if result := s.entries[resultKey(d.Call)]; result != nil {
		outcome.Step = result.ID
	}
	f.Claim(s.id, profile, outcome)
}

// events leaves out the text blocks that streaming opened and never filled.
func (c *conversation) events(running bool) []transcript.Event {
	events := make([]transcript.Event, 0, len(c.entries))
	for _, e := range c.entries {
		if e.Size == 0 && (e.Kind == transcript.Reply || e.Kind == transcript.Thinking) {
			continue
		}
		event := e.Event
		if e.Kind == transcript.Reply && (e.pending || running) && !e.Flags.Has(transcript.EndsTurn) {
			event.Flags |= transcript.MidTurn
		}
		if e.Detail != nil {
			event.Detail = new(*e.Detail)
		}
		events = append(events, event)
	}
	return events
}
