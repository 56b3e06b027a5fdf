package claude

import (
	"cmp"
	"strings"

	"banyan/core/transcript"
)

// fileThread returns the thread of a record in a session's or an agent's file.
func (r *reader) fileThread(rec *record) *thread {
	agent := r.path.agent
	switch {
	case len(rec.agent) > 0 && (rec.sidechain || agent != ""):
		if r.last != nil && r.last.Agent == string(rec.agent) {
			return r.last
		}
		agent = string(rec.agent)
	case rec.sidechain && agent == "":
		return r.inlineThread(rec)
	case r.last != nil && (r.last.Agent == "" || agent != ""):
		return r.last // the usual case: one more record of the file's own thread
	}
	t, isNew := r.thread(threadKey{agent: agent})
	r.last = t
	if isNew && agent == "" {
		t.lines = map[transcript.Key]int32{}
	} else if isNew {
		r.startAgent(t, rec)
	}
	return t
}

func (r *reader) startAgent(t *thread, rec *record) {
	t.Start = rec.time
	t.Continues = cmp.Or(
		transcript.KeyOf(rec.parent.Bytes()), transcript.KeyOf(rec.value.Get("logicalParentUuid").Bytes()),
	)
	if r.path.run != "" {
		r.claim(t, transcript.Membership{Agent: t.Agent, Run: r.path.run})
	}
	for prefix, description := range housekeeping {
		if strings.HasPrefix(t.Agent, prefix) {
			r.claim(t, t.housekeeping(description))
		}
	}
}

// housekeeping describes the client's own agents by how their ids start.
var housekeeping = map[string]string{
	"acompact-": "Compaction", "aside_question-": "Side question", "aprompt_suggestion-": "Prompt suggestion",
}

func (t *thread) subject() transcript.Subject { return transcript.Subject{Agent: t.Agent} }

func (t *thread) housekeeping(description string) transcript.Profile {
	return transcript.Profile{Subject: t.subject(), Kind: transcript.Housekeeping, Description: description}
}

// inlineThread follows the sidechains that 1.0 writes into the main file. They have no id but their first record's.
func (r *reader) inlineThread(rec *record) *thread {
	if r.inline == nil {
		r.inline = map[transcript.Key]*thread{}
		r.waiting = map[transcript.Key][]*thread{}
	}
	t := r.inline[transcript.KeyOf(rec.parent.Bytes())]
	if t == nil {
		t, _ = r.thread(threadKey{agent: cmp.Or(rec.value.Get("uuid").String(), "sidechain")})
		t.Start = cmp.Or(t.Start, rec.time)
	}
	if rec.id != 0 {
		r.inline[rec.id] = t
	}
	return t
}
