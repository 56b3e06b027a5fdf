package analysis

import (
	"cmp"
	"slices"
	"sort"

	"banyan/core/transcript"
)

// Awareness is what a parent knew of a failure.
type Awareness string

// What a parent can have known.
const (
	Informed Awareness = "informed" // it was told of the failure or the stop
	Misled   Awareness = "misled"   // it was told that the agent had completed, or was idle
	Untold   Awareness = "untold"   // it went on, and no word reached it
	Scripted Awareness = "scripted" // the outcome went to a workflow's script, which may have dealt with it
	Unknown  Awareness = "unknown"  // there is no parent, or its record ends first or cannot tell
)

// Awarenesses lists every Awareness.
var Awarenesses = []Awareness{Informed, Misled, Untold, Scripted, Unknown}

// Failure is a turn that died on an error, or an agent that was stopped or never finished.
// A reference whose Agent is nil names no step.
type Failure struct {
	Agent     *transcript.Agent
	Status    transcript.Status
	Time      transcript.Time
	Last      transcript.StepRef // the error, or else the agent's last step
	Told      transcript.StepRef
	Parent    Awareness
	Next      []transcript.StepRef // the parent's first replies and calls afterwards
	Recovered bool                 // the agent's model answered again later
	Cost      float64              // of the turn
	Priced    bool
}

// Unnoticed reports whether an agent failed and its parent went on without knowing.
func (f *Failure) Unnoticed() bool {
	return f.Status == transcript.Failed && f.Agent.Kind != transcript.Housekeeping &&
		(f.Parent == Misled || f.Parent == Untold)
}

// Stands reports whether the failure is one to act on. A stop is none, nor is a failure of the client's own
// housekeeping, nor an error that was noticed and after which the agent went on.
func (f *Failure) Stands() bool {
	return f.Status == transcript.Failed && f.Agent.Kind != transcript.Housekeeping && (!f.Recovered || f.Unnoticed())
}

func (f *Failure) rank() int {
	switch {
	case f.Unnoticed():
		return 0
	case f.Stands():
		return 1
	case f.Status == transcript.Failed:
		return 2
	}
	return 3
}

const nextSteps = 3

// Failures lists those of a sub-tree: the unnoticed, the others that stand, then the rest, each in order of time.
func Failures(agents []*transcript.Agent) []Failure {
	var all []Failure
	parents := parents{}
	for _, a := range agents {
		for _, f := range failuresOf(a) {
			f.follow(parents)
			all = append(all, f)
		}
	}
	slices.SortStableFunc(all, func(x, y Failure) int {
		return cmp.Or(x.rank()-y.rank(), cmp.Compare(x.Time, y.Time))
	})
	return all
}

func failuresOf(a *transcript.Agent) []Failure {
	var list []Failure
	turn := Failure{Agent: a, Status: transcript.Failed}
	var last transcript.StepRef
	var paid *transcript.Paid
	open := false // the latest failure has had no answer from the model since
	for ref, step := range ownSteps([]*transcript.Agent{a}) {
		if step.Paid != nil && step.Paid != paid {
			paid = step.Paid
			turn.Cost += paid.Cost.Sum()
			turn.Priced = turn.Priced || paid.Priced
		}
		isInput := step.Kind == transcript.Prompt || step.Kind == transcript.Message
		startsTurn := isInput && last.Agent != nil && last.Step().Kind == transcript.Reply
		switch {
		case step.Kind == transcript.Failure:
			turn.Last = ref
			turn.Time = step.Time
			list = append(list, turn)
			open = true
			turn.Cost = 0
			turn.Priced = false
		case step.Kind.FromModel():
			for i := len(list) - 1; i >= 0 && !list[i].Recovered; i-- {
				list[i].Recovered = true
			}
			last = ref
			open = false
		case step.Kind == transcript.Interrupt:
			last = ref
		case startsTurn:
			turn.Cost = 0
			turn.Priced = false
		}
	}
	// A session's own thread and housekeeping often just end.
	ownEnd := a.Kind == transcript.Main || a.Kind == transcript.Housekeeping
	if a.Status == transcript.Completed || open || ownEnd && a.Status != transcript.Failed {
		return list
	}
	turn.Status = a.Status
	turn.Last = last
	turn.Time = cmp.Or(a.End, a.Start)
	return append(list, turn)
}

// follow finds what the parent was told, and what it did then.
func (f *Failure) follow(all parents) {
	f.Parent = Unknown
	if f.Agent.Parent == nil {
		return
	}
	p := all.of(f.Agent.Parent)
	report, told := f.report()
	// Bundles of the first release hold a teammate's idle messages, but no reports of them.
	idle, wentIdle := p.idleAfter(f)
	if wentIdle && !p.idleIsReported && (!told || idle.Time < report.Time) {
		report = idle
		told = true
	}
	switch {
	case told && report.Status == transcript.Completed:
		f.hear(report.Told, Misled, all.of(report.Told.Agent))
	case told:
		f.hear(report.Told, Informed, all.of(report.Told.Agent))
	case f.Time == 0 || !f.Status.Ended():
	case !p.logsInput:
		f.Next = p.actsAfterTime(f.Time)
	case isWorkflowAgent(f.Agent):
		f.followWorkflow(p)
	default:
		f.Next = p.actsAfterTime(f.Time)
		if len(f.Next) > 0 {
			f.Parent = Untold
		}
	}
}

