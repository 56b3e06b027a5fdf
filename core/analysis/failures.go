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
	Scripted Awareness = "scripted" // the agent was a workflow's, whose script gets the outcome
	Unknown  Awareness = "unknown"  // there is no parent, or its record ends first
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

func (f *Failure) rank() int {
	switch {
	case f.Unnoticed():
		return 0
	case f.Status == transcript.Failed:
		return 1
	}
	return 2
}

const nextSteps = 3

// Failures lists those of a sub-tree: the unnoticed, then the other failed, then the rest, each in order of time.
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
		case (step.Kind == transcript.Prompt || step.Kind == transcript.Message) && last.Agent != nil &&
			last.Step().Kind == transcript.Reply:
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
	parent := f.Agent.Parent
	if parent == nil {
		return
	}
	report, ok := f.report()
	if idle, found := all.of(parent).idleAfter(f); found && (!ok || idle.Time < report.Time) {
		report = idle
		ok = true
	}
	if ok {
		f.Told = report.Told
		f.Parent = Informed
		if report.Status == transcript.Completed {
			f.Parent = Misled
		}
		f.Next = all.of(f.Told.Agent).actsFrom(func(ref transcript.StepRef) bool { return ref.Index > f.Told.Index })
	} else if f.Time != 0 && f.Status.Ended() {
		f.Next = all.of(parent).actsFrom(func(ref transcript.StepRef) bool { return ref.Step().Time > f.Time })
		if f.Agent.Kind == transcript.Ordinary && f.Agent.Group != "" {
			f.Parent = Scripted
		} else if len(f.Next) > 0 {
			f.Parent = Untold
		}
	}
}

// report returns the first word of the agent's outcome that reached anybody after the failure.
func (f *Failure) report() (transcript.Report, bool) {
	reports := f.Agent.Reports
	told := func(r transcript.Report) bool { return r.Told.Agent != nil && r.Status.Ended() }
	if f.Last.Agent != nil && f.Last.Step().Kind == transcript.Failure && f.Time != 0 {
		later := reports[sort.Search(len(reports), func(i int) bool { return reports[i].Time >= f.Time }):]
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
			return r, r.Time == 0 || f.Last.Agent == nil || r.Time >= f.Last.Step().Time || r.Status != transcript.Completed
		}
	}
	return transcript.Report{}, false
}

// parents holds what is looked up in each parent, which is read once however many of its agents failed.
type parents map[*transcript.Agent]*parent

type parent struct {
	acts []transcript.StepRef            // replies and calls
	idle map[string][]transcript.StepRef // messages that say a teammate is idle, by its name
}

func (all parents) of(a *transcript.Agent) *parent {
	if p, ok := all[a]; ok {
		return p
	}
	p := &parent{idle: map[string][]transcript.StepRef{}}
	for ref, step := range ownSteps([]*transcript.Agent{a}) {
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
	acts := p.acts[sort.Search(len(p.acts), func(i int) bool { return later(p.acts[i]) }):]
	return acts[:min(len(acts), nextSteps)]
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
