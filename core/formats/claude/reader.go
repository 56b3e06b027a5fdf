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
	file      *transcript.File
	path      pathFacts
	threads   map[threadKey]*thread
	last      *thread                      // that the latest record of a session file went to
	inline    map[transcript.Key]*thread   // 1.0: the sidechain that holds each record
	waiting   map[transcript.Key][]*thread // 1.0: sidechains whose call has had no result yet, by brief
	calls     map[transcript.Key]openCall
	reported  map[string]transcript.Status // streams: of each call and workflow agent
	claims    []transcript.Claim
	later     corrections
	worktrees map[string]string // the folder from which each was entered, by its path
	session   string            // the latest id
	forked    bool
	start     transcript.Time
	now       transcript.Time // the latest time, for what streams report without one
	model     string
	text      []byte // scratch
	count     uint64 // of records
}

// threadKey has a session only in streams. A session file's threads get theirs from its last record.
type threadKey struct {
	session, agent string
	copied         bool
}

// thread is a Thread with what is needed to go on reading it.
type thread struct {
	*transcript.Thread
	call             transcript.Key // that started it, in a stream
	streamed         bool
	responses        map[transcript.Key]int32 // Event.Response of the latest response with each message id
	places           []responsePlace          // of each of Responses
	responseByRecord map[transcript.Key]int32 // nil until a message id may have been reused
	userRecords      int32                    // how many prompts and results were logged so far
	command          string                   // the latest slash command, while it may yet prove to be the first request
	idleLine         int32                    // of a stream's latest word that the session is idle
	lines            map[transcript.Key]int32 // of each record, where rewinds are possible
	prompts          []int32                  // lines of the person's prompts that still stand
	queue            []queued
	partial          partialMessage
	stageBill        transcript.Bill // a stream's latest result
	pastBill         transcript.Bill // the results that it does not include
	copying          bool            // a fork is repeating the call that started it
	originEnd        int             // the events before this one have been through markOrigin, which found a fork
	burstEnd         transcript.Time // see markRestamped
	pastBurst        bool
	progressVersion  transcript.Key // of the client that last logged a command's progress
	named            bool           // a teammate whose name has been claimed
}

// scratch lends readers their buffer, as thousands of them are kept in case their files grow.
var scratch = sync.Pool{New: func() any { return new(make([]byte, 0, 1<<10)) }}

func newReader(f *transcript.File) transcript.Reader {
	return &reader{
		file: f, path: parsePath(f.Path), threads: map[threadKey]*thread{}, calls: map[transcript.Key]openCall{},
	}
}

func (r *reader) thread(key threadKey) (t *thread, isNew bool) {
	if t := r.threads[key]; t != nil {
		return t, false
	}
	t = &thread{Thread: &transcript.Thread{
		File: r.file, Session: key.session, Agent: key.agent, Copy: key.copied, IDsMayRepeat: true,
	}}
	r.threads[key] = t
	r.file.Threads = append(r.file.Threads, t.Thread)
	return t, true
}

// Record implements transcript.Reader.
func (r *reader) Record(v jsonl.Value, line int) {
	var rec record
	rec.read(v, line)
	r.count++
	if r.text == nil {
		r.text = *scratch.Get().(*[]byte)
	}
	if rec.session != nil && string(rec.session) != r.session {
		r.forked = r.forked || r.session != "" && !rec.streamed
		r.session = string(rec.session)
	}
	mayBeSideRecord := rec.message == (jsonl.Value{}) && rec.id == 0
	if mayBeSideRecord {
		if side := sideFileOf(r.file.Path, v); side != noSideFile {
			r.sideRecord(side, v)
			return
		}
	}
	r.forked = r.forked || rec.forked
	r.start = cmp.Or(r.start, rec.time)
	r.now = cmp.Or(rec.time, r.now)
	switch {
	case string(rec.kind) == "worktree-state":
		r.noteWorktree(v.Get("worktreeSession"))
	case isBookkeeping(rec.kind):
	case isTitle(rec.kind):
		r.file.Titles = append(r.file.Titles, r.titleOf(&rec))
	case rec.streamed:
		r.events(r.streamThread(&rec), &rec)
	default:
		r.fileRecord(&rec)
	}
}

func (r *reader) fileRecord(rec *record) {
	t := r.fileThread(rec)
	r.events(t, rec)
	r.markOrigin(t, rec)
	t.markRestamped(rec)
	if rec.id == 0 {
		return
	}
	t.Records = append(t.Records, rec.id)
	if t.lines != nil {
		t.lines[rec.id] = rec.line
	}
}

func isTitle(recordType []byte) bool {
	return string(recordType) == "summary" || string(recordType) == "custom-title" || string(recordType) == "ai-title"
}

func (r *reader) titleOf(rec *record) transcript.Title {
	v := rec.value
	switch string(rec.kind) {
	case "summary":
		return transcript.Title{Leaf: transcript.KeyOf(v.Get("leafUuid").Bytes()), Text: v.Get("summary").String()}
	case "custom-title":
		return transcript.Title{Session: r.session, Text: v.Get("customTitle").String(), Chosen: true}
	}
	return transcript.Title{Session: r.session, Text: v.Get("aiTitle").String()}
}

