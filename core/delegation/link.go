// Package delegation turns threads and evidence into trees of agents, each with its steps and status.
package delegation

import (
	"cmp"
	"math"
	"slices"

	"banyan/core/transcript"
)

// Link makes the sessions of files that share sessions or records. The result does not depend on the
// files' order. leaves holds the titles that name a session by one of its records.
func Link(files []*transcript.File, leaves map[transcript.Key]string) []*transcript.Session {
	l := &linker{named: map[name]*node{}, logged: map[string]*node{}, calls: map[transcript.Key]*call{}, nodeOf: map[*transcript.Agent]*node{}, titles: map[titled]string{}}
	l.gather(files)
	l.findCalls()
	l.joinContinuations()
	l.linkStated()
	l.linkWorkflows()
	l.linkByName()
	l.linkByPrompt()
	l.linkByTime()
	l.linkMissing()
	l.hangOrphans()
	sessions := l.plant()
	l.fill()
	l.conclude()
	for _, s := range sessions {
		l.describe(s, leaves)
		linkMessages(s)
	}
	return slices.DeleteFunc(sessions, func(s *transcript.Session) bool {
		return len(s.Agents) == 1 && len(s.Root.Steps)+len(s.Root.Responses) == 0
	})
}

type linker struct {
	files  []*transcript.File
	claims []*transcript.Claim
	nodes  []*node // sessions from the earliest, each with its own thread first and then its agents by start
	named  map[name]*node
	logged map[string]*node // the first node with a log that has each id
	calls  map[transcript.Key]*call
	order  []*call
	later  []*transcript.Claim // `agentId:` texts that name no log, which any log with the right prompt outranks
	placed []*node             // the nodes of the trees, in the order in which they own what they share
	nodeOf map[*transcript.Agent]*node
	titles map[titled]string
	ledger
}

type name struct{ session, agent string }

// node is an agent in the making.
type node struct {
	name
	threads []*transcript.Thread
	claims  []*transcript.Claim
	start   transcript.Time
	brief   transcript.Key
	rank    int // of its session
	unnamed bool

	call     *call
	parent   *node
	follows  *node // the thread that it branched from, if that does not make it more of the same agent
	by       transcript.LinkedBy
	children []*node
	into     *node // the node that it proved to be part of
	top      *node // towards the top of its tree so far
	out      *transcript.Agent
}

// call is a tool call that some claim mentions.
type call struct {
	id         string
	position   int   // in linker.order
	holder     *node // nil if no file holds the call itself
	session    string
	claims     []*transcript.Claim
	time, end  transcript.Time // end is zero while no result says that the agent is done
	brief      transcript.Key
	run        string
	starts     bool // it asks for an agent
	resumes    bool
	background bool
	refused    bool
	agents     []*node
	about      *node // an agent that it names but did not start
}

func (n *node) self() *node {
	for n.into != nil {
		if n.into.into != nil {
			n.into = n.into.into
		}
		n = n.into
	}
	return n
}

func (n *node) isSession() bool { return n.agent == "" }

func (n *node) id() string { return cmp.Or(n.agent, n.session) }

// orLast sorts a time that is not recorded after every other.
func orLast(t transcript.Time) transcript.Time { return cmp.Or(t, math.MaxInt64) }

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

func startOf(t *transcript.Thread) transcript.Time {
	if t.Start == 0 && len(t.Events) > 0 {
		return t.Events[0].Time
	}
	return t.Start
}

func (l *linker) node(key name) *node {
	n := l.named[key]
	if n == nil {
		if key.agent != "" {
			l.node(name{session: key.session})
		}
		n = &node{name: key}
		l.named[key], l.nodes = n, append(l.nodes, n)
	}
	return n.self()
}

// gather makes a node of each agent that has a log, and puts files, threads and claims in an order of their own.
func (l *linker) gather(files []*transcript.File) {
	var threads []*transcript.Thread
	for _, f := range files {
		threads = append(threads, f.Threads...)
	}
	slices.SortStableFunc(threads, func(a, b *transcript.Thread) int {
		if c := cmp.Or(falseFirst(a.Copy, b.Copy), cmp.Compare(orLast(startOf(a)), orLast(startOf(b))), cmp.Compare(len(b.Events), len(a.Events))); c != 0 {
			return c
		}
		return cmp.Or(cmp.Compare(a.Session, b.Session), cmp.Compare(a.Agent, b.Agent))
	})
	for _, t := range threads {
		n := l.node(name{t.Session, t.Agent})
		n.threads, n.unnamed = append(n.threads, t), t.Unnamed
		if n.start = cmp.Or(n.start, startOf(t)); n.brief == 0 && t.Continues == 0 {
			n.brief = briefOf(t)
		}
	}
	l.rankSessions()
	place := map[*transcript.File]int{}
	for _, n := range l.nodes {
		if len(n.threads) > 0 && !n.unnamed && l.logged[n.id()] == nil {
			l.logged[n.id()] = n
		}
		for _, t := range n.threads {
			if _, ok := place[t.File]; !ok {
				place[t.File] = len(place) + 1
			}
		}
	}
	l.files = slices.Clone(files)
	slices.SortStableFunc(l.files, func(a, b *transcript.File) int {
		if c := cmp.Compare(cmp.Or(place[a], math.MaxInt), cmp.Or(place[b], math.MaxInt)); c != 0 {
			return c
		}
		return cmp.Compare(a.Path, b.Path)
	})
	for _, f := range l.files {
		for i := range f.Claims {
			l.claims = append(l.claims, &f.Claims[i])
		}
		for _, t := range f.Titles {
			l.titles[titled{t.Session, t.Chosen}] = t.Text
		}
	}
}

