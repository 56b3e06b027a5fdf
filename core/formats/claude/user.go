package claude

import (
	"bytes"
	"cmp"
	"slices"

	"banyan/core/jsonl"
	"banyan/core/transcript"
)

func (r *reader) user(t *thread, rec *record) {
	content := rec.message.Get("content")
	before := len(t.Events)
	t.userRecords++
	r.content(t, rec, content, 0)
	added := t.Events[before:]
	isPrompt := func(e transcript.Event) bool { return e.Kind == transcript.Prompt }
	if t.lines != nil && slices.ContainsFunc(added, isPrompt) {
		t.rewind(rec)
	}
	canBeQueued := func(e transcript.Event) bool { return e.Kind != transcript.Result && e.Kind != transcript.Context }
	if len(t.queue) > 0 && slices.ContainsFunc(added, canBeQueued) {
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
		if e.Part == maxParts {
			r.refuseRest(rec)
			return
		}
		switch kind := block.Get("type").Bytes(); string(kind) {
		case "tool_result":
			r.result(t, rec, block, e.Part)
		case "text":
			r.userText(t, rec, block.Get("text"), e)
		case "image":
			image := r.add(t, rec, e)
			image.Kind = transcript.Prompt
			image.Flags = flags | transcript.HasImage
			if rec.meta {
				image.Kind = transcript.Context
			}
		default:
			r.add(t, rec, transcript.Event{Part: e.Part, Name: string(kind), Size: int32(len(block.Raw()))})
		}
		e.Part++
	}
}

// userText adds the events of one text in a user record.
func (r *reader) userText(t *thread, rec *record, value jsonl.Value, e transcript.Event) {
	r.text = value.AppendText(r.text[:0])
	text := r.text
	t.copying = false
	e.Size = int32(len(text))
	e.Kind = classify(text)
	if e.Kind == transcript.Command && loadsSkill(text) {
		e.Kind = transcript.Context
		rec.meta = true // for the skill's text in the next block
	}
	stated, hasOrigin := kindByOrigin[rec.origin]
	// An agent that runs a skill has the skill's text for its brief.
	mayBeBrief := t.Agent != "" && len(t.Events) == 0
	switch {
	case rec.summary:
		e.Kind = transcript.Summary
	case hasOrigin:
		e.Kind = stated
	case e.Kind == transcript.Prompt && (rec.meta || isUnmarkedMeta(text)) && !mayBeBrief:
		e.Kind = transcript.Context
		t.noteExpansion()
	}
	if e.Kind == transcript.Message || e.Kind == transcript.Notice {
		t.command = "" // the next response answers this
	}
	if parts := partsOf(e.Kind, text); len(parts) > 0 {
		r.addParts(t, rec, e, parts)
		return
	}
	words, _ := withoutInjected(text)
	brief := unframed(words)
	e.Digest = transcript.KeyOf(brief)
	switch e.Kind {
	case transcript.Prompt:
		r.prompt(t, e.Digest, brief, words)
	case transcript.Command:
		e.Name = string(inside(text, "command-name"))
		t.noteCommand(commandOf(text))
	}
	r.add(t, rec, e)
}

// partsOf returns the teammates' messages or the notices in a text. Those that arrived together share a record.
func partsOf(kind transcript.Kind, text []byte) []element {
	switch kind {
	case transcript.Message:
		return elements(text, "teammate-message")
	case transcript.Notice:
		return elements(text, "task-notification")
	}
	return nil
}

func (r *reader) addParts(t *thread, rec *record, e transcript.Event, parts []element) {
	for i, part := range parts {
		if i == maxParts {
			r.refuseRest(rec)
			return
		}
		e.Item = uint16(i)
		e.Size = int32(len(part.body))
		e.Digest = transcript.KeyOf(part.body)
		added := r.add(t, rec, e)
		if e.Kind == transcript.Notice {
			r.claimNotice(t, added, part.body)
		} else {
			r.message(t, rec, added, part)
		}
	}
}

// prompt notes what a thread's first prompt says about it.
func (r *reader) prompt(t *thread, digest transcript.Key, brief, framed []byte) {
	t.command = ""
	if t.Opening != "" || isClear(string(brief)) { // the SDK logs a command as it was sent, without tags
		return
	}
	t.Open(brief)
	switch {
	case t.Agent == "":
	case string(brief) == "Warmup":
		r.claim(t, t.housekeeping(warmUp))
	case bytes.HasPrefix(framed, workflowFrame):
		r.claim(t, transcript.Membership{Agent: t.Agent}, transcript.Profile{Subject: t.subject(), Type: workflowAgent})
	case bytes.HasPrefix(framed, []byte("<fork-boilerplate>")):
		r.claim(t, transcript.Profile{Subject: t.subject(), Kind: transcript.Fork})
	case len(t.Records) == 0 && r.inline[transcript.KeyOf(t.Agent)] == t: // 1.0: see claimInline
		r.waiting[digest] = append(r.waiting[digest], t)
	}
}

var idleStatuses = map[string]transcript.Status{"failed": transcript.Failed, "interrupted": transcript.Stopped}

// message fills in e, a message from a teammate. The first in a teammate's first file is its brief.
func (r *reader) message(t *thread, rec *record, e *transcript.Event, m element) {
	sender := m.attribute("teammate_id")
	e.Detail = &transcript.Detail{Peer: sender}
	isFirst := t.Continues == 0 && t.Opening == "" && len(t.Responses) == 0
	if isFirst && (t.Agent != "" || rec.teammate) {
		e.Kind = transcript.Prompt
		t.Open(m.body)
		profile := transcript.Profile{Subject: t.subject(), Kind: transcript.Teammate, Description: m.attribute("summary")}
		if t.Agent == "" { // a teammate in a process of its own writes a session of its own
			profile.Agent = r.session
			profile.Name = rec.value.Get("agentName").String()
			profile.Group = rec.value.Get("teamName").String()
		}
		r.claim(t, profile)
		return
	}
	if len(t.Events) == 1 && t.Agent != "" { // a teammate's later file opens with the message that woke it
		r.claim(t, transcript.Profile{Subject: t.subject(), Kind: transcript.Teammate})
	}
	jsonl.Parse(m.body, func(v jsonl.Value) {
		e.Name = v.Get("type").String()
		switch e.Name {
		case "idle_notification":
			e.Flags |= transcript.Idle
			// Its own time counts: it may be delivered after the teammate has been woken again.
			sent := cmp.Or(v.Get("timestamp").Time(), r.now)
			status := cmp.Or(idleStatuses[v.Get("idleReason").String()], transcript.Completed)
			r.claim(t, transcript.NamedOutcome{Name: sender, Status: status, Time: sent, Step: e.ID})
		case "shutdown_request":
			e.Digest = transcript.KeyOf(bytes.TrimSpace(v.Get("reason").AppendText(nil)))
		case "shutdown_approved":
			e.Digest = shutdownApproved
			r.claim(t, transcript.NamedOutcome{Name: sender, Status: transcript.Completed, Time: r.now, Step: e.ID})
		}
	})
}

// rewind marks what a new prompt abandons: everything from the first prompt after the record that it follows.
// Other branches of parentUuid are parallel calls and bookkeeping.
func (t *thread) rewind(rec *record) {
	if _, repeated := t.lines[rec.id]; repeated {
		return
	}
	after, known := t.lines[transcript.KeyOf(rec.parent.Bytes())]
	startsOver := rec.parent.IsNull() && len(t.lines) > 0
	first, _ := slices.BinarySearch(t.prompts, after+1)
	if (known || startsOver) && first < len(t.prompts) {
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
