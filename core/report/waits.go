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
	Ms        int64      `json:"ms"`
	Parts     []Wait     `json:"parts"` // add up to Ms
	Tools     []ToolWait `json:"tools"`
	OtherMs   int64      `json:"otherMs"` // of the tools that are not listed
	Peak      int        `json:"peak"`
	Mean      float64    `json:"mean"`
	Path      []Stretch  `json:"path"` // the longest stretches of the critical path, in order of time
	Stretches int        `json:"stretches"`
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
	Calls   int      `json:"calls"`
	Ms      int64    `json:"ms"`
	Longest Citation `json:"longest"`
}

// Stretch is a part of the critical path that lies in one agent.
type Stretch struct {
	Agent   string          `json:"agent"`
	Start   transcript.Time `json:"start"`
	Ms      int64           `json:"ms"`
	Longest Wait            `json:"longest"`
	Step    *Citation       `json:"step"`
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
	tools, err := t.Waits(ctx, split.Calls)
	if err != nil {
		return Waits{}, err
	}
	out.Tools = convert(first(tools, topWaits), func(w analysis.Wait) ToolWait {
		return ToolWait{w.Name, w.Command, len(w.Calls), w.Ms, cite(w.Calls[0].Call)}
	})
	for _, tool := range out.Tools {
		out.OtherMs -= tool.Ms
	}
	if err := source.Pause(ctx); err != nil {
		return Waits{}, err
	}
	out.Peak = r.concurrency().Peak
	out.Mean = r.concurrency().Mean

	stretches := analysis.Stretches(r.path())
	slices.SortStableFunc(stretches, func(x, y analysis.Stretch) int { return cmp.Compare(y.Ms, x.Ms) })
	out.Stretches = len(stretches)
	out.Path = convert(first(stretches, topStretches), stretchOf)
	slices.SortFunc(out.Path, func(x, y Stretch) int { return cmp.Compare(x.Start, y.Start) })
	r.waits = &out
	return out, nil
}

func stretchOf(s analysis.Stretch) Stretch {
	leg := s.Longest
	out := Stretch{Agent: s.Agent.ID, Start: s.Start, Ms: s.Ms}
	out.Longest = Wait{WaitState(leg.State.String()), leg.End - leg.Start}
	if leg.Step >= 0 {
		out.Step = citeIfAny(transcript.StepRef{Agent: s.Agent, Index: int(leg.Step)})
	}
	return out
}
