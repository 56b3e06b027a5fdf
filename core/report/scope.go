// Package report answers a user's questions as typed values. It is the one place where a figure is derived for
// showing: the page draws these values, and the command prints the same ones.
//
// A field that is tagged `json:"-"` is for the command alone. The others are the page's messages.
package report

import (
	"sync"

	"banyan/core/analysis"
	"banyan/core/cost"
	"banyan/core/transcript"
)

// Scope is what a report covers: some sessions, or one agent of a session with all below it.
type Scope struct {
	Sessions []*transcript.Session
	Top      *transcript.Agent // if set, there is one session, and this is an agent of it
}

// Runs divides the scope by session.
func (s Scope) Runs() []*Run {
	runs := make([]*Run, len(s.Sessions))
	for i, session := range s.Sessions {
		runs[i] = NewRun(session, s.Top)
	}
	return runs
}

// Total is what the scope spent.
func (s Scope) Total() Spend {
	var sum transcript.Totals
	for _, run := range s.Runs() {
		cost.Add(&sum, run.top.Total)
	}
	return spendOf(sum)
}

// Run makes the reports of one session, or of one sub-tree. It works out what several of them need once,
// when that is first asked for. It is not safe for concurrent use.
type Run struct {
	session *transcript.Session
	top     *transcript.Agent
	agents  []*transcript.Agent // top first

	timeline    func() *analysis.Timeline
	concurrency func() analysis.Concurrency
	path        func() []analysis.Leg
	legs        func() map[*transcript.Agent][]analysis.Segment
	branches    func() branches
	files       func() []analysis.File
	failures    func() []analysis.Failure

	// These two can be cancelled, and so are kept only once they are whole.
	findings *[]analysis.Finding
	waits    *Waits
}

// NewRun returns the run from an agent down, or with nil that of the whole session.
func NewRun(session *transcript.Session, top *transcript.Agent) *Run {
	if top == nil {
		top = session.Root
	}
	r := &Run{session: session, top: top, agents: session.Subtree(top)}
	r.timeline = sync.OnceValue(func() *analysis.Timeline { return analysis.NewTimeline(r.agents) })
	r.concurrency = sync.OnceValue(func() analysis.Concurrency { return r.timeline().Concurrency() })
	r.path = sync.OnceValue(func() []analysis.Leg { return r.timeline().CriticalPath() })
	r.legs = sync.OnceValue(func() map[*transcript.Agent][]analysis.Segment { return legsByAgent(r.path()) })
	r.branches = sync.OnceValue(func() branches { return branchesFrom(top) })
	r.files = sync.OnceValue(func() []analysis.File { return r.timeline().Files() })
	r.failures = sync.OnceValue(func() []analysis.Failure { return analysis.Failures(r.agents) })
	return r
}

// Session is the one that the run is, or is part of.
func (r *Run) Session() *transcript.Session { return r.session }

func (r *Run) scope() Scope { return Scope{[]*transcript.Session{r.session}, r.top} }

// convert makes a list from another. The result is never nil, so that its JSON is a list.
func convert[T, U any](list []T, each func(T) U) []U {
	out := make([]U, len(list))
	for i, item := range list {
		out[i] = each(item)
	}
	return out
}

// first returns at most limit items.
func first[T any](list []T, limit int) []T { return list[:max(0, min(len(list), limit))] }