// events turns a record into the events of t.
func (r *reader) events(t *thread, rec *record) {
	if t.Project == "" && !t.Copy {
		t.Project = rec.value.Get("cwd").String()
	}
	// A forked agent's copy of the call that started it ends with a stand-in result.
	afterResult := len(t.Events) > 0 && t.Events[len(t.Events)-1].Kind == transcript.Result
	if t.copying && afterResult && string(rec.kind) == "assistant" {
		t.copying = false
	}
	r.later.retract(rec)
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
		t.userRecords++ // a stream does not print the prompt or notice that starts the next turn
		t.streamResult(rec.value)
		for _, denial := range rec.value.Get("permission_denials").All() {
			r.later.deny(denial.Get("tool_use_id"))
		}
	case "fork-context-ref":
		t.copying = true
	case "pr-link":
		r.add(t, rec, transcript.Event{Kind: transcript.Info, Name: "pull request"})
	case "tool_use_summary":
		r.add(t, rec, transcript.Event{Kind: transcript.Info, Name: "summary of calls"})
	case "conversation_reset":
		r.add(t, rec, transcript.Event{Kind: transcript.Info, Name: "conversation reset"})
	default:
		r.add(t, rec, transcript.Event{Kind: transcript.Unknown, Name: string(rec.kind), Size: int32(len(rec.value.Raw()))})
	}
}

// add appends an event of rec to t. The pointer is good until the next one is added.
func (r *reader) add(t *thread, rec *record, e transcript.Event) *transcript.Event {
	id := rec.id
	if id == 0 { // some lines, such as those of 1.0's streams, have no uuid
		id = values.SessionKey(rec.value).With(r.count<<32) ^ transcript.KeyOf(r.session+"/"+cmp.Or(t.Agent, r.path.name))
	}
	e.ID = id.With(placeInRecord(&e))
	e.Time = rec.time
	e.Line = rec.line
	e.Span = values.SpanOf(rec.value)
	if t.copying {
		e.Flags |= transcript.Inherited
	}
	t.Events = append(t.Events, e)
	return &t.Events[len(t.Events)-1]
}

func placeInRecord(e *transcript.Event) uint64 { return uint64(e.Part)<<16 | uint64(e.Item) }

// recordOf returns the key of the uuid that an event's id was made from. Key.With undoes itself.
func recordOf(e *transcript.Event) transcript.Key { return e.ID.With(placeInRecord(e)) }

// maxParts bounds the blocks of a record and the messages in a block. Events number them in 16 bits, and
// each one's body is decoded from the whole record.
const maxParts = 10_000

// refuseRest notes that a record has more than maxParts.
func (r *reader) refuseRest(rec *record) {
	r.file.Problems = append(r.file.Problems, transcript.Problem{
		Kind: transcript.TooLarge, Path: r.file.Path, Line: int(rec.line), Session: r.session,
		Message: fmt.Sprintf("skipped the rest of a record: it is over the limit of %d blocks or messages", maxParts),
	})
}

// indexOf returns the index of an event, looking from the end, or -1.
func (t *thread) indexOf(id transcript.Key) int {
	for i := range slices.Backward(t.Events) {
		if t.Events[i].ID == id {
			return i
		}
	}
	return -1
}

// withdraw removes an event that a later record gives better.
func (t *thread) withdraw(id transcript.Key) {
	if i := t.indexOf(id); i >= 0 {
		t.Events = slices.Delete(t.Events, i, i+1)
	}
}

// claim records evidence. Outside streams, its session is known only once the file's last record is.
func (r *reader) claim(t *thread, found ...transcript.Evidence) {
	if t.copying { // the calls that a fork repeats are its parent's, which claims them itself
		return
	}
	session := ""
	if t.streamed {
		session = t.Session
	}
	for _, evidence := range found {
		r.claims = append(r.claims, transcript.Claim{Session: session, Evidence: evidence})
	}
}

// Settle implements transcript.Reader.
func (r *reader) Settle() {
	onlyDamage := len(r.file.Threads) == 0 && len(r.claims) == 0 && len(r.file.Damaged) > 0
	if onlyDamage && r.path.agent != "" && !strings.Contains(r.file.Path, ".meta.") {
		r.thread(threadKey{agent: r.path.agent})
	}
	if cap(r.text) > 0 {
		scratch.Put(new(r.text))
		r.text = nil
	}
	session := cmp.Or(r.session, r.path.session)
	if len(r.file.Threads) > 0 {
		session = cmp.Or(session, r.path.name)
	}
	r.file.Claims = slices.Clone(r.claims)
	r.later.apply(r.file)
	for i := range r.file.Claims {
		r.file.Claims[i].Session = cmp.Or(r.file.Claims[i].Session, session)
	}
	for key, t := range r.threads {
		if key.session == "" {
			t.Session = session
		}
		t.Repository = r.repositoryOf(t.Project)
		if t.Agent == "" && !t.streamed {
			t.Start = r.start
			t.Forked = r.forked
		}
		if len(r.threads) == 1 && isSilentWarmUp(t.Thread) {
			r.file.Claim(session, t.housekeeping(warmUp))
		}
	}
}

const warmUp = "Warm-up"

// isSilentWarmUp recognises 2.0's warm-up files, which have a short id and a single reply with no prompt.
func isSilentWarmUp(t *transcript.Thread) bool {
	return !t.Copy && len(t.Agent) <= 8 && t.Agent != "" && len(t.Events) == 1 &&
		(t.Events[0].Kind == transcript.Reply || t.Events[0].Kind == transcript.Failure)
}
