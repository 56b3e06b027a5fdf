package delegation

import (
	"cmp"
	"slices"
	"sort"

	"banyan/core/transcript"
)

func basis(c *transcript.Claim) transcript.LinkedBy { return cmp.Or(c.By, transcript.ByID) }

// hang puts n under a parent, unless n is above it.
func hang(n, parent *node, by transcript.LinkedBy) bool {
	if parent = parent.self(); parent.summit() == n {
		return false
	}
	n.parent, n.top, n.by = parent, parent, by
	return true
}

// attach makes n an agent that k started.
func (l *linker) attach(n *node, k *call, by transcript.LinkedBy) bool {
	if k.holder != nil && !hang(n, k.holder, by) {
		return false
	}
	n.call, k.agents = k, append(k.agents, n)
	return true
}

func (n *node) free() bool { return n.into == nil && n.call == nil && n.parent == nil }

// stated is a claim that ties an agent to a call.
type stated struct {
	*transcript.Claim
	call  *call
	agent *node // nil if it has no log
}

// linkStated follows the claims that name both sides, from the strongest. Among equals, a call nearer to
// the session's own thread wins, so that it is the link back up that is found to be circular.
func (l *linker) linkStated() {
	var links []stated
	for _, k := range l.order {
		for _, c := range k.claims {
			if c.Agent == "" {
				continue
			}
			link := stated{c, k, l.find(c.Session, c.Agent)}
			// Short ids recur by chance in other sessions.
			if n := link.agent; n != nil && n.session != c.Session && c.Session != "" && !n.isSession() && !k.resumes && k.brief != 0 && n.brief != 0 && k.brief != n.brief {
				link.agent = nil
			}
			if link.agent == nil || !link.agent.unnamed {
				links = append(links, link)
			}
		}
	}
	depth := l.callerDepths(links)
	slices.SortStableFunc(links, func(a, b stated) int {
		return cmp.Or(falseFirst(a.call.resumes, b.call.resumes),
			cmp.Compare(slices.Index(transcript.Evidence, basis(a.Claim)), slices.Index(transcript.Evidence, basis(b.Claim))),
			cmp.Compare(depth(a.call), depth(b.call)), cmp.Compare(orLast(a.call.time), orLast(b.call.time)))
	})
	for _, link := range links {
		if link.agent == nil && basis(link.Claim) == transcript.ByText {
			l.later = append(l.later, link.Claim)
		} else {
			l.follow(link)
		}
	}
}

// callerDepths tells how few links lie between a session's own thread and the maker of a call.
func (l *linker) callerDepths(links []stated) func(*call) int {
	below, depths := map[*node][]*node{}, map[*node]int{}
	for _, link := range links {
		if link.agent != nil && link.call.holder != nil {
			holder := link.call.holder.self()
			below[holder] = append(below[holder], link.agent)
		}
	}
	for _, first := range l.nodes {
		if _, reached := depths[first]; reached {
			continue
		}
		if depths[first] = 0; !first.isSession() {
			depths[first] = len(l.nodes)
		}
		for queue := []*node{first}; len(queue) > 0; queue = queue[1:] {
			for _, n := range below[queue[0]] {
				if _, reached := depths[n]; !reached {
					depths[n], queue = depths[queue[0]]+1, append(queue, n)
				}
			}
		}
	}
	return func(k *call) int {
		if k.holder == nil {
			return 2 * len(l.nodes)
		}
		return depths[k.holder.self()]
	}
}

func (l *linker) follow(link stated) {
	k, n, by := link.call, link.agent, basis(link.Claim)
	if len(k.agents) > 0 && (by != k.agents[0].by && k.holder != nil || by == transcript.ByText) {
		return
	}
	if n == nil {
		if n = l.named[name{k.session, link.Agent}]; n == nil && (link.Passive || k.session == "") {
			return
		}
		n = l.node(name{k.session, link.Agent})
	}
	// A forked session holds copies of its origin's agents under its own name.
	if twin := l.named[name{k.session, link.Agent}]; twin != nil && n.free() && !n.isSession() {
		merge(n, twin)
	}
	switch n = n.self(); {
	case n.call == k:
	case !n.free() || k.resumes && !k.starts || !l.attach(n, k, by):
		k.about = n
	case k.holder == nil:
		n.by = by
	}
}

// said returns the claims about each node, as things stand.
func (l *linker) said(yield func(*node, *transcript.Claim) bool) {
	for _, c := range l.claims {
		if n := l.find(c.Session, c.Agent); n != nil && !yield(n, c) {
			return
		}
	}
}

