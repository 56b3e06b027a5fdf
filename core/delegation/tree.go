package delegation

import (
	"cmp"
	"fmt"
	"slices"

	"banyan/core/transcript"
)

// plant turns the linked nodes into sessions of agents.
func (l *linker) plant() []*transcript.Session {
	var tops []*node
	for _, n := range l.nodes {
		switch {
		case n.into != nil:
		case n.parent == nil:
			tops = append(tops, n)
		default:
			n.parent = n.parent.self()
			n.parent.children = append(n.parent.children, n)
		}
	}
	sessions := make([]*transcript.Session, len(tops))
	for i, top := range tops {
		s := &transcript.Session{ID: top.session}
		first := len(l.placed)
		l.grow(s, top)
		// What a parent and its child both hold is the parent's, and housekeeping only repeats.
		slices.SortStableFunc(l.placed[first:], func(a, b *node) int {
			return cmp.Or(falseFirst(a.out.Kind == transcript.Housekeeping, b.out.Kind == transcript.Housekeeping), cmp.Compare(a.out.Depth, b.out.Depth))
		})
		s.Root, sessions[i] = top.out, s
	}
	return sessions
}

func (n *node) began() transcript.Time {
	if n.call != nil {
		return cmp.Or(n.call.time, n.start)
	}
	return n.start
}

// position orders the calls of one file where it has no times.
func (n *node) position() int {
	if n.call == nil {
		return -1
	}
	return n.call.position
}

// grow adds the agents of a tree to s, each before its children.
func (l *linker) grow(s *transcript.Session, top *node) {
	taken := map[string]bool{}
	for stack := []*node{top}; len(stack) > 0; {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		a := agentOf(n)
		for i := 2; taken[a.ID]; i++ {
			a.ID = fmt.Sprintf("%s-%d", n.id(), i)
		}
		taken[a.ID], a.Index, n.out, l.nodeOf[a] = true, len(s.Agents), a, n
		if n != top {
			if a.Parent = n.parent.out; a.Parent.Depth == transcript.MaxDepth {
				if len(a.Parent.Problems) == 0 && n.parent.parent.out == a.Parent.Parent {
					n.parent.problem(transcript.TooDeep, fmt.Sprintf("Maximum nesting depth (%d) exceeded: deeper agents are listed beside this one", transcript.MaxDepth))
				}
				a.Parent = a.Parent.Parent
			}
			a.Depth, a.Parent.Children = a.Parent.Depth+1, append(a.Parent.Children, a)
		}
		s.Agents, l.placed = append(s.Agents, a), append(l.placed, n)
		slices.SortStableFunc(n.children, func(a, b *node) int {
			return cmp.Or(cmp.Compare(orLast(a.began()), orLast(b.began())), cmp.Compare(a.position(), b.position()), cmp.Compare(a.start, b.start))
		})
		for _, child := range slices.Backward(n.children) {
			stack = append(stack, child)
		}
	}
	for _, a := range slices.Backward(s.Agents[1:]) {
		a.Parent.Below += a.Below + 1
	}
}

// evidence yields what is claimed of the node: by its call, and then of the agent itself.
func (n *node) evidence(yield func(*transcript.Claim) bool) {
	if n.call != nil {
		for _, c := range n.call.claims {
			// Where agents share a call, a claim that names one is that one's alone.
			if (c.Agent == "" || c.By == transcript.ByText && !slices.Contains(n.claims, c)) && !yield(c) {
				return
			}
		}
	}
	for _, c := range n.claims {
		if !yield(c) {
			return
		}
	}
}