// hear records the step by which word of the agent reached a parent.
func (f *Failure) hear(told transcript.StepRef, awareness Awareness, hearer *parent) {
	f.Told = told
	f.Parent = awareness
	f.Next = hearer.actsFrom(func(ref transcript.StepRef) bool { return ref.Index > told.Index })
}

// report returns the first word of the agent's outcome that reached anybody after the failure.
func (f *Failure) report() (transcript.Report, bool) {
	reports := f.Agent.Reports
	told := func(r transcript.Report) bool { return r.Told.Agent != nil && r.Status.Ended() }
	if f.Last.Agent != nil && f.Last.Step().Kind == transcript.Failure && f.Time != 0 {
		first := sort.Search(len(reports), func(i int) bool { return reports[i].Time >= f.Time })
		later := reports[first:]
		if i := slices.IndexFunc(later, told); i >= 0 {
			return later[i], true
		}
	}
	if f.Recovered || !f.Status.Ended() {
		return transcript.Report{}, false
	}
	// Without times to go by, the last word counts, unless it was of an earlier turn.
	for _, r := range slices.Backward(reports) {
		if told(r) {
			isEarlier := r.Time != 0 && f.Last.Agent != nil && r.Time < f.Last.Step().Time
			return r, !isEarlier || r.Status != transcript.Completed
		}
	}
	return transcript.Report{}, false
}

// parents holds what is looked up in each parent, which is read once however many of its agents failed.
type parents map[*transcript.Agent]*parent

type parent struct {
	agent          *transcript.Agent
	acts           []transcript.StepRef               // replies and calls
	idle           map[string][]transcript.StepRef    // messages that say a teammate is idle, by its name
	logsInput      bool                               // false for a stream, which holds no prompts and no notices
	idleIsReported bool                               // its teammates' reports hold those messages
	runningGroups  map[string]bool                    // the workflows of which an agent has not ended
	lastCompleted  map[transcript.Key]transcript.Time // by brief, the start of the last child that completed it
	notices        []notice                           // nil until they are read
}

var inputKinds = []transcript.Kind{transcript.Prompt, transcript.Command, transcript.Message, transcript.Notice}

func (all parents) of(a *transcript.Agent) *parent {
	if p, ok := all[a]; ok {
		return p
	}
	p := &parent{
		agent:         a,
		idle:          map[string][]transcript.StepRef{},
		runningGroups: map[string]bool{},
		lastCompleted: map[transcript.Key]transcript.Time{},
	}
	for _, child := range a.Children {
		p.idleIsReported = p.idleIsReported || slices.ContainsFunc(child.Reports, transcript.Report.SaysIdle)
		if !child.Status.Ended() {
			p.runningGroups[child.Group] = true
		} else if child.Status == transcript.Completed {
			_, brief := briefOf(child)
			p.lastCompleted[brief] = child.Start
		}
	}
	for ref, step := range ownSteps([]*transcript.Agent{a}) {
		p.logsInput = p.logsInput || slices.Contains(inputKinds, step.Kind)
		if step.Kind == transcript.Reply || step.Kind == transcript.Call {
			p.acts = append(p.acts, ref)
		} else if step.Flags.Has(transcript.Idle) && step.Detail != nil {
			p.idle[step.Detail.Peer] = append(p.idle[step.Detail.Peer], ref)
		}
	}
	all[a] = p
	return p
}

// actsFrom returns the first few acts from where later becomes true.
func (p *parent) actsFrom(later func(transcript.StepRef) bool) []transcript.StepRef {
	first := sort.Search(len(p.acts), func(i int) bool { return later(p.acts[i]) })
	return p.acts[first:min(len(p.acts), first+nextSteps)]
}

func (p *parent) actsAfterTime(t transcript.Time) []transcript.StepRef {
	return p.actsFrom(func(ref transcript.StepRef) bool { return ref.Step().Time > t })
}

// idleAfter returns the first word that a failed teammate is idle, which reads as a completed turn.
func (p *parent) idleAfter(f *Failure) (transcript.Report, bool) {
	messages := p.idle[cmp.Or(f.Agent.Name, f.Agent.ID)]
	i := sort.Search(len(messages), func(i int) bool { return messages[i].Step().Time >= f.Time })
	if i == len(messages) || f.Status != transcript.Failed {
		return transcript.Report{}, false
	}
	return transcript.Report{Status: transcript.Completed, Time: messages[i].Step().Time, Told: messages[i]}, true
}
