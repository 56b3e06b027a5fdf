package codex

import (
	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// meter turns usage lines, which follow the model's output, into responses.
type meter struct {
	model     string
	unpaid    []int            // indexes of the model's events since the last usage
	total     transcript.Usage // as token_count last gave it
	itemised  bool             // the file has token_usage_record lines, which token_count repeats
	continued bool             // the running total comes from another file, and the model has not yet spoken here
}

// spoke adds an event that the model produced.
func (r *reader) spoke(e transcript.Event) {
	if !r.history.inherited {
		r.meter.unpaid = append(r.meter.unpaid, len(r.thread.Events))
		r.meter.continued = false
	}
	r.add(e)
}

// usageOf reads a usage object, whose input_tokens include those read from and written to the cache.
func usageOf(v jsonl.Value) transcript.Usage {
	u := transcript.Usage{
		Output:     v.Get("output_tokens").Int(),
		CacheRead:  v.Get("cached_input_tokens").Int(),
		CacheWrite: v.Get("cache_write_input_tokens").Int(),
	}
	u.Input = max(v.Get("input_tokens").Int()-u.CacheRead-u.CacheWrite, 0)
	return u
}

func (r *reader) usageRecord(record jsonl.Value) {
	r.meter.itemised = true
	r.settings(record)
	id := transcript.KeyOf(record.Get("response_id").Bytes())
	if id == 0 {
		id = values.Join(r.history.scope, values.SessionKey(record))
	}
	r.pay(transcript.Response{ID: id, Usage: usageOf(record.Get("usage")), Exact: true})
}

// tokenCount reads the running total, which is logged again whenever the rate limits change.
func (r *reader) tokenCount(info jsonl.Value) {
	m := &r.meter
	if m.itemised || !info.IsObject() {
		return
	}
	total := usageOf(info.Get("total_token_usage"))
	last := usageOf(info.Get("last_token_usage"))
	repeated := total == m.total && total != transcript.Usage{}
	m.total = total
	if repeated || m.continued || last == (transcript.Usage{}) {
		return
	}
	id := r.history.scope
	for _, count := range []int64{total.Prompt(), total.Output, last.Prompt(), last.Output} {
		id = values.Join(id, transcript.Key(count))
	}
	r.pay(transcript.Response{ID: id, Usage: last, Exact: true})
}

func (r *reader) pay(response transcript.Response) {
	if r.history.inherited {
		return
	}
	m, t := &r.meter, r.thread
	response.Model = m.model
	response.Time = r.stamp.Time
	if len(m.unpaid) > 0 {
		response.Time = t.Events[m.unpaid[0]].Time
	}
	t.Responses = append(t.Responses, response)
	for _, i := range m.unpaid {
		t.Events[i].Response = int32(len(t.Responses))
	}
	m.unpaid = m.unpaid[:0]
}

// endTurn closes a turn. Output that was cut off before its usage makes the thread's usage a lower bound.
func (r *reader) endTurn() {
	if m := &r.meter; len(m.unpaid) > 0 && len(r.thread.Responses) > 0 {
		r.pay(transcript.Response{ID: values.Join(r.thread.Events[m.unpaid[0]].ID, 0)})
	}
	r.meter.unpaid = r.meter.unpaid[:0]
	r.script = script{}
	r.scripts = 0
}
