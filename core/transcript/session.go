package transcript

import (
	"fmt"
	"iter"
)

// MaxDepth is how deep a tree of agents goes. Deeper agents hang beside the one at the limit.
const MaxDepth = 1000

// AgentKind says how an agent came to be.
type AgentKind string

// The kinds of agent. A session's own thread is Main.
const (
	Main         AgentKind = "main"
	Ordinary     AgentKind = "agent"
	Teammate     AgentKind = "teammate"
	Fork         AgentKind = "fork"
	Housekeeping AgentKind = "housekeeping"
	Refused      AgentKind = "refused"
)

// Status is an agent's state at the end of the record.
type Status string

// The statuses.
const (
	Spawning  Status = "spawning"
	Running   Status = "running"
	Completed Status = "completed"
	Failed    Status = "failed"
	Stopped   Status = "stopped"
)

// LinkedBy names the evidence that put an agent under its parent.
type LinkedBy string

// The kinds of evidence.
const (
	ByID     LinkedBy = "id"
	ByFolder LinkedBy = "folder"
	ByText   LinkedBy = "text"
	ByPrompt LinkedBy = "prompt"
	ByTime   LinkedBy = "time"
	ByNone   LinkedBy = "none"
)

// Evidence lists every LinkedBy, strongest first.
var Evidence = []LinkedBy{ByID, ByFolder, ByText, ByPrompt, ByTime, ByNone}

// Session is a linked and priced tree of agents. It does not change: new input makes a new Session.
type Session struct {
	ID, Format, Title, Project string
	Start, End                 Time // of all its agents, inherited steps aside
	Root                       *Agent
	Agents                     []*Agent // Root first, then each agent before its children
	Bill                       *Bill
	Problems                   []Problem
}

// Agent is one start of an agent, however many files and resumes it has, or the session's own thread.
type Agent struct {
	ID       string // the client's own where there is one; unique in its session; the session's id for Root
	CallID   string // of the call that started it, or ""
	Kind     AgentKind
	Status   Status
	LinkedBy LinkedBy

	Type, Name, Description, Group, Phase, Model string
	TypeInferred                                 bool // no type was stated: Type is Plan, Debug, Ask or Agent
	Background                                   bool
	NoLog                                        bool // no file holds its steps
	Gaps                                         bool // a bundle states that it used more than is on record
	Unlogged                                     bool // NoLog, because its format does not record them

	Start, End Time
	Index      int // in Session.Agents; its subtree is Agents[Index : Index+1+Below]
	Below      int // number of descendants
	Depth      int // 0 for Root
	Parent     *Agent
	Children   []*Agent // by start
	// At is the index in Parent.Steps of the call that started it. For an agent with no call it is
	// the last step before it began, or -1.
	At int

	Steps     []Step
	Responses []*Paid  // those that it pays for, in order
	Reports   []Report // what was said of its outcome, in order
	Problems  []Problem

	Own, Total Totals
}

// Step is an event in its place in a session.
type Step struct {
	*Event
	Thread *Thread
	Paid   *Paid // the response that it is part of; nil if it has none or is inherited
	Links  *Links
	Pair   int32 // index in the same Steps of a Call's Result or a Result's Call, or -1
	Flags  Flags // the event's, with what linking adds
}

// Links tie a step to other agents.
type Links struct {
	Started []*Agent  // agents that this call started
	About   *Agent    // the agent that this call resumed, or that this step reports on
	Peers   []StepRef // where a sent message arrived, or where a received one was sent
	// Circular is the id of an agent that this call names but that is the caller or one of its ancestors.
	Circular string
}

// StepRef names a step.
type StepRef struct {
	Agent *Agent
	Index int
}

// Step returns the step that r names.
func (r StepRef) Step() *Step { return &r.Agent.Steps[r.Index] }

// Report is one statement of an agent's outcome.
type Report struct {
	Status Status
	Time   Time
	Told   StepRef // the result or notice that carried it; Told.Agent is nil if no step did
}

// Paid is a response with the best count that any copy holds, and its price.
type Paid struct {
	Response
	Cost   Cost
	Priced bool // false if its model has no price
	Rates  Cost // dollars for one token of each cause, as this request was billed
}

// Cost is in dollars, by cause.
type Cost struct{ Input, Output, CacheRead, CacheWrite, WebSearch float64 }

