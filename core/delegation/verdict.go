package delegation

import "cmp"

// acceptVerdicts takes a bundle's word on an agent, unless the agent's own log is there too.
func acceptVerdicts(n *node) {
	if len(n.threads) > 0 && !n.threads[0].Copy {
		return
	}
	a := n.out
	for _, c := range n.claims {
		v := c.Verdict
		if v == nil {
			continue
		}
		a.Status, a.Start, a.End = cmp.Or(v.Status, a.Status), cmp.Or(v.Start, a.Start), cmp.Or(v.End, a.End)
		a.End, a.Model = max(a.End, a.Start), cmp.Or(c.Model, a.Model)
		a.LinkedBy, a.NoLog, a.Gaps = cmp.Or(v.LinkedBy, a.LinkedBy), a.NoLog || v.NoLog, a.Gaps || v.Gaps
		if a.Parent == nil { // the top of a sub-tree keeps the name by which its messages know it
			a.Name, a.Type, a.TypeInferred = c.Name, c.Type, c.TypeInferred
		}
	}
}
