package transcript

// Step is an event in its place in a session.
type Step struct {
	*Event
	Thread *Thread
	Paid   *Paid // the response that it is part of; nil if it has none or is inherited
	Links  *Links
	Pair   int32 // index in the same Steps of a Call's Result or a Result's Call, or -1
	Flags  Flags // the event's, with what linking adds
}

// Links tie a step to other agents and files.
type Links struct {
	Started []*Agent  // agents that this call started
	About   *Agent    // the agent that this call resumed, or that this step reports on
	Peers   []StepRef // where a sent message arrived, or where a received one was sent
	// Circular is the id of an agent that this call names but that is the caller or one of its ancestors.
	Circular string
	Output   *SavedOutput // the file that Detail.Overflow names, if it was loaded
}

// Link returns the step's links, which it makes if there are none yet.
func (s *Step) Link() *Links {
	if s.Links == nil {
		s.Links = &Links{}
	}
	return s.Links
}

// Started lists the agents that the step started.
func (s *Step) Started() []*Agent {
	if s.Links == nil {
		return nil
	}
	return s.Links.Started
}

// IsError reports whether the step itself tells of something that went wrong.
func (s *Step) IsError() bool {
	return s.Kind == Failure || s.Kind == Retry || s.Kind == Damage || s.Flags.Has(IsError|Denied)
}

// StepRef names a step. One whose Agent is nil names none.
type StepRef struct {
	Agent *Agent
	Index int
}

// Step returns the step that r names.
func (r StepRef) Step() *Step { return &r.Agent.Steps[r.Index] }

// Failed reports whether the step is an error, or a call whose result is one.
func (r StepRef) Failed() bool {
	step := r.Step()
	if step.Kind == Call {
		return step.Pair >= 0 && r.Agent.Steps[step.Pair].IsError()
	}
	return step.IsError()
}

// Call returns the call of a result that has one, and any other step as it is.
func (r StepRef) Call() StepRef {
	if step := r.Step(); step.Kind == Result && step.Pair >= 0 {
		r.Index = int(step.Pair)
	}
	return r
}

// SaysIdle reports whether the report is a teammate's word that it waits for work.
func (r Report) SaysIdle() bool { return r.Told.Agent != nil && r.Told.Step().Flags.Has(Idle) }

// OwnBrief returns the index of the step in which the agent's own log says what it was asked, or -1.
func (a *Agent) OwnBrief() int {
	return findBrief(len(a.Steps), func(i int) (*Event, Flags) { return a.Steps[i].Event, a.Steps[i].Flags })
}

// Brief names the step that says what the agent was asked: in its own log, or else the call that started it
// alone. A call that started several is a workflow's, whose text is a script.
func (a *Agent) Brief() StepRef {
	if i := a.OwnBrief(); i >= 0 {
		return StepRef{a, i}
	}
	if call := a.Call(); call != nil && call.Tool == Delegate && len(call.Started()) == 1 {
		return a.CallRef()
	}
	return StepRef{}
}

// Brief returns the event that says what the thread was asked, or nil.
func (t *Thread) Brief() *Event {
	i := findBrief(len(t.Events), func(i int) (*Event, Flags) { return &t.Events[i], t.Events[i].Flags })
	if i < 0 {
		return nil
	}
	return &t.Events[i]
}

// findBrief finds the first prompt or message of an agent's own that comes before its model speaks.
// A pasted picture is an event of its own with no text, and is the brief only if no words follow it.
func findBrief(count int, at func(i int) (*Event, Flags)) int {
	picture := -1
	for i := range count {
		e, flags := at(i)
		if flags.Has(Inherited) {
			continue
		}
		if e.Kind.FromModel() {
			break
		}
		if e.Kind != Prompt && e.Kind != Message {
			continue
		}
		if e.Size > 0 || !flags.Has(HasImage) {
			return i
		}
		if picture < 0 {
			picture = i
		}
	}
	return picture
}
