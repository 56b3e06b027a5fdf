package delegation

import (
	"cmp"
	"fmt"
	"slices"

	"banyan/core/transcript"
)

// buildTrees turns the linked nodes into sessions of agents.
func (l *linker) buildTrees() []*transcript.Session {
	var roots []*node
	for _, n := range l.nodes {
		if n.mergedInto != nil {
			continue
		}
		if n.parent == nil {
			roots = append(roots, n)
			continue
		}
		n.parent = n.parent.resolved()
		n.parent.children = append(n.parent.children, n)
	}
	var sessions []*transcript.Session
	for _, root := range roots {
		s := &transcript.Session{ID: root.session}
		first := len(l.placed)
		l.addAgents(s, root)
		// A step that a parent and its child both hold is the parent's. A compaction's log only repeats others' steps.
		slices.SortStableFunc(l.placed[first:], func(a, b *node) int {
			housekeepingLast := falseFirst(a.agent.Kind == transcript.Housekeeping, b.agent.Kind == transcript.Housekeeping)
			return cmp.Or(housekeepingLast, cmp.Compare(a.agent.Depth, b.agent.Depth))
		})
		s.Root = root.agent
		sessions = append(sessions, s)
	}
	return sessions
}

// addAgents adds the agents of a tree to s, each before its children.
func (l *linker) addAgents(s *transcript.Session, root *node) {
	taken := map[string]bool{}
	for stack := []*node{root}; len(stack) > 0; {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		a := newAgent(n)
		for i := 2; taken[a.ID]; i++ {
			a.ID = fmt.Sprintf("%s-%d", n.id(), i)
		}
		taken[a.ID] = true
		a.Index = len(s.Agents)
		n.agent = a
		l.nodeOf[a] = n
		if n != root {
			adopt(n)
			l.describeByTitle(n)
		}
		s.Agents = append(s.Agents, a)
		l.placed = append(l.placed, n)
		slices.SortStableFunc(n.children, compareSiblings)
		for _, child := range slices.Backward(n.children) {
			stack = append(stack, child)
		}
	}
	for _, a := range slices.Backward(s.Agents[1:]) {
		a.Parent.Below += a.Below + 1
	}
}

// adopt makes n's agent a child of its parent's, or a sibling if that is at the limit of depth.
func adopt(n *node) {
	a := n.agent
	a.Parent = n.parent.agent
	if a.Parent.Depth == transcript.MaxDepth {
		firstAtLimit := n.parent.parent.agent == a.Parent.Parent
		if firstAtLimit && len(a.Parent.Problems) == 0 {
			n.parent.addProblem(transcript.TooDeep, fmt.Sprintf(
				"Maximum nesting depth (%d) exceeded: deeper agents are listed beside this one", transcript.MaxDepth))
		}
		a.Parent = a.Parent.Parent
	}
	a.Depth = a.Parent.Depth + 1
	a.Parent.Children = append(a.Parent.Children, a)
}

func compareSiblings(a, b *node) int {
	return cmp.Or(
		earlierFirst(a.began(), b.began()), cmp.Compare(a.position(), b.position()), cmp.Compare(a.start, b.start),
	)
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

// allClaims lists what is claimed of the node: through its call, and then by its own id.
func (n *node) allClaims() []*transcript.Claim {
	if n.call == nil {
		return n.claims
	}
	var claims []*transcript.Claim
	for _, c := range n.call.claims {
		// Where agents share a call, a claim that names one is that one's alone, unless the name was a wrong guess.
		if subject := c.About(); subject.Agent == "" || subject.Guessed && !slices.Contains(n.claims, c) {
			claims = append(claims, c)
		}
	}
	return append(claims, n.claims...)
}

// sharesCall reports whether the node is one of a workflow's agents, and no stand-in for the whole workflow.
func (n *node) sharesCall() bool {
	if n.call == nil || n.call.id == n.agentID {
		return false
	}
	for range claimsOf[transcript.Membership](n.claims) {
		return true
	}
	return n.call.run != ""
}

// newAgent describes a node from its profiles.
func newAgent(n *node) *transcript.Agent {
	a := &transcript.Agent{ID: n.id(), LinkedBy: cmp.Or(n.linkedBy, transcript.ByNone), NoLog: len(n.threads) == 0, At: -1}
	if n.parent == nil {
		a.Kind = transcript.Main
		return a
	}
	if n.call != nil {
		a.CallID = n.call.id
	}
	sharesCall := n.sharesCall()
	for _, profile := range claimsOf[transcript.Profile](n.allClaims()) {
		a.Group = cmp.Or(a.Group, profile.Group)
		a.Background = a.Background || profile.Background
		a.Unlogged = a.Unlogged || profile.Unlogged && a.NoLog
		if sharesCall && profile.Agent == "" { // the rest describes the workflow
			continue
		}
		if n.canBe(profile.Kind) {
			a.Kind = cmp.Or(a.Kind, profile.Kind)
		}
		if a.Type == "" {
			a.Type = profile.Type
			a.TypeInferred = profile.TypeInferred
		}
		a.Name = cmp.Or(a.Name, profile.Name)
		a.Description = cmp.Or(a.Description, profile.Description)
		describeByOpening(a, profile.Opening)
		a.Phase = cmp.Or(a.Phase, profile.Phase)
		a.Model = cmp.Or(a.Model, profile.Model)
	}
	a.Kind = cmp.Or(a.Kind, transcript.Ordinary)
	// A name such as Codex's "Noether" says nothing of the task, and without the call nothing else does.
	if a.Name == "" || n.call == nil && a.Kind != transcript.Teammate {
		for _, t := range n.threads {
			describeByOpening(a, t.Opening)
		}
	}
	return a
}

// canBe reports whether nothing rules a kind out. A log or an id proves that an agent was not refused,
// and a call proves that it is no housekeeping.
func (n *node) canBe(kind transcript.AgentKind) bool {
	switch kind {
	case transcript.Refused:
		return len(n.threads) == 0 && n.call != nil && n.agentID == n.call.id
	case transcript.Housekeeping:
		return n.call == nil
	}
	return true
}

func describeByOpening(a *transcript.Agent, opening string) {
	if a.Description == "" && opening != "" {
		a.Description = transcript.Shorten(opening)
		a.UncutDescription = opening
	}
}

// addProblem notes something about the node, at its file or else at its call.
func (n *node) addProblem(kind, message string) {
	p := transcript.Problem{Kind: kind, Message: message}
	if len(n.threads) > 0 {
		p.Path = n.threads[0].File.Path
	} else if step := n.agent.Call(); step != nil {
		p.Path = step.Thread.File.Path
		p.Line = int(step.Line)
	}
	n.agent.Problems = append(n.agent.Problems, p)
}
