package claude

import (
	"bytes"
	"slices"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

func (r *reader) user(t *thread, rec *record) {
	content := rec.message.Get("content")
	before := len(t.Events)
	r.content(t, rec, content, 0)
	added := t.Events[before:]
	if t.places != nil && slices.ContainsFunc(added, func(e transcript.Event) bool { return e.Kind == transcript.Prompt }) {
		t.rewind(rec)
	}
	if len(t.queue) > 0 && slices.ContainsFunc(added, func(e transcript.Event) bool { return e.Kind != transcript.Result && e.Kind != transcript.Context }) {
		t.delivered(slices.Clone(added), true)
	}
}

// content adds the events of a user record's content, a string or a list of blocks.
func (r *reader) content(t *thread, rec *record, content jsonl.Value, flags transcript.Flags) {
	e := transcript.Event{Flags: flags}
	if content.IsString() {
		r.userText(t, rec, content, e)
	}
	for _, block := range content.All() {
		if r.tooMany(rec, int(e.Part)) {
			return
		}
		switch kind := block.Get("type").Bytes(); string(kind) {
		case "tool_result":
			r.result(t, rec, block, e.Part)
		case "text":
			r.userText(t, rec, block.Get("text"), e)
		case "image":
			image := r.add(t, rec, e)
			if image.Kind, image.Flags = transcript.Prompt, flags|transcript.HasImage; rec.meta {
				image.Kind = transcript.Context
			}
		default:
			r.add(t, rec, transcript.Event{Part: e.Part, Name: string(kind), Size: int32(len(block.Raw()))})
		}
		e.Part++
	}
}

func (r *reader) userText(t *thread, rec *record, value jsonl.Value, e transcript.Event) {
	r.text = value.AppendText(r.text[:0])
	text := r.text
	t.copying = false
	e.Kind, e.Size = classify(text), int32(len(text))
	switch {
	case rec.summary:
		e.Kind = transcript.Summary
	case rec.origin == "task-notification":
		e.Kind = transcript.Notice
	case rec.origin == "coordinator":
		e.Kind = transcript.Message
	case rec.meta && e.Kind == transcript.Prompt && (t.Agent == "" || len(t.Events) > 0):
		e.Kind = transcript.Context
	}
	var parts []element
	switch e.Kind {
	case transcript.Message:
		parts = elements(text, "teammate-message")
	case transcript.Notice:
		parts = elements(text, "task-notification")
	}
	for i, part := range parts {
		if r.tooMany(rec, i) {
			return
		}
		e.Item, e.Size, e.Digest = uint16(i), int32(len(part.body)), transcript.KeyOf(part.body)
		if e.Kind == transcript.Notice {
			r.notified(t, r.add(t, rec, e), part.body)
		} else {
			r.message(t, rec, r.add(t, rec, e), part)
		}
	}
	if len(parts) > 0 {
		return
	}
	words, _ := withoutReminders(text)
	brief := unframed(words)
	e.Digest = transcript.KeyOf(brief)
	switch e.Kind {
	case transcript.Prompt:
		r.prompt(t, e.Digest, brief, words)
	case transcript.Command:
		if e.Name = string(inside(text, "command-name")); len(inside(text, "command-args")) > 0 {
			t.Open([]byte(commandOf(text)))
		}
	}
	r.add(t, rec, e)
}

// prompt notes what a thread's first prompt says about it.
func (r *reader) prompt(t *thread, digest transcript.Key, brief, framed []byte) {
	if t.Opening != "" {
		return
	}
	t.Open(brief)
	switch {
	case t.Agent == "":
	case string(brief) == "Warmup":
		r.claim(t, transcript.Claim{Agent: t.Agent, Kind: transcript.Housekeeping, Description: warmUp})
	case bytes.HasPrefix(framed, workflowFrame):
		r.claim(t, transcript.Claim{Agent: t.Agent, Type: workflowAgent, Shares: true})
	case bytes.HasPrefix(framed, []byte("<fork-boilerplate>")):
		r.claim(t, transcript.Claim{Agent: t.Agent, Kind: transcript.Fork})
	case len(t.Records) == 0 && r.inline != nil && r.inline[transcript.KeyOf(t.Agent)] == t:
		r.waiting[digest] = append(r.waiting[digest], t)
	}
}

// message fills in e, a message from a teammate. The first in a teammate's first file is its brief.
func (r *reader) message(t *thread, rec *record, e *transcript.Event, m element) {
	sender := m.attribute("teammate_id")
	e.Detail = &transcript.Detail{Peer: sender}
	if t.Continues == 0 && t.Opening == "" && len(t.Responses) == 0 && (t.Agent != "" || rec.teammate) {
		e.Kind = transcript.Prompt
		t.Open(m.body)
		c := transcript.Claim{Agent: t.Agent, Kind: transcript.Teammate, Description: m.attribute("summary"), Passive: true}
		if t.Agent == "" { // a teammate in a process of its own writes a session of its own
			c.Agent, c.Name, c.Group = r.session, rec.value.Get("agentName").String(), rec.value.Get("teamName").String()
		}
		r.claim(t, c)
		return
	}
	if len(t.Events) == 1 && t.Agent != "" {
		r.claim(t, transcript.Claim{Agent: t.Agent, Kind: transcript.Teammate, Passive: true})
	}
	jsonl.Parse(m.body, func(v jsonl.Value) {
		switch e.Name = v.Get("type").String(); e.Name {
		case "idle_notification":
			e.Flags |= transcript.Idle
		case "shutdown_request":
			e.Digest = transcript.KeyOf(bytes.TrimSpace(v.Get("reason").AppendText(nil)))
		case "shutdown_approved":
			e.Digest = shutdownApproved
			r.claim(t, transcript.Claim{Name: sender, Status: transcript.Completed, Step: e.ID})
		}
	})
}

// rewind marks what a new prompt abandons: everything from the first prompt after the record that it follows.
// Other branches of parentUuid are parallel calls and bookkeeping.
func (t *thread) rewind(rec *record) {
	if _, repeated := t.places[rec.id]; repeated {
		return
	}
	after, known := t.places[transcript.KeyOf(rec.parent.Bytes())]
	if first, _ := slices.BinarySearch(t.prompts, after+1); (known || rec.parent.IsNull() && len(t.places) > 0) && first < len(t.prompts) {
		from := t.prompts[first]
		for i := len(t.Events) - 1; i >= 0 && t.Events[i].Line >= from; i-- {
			if e := &t.Events[i]; e.Line < rec.line {
				e.Flags |= transcript.Abandoned
			}
		}
		t.prompts = t.prompts[:first]
	}
	t.prompts = append(t.prompts, rec.line)
}

// queued is a prompt or notice that arrived while the model worked. It is shown from its queue row
// until a user record or an attachment proves to hold it too.
type queued struct {
	events   []transcript.Event
	dequeued bool
	removed  bool
}

// longestQueue bounds the rows that wait for a better copy.
const longestQueue = 100

func (r *reader) queueOperation(t *thread, rec *record) {
	waiting := slices.IndexFunc(t.queue, func(q queued) bool { return !q.dequeued && !q.removed })
	switch operation := string(rec.value.Get("operation").Bytes()); {
	case operation == "enqueue":
		before := len(t.Events)
		rec.id = values.Outline(rec.value.Get("content")).With(uint64(rec.time) + 1)
		opening := t.Opening
		r.content(t, rec, rec.value.Get("content"), transcript.MidTurn)
		t.Opening, rec.id = opening, 0
		t.queue = append(t.queue[max(0, len(t.queue)-longestQueue):], queued{events: slices.Clone(t.Events[before:])})
	case operation == "popAll": // taken back into the editor
		t.unqueue(func(q queued) bool { return !q.dequeued && !q.removed })
	case waiting >= 0:
		t.queue[waiting].dequeued, t.queue[waiting].removed = operation == "dequeue", operation != "dequeue"
	}
}

// delivered drops the queue rows that the events repeat. A dequeued row becomes the next user
// record, though joined to others or expanded.
func (t *thread) delivered(events []transcript.Event, isUserRecord bool) {
	t.unqueue(func(q queued) bool {
		if isUserRecord && q.dequeued {
			return true
		}
		i := slices.IndexFunc(events, func(e transcript.Event) bool {
			return len(q.events) > 0 && e.Digest == q.events[0].Digest && e.Kind == q.events[0].Kind
		})
		if i < 0 || isUserRecord && q.removed && events[i].Kind == transcript.Prompt {
			return false
		}
		events = slices.Delete(events, i, i+1)
		return true
	})
}

func (t *thread) unqueue(gone func(queued) bool) {
	t.queue = slices.DeleteFunc(t.queue, func(q queued) bool {
		if !gone(q) {
			return false
		}
		for _, e := range q.events {
			t.withdraw(e.ID)
		}
		return true
	})
}
