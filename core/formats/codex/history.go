package codex

import (
	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// history follows which records are the thread's own, and gives a copy of a record the id of its original.
// A fork starts with a filtered copy of its origin, whose line times cannot be trusted.
type history struct {
	ownFrom   int64 // the ordinal at which a fork's own lines start, where stated
	inherited bool  // the current record is a copy
	ownSeen   bool  // a turn is known to be the thread's own, and so are all later ones

	turn  transcript.Key
	scope transcript.Key            // the turn, or else the first thread of the lineage and its prompts so far
	seen  map[transcript.Key]uint64 // how often each content has come in the scope
	live  []int32                   // indexes of the events that no rollback has dropped
}

func (h *history) enter(scope transcript.Key) {
	h.scope = scope
	h.seen = nil
}

func (h *history) reach(ordinal int64) {
	if h.ownFrom > 0 {
		h.inherited = ordinal < h.ownFrom
	}
}

// identify makes an id from a record's content.
func (h *history) identify(kind transcript.Kind, v jsonl.Value) transcript.Key {
	content := values.StepKey(v)
	if kind == transcript.Prompt && h.turn == 0 {
		h.enter(values.Join(h.scope, content))
	}
	if h.seen == nil {
		h.seen = map[transcript.Key]uint64{}
	}
	id := values.Join(h.scope, content.With(uint64(kind)))
	h.seen[id]++
	return id.With(h.seen[id])
}

// rollBack marks the last turns as abandoned. Each starts with a prompt, or with a message from another thread.
func (r *reader) rollBack(turns int64) {
	h := &r.history
	var line int32 // of the last event that was dropped
	for len(h.live) > 0 {
		at := int(h.live[len(h.live)-1])
		e := &r.thread.Events[at]
		attached := e.Part == injectedPart && e.Line == line
		if turns <= 0 && !attached {
			return
		}
		h.live = h.live[:len(h.live)-1]
		e.Flags |= transcript.Abandoned
		line = e.Line
		if e.Kind == transcript.Prompt || e.Kind == transcript.Message && e.Part == typedPart {
			turns--
		}
		if at == r.namedAt {
			r.namedFrom = fromNothing
		}
	}
}

// turn notes the id of the turn that starts. Early versions only count turns, which identifies nothing.
func (r *reader) turn(id jsonl.Value) {
	h := &r.history
	turn := string(id.Bytes())
	r.idle = false
	if len(turn) != uuidLength || transcript.KeyOf(turn) == h.turn {
		return
	}
	h.turn = transcript.KeyOf(turn)
	h.enter(h.turn)
	if !r.thread.Forked || h.ownFrom > 0 || h.ownSeen {
		return
	}
	if !mintedBefore(turn, r.id) {
		h.inherited = false
		h.ownSeen = true
	} else if !h.inherited {
		h.inherited = true
		r.briefed = false
		r.thread.Opening = ""
		r.namedFrom = fromNothing
		for i := range r.thread.Events {
			if e := &r.thread.Events[i]; e.Kind != transcript.System {
				e.Flags |= transcript.Inherited
			}
		}
	}
}

const uuidLength = 36

// mintedBefore reports whether two ids are version 7 UUIDs, which start with their time, and a is the older.
// A turn that is older than its thread was copied into it.
func mintedBefore(a, b string) bool {
	const time, version = 13, 14
	return len(b) == uuidLength && a[version] == '7' && b[version] == '7' && a[:time] < b[:time]
}