// linkWorkflows puts the agents of a run under the call that launched it.
func (l *linker) linkWorkflows() {
	launches := map[string]*call{}
	for _, k := range l.order {
		if k.run != "" && launches[k.run] == nil {
			launches[k.run] = k
		}
	}
	members := map[name]*node{}
	for _, c := range l.claims {
		if c.Run == "" || c.Agent == "" {
			continue
		}
		k, n := launches[c.Run], l.find(c.Session, c.Agent)
		if n == nil && k != nil && !c.Passive {
			n = l.node(name{k.session, c.Agent})
		}
		if n == nil || !n.free() {
			continue
		}
		if first := members[name{c.Run, c.Agent}]; first != nil { // it went on in a second session's folder
			merge(n, first)
		} else if members[name{c.Run, c.Agent}] = n; k != nil {
			l.attach(n, k, transcript.ByFolder)
		}
	}
}

// slack allows for an agent's first line being stamped before the line of its call.
const slack = 2000

// couldStart reports whether an agent that began at a time can be the call's.
func (k *call) couldStart(at transcript.Time) bool {
	return at == 0 || k.time <= at+slack && (k.end == 0 || k.background || at <= k.end+slack)
}

func (k *call) open() bool {
	return k.starts && !k.resumes && k.holder != nil && k.about == nil && len(k.agents) == 0 && k.run == ""
}

// callsByTime returns the calls that pass a test, from the earliest.
func (l *linker) callsByTime(keep func(*call) bool) []*call {
	calls := slices.DeleteFunc(slices.Clone(l.order), func(k *call) bool { return !keep(k) })
	slices.SortStableFunc(calls, func(a, b *call) int { return cmp.Compare(a.time, b.time) })
	return calls
}

// hints is what claims say about a node that bears on which call can be its own.
type hints struct {
	parent              *node
	team                string
	chore, inWorkflow   bool
	teammate, statedRun bool
}

func (l *linker) hints() map[*node]hints {
	all := map[*node]hints{}
	for n, c := range l.said {
		h := all[n]
		h.parent = cmp.Or(h.parent, l.find(n.session, c.Parent))
		h.chore, h.inWorkflow = h.chore || c.Kind == transcript.Housekeeping, h.inWorkflow || c.Shares
		h.teammate, h.statedRun = h.teammate || c.Kind == transcript.Teammate, h.statedRun || c.Run != ""
		if c.Kind == transcript.Teammate && n.isSession() {
			h.team = c.Group
		}
		all[n] = h
	}
	return all
}

// linkByPrompt gives each log that is left the call that had its prompt.
func (l *linker) linkByPrompt() {
	type asking struct {
		scope string
		brief transcript.Key
	}
	queues := map[asking][]*call{}
	for _, k := range l.callsByTime((*call).open) {
		scopes := []string{k.session}
		for _, c := range k.claims {
			if c.Kind == transcript.Teammate && c.Group != "" {
				scopes = append(scopes[:1], "@"+c.Group)
			}
		}
		for _, scope := range scopes {
			queues[asking{scope, k.brief}] = append(queues[asking{scope, k.brief}], k)
		}
	}
	hinted := l.hints()
	for _, n := range l.nodes {
		h, key := hinted[n], asking{n.session, n.brief}
		if n.isSession() {
			key.scope = "@" + h.team
		}
		if !n.free() || n.brief == 0 || n.unnamed || h.chore {
			continue
		}
		queue := queues[key]
		for len(queue) > 1 && (!queue[0].open() || outlived(queue[0], queue[1], n.start)) {
			queue = queue[1:]
		}
		queues[key] = queue
		if k := choose(queue, n, h); k != nil {
			l.attach(n, k, transcript.ByPrompt)
		}
	}
}

// outlived reports whether a call is too old for an agent that a later one could have started.
func outlived(k, next *call, start transcript.Time) bool {
	const burst = 60_000 // calls of one response lie within this
	return start != 0 && next.time <= start && (!k.couldStart(start) || k.background && k.time < next.time-burst)
}

// choose picks the earliest call that fits in time, one that was not refused if there is any.
func choose(calls []*call, n *node, h hints) *call {
	const farthest = 64
	var refused, untimely *call
	for _, k := range calls[:min(len(calls), farthest)] {
		switch {
		case !k.open() || k.holder.self().summit() == n || h.parent != nil && h.parent.self() != k.holder.self():
		case !k.couldStart(n.start):
			if !k.refused {
				untimely = cmp.Or(untimely, k)
			}
		case k.refused:
			refused = cmp.Or(refused, k)
		default:
			return k
		}
	}
	return cmp.Or(refused, untimely)
}

