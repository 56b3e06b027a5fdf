package claude

import (
	"bytes"

	"banyan/core/formats/values"
	"banyan/core/transcript"
)

// A forked session's file starts with a copy of its origin's records, under the same uuids and with their own
// times. Only some versions mark them forkedFrom. The others give themselves away by their first line, which is
// the fork's own queue row, and so later than the responses that follow it.

// clockSlack is by how much a session's own first prompt may be older than its first line.
const clockSlack = 1000

// markOrigin marks what a record shows to be the origin's.
func (r *reader) markOrigin(t *thread, rec *record) {
	older := t.Agent == "" && rec.time != 0 && rec.time < r.start
	if !older && !rec.forked {
		return
	}
	first := t.firstEventOf(rec)
	hasResponse := len(t.Events) > first && t.Events[first].Response != 0
	switch {
	case rec.forked:
		t.inherit(t.Events[first:], rec.time)
	case hasResponse:
		t.inherit(t.Events[min(t.originEnd, first):], r.start-1)
		t.originEnd = len(t.Events)
	case t.originEnd > 0 && (rec.outcome.Exists() || rec.time < r.start-clockSlack):
		t.inherit(t.Events[first:], rec.time) // the origin was forked between a call and the next response
	}
}

// firstEventOf is the index of the first event that the latest record gave.
func (t *thread) firstEventOf(rec *record) int {
	first := len(t.Events)
	for first > 0 && t.Events[first-1].Span.Offset == values.SpanOf(rec.value).Offset {
		first--
	}
	return first
}

// copySlack is how many milliseconds may lie between two records that 1.0 copies.
const copySlack = 20

// markRestamped finds the origin's records in a fork of 1.0, which stamps them with the time of copying. No model
// answers that fast: a response in the burst that opens the file is a copy. The first slower record ends the burst.
func (t *thread) markRestamped(rec *record) {
	if t.Agent != "" || t.pastBurst || rec.time == 0 {
		return
	}
	if t.burstEnd == 0 || rec.time-t.burstEnd <= copySlack {
		t.burstEnd = rec.time
		return
	}
	t.pastBurst = true
	if !bytes.HasPrefix(rec.value.Get("version").Bytes(), []byte("1.")) {
		return
	}
	burst := t.Events[:t.firstEventOf(rec)]
	copied := 0
	for i, e := range burst {
		if e.Response != 0 || e.Kind == transcript.Result {
			copied = i + 1
		}
	}
	if copied > 0 {
		opening := t.Opening // the fork's own prompt has gone by, so nothing else would name it
		t.inherit(burst[:copied], t.burstEnd)
		t.Opening = opening
	}
}

// inherit marks those of some events that were logged by a time.
func (t *thread) inherit(events []transcript.Event, until transcript.Time) {
	for i := range events {
		if events[i].Time <= until {
			events[i].Flags |= transcript.Inherited
		}
	}
	t.Opening = "" // the fork's own first prompt names it
	t.Command = ""
}
