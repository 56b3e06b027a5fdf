package claude

import (
	"bytes"
	"slices"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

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
		rec.id = values.SessionKey(rec.value.Get("content")).With(uint64(rec.time) + 1)
		opening := t.Opening
		if content := rec.value.Get("content"); !isTaskRecord(content) {
			r.content(t, rec, content, transcript.MidTurn)
		}
		t.Opening = opening
		rec.id = 0
		t.queue = append(t.queue[max(0, len(t.queue)-longestQueue):], queued{events: slices.Clone(t.Events[before:])})
	case operation == "popAll": // taken back into the editor
		t.unqueue(func(q queued) bool { return !q.dequeued && !q.removed })
	case waiting >= 0:
		t.queue[waiting].dequeued = operation == "dequeue"
		t.queue[waiting].removed = operation != "dequeue"
	}
}

// isTaskRecord recognises the JSON by which 2.1.49 to 2.1.5x queue word of a task for the client's own interface.
// No person typed it, the model never sees it, and it holds the start of a teammate's brief.
func isTaskRecord(content jsonl.Value) bool {
	found := false
	if bytes.HasPrefix(content.Bytes(), []byte("{")) {
		jsonl.Parse(content.AppendText(nil), func(v jsonl.Value) {
			found = v.Get("task_id").IsString() && v.Get("task_type").IsString()
		})
	}
	return found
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
