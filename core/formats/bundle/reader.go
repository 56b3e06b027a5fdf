package bundle

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

type reader struct {
	file     *transcript.File
	session  *session
	refused  bool // a header was, and so is what follows it
	problems []transcript.Problem
	words    map[string]string
	scratch  []byte
}

// session is what the header says, and what has followed it.
type session struct {
	id, origin, project string
	repository          string
	line                int
	promised, steps     int
	customPrices        bool
	threads             map[string]*thread
}

type thread struct {
	*transcript.Thread
	scope     transcript.Key
	responses map[transcript.Key]int32
}

func (r *reader) Record(record jsonl.Value, line int) {
	s := r.session
	switch version := record.Get(versionField); {
	case r.refused:
		return
	case version.Exists() && s == nil:
		r.session = r.header(record, version, line)
		r.refused = r.session == nil
		return
	case version.Exists():
		r.problem(transcript.BadLine, line, "a second bundle starts here, and was not read: give each a file of its own")
		r.refused = true
		return
	case s == nil:
		r.problem(transcript.BadLine, line, "a bundle must start with its header")
		return
	}
	switch string(record.Get("type").Bytes()) {
	case "agent":
		r.agent(s, record, line)
	case "response":
		t := r.thread(s, record.Get("agent"))
		r.response(s, t.response(t.key(record.Get("id"), line), 0), record)
	case "outcome":
		r.outcome(s, record)
	default:
		r.step(s, record, line)
	}
}

func (r *reader) Settle() {
	r.file.Problems = slices.Clone(r.problems)
	if s := r.session; s != nil && s.steps < s.promised {
		r.file.Problems = append(r.file.Problems, transcript.Problem{
			Kind: transcript.BadLine, Path: r.file.Path, Line: s.line, Session: s.id,
			Message: fmt.Sprintf("the bundle is incomplete: it holds %d of its %d steps", s.steps, s.promised),
		})
	}
}

func (r *reader) problem(kind string, line int, message string) {
	r.problems = append(r.problems, transcript.Problem{Kind: kind, Path: r.file.Path, Line: line, Message: message})
}

func (r *reader) header(record, version jsonl.Value, line int) *session {
	id := record.Get("session").String()
	switch {
	case version.Float() > Version:
		r.problem(transcript.NewerVersion, line, fmt.Sprintf(
			"this bundle is version %g, and this Banyan reads version %d: update Banyan to open it", version.Float(), Version))
		return nil
	case version.Float() != Version:
		r.problem(transcript.BadLine, line, fmt.Sprintf("a bundle's %s must be the number %d", versionField, Version))
		return nil
	case id == "":
		r.problem(transcript.BadLine, line, `a bundle's header must give its "session" id`)
		return nil
	}
	s := &session{
		id: id, line: line, threads: map[string]*thread{},
		origin:       cmp.Or(record.Get("format").String(), "bundle"),
		project:      record.Get("project").String(),
		repository:   record.Get("repository").String(),
		promised:     int(min(record.Get("steps").Int(), math.MaxInt32)),
		customPrices: record.Get("custom_prices").Bool(),
	}
	main := r.thread(s, jsonl.Value{})
	if bill := record.Get("bill"); bill.IsObject() {
		main.Bill = &transcript.Bill{
			CostUSD: values.Dollars(bill.Get("cost_usd")), Usage: readUsage(bill.Get("usage")),
			WithOrigin: bill.Get("with_origin").Bool(),
		}
	}
	if title := record.Get("title").String(); title != "" {
		r.file.Titles = append(r.file.Titles, transcript.Title{Session: id, Text: title})
	}
	return s
}

// agentID is the id that v holds, or "" for the session's own thread.
func (s *session) agentID(v jsonl.Value) string {
	if id := v.String(); id != s.id {
		return id
	}
	return ""
}

func (r *reader) thread(s *session, agent jsonl.Value) *thread {
	id := s.agentID(agent)
	t := s.threads[id]
	if t == nil {
		t = &thread{
			Thread: &transcript.Thread{
				File: r.file, Session: s.id, Agent: id, Copy: true, Origin: s.origin, Project: s.project,
				Repository: s.repository, IDsMayRepeat: true,
			},
			scope:     transcript.KeyOf(s.id + "\x00" + id),
			responses: map[transcript.Key]int32{},
		}
		s.threads[id] = t
		r.file.Threads = append(r.file.Threads, t.Thread)
	}
	return t
}

// key keeps a step id as it is. Any other id, or the line where there is none, holds only within the thread.
func (t *thread) key(id jsonl.Value, line int) transcript.Key {
	text := id.String()
	if !id.IsString() {
		text = string(id.Raw())
	}
	if !id.Exists() || text == "" {
		return t.scope.With(uint64(line))
	}
	if key := transcript.ParseKey(text); key != transcript.KeyOf(text) && key != 0 {
		return key
	}
	return transcript.KeyOf(strconv.FormatUint(uint64(t.scope), 16) + text)
}

