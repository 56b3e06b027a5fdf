package library

import (
	"slices"

	"banyan/core/transcript"
)

// family is a set of files that must be linked together, because they share a session, a record or an agent.
type family struct {
	members  []*entry
	sessions []*transcript.Session
}

// kinship sorts files into families, so that new input relinks only what it touches.
type kinship struct {
	families, stale map[*family]bool
	holders         map[transcript.Key]*entry // the first file to hold each session, response or prompt
	meetings        map[meetingKey]*meeting
	sessions        map[*entry]string // that each file was of when it was enrolled
}

// meeting joins the files that hold a log to those that name it from elsewhere. Files that merely
// hold logs with the same short id stay apart.
type meeting struct{ holders, seekers []*entry }

type meetingKey struct {
	id      string
	session bool
}

// longID is the length from which an agent's id does not recur by chance.
const longID = 12

func newKinship() kinship {
	return kinship{
		families: map[*family]bool{}, stale: map[*family]bool{}, holders: map[transcript.Key]*entry{},
		meetings: map[meetingKey]*meeting{}, sessions: map[*entry]string{},
	}
}

// regroup sorts every file afresh. Families only ever merge, so nothing less parts a file from a session that it has left.
func (k *kinship) regroup() {
	families := k.families
	*k = newKinship()
	for f := range families {
		for _, e := range f.members {
			if e.family = nil; !e.replaced {
				k.enrol(e)
			}
		}
	}
}

func (k *kinship) enrol(e *entry) {
	if len(e.file.Threads) > 0 {
		was, now := k.sessions[e], e.file.Threads[0].Session
		if k.sessions[e] = now; was != "" && was != now && len(e.family.members) > 1 {
			k.regroup()
			return
		}
	}
	if e.family == nil {
		e.family = &family{members: []*entry{e}}
		k.families[e.family] = true
	}
	k.stale[e.family] = true
	for _, t := range e.file.Threads {
		k.share(e, transcript.KeyOf(t.Session))
		if t.Agent != "" {
			k.meet(e, meetingKey{id: t.Agent}, true)
		} else {
			k.meet(e, meetingKey{t.Session, true}, true)
			if len(t.Events) > 0 {
				k.share(e, t.Events[0].ID)
			}
			if i := slices.IndexFunc(t.Events, func(e transcript.Event) bool { return e.Kind == transcript.Prompt && !e.Flags.Has(transcript.MidTurn) }); i >= 0 {
				k.share(e, t.Events[i].ID)
			}
		}
		for i := range t.Responses {
			k.share(e, t.Responses[i].ID)
		}
	}
	for _, title := range e.file.Titles {
		if title.Session != "" {
			k.meet(e, meetingKey{title.Session, true}, false)
		}
	}
	// A bundle holds every log that it names, and its writer may use the same ids in every session.
	bundled := len(e.file.Threads) > 0 && e.file.Threads[0].Origin != ""
	for i := range e.file.Claims {
		c := &e.file.Claims[i]
		k.share(e, transcript.KeyOf(c.Session))
		k.share(e, transcript.KeyOf(c.Run))
		if c.Kind == transcript.Teammate && c.Group != "" && c.Name != "" {
			k.meet(e, meetingKey{id: c.Name + "@" + c.Group}, c.Call == "")
		}
		for _, id := range [...]string{c.Agent, c.Parent} {
			if id == "" {
				continue
			}
			if k.meet(e, meetingKey{id, true}, false); !bundled && (c.Session == "" || len(id) >= longID) {
				k.meet(e, meetingKey{id: id}, false)
			}
		}
	}
}

func (k *kinship) share(e *entry, key transcript.Key) {
	if holder := k.holders[key]; holder != nil {
		k.join(e, holder)
	} else if key != 0 {
		k.holders[key] = e
	}
}

func (k *kinship) meet(e *entry, key meetingKey, holds bool) {
	m := k.meetings[key]
	if m == nil {
		m = &meeting{}
		k.meetings[key] = m
	}
	own, other := &m.seekers, &m.holders
	if holds {
		own, other = other, own
	}
	if n := len(*own); n == 0 || (*own)[n-1].family != e.family {
		*own = append(*own, e)
	}
	for _, o := range *other {
		k.join(e, o)
	}
	if len(*other) > 0 {
		*own, *other = (*own)[:1], (*other)[:1]
	}
}

func (k *kinship) join(a, b *entry) {
	large, small := a.family, b.family
	if large == small {
		return
	}
	if len(large.members) < len(small.members) {
		large, small = small, large
	}
	for _, e := range small.members {
		e.family = large
	}
	large.members, k.stale[large] = append(large.members, small.members...), true
	delete(k.families, small)
	delete(k.stale, small)
}

// holdsAny reports whether a session's own thread holds one of the records.
func (f *family) holdsAny(records map[transcript.Key]bool) bool {
	for _, e := range f.members {
		for _, t := range e.file.Threads {
			if t.Agent == "" && slices.ContainsFunc(t.Records, func(id transcript.Key) bool { return records[id] }) {
				return true
			}
		}
	}
	return false
}
