package claude

import (
	"cmp"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// responsePlace says where in its thread a response lies.
type responsePlace struct {
	firstRecord transcript.Key
	userRecords int32 // how many prompts and results came before its latest line
}

// response notes a line's usage and returns the Event.Response for it. Each line of a response
// repeats the whole usage, with an output count that may still be growing.
func (r *reader) response(t *thread, rec *record, id transcript.Key, model, usage jsonl.Value, ended bool) int32 {
	if !usage.IsObject() {
		return t.responses[id]
	}
	seen, iterations := responseOf(usage)
	at := t.continuedResponse(rec, id, seen.Usage)
	if at == 0 {
		at = r.addResponse(t, rec, id, model)
	}
	if t.responseByRecord != nil && rec.id != 0 {
		t.responseByRecord[rec.id] = at
	}
	t.places[at-1].userRecords = t.userRecords
	t.improve(at, seen, iterations, ended)
	return at
}

// continuedResponse returns the Event.Response of the response that a line is more of, or 0 if it starts one.
//
// Some relays give every response one message.id. A line then starts a response if its input counts differ from
// the latest one's and a prompt or result lies between. Neither is enough: a result may be logged between two
// calls of one response, and a web search raises the input count within one.
func (t *thread) continuedResponse(rec *record, id transcript.Key, usage transcript.Usage) int32 {
	at := t.responses[id]
	if at == 0 {
		return 0
	}
	if repeated, ok := t.responseByRecord[rec.id]; ok { // a resume appends records again
		return repeated
	}
	latest := &t.Responses[at-1]
	// Some relays count the input only in a response's last line, and log 0 until then.
	uncounted := latest.Usage.Prompt() == 0 || usage.Prompt() == 0 && !latest.Exact
	sameInput := usage.Input == latest.Usage.Input && usage.CacheRead == latest.Usage.CacheRead &&
		usage.CacheWrite == latest.Usage.CacheWrite
	if uncounted || sameInput || t.places[at-1].userRecords == t.userRecords {
		return at
	}
	if t.responseByRecord == nil {
		t.indexRecords()
	}
	return t.responseByRecord[rec.id]
}

// indexRecords fills responseByRecord, which few files need.
func (t *thread) indexRecords() {
	t.responseByRecord = map[transcript.Key]int32{}
	for i := range t.Events {
		if e := &t.Events[i]; e.Response != 0 {
			t.responseByRecord[recordOf(e)] = e.Response
		}
	}
	for i, place := range t.places {
		if place.firstRecord != 0 { // it has no event if it held only a blank text
			t.responseByRecord[place.firstRecord] = int32(i + 1)
		}
	}
}

func (r *reader) addResponse(t *thread, rec *record, id transcript.Key, model jsonl.Value) int32 {
	if !model.Is(r.model) {
		r.model = model.String()
	}
	if t.responses == nil {
		t.responses = map[transcript.Key]int32{}
	}
	t.Responses = append(t.Responses, transcript.Response{ID: id, Model: r.model, Time: rec.time})
	t.places = append(t.places, responsePlace{firstRecord: rec.id})
	t.responses[id] = int32(len(t.Responses))
	return t.responses[id]
}

// improve adds what one line says of its usage to a response.
func (t *thread) improve(at int32, seen transcript.Response, iterations jsonl.Value, ended bool) {
	response := &t.Responses[at-1]
	seen.Exact = ended
	seen.Extra = uncovered(iterations, response.Model)
	response.Improve(seen)
}

// responseOf reads a usage object: its counts, and at which rates they were billed.
func responseOf(v jsonl.Value) (response transcript.Response, iterations jsonl.Value) {
	u := &response.Usage
	var short int64
	for key, field := range v.All() {
		switch string(key) {
		case "input_tokens":
			u.Input = field.Int()
		case "output_tokens":
			u.Output = field.Int()
		case "cache_read_input_tokens":
			u.CacheRead = field.Int()
		case "cache_creation_input_tokens":
			u.CacheWrite = field.Int()
		case "cache_creation":
			u.CacheWriteLong = field.Get("ephemeral_1h_input_tokens").Int()
			short = field.Get("ephemeral_5m_input_tokens").Int()
		case "server_tool_use":
			u.WebSearches = field.Get("web_search_requests").Int()
		case "speed":
			response.Fast = field.Is("fast")
		case "inference_geo":
			response.USOnly = field.Is("us")
		case "iterations":
			iterations = field
		}
	}
	u.CacheWrite = cmp.Or(u.CacheWrite, u.CacheWriteLong+short)
	u.CacheWriteLong = min(u.CacheWriteLong, u.CacheWrite)
	return response, iterations
}

// uncovered returns the iterations that a response's top-level usage leaves out: advisors, compaction on
// the server, and, after a fallback, the attempts before the one that was served. An attempt that was
// declined before any output is not billed.
func uncovered(iterations jsonl.Value, model string) []transcript.Charge {
	var extra, attempts []transcript.Charge
	for _, it := range iterations.All() {
		attempted, _ := responseOf(it)
		charge := transcript.Charge{Model: cmp.Or(it.Get("model").String(), model), Usage: attempted.Usage}
		switch string(it.Get("type").Bytes()) {
		case "advisor_message", "compaction":
			extra = append(extra, charge)
		case "fallback_message":
			for _, attempt := range attempts {
				if attempt.Usage.Output > 0 && attempt.Model != charge.Model {
					extra = append(extra, attempt)
				}
			}
			attempts = append(attempts[:0], charge)
		default:
			attempts = append(attempts, charge)
		}
	}
	return extra
}

func billOf(dollars, v jsonl.Value) transcript.Bill {
	bill := transcript.Bill{CostUSD: values.Dollars(dollars)}
	for _, model := range v.Get("modelUsage").All() {
		bill.Usage.Add(transcript.Usage{
			Input:       model.Get("inputTokens").Int(),
			Output:      model.Get("outputTokens").Int(),
			CacheRead:   model.Get("cacheReadInputTokens").Int(),
			CacheWrite:  model.Get("cacheCreationInputTokens").Int(),
			WebSearches: model.Get("webSearchRequests").Int(),
		})
	}
	return bill
}