// word returns a string that many records repeat, without a copy for each.
func (r *reader) word(v jsonl.Value) string {
	raw := v.Bytes()
	word, ok := r.words[string(raw)]
	if !ok {
		word = v.String()
		if r.words == nil {
			r.words = map[string]string{}
		}
		r.words[string(raw)] = word
	}
	return word
}

func (r *reader) agent(s *session, record jsonl.Value, line int) {
	id := record.Get("id").String()
	if id == "" {
		r.problem(transcript.BadLine, line, `an agent must have an "id"`)
		return
	}
	profile := transcript.Profile{
		Subject:      transcript.Subject{Agent: id},
		Type:         record.Get("agent_type").String(),
		TypeInferred: record.Get("type_inferred").Bool(),
		Name:         record.Get("name").String(),
		Description:  record.Get("description").String(),
		Group:        record.Get("group").String(),
		Phase:        record.Get("phase").String(),
		Model:        record.Get("model").String(),
		Background:   record.Get("background").Bool(),
		Unlogged:     record.Get("unlogged").Bool(),
	}
	verdict := transcript.Verdict{
		Agent:    id,
		Status:   oneOf(record.Get("status"), transcript.Statuses),
		LinkedBy: oneOf(record.Get("linked_by"), transcript.LinkKinds),
		Model:    profile.Model,
		Start:    record.Get("start").Time(),
		End:      record.Get("end").Time(),
		NoLog:    record.Get("no_log").Bool(),
		Gaps:     record.Get("lower_bound").Bool(),
	}
	if !verdict.NoLog {
		r.thread(s, record.Get("id"))
	}
	if id != s.id {
		profile.Call = record.Get("call_id").String()
		profile.Kind = oneOf(record.Get("kind"), childKinds)
		r.file.Claim(s.id, transcript.Started(profile.Call, id))
		if parent := record.Get("parent").String(); parent != "" {
			r.file.Claim(s.id, transcript.Parentage{Agent: id, Parent: parent})
		}
	}
	r.file.Claim(s.id, profile, verdict)
}

func (r *reader) outcome(s *session, record jsonl.Value) {
	outcome := transcript.Outcome{
		Subject: transcript.Subject{Agent: cmp.Or(record.Get("agent").String(), s.id)},
		Status:  oneOf(record.Get("status"), transcript.Statuses),
		Time:    record.Get("time").Time(),
	}
	if step := record.Get("step"); step.Exists() {
		outcome.Step = r.thread(s, record.Get("told")).key(step, 0)
	}
	r.file.Claim(s.id, outcome)
}

// response returns the thread's response with that id, which a step may name before its own record comes.
func (t *thread) response(id transcript.Key, at transcript.Time) *transcript.Response {
	if t.responses[id] == 0 {
		t.Responses = append(t.Responses, transcript.Response{ID: id, Time: at})
		t.responses[id] = int32(len(t.Responses))
	}
	return &t.Responses[t.responses[id]-1]
}

func (r *reader) response(s *session, response *transcript.Response, record jsonl.Value) {
	response.Model = r.word(record.Get("model"))
	response.Time = cmp.Or(record.Get("time").Time(), response.Time)
	response.Usage = readUsage(record.Get("usage"))
	response.Exact = record.Get("usage").Exists() && !record.Get("lower_bound").Bool()
	response.Fast = record.Get("fast").Bool()
	response.USOnly = record.Get("us_only").Bool()
	response.Extra = list(record.Get("extra"), func(v jsonl.Value) transcript.Charge {
		return transcript.Charge{Model: r.word(v.Get("model")), Usage: readUsage(v.Get("usage"))}
	})
	if cost := record.Get("cost"); cost.IsObject() {
		response.Quote = &transcript.Quote{Cost: readCost(cost), Rates: readCost(record.Get("rates")), Custom: s.customPrices}
		response.Quote.HourRate = values.Dollars(record.Get("rate_cache_write_1h"))
	}
}

func readUsage(v jsonl.Value) transcript.Usage {
	written := v.Get("cache_write").Int()
	return transcript.Usage{
		Input: v.Get("input").Int(), Output: v.Get("output").Int(),
		CacheRead: v.Get("cache_read").Int(), CacheWrite: written,
		CacheWriteLong: min(v.Get("cache_write_1h").Int(), written), WebSearches: v.Get("web_searches").Int(),
	}
}

func readCost(v jsonl.Value) transcript.Cost {
	return transcript.Cost{
		Input: values.Dollars(v.Get("input")), Output: values.Dollars(v.Get("output")),
		CacheRead: values.Dollars(v.Get("cache_read")), CacheWrite: values.Dollars(v.Get("cache_write")),
		WebSearch: values.Dollars(v.Get("web_search")),
	}
}