// agentOf describes a node. The first claim to state a fact wins.
func agentOf(n *node) *transcript.Agent {
	a := &transcript.Agent{ID: n.id(), LinkedBy: cmp.Or(n.by, transcript.ByNone), NoLog: len(n.threads) == 0, At: -1}
	if n.parent == nil {
		a.Kind = transcript.Main
		return a
	}
	if n.call != nil {
		a.CallID = n.call.id
	}
	shared := n.call != nil && n.call.id != n.agent && (n.call.run != "" || slices.ContainsFunc(n.claims, func(c *transcript.Claim) bool { return c.Shares }))
	for c := range n.evidence {
		a.Group, a.Background = cmp.Or(a.Group, c.Group), a.Background || c.Background
		a.Unlogged = a.Unlogged || c.Unlogged && a.NoLog
		if shared && c.Agent == "" {
			continue
		}
		// A log proves that something started, and a call that it is no housekeeping.
		if (c.Kind != transcript.Refused || a.NoLog && n.agent == a.CallID) && (c.Kind != transcript.Housekeeping || n.call == nil) {
			a.Kind = cmp.Or(a.Kind, c.Kind)
		}
		if a.Type == "" {
			a.Type, a.TypeInferred = c.Type, c.TypeInferred
		}
		a.Name, a.Description = cmp.Or(a.Name, c.Name), cmp.Or(a.Description, c.Description)
		a.Phase, a.Model = cmp.Or(a.Phase, c.Phase), cmp.Or(a.Model, c.Model)
	}
	a.Kind = cmp.Or(a.Kind, transcript.Ordinary)
	if a.Name == "" {
		for _, t := range n.threads {
			a.Description = cmp.Or(a.Description, t.Opening)
		}
	}
	return a
}

// problem notes something about the node, at its file or else at its call.
func (n *node) problem(kind, message string) {
	p := transcript.Problem{Kind: kind, Message: message}
	if step := n.out.Call(); step != nil && len(n.threads) == 0 {
		p.Path, p.Line = step.Thread.File.Path, int(step.Line)
	} else if len(n.threads) > 0 {
		p.Path = n.threads[0].File.Path
	}
	n.out.Problems = append(n.out.Problems, p)
}

// describe gives a session its title, times and problems.
func (l *linker) describe(s *transcript.Session, leaves map[transcript.Key]string) {
	root := l.nodeOf[s.Root]
	var opening, summary string
	for _, t := range root.threads {
		opening = cmp.Or(opening, t.Opening)
		if s.Bill == nil || t.Bill != nil && t.Bill.CostUSD > s.Bill.CostUSD {
			s.Bill = t.Bill
		}
		for i := 0; i < len(t.Records) && len(leaves) > 0; i++ {
			summary = cmp.Or(leaves[t.Records[i]], summary)
		}
	}
	if s.Bill != nil && slices.ContainsFunc(s.Root.Steps, func(step transcript.Step) bool { return step.Flags.Has(transcript.Inherited) }) {
		s.Bill = &transcript.Bill{CostUSD: s.Bill.CostUSD, Usage: s.Bill.Usage, WithOrigin: true}
	}
	for _, a := range s.Agents {
		if a.Start != 0 {
			s.Start, s.End = min(orLast(s.Start), a.Start), max(s.End, a.End)
		}
		for _, t := range l.nodeOf[a].threads {
			if s.Project = cmp.Or(s.Project, t.Project); s.Format == "" || t.Origin != "" && a == s.Root {
				s.Format = cmp.Or(t.Origin, t.File.Format.Name)
			}
		}
		if a != s.Root && a.Kind != transcript.Housekeeping {
			opening = cmp.Or(opening, a.Description)
		}
		for i := range a.Problems {
			a.Problems[i].Session, a.Problems[i].Agent = s.ID, a.ID
			s.Problems = append(s.Problems, a.Problems[i])
		}
	}
	s.Title = cmp.Or(l.titles[titled{s.ID, true}], l.titles[titled{s.ID, false}], summary, opening, firstCommand(root), s.Agents[len(s.Agents)-1].Description)
}

type titled struct {
	session string
	chosen  bool
}

// firstCommand names a session in which nothing but a command was typed.
func firstCommand(root *node) string {
	for i := range root.out.Steps {
		if step := &root.out.Steps[i]; step.Kind == transcript.Command {
			return step.Name
		}
	}
	return ""
}
