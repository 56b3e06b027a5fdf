// Package rows decides which rows a view of a session has, and what each row says.
package rows

import (
	"slices"

	"banyan/core/transcript"
)

// Layout is a way to arrange an agent's steps and those of the agents below it.
type Layout string

// The layouts.
const (
	Nested   Layout = "nested"   // each agent is a block at its call
	Timeline Layout = "timeline" // all steps in time order
	Alone    Layout = "alone"    // one agent's steps, its agents closed
	Outline  Layout = "outline"  // what the user typed
)

// Layouts lists every Layout.
var Layouts = []Layout{Nested, Timeline, Alone, Outline}

// View is all that decides which rows there are.
type View struct {
	Focus   string     `json:"focus"` // an agent's id; "" is the session's own thread
	Layout  Layout     `json:"layout"`
	AllOpen bool       `json:"allOpen"`
	Toggled []string   `json:"toggled,omitempty"` // the agents that are open, or with AllOpen those that are closed
	Filter  StepFilter `json:"filter"`
}

// StepFilter leaves steps out. Its zero value keeps them all.
type StepFilter struct {
	AgentsOnly bool            `json:"agentsOnly,omitempty"` // leave out the focused agent's own steps
	ErrorsOnly bool            `json:"errorsOnly,omitempty"`
	NoThinking bool            `json:"noThinking,omitempty"`
	NoContext  bool            `json:"noContext,omitempty"` // leave out what the client injected or noted
	Tools      []string        `json:"tools,omitempty"`     // keep only calls with these names
	Agents     []string        `json:"agents,omitempty"`    // keep only these agents' steps
	Since      transcript.Time `json:"since,omitempty"`
	Until      transcript.Time `json:"until,omitempty"`
}

// narrows reports whether the filter asks for particular steps, so that an agent with none of them is left out too.
func (f *StepFilter) narrows() bool {
	return f.ErrorsOnly || len(f.Tools) > 0 || len(f.Agents) > 0 || f.Since != 0 || f.Until != 0
}

// keeps applies the tests that depend on the step alone.
func (f *StepFilter) keeps(agent *transcript.Agent, index int) bool {
	step := &agent.Steps[index]
	switch {
	case f.NoThinking && step.Kind == transcript.Thinking,
		f.NoContext && (isContext(step) || inOpening(agent, index)),
		f.ErrorsOnly && !(transcript.StepRef{Agent: agent, Index: index}).Failed(),
		len(f.Tools) > 0 && (step.Kind != transcript.Call || !slices.Contains(f.Tools, step.Name)):
		return false
	}
	return f.covers(step.Time)
}

func (f *StepFilter) covers(t transcript.Time) bool {
	return t >= f.Since && (f.Until == 0 || t != 0 && t <= f.Until)
}

func isContext(step *transcript.Step) bool {
	switch step.Kind {
	case transcript.Context, transcript.System, transcript.Hook, transcript.Info, transcript.Unknown:
		return !step.Flags.Has(transcript.IsError)
	}
	return false
}

// soleAgentOf gives the agent whose block takes the place of a call, or nil.
// That is the only agent that the call started.
func soleAgentOf(agent *transcript.Agent, index int) *transcript.Agent {
	if own := agent.Steps[index].Started(); len(own) == 1 && own[0].Parent == agent && own[0].At == index {
		return own[0]
	}
	return nil
}

// replacesItsCall reports whether an agent's block also stands for the call that started it.
func replacesItsCall(agent *transcript.Agent) bool {
	return agent.Call() != nil && soleAgentOf(agent.Parent, agent.At) == agent
}
