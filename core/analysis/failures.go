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
	Unknown  Awareness = "unknown"  // there is no parent, or its record ends first
)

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
	return f.Status == transcript.Failed && f.Agent.Kind != transcript.Housekeeping && (f.Parent == Misled || f.Parent == Untold)
}

const nextSteps = 3

// Failures lists those of a sub-tree: the unnoticed first, and otherwise in order of time.
func Failures(agents []*transcript.Agent) []Failure {
	var all []Failure
	acts := acts{}
	for _, a := range agents {
		for _, f := range failuresOf(a) {
			f.follow(acts)
			all = append(all, f)
		}
	}
	slices.SortStableFunc(all, func(x, y Failure) int {
		if x.Unnoticed() != y.Unnoticed() && x.Unnoticed() {
			return -1
		} else if x.Unnoticed() != y.Unnoticed() {
			return 1
		}
		return cmp.Compare(x.Time, y.Time)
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
			turn.Last, turn.Time = ref, step.Time
			list, open = append(list, turn), true
			turn.Cost, turn.Priced = 0, false
		case fromModel(step):
			for i := len(list) - 1; i >= 0 && !list[i].Recovered; i-- {
				list[i].Recovered = true
			}
			last, open = ref, false
		case step.Kind == transcript.Interrupt:
			last = ref
		case (step.Kind == transcript.Prompt || step.Kind == transcript.Message) && last.Agent != nil && last.Step().Kind == transcript.Reply:
			turn.Cost, turn.Priced = 0, false
		}
	}
	// A session's own thread and housekeeping often just end.
	ownEnd := a.Kind == transcript.Main || a.Kind == transcript.Housekeeping
	if a.Status == transcript.Completed || open || ownEnd && a.Status != transcript.Failed {
		return list
	}
	turn.Status, turn.Last, turn.Time = a.Status, last, cmp.Or(a.End, a.Start)
	return append(list, turn)
}

// follow finds what the parent was told, and what it did then.
func (f *Failure) follow(acts acts) {
	f.Parent = Unknown
	listener := f.Agent.Parent
	if report, ok := f.report(); ok {
		f.Told, f.Parent = report.Told, Informed
		if report.Status == transcript.Completed || f.Told.Step().Flags.Has(transcript.Idle) {
			f.Parent = Misled
		}
		f.Next = acts.after(f.Told.Agent, func(i int) bool { return i > f.Told.Index })
	} else if listener != nil && f.Time != 0 {
		f.Next = acts.after(listener, func(i int) bool { return listener.Steps[i].Time > f.Time })
		if len(f.Next) > 0 {
			f.Parent = Untold
		}
	}
}

// report returns the first word of the agent's outcome that reached anybody after the failure.
func (f *Failure) report() (transcript.Report, bool) {
	reports := f.Agent.Reports
	atError := f.Last.Agent != nil && f.Last.Step().Kind == transcript.Failure && f.Time != 0
	told := func(r transcript.Report) bool {
		return r.Told.Agent != nil && (ended(r.Status) || r.Told.Step().Flags.Has(transcript.Idle))
	}
	if atError {
		reports = reports[sort.Search(len(reports), func(i int) bool { return reports[i].Time >= f.Time }):]
		if i := slices.IndexFunc(reports, told); i >= 0 {
			return reports[i], true
		}
	}
	if f.Recovered || !ended(f.Status) {
		return transcript.Report{}, false
	}
	// Without times to go by, the last word counts, unless it was of an earlier turn.
	for _, r := range slices.Backward(f.Agent.Reports) {
		if told(r) {
			return r, r.Time == 0 || f.Last.Agent == nil || r.Time >= f.Last.Step().Time || r.Status != transcript.Completed
		}
	}
	return transcript.Report{}, false
}

// acts holds the indices of each parent's replies and calls, found once.
type acts map[*transcript.Agent][]int

// after returns the first few acts from where later becomes true.
func (all acts) after(a *transcript.Agent, later func(i int) bool) []transcript.StepRef {
	list, ok := all[a]
	if !ok {
		for ref, step := range ownSteps([]*transcript.Agent{a}) {
			if step.Kind == transcript.Reply || step.Kind == transcript.Call {
				list = append(list, ref.Index)
			}
		}
		all[a] = list
	}
	list = list[sort.Search(len(list), func(i int) bool { return later(list[i]) }):]
	var refs []transcript.StepRef
	for _, i := range list[:min(len(list), nextSteps)] {
		refs = append(refs, transcript.StepRef{Agent: a, Index: i})
	}
	return refs
}
