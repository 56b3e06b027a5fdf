package delegation

import (
	"cmp"

	"banyan/core/transcript"
)

// linkMissing gives a node to each agent that has no log. It also gives the threads of a stream, which know only
// their call, to that call's agent.
func (l *linker) linkMissing() {
	for _, guess := range l.guesses {
		l.follow(guess)
	}
	for n, start := range aboutNodes[transcript.Start](l) {
		k := l.callWithID(start.Call)
		if k == nil || !n.unnamed || !n.isUnlinked() {
			continue
		}
		switch {
		case k.mentions != nil:
			merge(n, k.mentions)
		case len(k.started) == 1:
			merge(n, k.started[0])
		default:
			k.attach(n, cmp.Or(start.By, transcript.ByID))
		}
	}
	for _, k := range l.callOrder {
		if k.requests && k.mentions == nil && len(k.started) == 0 && k.session != "" {
			k.attach(l.nodeNamed(nodeName{k.session, k.id}), transcript.ByNone)
		}
	}
	for session, presence := range claimsOf[transcript.Presence](l.claims) {
		if session != "" && presence.Agent != "" && l.find(session, presence.Agent) == nil {
			l.nodeNamed(nodeName{session, presence.Agent})
		}
	}
}

// placeOrphans puts each agent that has no parent yet under its stated one, the thread that it branched from,
// or its session.
func (l *linker) placeOrphans() {
	l.assignClaims()
	for n, parentage := range aboutNodes[transcript.Parentage](l) {
		if parent := l.find(n.session, parentage.Parent); parent != nil && n.parent == nil && n.canGoUnder(parent) {
			n.putUnder(parent, transcript.ByID)
		}
	}
	l.placeCompactions()
	for _, n := range l.nodes {
		if n.mergedInto == nil && n.parent == nil && !n.isSession() {
			l.placeOrphan(n)
		}
	}
}

// assignClaims gives each node the claims that name it.
func (l *linker) assignClaims() {
	for _, c := range l.claims {
		subject := c.About()
		n := l.find(c.Session, subject.Agent)
		if n == nil {
			continue
		}
		// A result may name agent A for a call that a stronger claim gave to B. It then says nothing about A.
		k := l.callWithID(subject.Call)
		if k == nil || k == n.call || k.mentions != nil && k.mentions.resolved() == n {
			n.claims = append(n.claims, c)
		}
	}
}

// describeByTitle keeps the name of a session that proved to be an agent, as a thread that Codex Desktop started is.
func (l *linker) describeByTitle(n *node) {
	title := l.titles[titleKey{n.id(), true}]
	if title != "" && n.isSession() && n.agent.Kind != transcript.Teammate {
		n.agent.Description = title
		n.agent.UncutDescription = ""
	}
}

func (l *linker) placeOrphan(n *node) {
	if n.branchedFrom != nil && n.canGoUnder(n.branchedFrom) {
		n.putUnder(n.branchedFrom, transcript.ByFolder)
		return
	}
	session := l.byName[nodeName{session: n.session}]
	if !n.canGoUnder(session) { // it started the session that it claims to be in, so it is the top
		n.agentID = ""
		return
	}
	by := transcript.ByNone
	if n.call != nil && len(session.threads) > 0 {
		by = cmp.Or(n.linkedBy, by)
	}
	n.putUnder(session, by)
}

// placeCompactions puts housekeeping that names no thread under the one that was compacted as it ended.
func (l *linker) placeCompactions() {
	type moment struct {
		session string
		second  int64
	}
	endedAt := map[moment]*node{}
	for _, n := range l.nodes {
		if !n.isHousekeeping() || !n.isUnlinked() || n.branchedFrom != nil || len(n.threads) == 0 {
			continue
		}
		if events := n.threads[0].Events; len(events) > 1 {
			endedAt[moment{n.session, events[len(events)-1].Time / 1000}] = n
		}
	}
	if len(endedAt) == 0 {
		return
	}
	for _, compacted := range l.nodes {
		for _, t := range compacted.threads {
			for i := range t.Events {
				e := &t.Events[i]
				if e.Kind != transcript.Compaction || e.Time == 0 {
					continue
				}
				second := e.Time / 1000
				n := cmp.Or(endedAt[moment{t.Session, second}], endedAt[moment{t.Session, second - 1}])
				if n != nil && n.isUnlinked() && n.canGoUnder(compacted) {
					n.putUnder(compacted, transcript.ByTime)
				}
			}
		}
	}
}

func (n *node) isHousekeeping() bool {
	for _, profile := range claimsOf[transcript.Profile](n.claims) {
		if profile.Kind == transcript.Housekeeping {
			return true
		}
	}
	return false
}
