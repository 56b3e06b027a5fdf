package library

import (
	"fmt"
	"math"

	"banyan/core/transcript"
)

// Check reports the first way in which the sessions break the model's rules: the agents form a tree,
// each step is owned once, each response in the files is paid once, and totals are the sum of their parts.
func (l *Library) Check() error {
	owned := map[transcript.Key]bool{}
	paid := map[transcript.Key]bool{}
	for _, s := range l.Sessions() {
		if err := checkTree(s); err != nil {
			return fmt.Errorf("session %s: %w", s.ID, err)
		}
		clear(owned)
		for at, step := range s.Steps() {
			if step.Pair >= 0 && int(at.Agent.Steps[step.Pair].Pair) != at.Index {
				return fmt.Errorf("step %s and its pair disagree", step.ID)
			}
			if step.Flags.Has(transcript.Inherited) {
				continue
			}
			if owned[step.ID] {
				return fmt.Errorf("step %s is owned twice", step.ID)
			}
			owned[step.ID] = true
		}
		for _, a := range s.Agents {
			for _, p := range a.Responses {
				if paid[p.ID] && p.ID != 0 && !s.Received {
					return fmt.Errorf("response %s is paid twice", p.ID)
				}
				paid[p.ID] = true
			}
		}
	}
	for f := range l.files() {
		if f.File == nil {
			continue
		}
		for _, t := range f.File.Threads {
			for _, r := range t.Responses {
				// Beside its original, a bundle's response may be paid under the original's id.
				if !paid[r.ID] && t.Origin == "" {
					return fmt.Errorf("response %s of %s is not paid", r.ID, f.Path)
				}
			}
		}
	}
	return nil
}

func checkTree(s *transcript.Session) error {
	ids := map[string]bool{}
	for i, a := range s.Agents {
		usage := a.Own.Usage
		dollars := a.Own.Cost.Sum()
		below := 0
		for _, child := range a.Children {
			if child.Parent != a || child.Index <= i || child.Depth != a.Depth+1 || child.At >= len(a.Steps) {
				return fmt.Errorf("agent %s is out of place", child.ID)
			}
			usage.Add(child.Total.Usage)
			dollars = dollars + child.Total.Cost.Sum()
			below = below + child.Below + 1
		}
		switch {
		case a.Index != i || a.Below != below || ids[a.ID] || a.Depth > transcript.MaxDepth || (i == 0) != (a.Parent == nil):
			return fmt.Errorf("agent %s is out of place", a.ID)
		case usage != a.Total.Usage || math.Abs(dollars-a.Total.Cost.Sum()) > 1e-9*max(dollars, 1):
			return fmt.Errorf("the total of agent %s is not the sum of its parts", a.ID)
		}
		ids[a.ID] = true
	}
	return nil
}
