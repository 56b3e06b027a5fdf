package claude

import (
	"slices"

	"banyan/core/formats/values"
	"banyan/core/transcript"
)

// queued is a prompt or notice that arrived while the model worked. It is shown from its queue row
// until a user record or an attachment proves to hold it too.
type queued struct {
	events    []transcript.Event
	dequeued  bool
	removed   bool
	delivered bool
}

// longestQueue bounds the rows that wait for a better copy.
const longestQueue = 100

func (q queued) isWaiting() bool { return !q.dequeued && !q.removed }

func (r *reader) queueOperation(t *thread, rec *record) {
	oldest := slices.IndexFunc(t.queue, queued.isWaiting)
	switch operation := string(rec.value.Get("operation").Bytes()); {
	case operation == "enqueue":
		r.enqueue(t, rec)
	case operation == "popAll": // taken back into the editor
		t.unqueue(queued.isWaiting)
	case oldest >= 0:
		t.queue[oldest].dequeued = operation == "dequeue"
		t.queue[oldest].removed = operation != "dequeue"
	}
}

func (r *reader) enqueue(t *thread, rec *record) {
	before := len(t.Events)
	content := rec.value.Get("content")
	text := r.textOf(content)
	if !isTaskRecord(text) {
		row := *rec
		row.id = values.SessionKey(content).With(uint64(rec.time) + 1) // it has no uuid
		// The row may yet be taken back, so only the record that delivers it names the thread.
		opening := t.Opening
		command := t.command
		r.content(t, &row, content, transcript.MidTurn)
		t.Opening = opening
		t.command = command
	}
	t.queue = append(t.queue[max(0, len(t.queue)-longestQueue):], queued{events: slices.Clone(t.Events[before:])})
}

// delivered drops the queue rows that the events repeat. A dequeued row becomes the next user
// record, though joined to others or expanded.
func (t *thread) delivered(events []transcript.Event, isUserRecord bool) {
	for i := range t.queue {
		q := &t.queue[i]
		if isUserRecord && q.dequeued {
			q.delivered = true
			continue
		}
		at := slices.IndexFunc(events, q.isRepeatedBy)
		if at < 0 {
			continue
		}
		// A removed row was given to the model mid-turn. A later prompt with its words, such as "yes", is another.
		if isUserRecord && q.removed && events[at].Kind == transcript.Prompt {
			continue
		}
		q.delivered = true
		events = slices.Delete(events, at, at+1)
	}
	t.unqueue(func(q queued) bool { return q.delivered })
}

func (q queued) isRepeatedBy(e transcript.Event) bool {
	return len(q.events) > 0 && e.Digest == q.events[0].Digest && e.Kind == q.events[0].Kind
}

// unqueue removes some rows, and the events that stood for them.
func (t *thread) unqueue(isGone func(queued) bool) {
	kept := t.queue[:0]
	for _, q := range t.queue {
		if !isGone(q) {
			kept = append(kept, q)
			continue
		}
		for _, e := range q.events {
			t.withdraw(e.ID)
		}
	}
	t.queue = kept
}
