package report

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

// agents returns those that the row stands for.
func (b *branch) agents() []*transcript.Agent {
	if b.agent != nil {
		return []*transcript.Agent{b.agent}
	}
	return b.members
}

// branches holds a tree with its groups, by id.
type branches map[string]*branch

func branchesFrom(top *transcript.Agent) branches {
	all := branches{}
	all.addAgent(top)
	return all
}

func branchOf(a *transcript.Agent) *branch {
	return &branch{id: a.ID, label: a.Label(), agent: a, start: a.Start, end: a.End, own: a.Own, total: a.Total}
}

func (all branches) addAgent(a *transcript.Agent) *branch {
	b := branchOf(a)
	all[b.id] = b
	b.children = all.addSiblings(a.ID, a.Children, siblingGroup)
	return b
}

// A grouping gives the key that an agent shares with the rest of its group, or "", and the group's label.
type grouping func(*transcript.Agent) (key, label string)

// siblingGroup gathers the client's housekeeping, the spawns of one teammate, and the agents of one workflow.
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

// addSiblings makes the branches for some siblings. One agent alone is not a group, unless it has a phase to show.
func (all branches) addSiblings(parent string, siblings []*transcript.Agent, by grouping) []*branch {
	members := map[string][]*transcript.Agent{}
	for _, a := range siblings {
		key, _ := by(a)
		members[key] = append(members[key], a)
	}
	var list []*branch
	for _, a := range siblings {
		key, label := by(a)
		if key == "" || len(members[key]) == 1 && a.Phase == "" {
			list = append(list, all.addAgent(a))
			continue
		}
		if members[key][0] != a { // the group stands where its first member would
			continue
		}
		group := newGroup(parent+"\n"+key, label, members[key])
		all[group.id] = group
		if key == a.Phase {
			group.children = convert(group.members, all.addAgent)
		} else {
			group.children = all.addSiblings(group.id, group.members, phaseGroup)
		}
		list = append(list, group)
	}
	return list
}

func newGroup(id, label string, members []*transcript.Agent) *branch {
	group := &branch{id: id, label: label, members: members}
	for _, a := range members {
		cost.Add(&group.own, a.Own)
		cost.Add(&group.total, a.Total)
		if group.start == 0 || a.Start != 0 && a.Start < group.start {
			group.start = a.Start
		}
		group.end = max(group.end, a.End)
	}
	return group
}

// byUrgency lists the statuses from the one that least needs attention.
var byUrgency = []transcript.Status{
	"", transcript.Completed, transcript.Stopped, transcript.Failed, transcript.Spawning, transcript.Running,
}

// groupStatus is the status of several agents: the one that most needs attention.
func groupStatus(agents []*transcript.Agent, statusOf func(*transcript.Agent) transcript.Status) transcript.Status {
	urgency := 0
	for _, a := range agents {
		urgency = max(urgency, slices.Index(byUrgency, statusOf(a)))
	}
	return byUrgency[urgency]
}
