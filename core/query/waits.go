package query

import (
	"cmp"
	"slices"

	"banyan/core/analysis"
	"banyan/core/transcript"
)

func init() { register("waits", waits) }

const (
	topWaits     = 12
	topStretches = 12
)

type waitsView struct {
	Ms        int64          `json:"ms"`
	Parts     []waitPart     `json:"parts"`
	Tools     []toolWait     `json:"tools"`
	OtherMs   int64          `json:"otherMs"` // of the tools that are not listed
	Peak      int            `json:"peak"`
	Mean      float64        `json:"mean"`
	Path      []stretchEntry `json:"path"` // the longest stretches, in order of time
	Stretches int            `json:"stretches"`
}

type waitPart struct {
	State string `json:"state"`
	Ms    int64  `json:"ms"`
}

type toolWait struct {
	Name    string    `json:"name"`
	Command bool      `json:"command"`
	Calls   int       `json:"calls"`
	Ms      int64     `json:"ms"`
	Longest *citation `json:"longest"`
}

type stretchEntry struct {
	Agent   string    `json:"agent"`
	Start   int64     `json:"start"`
	Ms      int64     `json:"ms"`
	Longest waitPart  `json:"longest"`
	Step    *citation `json:"step"`
}

func waits(c *Call, in inSession) (waitsView, error) {
	return analysed(c, in.Session, "waits", func(_ *transcript.Session, t sessionClock) (waitsView, error) {
		split := t.Split()
		view := waitsView{Ms: t.End - t.Start, OtherMs: split.States[analysis.Tool]}
		for state, ms := range split.States {
			view.Parts = append(view.Parts, waitPart{analysis.State(state).String(), ms})
		}
		tools, err := t.Waits(split.Calls, func() error { return c.Pause(c) })
		if err != nil {
			return view, err
		}
		view.Tools = firstOf(tools, topWaits, func(w analysis.Wait) toolWait {
			view.OtherMs -= w.Ms
			return toolWait{w.Name, w.Command, len(w.Calls), w.Ms, cite(w.Calls[0].Call)}
		})
		if err := c.Pause(c); err != nil {
			return view, err
		}
		concurrency := t.concurrency
		view.Peak, view.Mean = concurrency.Peak, concurrency.Mean

		path := analysis.Stretches(t.CriticalPath())
		slices.SortStableFunc(path, func(x, y analysis.Stretch) int { return cmp.Compare(y.Ms, x.Ms) })
		view.Path, view.Stretches = firstOf(path, topStretches, stretchEntryOf), len(path)
		slices.SortFunc(view.Path, func(x, y stretchEntry) int { return cmp.Compare(x.Start, y.Start) })
		return view, nil
	})
}

func stretchEntryOf(s analysis.Stretch) stretchEntry {
	leg := s.Longest
	entry := stretchEntry{Agent: s.Agent.ID, Start: s.Start, Ms: s.Ms, Longest: waitPart{leg.State.String(), leg.End - leg.Start}}
	if leg.Step >= 0 {
		entry.Step = cite(transcript.StepRef{Agent: s.Agent, Index: int(leg.Step)})
	}
	return entry
}
