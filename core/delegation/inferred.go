package delegation

import (
	"cmp"
	"sort"

	"banyan/core/transcript"
)

// hints is what the evidence says about a node that bears on which call can be its own.
type hints struct {
	parent       *node
	name         string
	team         string // of a teammate that writes a session of its own
	housekeeping bool
	teammate     bool
	inWorkflow   bool
	runKnown     bool
}

func (l *linker) hints() map[*node]*hints {
	all := make(map[*node]*hints, len(l.nodes))
	for _, n := range l.nodes {
		all[n] = &hints{}
	}
	for n, parentage := range aboutNodes[transcript.Parentage](l) {
		all[n].parent = cmp.Or(all[n].parent, l.find(n.session, parentage.Parent))
	}
	for n, membership := range aboutNodes[transcript.Membership](l) {
		all[n].inWorkflow = true
		all[n].runKnown = all[n].runKnown || membership.Run != ""
	}
	for n, profile := range aboutNodes[transcript.Profile](l) {
		h := all[n]
		h.name = cmp.Or(h.name, profile.Name)
		h.housekeeping = h.housekeeping || profile.Kind == transcript.Housekeeping
		h.teammate = h.teammate || profile.Kind == transcript.Teammate
		if profile.Kind == transcript.Teammate && n.isSession() {
			h.team = profile.Group
		}
	}
	return all
}

// linkByName gives a log that states its parent and its name to that parent's call for an agent of that name.
// A name that was used again goes to the calls and the logs in turn.
func (l *linker) linkByName() {
	type asked struct {
		parent *node
		name   string
	}
	queues := map[asked][]*call{}
	for _, k := range l.callsByTime((*call).needsAgent) {
		if name := k.askedName(); name != "" && !k.refused {
			key := asked{k.caller.resolved(), name}
			queues[key] = append(queues[key], k)
		}
	}
	if len(queues) == 0 {
		return
	}
	hinted := l.hints()
	for _, n := range l.nodes {
		key := asked{hinted[n].parent, hinted[n].name}
		queue := queues[key]
		if len(queue) > 0 && n.isUnlinked() && queue[0].canStart(n) {
			queue[0].attach(n, transcript.ByName)
			queues[key] = queue[1:]
		}
	}
}

func (k *call) askedName() string {
	for _, profile := range claimsOf[transcript.Profile](k.claims) {
		if profile.Name != "" {
			return profile.Name
		}
	}
	return ""
}

// team is the one that the call adds a teammate to, or "".
func (k *call) team() string {
	team := ""
	for _, profile := range claimsOf[transcript.Profile](k.claims) {
		if profile.Kind == transcript.Teammate && profile.Group != "" {
			team = profile.Group
		}
	}
	return team
}

// longestSpawn is more time than a teammate's own process takes to start.
const longestSpawn = 10 * 60 * 1000

// linkByPrompt gives each log that is left the call that had its prompt.
func (l *linker) linkByPrompt() {
	// A call is looked for in the log's own session or, for a teammate that writes a session of its own, in its team.
	// A session that states its parent, as a thread that Codex Desktop started does, looks in that parent's session.
	type asked struct {
		session, team string
		brief         transcript.Key
	}
	queues := map[asked][]*call{}
	for _, k := range l.callsByTime((*call).needsAgent) {
		inSession := asked{session: k.session, brief: k.brief}
		queues[inSession] = append(queues[inSession], k)
		if inTeam := (asked{team: k.team(), brief: k.brief}); inTeam.team != "" {
			queues[inTeam] = append(queues[inTeam], k)
		}
	}
	hinted := l.hints()
	for _, n := range l.nodes {
		h := hinted[n]
		if !n.isUnlinked() || n.brief == 0 || n.unnamed || h.housekeeping {
			continue
		}
		key := asked{session: n.session, brief: n.brief}
		byTeam := n.isSession() && h.parent == nil
		if byTeam {
			key = asked{team: h.team, brief: n.brief}
		} else if n.isSession() {
			key.session = h.parent.session
		}
		queue := queues[key]
		for len(queue) > 1 && (!queue[0].needsAgent() || isSuperseded(queue[0], queue[1], n.start)) {
			queue = queue[1:]
		}
		queues[key] = queue
		k := chooseCall(queue, n, h)
		// Two projects may run a team of one name with the same briefs. Only the time tells whose teammate this is.
		if k == nil || byTeam && !k.justPrecedes(n.start) {
			continue
		}
		k.attach(n, transcript.ByPrompt)
	}
}

func (k *call) justPrecedes(start transcript.Time) bool {
	return k.time == 0 || start == 0 || k.time <= start+slack && start <= k.time+longestSpawn
}

// isSuperseded reports whether a call is too old for an agent that the next one could have started.
func isSuperseded(k, next *call, start transcript.Time) bool {
	const oneResponse = 60_000 // the calls of one response lie within this
	if start == 0 || next.time > start {
		return false
	}
	return !k.fitsStart(start) || k.background && k.time < next.time-oneResponse
}

// chooseCall picks the earliest call that fits in time, one that was not refused if there is any.
func chooseCall(calls []*call, n *node, h *hints) *call {
	const mostTried = 64
	var refused, untimely *call
	for _, k := range calls[:min(len(calls), mostTried)] {
		otherParent := h.parent != nil && h.parent.resolved() != k.caller.resolved()
		if !k.needsAgent() || !k.canStart(n) || otherParent {
			continue
		}
		switch fits := k.fitsStart(n.start); {
		case fits && !k.refused:
			return k
		case fits:
			refused = cmp.Or(refused, k)
		case !k.refused:
			untimely = cmp.Or(untimely, k)
		}
	}
	return cmp.Or(refused, untimely)
}

// linkByTime is for logs with no prompt, and for a workflow's agents outside their folder.
func (l *linker) linkByTime() {
	waiting := callsBySession(l.callsByTime((*call).needsAgent))
	launches := callsBySession(l.callsByTime(func(k *call) bool { return k.caller != nil && k.run != "" }))
	hinted := l.hints()
	for _, n := range l.nodes {
		h := hinted[n]
		if !mayLinkByTime(n, h) {
			continue
		}
		if h.inWorkflow {
			calls := launches[n.session]
			if i := sort.Search(len(calls), func(i int) bool { return calls[i].time > n.start+slack }); i > 0 {
				calls[i-1].attach(n, transcript.ByTime)
			}
			continue
		}
		session := cmp.Or(h.parent, n).session
		calls := waiting[session]
		for len(calls) > 0 && (!calls[0].needsAgent() || calls[0].time < n.start && !calls[0].fitsStart(n.start)) {
			calls = calls[1:]
		}
		waiting[session] = calls
		k := chooseCall(calls, n, h)
		if k == nil || !k.fitsStart(n.start) {
			continue
		}
		// Where both have a prompt, linkByPrompt has found that they differ. That rules the call out, except for a
		// session that names the caller as its parent and began just after: an app may add to the prompt that it passes on.
		if n.brief == 0 || k.brief == 0 || n.isSession() && !k.refused && k.justPrecedes(n.start) {
			k.attach(n, transcript.ByTime)
		}
	}
}

func mayLinkByTime(n *node, h *hints) bool {
	if !n.isUnlinked() || n.start == 0 || n.unnamed || n.branchedFrom != nil {
		return false
	}
	if n.isSession() && h.parent == nil {
		return false
	}
	return !h.housekeeping && !h.teammate && !h.runKnown
}

func callsBySession(calls []*call) map[string][]*call {
	bySession := map[string][]*call{}
	for _, k := range calls {
		bySession[k.session] = append(bySession[k.session], k)
	}
	return bySession
}
