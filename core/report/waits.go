package report

import (
	"cmp"
	"context"
	"slices"

	"banyan/core/analysis"
	"banyan/core/source"
	"banyan/core/transcript"
)

const (
	topWaits     = 12
	topStretches = 12
)

// Waits is what made a run slow.
type Waits struct {
	Ms      int64      `json:"ms"`
	Parts   []Wait     `json:"parts"` // add up to Ms
	Tools   []ToolWait `json:"tools"`
	OtherMs int64      `json:"otherMs"` // of the tools that are not listed
	// UserWorkMs is how long agents worked while the top agent waited for the user. Parts gives that to their work.
	UserWorkMs int64     `json:"userWorkMs"`
	Peak       int       `json:"peak"`
	Mean       float64   `json:"mean"`
	Path       []Stretch `json:"path"` // the longest stretches of the critical path, in order of time
	Stretches  int       `json:"stretches"`
}

// WaitState is what time went to.
type WaitState string

// WaitStates lists every WaitState.
func WaitStates() []WaitState {
	return convert(analysis.StateNames[:], func(name string) WaitState { return WaitState(name) })
}

// Wait is the time that went to one state.
type Wait struct {
	State WaitState `json:"state"`
	Ms    int64     `json:"ms"`
}

// ToolWait is the time that went to one tool or command.
type ToolWait struct {
	Name    string   `json:"name"`
	Command bool     `json:"command"`
	Held    bool     `json:"held"` // the calls waited for permission, a hook or a sleeping computer
	Calls   int      `json:"calls"`
	TotalMs int64    `json:"totalMs"` // of all its calls, as a finding gives it
	Ms      int64    `json:"ms"`      // its part of the split
	Longest Citation `json:"longest"`
}

// Stretch is a part of the critical path that lies in one agent.
type Stretch struct {
	Agent   string          `json:"agent"`
	Start   transcript.Time `json:"start"`
	Ms      int64           `json:"ms"`
	Longest Wait            `json:"longest"`
	// WorkMs is how much of Longest, if that is a wait for the user, agents worked through.
	WorkMs int64     `json:"workMs"`
	Step   *Citation `json:"step"`
}

// Waits splits the run's wall time. Its only error is ctx's.
func (r *Run) Waits(ctx context.Context) (Waits, error) {
	if r.waits != nil {
		return *r.waits, nil
	}
	t := r.timeline()
	split := t.Split()
	out := Waits{Ms: t.End - t.Start, OtherMs: split.States[analysis.Tool]}
	for state, ms := range split.States {
		out.Parts = append(out.Parts, Wait{WaitState(analysis.State(state).String()), ms})
	}
	tools, err := t.Waits(ctx)
	if err != nil {
		return Waits{}, err
	}
	tools = slices.DeleteFunc(slices.Clone(tools), func(w analysis.Wait) bool { return w.WallMs == 0 })
	out.Tools = convert(first(tools, topWaits), toolWaitOf)
	for _, tool := range out.Tools {
		out.OtherMs -= tool.Ms
	}
	if err := source.Pause(ctx); err != nil {
		return Waits{}, err
	}
	for _, s := range t.Segments(r.top) {
		if s.State == analysis.User {
			out.UserWorkMs += t.WorkDuring(s.Start, s.End)
		}
	}
	out.Peak = r.concurrency().Peak
	out.Mean = r.concurrency().Mean

	stretches := analysis.Stretches(r.path())
	slices.SortStableFunc(stretches, func(x, y analysis.Stretch) int { return cmp.Compare(y.Ms, x.Ms) })
	out.Stretches = len(stretches)
	out.Path = convert(first(stretches, topStretches), r.stretchOf)
	slices.SortFunc(out.Path, func(x, y Stretch) int { return cmp.Compare(x.Start, y.Start) })
	r.waits = &out
	return out, nil
}

func toolWaitOf(w analysis.Wait) ToolWait {
	return ToolWait{
		Name:    w.Name,
		Command: w.Command,
		Held:    w.Held,
		Calls:   len(w.Calls),
		TotalMs: w.Ms,
		Ms:      w.WallMs,
		Longest: cite(w.Calls[0].Call),
	}
}

func (r *Run) stretchOf(s analysis.Stretch) Stretch {
	leg := s.Longest
	out := Stretch{Agent: s.Agent.ID, Start: s.Start, Ms: s.Ms}
	out.Longest = Wait{WaitState(leg.State.String()), leg.End - leg.Start}
	if leg.State == analysis.User {
		out.WorkMs = r.timeline().WorkDuring(leg.Start, leg.End)
	}
	if leg.Step >= 0 {
		out.Step = citeIfAny(transcript.StepRef{Agent: s.Agent, Index: int(leg.Step)})
	}
	return out
}