// Add adds d to c.
func (c *Cost) Add(d Cost) {
	c.Input += d.Input
	c.Output += d.Output
	c.CacheRead += d.CacheRead
	c.CacheWrite += d.CacheWrite
	c.WebSearch += d.WebSearch
}

// Times is the cost of a usage at the rates c.
func (c Cost) Times(u Usage) Cost {
	return Cost{
		Input: c.Input * float64(u.Input), Output: c.Output * float64(u.Output),
		CacheRead: c.CacheRead * float64(u.CacheRead), CacheWrite: c.CacheWrite * float64(u.CacheWrite),
		WebSearch: c.WebSearch * float64(u.WebSearches),
	}
}

// Sum is the whole cost.
func (c Cost) Sum() float64 { return c.Input + c.Output + c.CacheRead + c.CacheWrite + c.WebSearch }

// Totals are the usage and cost of some responses, and how sure they are.
type Totals struct {
	Usage      Usage
	Cost       Cost
	Recorded   bool     // false if no usage is on record, which is not the same as none used
	Priced     bool     // false if nothing could be priced
	LowerBound bool     // more was used than is on record
	Unpriced   []string // models without a price, sorted
	// CustomPrices says that some price is not a list price: it is from the user's table, or from that of a bundle's sender.
	CustomPrices bool
}

// Label is the best short name for the agent.
func (a *Agent) Label() string {
	if a.Kind == Main {
		return "main"
	}
	for _, s := range []string{a.Description, a.Name} {
		if s != "" {
			return s
		}
	}
	return a.ID
}

// Call returns the step that started the agent, or nil.
func (a *Agent) Call() *Step {
	if a.CallID == "" || a.Parent == nil || a.At < 0 || a.Parent.Steps[a.At].Call != KeyOf(a.CallID) {
		return nil
	}
	return &a.Parent.Steps[a.At]
}

// Subtree returns a and all its descendants, each before its children.
func (s *Session) Subtree(a *Agent) []*Agent { return s.Agents[a.Index : a.Index+1+a.Below] }

// Census counts agents and those that failed. Housekeeping is the client's own doing, and is left out.
func Census(all []*Agent) (agents, failed int) {
	for _, a := range all {
		if a.Kind != Housekeeping {
			agents++
			if a.Status == Failed {
				failed++
			}
		}
	}
	return agents, failed
}

// Steps yields every step of every agent.
func (s *Session) Steps() iter.Seq2[StepRef, *Step] {
	return func(yield func(StepRef, *Step) bool) {
		for _, a := range s.Agents {
			for i := range a.Steps {
				if !yield(StepRef{a, i}, &a.Steps[i]) {
					return
				}
			}
		}
	}
}

// Raw reads the records that the step is made from.
func (s *Step) Raw() ([]string, error) {
	spans := []Span{s.Span}
	if s.Detail != nil {
		spans = append(spans, s.Detail.More...)
	}
	records := make([]string, len(spans))
	for i, span := range spans {
		buf := make([]byte, span.Length)
		if n, err := s.Thread.File.Source.ReadAt(buf, span.Offset); n < len(buf) {
			return nil, fmt.Errorf("%s can no longer be read: %w", s.Thread.File.Path, err)
		}
		records[i] = string(buf)
	}
	return records, nil
}

// Body reads and decodes the step's content.
func (s *Step) Body() (Body, error) {
	records, err := s.Raw()
	if err != nil {
		return Body{}, err
	}
	return s.Decode(records), nil
}

// Decode makes the step's content from what Raw returns.
func (s *Step) Decode(records []string) Body {
	if s.Kind == Damage && s.Part == 0 {
		return Body{Title: s.Name, Text: records[0]}
	}
	file := s.Thread.File
	body := file.Format.Decode(s.Event, records)
	if body.Overflow != "" && file.Beside != nil {
		if whole, ok := file.Beside(body.Overflow); ok {
			body.Text = whole
		}
	}
	return body
}

// Unaccounted returns how much of the client's own bill no line accounts for, where that can be known.
func (s *Session) Unaccounted() (dollars float64, known bool) {
	total := s.Root.Total
	if s.Bill == nil || s.Bill.WithOrigin || len(total.Unpriced) > 0 {
		return 0, false
	}
	return max(s.Bill.CostUSD-total.Cost.Sum(), 0), true
}