// linkByTime is for logs with no prompt, and for a workflow's agents outside their folder.
func (l *linker) linkByTime() {
	open, launches := map[string][]*call{}, map[string][]*call{}
	for _, k := range l.callsByTime(func(k *call) bool { return k.holder != nil && (k.open() || k.run != "") }) {
		if k.run != "" {
			launches[k.session] = append(launches[k.session], k)
		} else {
			open[k.session] = append(open[k.session], k)
		}
	}
	hinted := l.hints()
	for _, n := range l.nodes {
		h := hinted[n]
		if !n.free() || n.start == 0 || n.unnamed || n.isSession() && h.parent == nil || n.follows != nil || h.chore || h.teammate || h.statedRun {
			continue
		}
		if h.inWorkflow {
			calls := launches[n.session]
			if i := sort.Search(len(calls), func(i int) bool { return calls[i].time > n.start+slack }); i > 0 {
				l.attach(n, calls[i-1], transcript.ByTime)
			}
			continue
		}
		session := cmp.Or(h.parent, n).session
		calls := open[session]
		for len(calls) > 0 && (!calls[0].open() || calls[0].time < n.start && !calls[0].couldStart(n.start)) {
			calls = calls[1:]
		}
		open[session] = calls
		if k := choose(calls, n, h); k != nil && k.couldStart(n.start) && (n.brief == 0 || k.brief == 0) {
			l.attach(n, k, transcript.ByTime)
		}
	}
}

// linkMissing gives a node to each delegation that has no log, and gives second-hand threads that
// know only their call to that call's agent.
func (l *linker) linkMissing() {
	for _, c := range l.later {
		l.follow(stated{Claim: c, call: l.calls[transcript.KeyOf(c.Call)]})
	}
	for n, c := range l.said {
		k := l.calls[transcript.KeyOf(c.Call)]
		if k == nil || !n.unnamed || !n.free() {
			continue
		}
		if k.about != nil {
			merge(n, k.about)
		} else if len(k.agents) == 1 {
			merge(n, k.agents[0])
		} else {
			l.attach(n, k, basis(c))
		}
	}
	for _, k := range l.order {
		if k.starts && k.about == nil && len(k.agents) == 0 && k.session != "" {
			l.attach(l.node(name{k.session, k.id}), k, transcript.ByNone)
		}
	}
	for _, c := range l.claims {
		if c.Agent != "" && c.Call == "" && !c.Passive && c.Session != "" && l.find(c.Session, c.Agent) == nil {
			l.node(name{c.Session, c.Agent})
		}
	}
}

// hangOrphans puts each agent with no call under its stated parent, the thread that it branched from, or its session.
func (l *linker) hangOrphans() {
	for n, c := range l.said {
		// A call that a stronger claim gave to another agent says nothing about this one.
		if k := l.calls[transcript.KeyOf(c.Call)]; k == nil || k == n.call || k.about != nil && k.about.self() == n {
			n.claims = append(n.claims, c)
		}
		if parent := l.find(n.session, c.Parent); parent != nil && n.parent == nil {
			hang(n, parent, basis(c))
		}
	}
	l.hangCompactions()
	for _, n := range l.nodes {
		if n.into != nil || n.parent != nil || n.isSession() || n.follows != nil && hang(n, n.follows, transcript.ByFolder) {
			continue
		}
		by := transcript.ByNone
		if n.call != nil && len(l.named[name{session: n.session}].threads) > 0 {
			by = cmp.Or(n.by, by)
		}
		if !hang(n, l.named[name{session: n.session}], by) { // its session hangs below it
			n.agent = ""
		}
	}
}

// hangCompactions puts housekeeping that names no thread under the one that was compacted as it ended.
func (l *linker) hangCompactions() {
	type moment struct {
		session string
		second  int64
	}
	chores := map[moment]*node{}
	for _, n := range l.nodes {
		isChore := slices.ContainsFunc(n.claims, func(c *transcript.Claim) bool { return c.Kind == transcript.Housekeeping })
		if isChore && n.free() && n.follows == nil && len(n.threads) > 0 && len(n.threads[0].Events) > 1 {
			events := n.threads[0].Events
			chores[moment{n.session, events[len(events)-1].Time / 1000}] = n
		}
	}
	for i := 0; i < len(l.nodes) && len(chores) > 0; i++ {
		for _, t := range l.nodes[i].threads {
			for j := range t.Events {
				if e := &t.Events[j]; e.Kind == transcript.Compaction && e.Time != 0 {
					if n := cmp.Or(chores[moment{t.Session, e.Time / 1000}], chores[moment{t.Session, e.Time/1000 - 1}]); n != nil && n.free() {
						hang(n, l.nodes[i], transcript.ByTime)
					}
				}
			}
		}
	}
}
