package transcript

// Claim is one piece of evidence about agents, with the session in whose files it was found.
// Readers state what a record says, and package delegation decides.
type Claim struct {
	Session string // "" if the file does not say
	Evidence
}

// Evidence is one of the types in this file.
type Evidence interface {
	// About names the agent and the call that the evidence mentions.
	About() Subject
}

// Subject says which agent is meant: the one with an id, or the one that a call started. With both,
// it is the one with the id, unless stronger evidence gives the call to another.
//
// An agent's id may also be that of another session, which then becomes an agent of this one.
type Subject struct {
	Agent, Call string
	// Guessed says that Agent was picked out of prose. If it names no log, the call's agent is meant.
	Guessed bool
}

// Request says that a call asks for an agent. It makes a node even if no log is found.
type Request struct {
	Call  string
	Brief Key // digest of the trimmed prompt that it gave, or 0
}

// Start says that a call started an agent. It makes a node even if no log is found.
type Start struct {
	Call, Agent string
	By          LinkedBy // ByID if empty
}

// Mention is a Start that holds only if other evidence knows the agent.
// Claude Code's task notifications name a background shell in the same way as an agent.
type Mention Start

// Resume says that a call continues an agent. If no call started that agent, one that is a Request stands in.
type Resume struct{ Call, Agent string }

// Presence says that an agent ran. It makes a node even if no log or call is found.
type Presence struct{ Agent string }

// Parentage says which agent or session an agent was started by.
type Parentage struct{ Agent, Parent string }

// Launch says that a call began one run of a workflow.
type Launch struct{ Call, Run string }

// Membership says that an agent is one of a workflow's. Run is "" if the file does not say of which run.
type Membership struct{ Agent, Run string }

// Profile describes an agent. For each field, the first profile to state it wins.
type Profile struct {
	Subject
	Kind                                         AgentKind
	Type, Name, Description, Group, Phase, Model string
	Opening                                      string // FirstLine of its brief, which stands in for Description
	TypeInferred                                 bool   // Type is a guess
	Background                                   bool
	Unlogged                                     bool // the format keeps no log of it, so none is missed
	Fast                                         bool // it was asked to run on the fast tier
}

// Outcome is a status that was reported of an agent.
type Outcome struct {
	Subject
	Status Status
	Time   Time
	Step   Key    // the event by which the parent was told, if any
	Last   *Usage // of the agent's last response, where its result repeats that
}

// NamedOutcome is a status that was reported of the teammate that had a name at that time.
type NamedOutcome struct {
	Name   string
	Status Status
	Time   Time
	Step   Key
}

// Verdict is what a linker has already decided about an agent, as a bundle restates it. Unless the agent's own
// log is loaded too, it outranks what the bundle's steps suggest, since some of the evidence stayed behind.
// A field that is zero leaves the matter to the other evidence.
type Verdict struct {
	Agent      string
	Status     Status
	LinkedBy   LinkedBy
	Model      string
	Start, End Time
	NoLog      bool
	Gaps       bool
}

// About implements Evidence, for the types that embed a Subject.
func (s Subject) About() Subject { return s }

// About implements Evidence.
func (r Request) About() Subject { return Subject{Call: r.Call} }

// About implements Evidence.
func (s Start) About() Subject { return Subject{Agent: s.Agent, Call: s.Call} }

// About implements Evidence.
func (m Mention) About() Subject { return Subject{Agent: m.Agent, Call: m.Call} }

// About implements Evidence.
func (r Resume) About() Subject { return Subject{Agent: r.Agent, Call: r.Call} }

// About implements Evidence.
func (p Presence) About() Subject { return Subject{Agent: p.Agent} }

// About implements Evidence.
func (p Parentage) About() Subject { return Subject{Agent: p.Agent} }

// About implements Evidence.
func (l Launch) About() Subject { return Subject{Call: l.Call} }

// About implements Evidence.
func (m Membership) About() Subject { return Subject{Agent: m.Agent} }

// About implements Evidence.
func (NamedOutcome) About() Subject { return Subject{} }

// About implements Evidence.
func (v Verdict) About() Subject { return Subject{Agent: v.Agent} }

// Claim adds evidence that was found in a session's records.
func (f *File) Claim(session string, found ...Evidence) {
	for _, evidence := range found {
		f.Claims = append(f.Claims, Claim{session, evidence})
	}
}

// Started is the evidence that a call started an agent, as far as a record names the two. Either may be "".
func Started(call, agent string) Evidence {
	switch {
	case agent == "":
		return Request{Call: call}
	case call == "":
		return Presence{Agent: agent}
	}
	return Start{Call: call, Agent: agent}
}
