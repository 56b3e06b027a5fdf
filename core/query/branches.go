package query

import (
	"slices"

	"banyan/core/cost"
	"banyan/core/transcript"
)

// A branch is a row of the tree: an agent, or a group of agents that have one parent.
type branch struct {
	id, label  string
	agent      *transcript.Agent   // nil for a group
	members    []*transcript.Agent // of a group
	children   []*branch
	start, end transcript.Time
	own, total transcript.Totals
}

// agents returns those whose time the branch's bar shows.
func (b *branch) agents() []*transcript.Agent {
	if b.agent != nil {
		return []*transcript.Agent{b.agent}
	}
	return b.members
}

// branches holds a session's tree with its groups, by id.
type branches map[string]*branch

func branchesOf(c *Call, s *transcript.Session) (branches, error) {
	return cached(c, s, "branches", func() (branches, error) {
		all := branches{}
		all.grow(s.Root)
		return all, nil
	})
}

func (all branches) grow(a *transcript.Agent) *branch {
	b := &branch{id: a.ID, label: a.Label(), agent: a, start: a.Start, end: a.End, own: a.Own, total: a.Total}
	all[b.id] = b
	b.children = all.group(a.ID, a.Children, siblingGroup)
	return b
}

// A grouping gives the key that an agent shares with the rest of its group, and the group's label.
type grouping func(*transcript.Agent) (key, label string)

func siblingGroup(a *transcript.Agent) (key, label string) {
	switch {
	case a.Kind == transcript.Housekeeping:
		return "housekeeping", "Housekeeping"
	case a.Kind == transcript.Teammate && a.Name != "":
		return "teammate " + a.Name, a.Name
	case a.Kind != transcript.Teammate && a.Kind != transcript.Refused && a.Group != "":
		return "workflow " + a.CallID + " " + a.Group, a.Group
	}
	return "", ""
}

func phaseGroup(a *transcript.Agent) (key, label string) { return a.Phase, a.Phase }

// group makes the branches for some siblings. One agent alone is not a group, unless it has a phase to show.
func (all branches) group(parent string, siblings []*transcript.Agent, by grouping) []*branch {
	members := map[string][]*transcript.Agent{}
	for _, a := range siblings {
		key, _ := by(a)
		members[key] = append(members[key], a)
	}
	var list []*branch
	for _, a := range siblings {
		key, label := by(a)
		switch {
		case key == "" || len(members[key]) == 1 && a.Phase == "":
			list = append(list, all.grow(a))
		case members[key][0] == a:
			g := &branch{id: parent + "\n" + key, label: label, members: members[key]}
			all[g.id] = g
			g.sum()
			if key == a.Phase {
				for _, member := range g.members {
					g.children = append(g.children, all.grow(member))
				}
			} else {
				g.children = all.group(g.id, g.members, phaseGroup)
			}
			list = append(list, g)
		}
	}
	return list
}

func (b *branch) sum() {
	for _, a := range b.members {
		cost.Add(&b.own, a.Own)
		cost.Add(&b.total, a.Total)
		if b.start == 0 || a.Start != 0 && a.Start < b.start {
			b.start = a.Start
		}
		b.end = max(b.end, a.End)
	}
}

// groupStatus is the status of several agents: the one that most needs attention.
func groupStatus(agents []*transcript.Agent, statusOf func(*transcript.Agent) transcript.Status) transcript.Status {
	ranks := []transcript.Status{"", transcript.Completed, transcript.Stopped, transcript.Failed, transcript.Spawning, transcript.Running}
	rank := 0
	for _, a := range agents {
		rank = max(rank, slices.Index(ranks, statusOf(a)))
	}
	return ranks[rank]
}
