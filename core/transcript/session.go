package transcript

import (
	"cmp"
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

// AgentKinds lists every AgentKind.
var AgentKinds = []AgentKind{Main, Ordinary, Teammate, Fork, Housekeeping, Refused}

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

// Statuses lists every Status.
var Statuses = []Status{Spawning, Running, Completed, Failed, Stopped}

// Ended reports whether an agent with the status has stopped working.
func (s Status) Ended() bool { return s == Completed || s == Failed || s == Stopped }

// LinkedBy names the evidence that put an agent under its parent.
type LinkedBy string

// The kinds of evidence.
const (
	ByID     LinkedBy = "id"
	ByFolder LinkedBy = "folder"
	ByText   LinkedBy = "text"
	ByName   LinkedBy = "name"
	ByPrompt LinkedBy = "prompt"
	ByTime   LinkedBy = "time"
	ByNone   LinkedBy = "none"
)

// LinkKinds lists every LinkedBy, strongest first.
var LinkKinds = []LinkedBy{ByID, ByFolder, ByText, ByName, ByPrompt, ByTime, ByNone}

// Session is a linked and priced tree of agents. It does not change: new input makes a new Session.
type Session struct {
	ID, Format, Title, Project string
	Start, End                 Time // of all its agents, inherited steps aside
	Root                       *Agent
	Agents                     []*Agent // Root first, then each agent before its children
	Bill                       *Bill
	Problems                   []Problem
	// Repository is what sessions are grouped by: the checkout that Project is known to be a worktree of, or Project.
	Repository string
	Remote     Remote
	// UncutTitle is the line that Title is the start of, if it is one. An export redacts this, and cuts it again.
	UncutTitle string
	// Received says that somebody else shared the session, as a link or an exported page.
	Received bool
}

// Agent is one start of an agent, however many files and resumes it has, or the session's own thread.
type Agent struct {
	ID       string // the client's own where there is one; unique in its session; the session's id for Root
	CallID   string // of the call that started it, or ""
	Kind     AgentKind
	Status   Status
	LinkedBy LinkedBy

	Type, Name, Description, Group, Phase, Model string
	UncutDescription                             string // as Session.UncutTitle
	TypeInferred                                 bool   // no type was stated: Type is Plan, Debug, Ask or Agent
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

// Report is one statement of an agent's outcome.
type Report struct {
	Status Status
	Time   Time
	Told   StepRef // the result or notice that carried it; Told.Agent is nil if no step did
}

// Label is the best short name for the agent.
func (a *Agent) Label() string {
	if a.Kind == Main {
		return "main"
	}
	return cmp.Or(a.Description, a.Name, a.ID)
}

// FullLabel is Label after a teammate's name, since teammates often share a description: "ada: Review the cart".
func (a *Agent) FullLabel() string {
	if a.Name == "" || a.Name == a.Label() {
		return a.Label()
	}
	return a.Name + ": " + a.Label()
}

// ShortLabel is what the other agents call it: a teammate's name, or else Label.
func (a *Agent) ShortLabel() string { return cmp.Or(a.Name, a.Label()) }

// Call returns the step that started the agent, or nil.
func (a *Agent) Call() *Step {
	if a.CallID == "" || a.Parent == nil || a.At < 0 || a.Parent.Steps[a.At].Call != KeyOf(a.CallID) {
		return nil
	}
	return &a.Parent.Steps[a.At]
}

// CallRef names the step that started the agent. Its Agent is nil if there is none.
func (a *Agent) CallRef() StepRef {
	if a.Call() == nil {
		return StepRef{}
	}
	return StepRef{a.Parent, a.At}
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

// Unaccounted returns how much of the client's own bill no line accounts for, where that can be known.
func (s *Session) Unaccounted() (dollars float64, known bool) {
	total := s.Root.Total
	if s.Bill == nil || s.Bill.WithOrigin || len(total.Unpriced) > 0 {
		return 0, false
	}
	return max(s.Bill.CostUSD-total.Cost.Sum(), 0), true
}
