package codex

import (
	"cmp"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// meter turns usage lines, which follow the model's output, into responses.
type meter struct {
	model     string
	fast      bool             // the fast tier is set
	beganFast bool             // it was set when the first of the unpaid events came
	searches  int64            // web searches since the last usage
	unpaid    []int            // indexes of the model's events since the last usage
	total     transcript.Usage // as token_count last gave it
	itemised  bool             // the file has token_usage_record lines, which token_count repeats
	continued bool             // the running total comes from another file, and the model has not yet spoken here
}

// spoke adds an event that the model produced.
func (r *reader) spoke(e transcript.Event) {
	if !r.history.inherited {
		if len(r.meter.unpaid) == 0 {
			r.meter.beganFast = r.meter.fast
		}
		if r.namedFrom == fromContext {
			r.namedFrom = fromRequest
		}
		r.meter.unpaid = append(r.meter.unpaid, len(r.thread.Events))
		r.meter.continued = false
	}
	r.add(e)
}

// isFast reads the tier that a record states, if it states one. The fast tier was first called "priority".
func isFast(record jsonl.Value, otherwise bool) bool {
	tier := record.Get("service_tier")
	if !tier.IsString() {
		return otherwise
	}
	return tier.Is("priority") || tier.Is("fast")
}

// tierOf is isFast for a record of the thread's own tier.
func (r *reader) tierOf(record jsonl.Value, otherwise bool) bool {
	if record.Get("service_tier").IsString() && !r.history.inherited {
		r.thread.StatesTier = true
	}
	return isFast(record, otherwise)
}

// countSearch charges a use of the web tool to the next response. Opening a page, or finding text in one, is free.
func (r *reader) countSearch(search jsonl.Value) {
	action := search.Get("action").Get("type")
	charged := action.Is("search") || !action.Exists()
	if charged && statusFlags(search) == 0 && !r.history.inherited {
		r.meter.searches++
	}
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
	r.meter.model = cmp.Or(record.Get("model").String(), r.meter.model)
	id := transcript.KeyOf(record.Get("response_id").Bytes())
	if id == 0 {
		id = values.Join(r.history.scope, values.SessionKey(record))
	}
	r.pay(transcript.Response{ID: id, Usage: usageOf(record.Get("usage")), Exact: true}, record)
}

// tokenCount reads the running total, which is logged again whenever the rate limits change.
func (r *reader) tokenCount(event jsonl.Value) {
	m := &r.meter
	info := event.Get("info")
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
	r.pay(transcript.Response{ID: id, Usage: last, Exact: true}, event)
}

// pay adds a response. The record that gives its usage may state its tier too.
func (r *reader) pay(response transcript.Response, record jsonl.Value) {
	if r.history.inherited {
		return
	}
	m := &r.meter
	t := r.thread
	response.Model = m.model
	response.Time = r.stamp.Time
	response.Fast = m.fast
	if len(m.unpaid) > 0 {
		response.Time = t.Events[m.unpaid[0]].Time
		response.Fast = m.beganFast
	}
	response.Fast = r.tierOf(record, response.Fast)
	response.Usage.WebSearches = m.searches
	m.searches = 0
	t.Responses = append(t.Responses, response)
	for _, i := range m.unpaid {
		t.Events[i].Response = int32(len(t.Responses))
	}
	m.unpaid = m.unpaid[:0]
}

// endTurn closes a turn. Output that was cut off before its usage makes the thread's usage a lower bound.
func (r *reader) endTurn() {
	m := &r.meter
	responses := r.thread.Responses
	switch {
	case len(m.unpaid) > 0 && (len(responses) > 0 || m.searches > 0):
		r.pay(transcript.Response{ID: values.Join(r.thread.Events[m.unpaid[0]].ID, 0)}, jsonl.Value{})
	case len(responses) > 0: // a search that ran after the usage of the response that called it
		responses[len(responses)-1].Usage.WebSearches += m.searches
		m.searches = 0
	}
	m.unpaid = m.unpaid[:0]
	r.script = script{}
	r.scripts = 0
}
