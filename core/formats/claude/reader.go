package claude

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// reader routes each record of a file to its thread.
type reader struct {
	file     *transcript.File
	place    place
	threads  map[threadKey]*thread
	last     *thread                      // that the latest record of a session file went to
	inline   map[transcript.Key]*thread   // 1.0: the sidechain that holds each record
	waiting  map[transcript.Key][]*thread // 1.0: sidechains whose call has had no result yet, by brief
	calls    map[transcript.Key]openCall
	reported map[string]transcript.Status // streams: of each call and workflow agent
	claims   []transcript.Claim
	session  string // the latest id
	forked   bool
	start    transcript.Time
	now      transcript.Time // the latest time, for what streams report without one
	model    string
	text     []byte // scratch
	count    uint64 // of records
}

// threadKey has a session only in streams. A session file's threads get theirs from its last record.
type threadKey struct {
	session, agent string
	copied         bool
}

// thread is a Thread with what is needed to go on reading it.
type thread struct {
	*transcript.Thread
	call      transcript.Key // that started it, in a stream
	streamed  bool
	responses map[transcript.Key]int32
	places    map[transcript.Key]int32 // the line of each record, where rewinds are possible
	prompts   []int32                  // lines of the person's prompts that still stand
	queue     []queued
	partial   partialMessage
	stageBill transcript.Bill // a stream's latest result
	pastBill  transcript.Bill // the results that it does not include
	copying   bool            // a fork is repeating the call that started it
	named     bool            // a teammate whose name has been claimed
}

// scratch lends readers their buffer, as thousands of them are kept in case their files grow.
var scratch = sync.Pool{New: func() any { return new(make([]byte, 0, 1<<10)) }}

func newReader(f *transcript.File) transcript.Reader {
	return &reader{file: f, place: placeOf(f.Path), threads: map[threadKey]*thread{}, calls: map[transcript.Key]openCall{}}
}

func (r *reader) thread(key threadKey) (t *thread, isNew bool) {
	if t := r.threads[key]; t != nil {
		return t, false
	}
	t = &thread{Thread: &transcript.Thread{File: r.file, Session: key.session, Agent: key.agent, Copy: key.copied}}
	r.threads[key] = t
	r.file.Threads = append(r.file.Threads, t.Thread)
	return t, true
}

// Record implements transcript.Reader.
func (r *reader) Record(v jsonl.Value, line int) {
	var rec record
	rec.read(v, line)
	if r.count++; r.text == nil {
		r.text = *scratch.Get().(*[]byte)
	}
	if rec.session != nil && string(rec.session) != r.session {
		r.forked = r.forked || r.session != "" && !rec.streamed
		r.session = string(rec.session)
	}
	if rec.message == (jsonl.Value{}) && rec.id == 0 && r.sideRecord(v) {
		return
	}
	r.forked = r.forked || rec.forked
	r.start, r.now = cmp.Or(r.start, rec.time), cmp.Or(rec.time, r.now)
	switch {
	case r.title(&rec), isBookkeeping(rec.kind):
	case rec.streamed:
		r.events(r.streamThread(&rec), &rec)
	default:
		t := r.fileThread(&rec)
		r.events(t, &rec)
		if rec.id != 0 {
			t.Records = append(t.Records, rec.id)
			if t.places != nil {
				t.places[rec.id] = rec.line
			}
		}
	}
}

func (r *reader) title(rec *record) bool {
	var title transcript.Title
	switch v := rec.value; string(rec.kind) {
	case "summary":
		title = transcript.Title{Leaf: transcript.KeyOf(v.Get("leafUuid").Bytes()), Text: v.Get("summary").String()}
	case "custom-title":
		title = transcript.Title{Session: r.session, Text: v.Get("customTitle").String(), Chosen: true}
	case "ai-title":
		title = transcript.Title{Session: r.session, Text: v.Get("aiTitle").String()}
	default:
		return false
	}
	r.file.Titles = append(r.file.Titles, title)
	return true
}

// fileThread returns the thread of a record in a session's or an agent's file.
func (r *reader) fileThread(rec *record) *thread {
	agent := r.place.agent
	switch {
	case len(rec.agent) > 0 && (rec.sidechain || agent != ""):
		if r.last != nil && r.last.Agent == string(rec.agent) {
			return r.last
		}
		agent = string(rec.agent)
	case rec.sidechain && agent == "":
		return r.inlineThread(rec)
	case r.last != nil && (r.last.Agent == "" || agent != ""):
		return r.last
	}
	t, isNew := r.thread(threadKey{agent: agent})
	if r.last = t; isNew && agent == "" {
		t.places = map[transcript.Key]int32{}
	} else if isNew {
		r.startAgent(t, rec)
	}
	return t
}

func (r *reader) startAgent(t *thread, rec *record) {
	t.Start = rec.time
	t.Continues = cmp.Or(transcript.KeyOf(rec.parent.Bytes()), transcript.KeyOf(rec.value.Get("logicalParentUuid").Bytes()))
	if r.place.run != "" {
		r.claim(t, transcript.Claim{Agent: t.Agent, Run: r.place.run, By: transcript.ByFolder})
	}
	for _, chore := range [][2]string{{"acompact-", "Compaction"}, {"aside_question-", "Side question"}, {"aprompt_suggestion-", "Prompt suggestion"}} {
		if strings.HasPrefix(t.Agent, chore[0]) {
			r.claim(t, transcript.Claim{Agent: t.Agent, Kind: transcript.Housekeeping, Description: chore[1]})
		}
	}
}

