package delegation

import (
	"cmp"
	"slices"

	"banyan/core/transcript"
)

// link is evidence that names both a call and an agent.
type link struct {
	nodeName
	call      *call
	by        transcript.LinkedBy
	makesNode bool  // even if the agent has no log
	node      *node // the agent's, once it has been looked for; nil if it has no log
}

func (l *linker) statedLinks() []link {
	var links []link
	for _, k := range l.callOrder {
		for _, c := range k.claims {
			found := link{nodeName: nodeName{c.Session, c.About().Agent}, call: k, by: transcript.ByID}
			switch evidence := c.Evidence.(type) {
			case transcript.Start:
				found.by = cmp.Or(evidence.By, found.by)
				found.makesNode = true
			case transcript.Mention:
				found.by = cmp.Or(evidence.By, found.by)
			case transcript.Resume:
				found.makesNode = k.requests
			default:
				continue
			}
			if found.agentID != "" {
				links = append(links, found)
			}
		}
	}
	return links
}

// linkStated follows the evidence that names both sides, from the strongest. Among equals, a call nearer to
// the session's own thread wins, so that it is the link back up that is found to be circular.
func (l *linker) linkStated() {
	var links []link
	for _, stated := range l.statedLinks() {
		stated.node = l.find(stated.session, stated.agentID)
		if stated.isNamesake() {
			stated.node = nil
		}
		if stated.node == nil || !stated.node.unnamed {
			links = append(links, stated)
		}
	}
	depths := l.depthsBy(links)
	depthOf := func(k *call) int {
		if k.caller == nil {
			return 2 * len(l.nodes)
		}
		return depths[k.caller.resolved()]
	}
	slices.SortStableFunc(links, func(a, b link) int {
		return cmp.Or(
			falseFirst(a.call.resumes, b.call.resumes),
			cmp.Compare(slices.Index(transcript.LinkKinds, a.by), slices.Index(transcript.LinkKinds, b.by)),
			cmp.Compare(depthOf(a.call), depthOf(b.call)),
			earlierFirst(a.call.time, b.call.time),
		)
	})
	for _, stated := range links {
		if stated.node == nil && stated.by == transcript.ByText {
			l.guesses = append(l.guesses, stated)
		} else {
			l.follow(stated)
		}
	}
}

// isNamesake reports whether the log that was found is another session's agent with the same id and another brief.
// Claude Code 2.1.3x gives agents ids of seven hex digits, which recur by chance.
func (stated link) isNamesake() bool {
	n, k := stated.node, stated.call
	if n == nil || n.isSession() || k.resumes {
		return false
	}
	elsewhere := stated.session != "" && n.session != stated.session
	return elsewhere && k.brief != 0 && n.brief != 0 && k.brief != n.brief
}

// depthsBy tells how few links lie between a session's own thread and each node.
// Nodes that no session reaches are deeper than all that one does.
func (l *linker) depthsBy(links []link) map[*node]int {
	below := map[*node][]*node{}
	for _, stated := range links {
		if stated.node != nil && stated.call.caller != nil {
			caller := stated.call.caller.resolved()
			below[caller] = append(below[caller], stated.node)
		}
	}
	depths := map[*node]int{}
	for _, first := range l.nodes {
		if _, reached := depths[first]; reached {
			continue
		}
		depths[first] = len(l.nodes)
		if first.isSession() {
			depths[first] = 0
		}
		for queue := []*node{first}; len(queue) > 0; queue = queue[1:] {
			for _, n := range below[queue[0]] {
				if _, reached := depths[n]; !reached {
					depths[n] = depths[queue[0]] + 1
					queue = append(queue, n)
				}
			}
		}
	}
	return depths
}

// follow makes the link's agent one that its call started, or failing that, one that its call mentions.
func (l *linker) follow(stated link) {
	k := stated.call
	if stated.isOutranked() {
		return
	}
	name := nodeName{k.session, stated.agentID}
	n := stated.node
	if n == nil {
		canMake := stated.makesNode && k.session != ""
		if l.byName[name] == nil && !canMake {
			return
		}
		n = l.nodeNamed(name)
	}
	// A forked session holds copies of its origin's agents under its own name.
	if twin := l.byName[name]; twin != nil && n.isUnlinked() && !n.isSession() {
		merge(n, twin)
	}
	n = n.resolved()
	if n.call == k {
		return
	}
	resumesOnly := k.resumes && !k.requests
	if !n.isUnlinked() || resumesOnly || !k.canStart(n) {
		k.mentions = n
		return
	}
	k.attach(n, stated.by)
	n.linkedBy = stated.by // even where the call's own file is missing, so that n has no parent yet
}

// isOutranked reports whether the call already has an agent on better evidence.
// On equal evidence it may have many, as a workflow's call does, but never by a guess.
func (stated link) isOutranked() bool {
	k := stated.call
	if len(k.started) == 0 {
		return false
	}
	return stated.by == transcript.ByText || k.caller != nil && stated.by != k.started[0].linkedBy
}

// linkWorkflows puts the agents of a run under the call that launched it.
func (l *linker) linkWorkflows() {
	launches := map[string]*call{}
	for _, k := range l.callOrder {
		if k.run != "" && launches[k.run] == nil {
			launches[k.run] = k
		}
	}
	present := map[nodeName]bool{}
	for session, presence := range claimsOf[transcript.Presence](l.claims) {
		present[nodeName{session, presence.Agent}] = true
	}
	members := map[transcript.Membership]*node{}
	for session, membership := range claimsOf[transcript.Membership](l.claims) {
		if membership.Run == "" {
			continue
		}
		launch := launches[membership.Run]
		n := l.find(session, membership.Agent)
		if n == nil && launch != nil && present[nodeName{session, membership.Agent}] {
			n = l.nodeNamed(nodeName{launch.session, membership.Agent})
		}
		if n == nil || !n.isUnlinked() {
			continue
		}
		if first := members[membership]; first != nil { // a resumed run goes on in a second session's folder
			merge(n, first)
			continue
		}
		members[membership] = n
		if launch != nil {
			launch.attach(n, transcript.ByFolder)
		}
	}
}