// briefOf returns the digest of the prompt that a thread starts with.
func briefOf(t *transcript.Thread) transcript.Key {
	for i := range t.Events {
		switch e := &t.Events[i]; {
		case e.Flags.Has(transcript.Inherited):
		case e.Kind == transcript.Prompt && e.Digest != 0:
			return e.Digest
		case e.Kind == transcript.Reply || e.Kind == transcript.Call:
			return 0
		}
	}
	return 0
}

// rankSessions orders the nodes. What several sessions hold belongs to the one that began first.
func (l *linker) rankSessions() {
	type standing struct {
		root           *node
		start, end     transcript.Time
		forked, copied bool
	}
	standings := map[string]*standing{}
	var order []*standing
	for _, n := range l.nodes {
		if n.isSession() {
			standings[n.session] = &standing{root: n, start: n.start}
			order = append(order, standings[n.session])
		}
		s := standings[n.session]
		if s.root.start == 0 && n.start != 0 {
			s.start = min(orLast(s.start), n.start)
		}
		if n.isSession() && len(n.threads) > 0 {
			t := n.threads[0]
			if s.forked, s.copied = t.Forked, t.Copy; len(t.Events) > 0 {
				s.end = t.Events[len(t.Events)-1].Time
			}
		}
	}
	slices.SortFunc(order, func(a, b *standing) int {
		return cmp.Or(cmp.Compare(orLast(a.start), orLast(b.start)), falseFirst(a.forked, b.forked), falseFirst(a.copied, b.copied),
			cmp.Compare(a.end, b.end), cmp.Compare(a.root.session, b.root.session))
	})
	for i, s := range order {
		s.root.rank = i
	}
	for _, n := range l.nodes {
		n.rank = standings[n.session].root.rank
	}
	slices.SortFunc(l.nodes, func(a, b *node) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), falseFirst(!a.isSession(), !b.isSession()),
			cmp.Compare(orLast(a.start), orLast(b.start)), cmp.Compare(a.agent, b.agent))
	})
}

// find returns the node that an id names: the session's own agent, else a log in a related session.
func (l *linker) find(session, id string) *node {
	n := l.named[name{session, id}]
	if n == nil && id == session {
		n = l.named[name{session: session}]
	}
	if n = cmp.Or(n, l.logged[id]); n == nil || id == "" {
		return nil
	}
	return n.self()
}

// findCalls gathers what is claimed of each call, and finds the thread that made it.
func (l *linker) findCalls() {
	for _, c := range l.claims {
		if c.Call == "" {
			continue
		}
		key := transcript.KeyOf(c.Call)
		k := l.calls[key]
		if k == nil {
			k = &call{id: c.Call, position: len(l.order)}
			l.calls[key], l.order = k, append(l.order, k)
		}
		k.claims = append(k.claims, c)
		k.session, k.brief, k.run = cmp.Or(k.session, c.Session), cmp.Or(k.brief, c.Brief), cmp.Or(k.run, c.Run)
		k.starts = k.starts || !c.Passive
		k.resumes = k.resumes || c.Resumes
		k.background = k.background || c.Background
		k.refused = k.refused || c.Kind == transcript.Refused
		if c.Step != 0 {
			k.end = max(k.end, c.Time)
		}
	}
	if len(l.calls) == 0 {
		return
	}
	for _, n := range l.nodes {
		for _, t := range n.threads {
			for i := range t.Events {
				e := &t.Events[i]
				if e.Kind != transcript.Call || e.Flags.Has(transcript.Inherited) {
					continue
				}
				if k := l.calls[e.Call]; k != nil && k.holder == nil {
					k.holder, k.session, k.time = n, n.session, e.Time
					k.resumes = k.resumes || e.Tool == transcript.Send
				}
			}
		}
	}
}

// joinContinuations makes one agent of the files that go on from each other, as a teammate's turns do.
func (l *linker) joinContinuations() {
	type search struct{ from, holder *node }
	searches := map[transcript.Key]*search{}
	for _, n := range l.nodes {
		for _, t := range n.threads {
			if t.Continues != 0 {
				searches[t.Continues] = &search{from: n}
			}
		}
	}
	if len(searches) == 0 {
		return
	}
	apart := map[*node]bool{}
	for _, c := range l.claims {
		if c.Kind == transcript.Housekeeping || c.Call != "" && c.By == "" && !l.calls[transcript.KeyOf(c.Call)].resumes {
			apart[l.find(c.Session, c.Agent)] = true
		}
	}
	for _, n := range l.nodes {
		for _, t := range n.threads {
			for _, id := range t.Records {
				if s := searches[id]; s != nil && s.from != n && (s.holder == nil || s.holder.session != s.from.session && n.session == s.from.session) {
					s.holder = n
				}
			}
		}
	}
	for _, n := range l.nodes {
		if len(n.threads) == 0 || n.isSession() {
			continue
		}
		switch s := searches[n.threads[0].Continues]; {
		case s == nil || s.holder == nil:
		case s.holder.agent != n.agent && (apart[n] || s.holder.isSession()):
			n.follows = s.holder
		default:
			merge(n, s.holder)
		}
	}
}

// merge makes n, which is not linked yet, part of another node.
func merge(n, into *node) {
	if n, into = n.self(), into.self(); n == into || into.summit() == n {
		return
	}
	into.threads = append(into.threads, n.threads...)
	n.into, n.top, n.threads = into, into, nil
}

// summit returns the top of the tree that n is in so far.
func (n *node) summit() *node {
	for n.top != nil {
		if n.top.top != nil {
			n.top = n.top.top
		}
		n = n.top
	}
	return n
}
