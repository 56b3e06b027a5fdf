package claude

import (
	"cmp"

	"banyan/core/jsonl"
	"banyan/core/transcript"
)

const (
	// longestShellLimit stands for a limit that a call does not state: the default is 2 minutes, but users raise it.
	longestShellLimit = 10 * 60 * 1000
	// firstProgress is how long a command runs before it logs its first progress line, at most.
	firstProgress = 3000
)

// callClock is what is known of when a call really ran.
type callClock struct {
	asked, started transcript.Time
	limit          int64
}

func clockOf(call *transcript.Event, input jsonl.Value) callClock {
	clock := callClock{asked: call.Time}
	if call.Tool == transcript.Shell {
		clock.limit = cmp.Or(input.Get("timeout").Int(), longestShellLimit)
	}
	return clock
}

// shellProgress notes when a command started. Versions around 2.1.30 log its age every second.
func (r *reader) shellProgress(t *thread, rec *record, data jsonl.Value) {
	key := transcript.KeyOf(rec.value.Get("parentToolUseID").Bytes())
	call, open := r.calls[key]
	if !open || call.clock.started != 0 || rec.time == 0 {
		return
	}
	call.clock.started = rec.time - 1000*data.Get("elapsedTimeSeconds").Int()
	r.calls[key] = call
	t.progressVersion = transcript.KeyOf(rec.value.Get("version").Bytes())
}

// timeResult gives the result of a slow call its limit, and the time that the tool itself ran.
func timeResult(t *thread, rec *record, e *transcript.Event, call openCall) {
	if call.clock.asked == 0 || e.Time-call.clock.asked < transcript.SlowCall {
		return
	}
	logsProgress := t.progressVersion != 0 && t.progressVersion == transcript.KeyOf(rec.value.Get("version").Bytes())
	var ran int64
	switch {
	case call.clock.started != 0:
		ran = max(1, e.Time-call.clock.started)
	case call.class == transcript.Shell && logsProgress:
		ran = firstProgress
	case call.class != transcript.Delegate:
		ran = cmp.Or(rec.outcome.Get("durationMs").Int(), 1000*rec.outcome.Get("durationSeconds").Int())
	}
	e.SetTiming(ran, call.clock.limit)
}