// inlineThread follows the sidechains that 1.0 writes into the main file. They have no id but their first record's.
func (r *reader) inlineThread(rec *record) *thread {
	if r.inline == nil {
		r.inline, r.waiting = map[transcript.Key]*thread{}, map[transcript.Key][]*thread{}
	}
	t := r.inline[transcript.KeyOf(rec.parent.Bytes())]
	if t == nil {
		t, _ = r.thread(threadKey{agent: cmp.Or(rec.value.Get("uuid").String(), "sidechain")})
		t.Start = cmp.Or(t.Start, rec.time)
	}
	if rec.id != 0 {
		r.inline[rec.id] = t
	}
	return t
}

// events turns a record into the events of t.
func (r *reader) events(t *thread, rec *record) {
	if t.Project == "" && !t.Copy {
		t.Project = rec.value.Get("cwd").String()
	}
	if t.copying && len(t.Events) > 0 && t.Events[len(t.Events)-1].Kind == transcript.Result && string(rec.kind) == "assistant" {
		t.copying = false
	}
	switch string(rec.kind) {
	case "assistant":
		r.assistant(t, rec)
	case "user":
		r.user(t, rec)
	case "progress":
		r.progress(t, rec)
	case "attachment":
		r.attachment(t, rec)
	case "system":
		r.system(t, rec)
	case "queue-operation":
		r.queueOperation(t, rec)
	case "stream_event":
		r.streamEvent(t, rec)
	case "cost-state":
		t.Bill = new(billOf(rec.value.Get("totalCostUSD"), rec.value))
	case "result":
		t.streamResult(rec.value)
	case "fork-context-ref":
		t.copying = true
	case "pr-link":
		r.add(t, rec, transcript.Event{Kind: transcript.Info, Name: "pull request"})
	default:
		r.add(t, rec, transcript.Event{Kind: transcript.Unknown, Name: string(rec.kind), Size: int32(len(rec.value.Raw()))})
	}
}

// add appends an event of rec to t. The pointer is good until the next one is added.
func (r *reader) add(t *thread, rec *record, e transcript.Event) *transcript.Event {
	id := rec.id
	if id == 0 {
		id = values.Outline(rec.value).With(r.count<<32) ^ transcript.KeyOf(r.session+"/"+cmp.Or(t.Agent, r.place.name))
	}
	e.ID = id.With(uint64(e.Part)<<16 | uint64(e.Item))
	e.Time, e.Line, e.Span = rec.time, rec.line, values.SpanOf(rec.value)
	if t.copying {
		e.Flags |= transcript.Inherited
	}
	t.Events = append(t.Events, e)
	return &t.Events[len(t.Events)-1]
}

// maxParts bounds the blocks of a record and the messages in a block. Events number them in 16 bits, and
// each one's body is decoded from the whole record.
const maxParts = 10_000

// tooMany reports whether a part is past the limit, and notes that as a problem.
func (r *reader) tooMany(rec *record, part int) bool {
	if part < maxParts {
		return false
	}
	r.file.Problems = append(r.file.Problems, transcript.Problem{
		Kind: transcript.TooLarge, Path: r.file.Path, Line: int(rec.line), Session: r.session,
		Message: fmt.Sprintf("skipped the rest of a record: it is over the limit of %d blocks or messages", maxParts),
	})
	return true
}

// recent returns the index of an event, looking from the end, or -1.
func (t *thread) recent(id transcript.Key) int {
	for i := range slices.Backward(t.Events) {
		if t.Events[i].ID == id {
			return i
		}
	}
	return -1
}

// withdraw removes an event that a later record gives better.
func (t *thread) withdraw(id transcript.Key) {
	if i := t.recent(id); i >= 0 {
		t.Events = slices.Delete(t.Events, i, i+1)
	}
}

func (r *reader) claim(t *thread, c transcript.Claim) {
	if t.copying {
		return
	}
	if t.streamed {
		c.Session = t.Session
	}
	if c.Status != "" {
		c.Time = cmp.Or(c.Time, r.now)
	}
	r.claims = append(r.claims, c)
}

// Settle implements transcript.Reader.
func (r *reader) Settle() {
	if len(r.file.Threads) == 0 && len(r.claims) == 0 && len(r.file.Damaged) > 0 && r.place.agent != "" && !strings.Contains(r.file.Path, ".meta.") {
		r.thread(threadKey{agent: r.place.agent})
	}
	if cap(r.text) > 0 {
		scratch.Put(new(r.text))
		r.text = nil
	}
	session := cmp.Or(r.session, r.place.session)
	if len(r.file.Threads) > 0 {
		session = cmp.Or(session, r.place.name)
	}
	claims := slices.Clone(r.claims)
	for key, t := range r.threads {
		if key.session == "" {
			t.Session = session
		}
		if t.Agent == "" && !t.streamed {
			t.Start, t.Forked = r.start, r.forked
		}
	}
	if len(r.file.Threads) == 1 && isSilentWarmUp(r.file.Threads[0]) {
		claims = append(claims, transcript.Claim{Agent: r.file.Threads[0].Agent, Kind: transcript.Housekeeping, Description: warmUp})
	}
	for i := range claims {
		claims[i].Session = cmp.Or(claims[i].Session, session)
	}
	r.file.Claims = claims
}

const warmUp = "Warm-up"

// isSilentWarmUp recognises 2.0's warm-up files, which have a short id and a single reply with no prompt.
func isSilentWarmUp(t *transcript.Thread) bool {
	return !t.Copy && len(t.Agent) <= 8 && t.Agent != "" && len(t.Events) == 1 &&
		(t.Events[0].Kind == transcript.Reply || t.Events[0].Kind == transcript.Failure)
}
