package delegation

import (
	"cmp"
	"math"
	"slices"

	"banyan/core/transcript"
)

// gather makes a node of each agent that has a log. It puts threads and claims in an order of their own,
// so that the order of the files does not matter.
func (l *linker) gather(files []*transcript.File) {
	var threads []*transcript.Thread
	for _, f := range files {
		threads = append(threads, f.Threads...)
	}
	slices.SortStableFunc(threads, compareThreads)
	for _, t := range threads {
		n := l.nodeNamed(nodeName{t.Session, t.Agent})
		n.threads = append(n.threads, t)
		n.unnamed = t.Unnamed
		n.start = cmp.Or(n.start, startOf(t))
		if n.brief == 0 && t.Continues == 0 {
			n.brief = briefDigest(t)
		}
	}
	l.rankSessions()
	for _, n := range l.nodes {
		if len(n.threads) > 0 && !n.unnamed && l.logged[n.id()] == nil {
			l.logged[n.id()] = n
		}
	}
	for _, f := range l.inNodeOrder(files) {
		for i := range f.Claims {
			l.claims = append(l.claims, &f.Claims[i])
		}
		for _, t := range f.Titles {
			l.titles[titleKey{t.Session, t.Chosen}] = t.Text
		}
	}
}

func compareThreads(a, b *transcript.Thread) int {
	longerFirst := cmp.Compare(len(b.Events), len(a.Events))
	if c := cmp.Or(falseFirst(a.Copy, b.Copy), earlierFirst(startOf(a), startOf(b)), longerFirst); c != 0 {
		return c
	}
	return cmp.Or(cmp.Compare(a.Session, b.Session), cmp.Compare(a.Agent, b.Agent))
}

func startOf(t *transcript.Thread) transcript.Time {
	if t.Start == 0 && len(t.Events) > 0 {
		return t.Events[0].Time
	}
	return t.Start
}

func briefDigest(t *transcript.Thread) transcript.Key {
	if brief := t.Brief(); brief != nil {
		return brief.Digest
	}
	return 0
}

// inNodeOrder sorts files by the first node that has a thread in each. Side files, which have none, come last.
func (l *linker) inNodeOrder(files []*transcript.File) []*transcript.File {
	position := map[*transcript.File]int{}
	for _, n := range l.nodes {
		for _, t := range n.threads {
			if position[t.File] == 0 {
				position[t.File] = len(position) + 1
			}
		}
	}
	return slices.SortedStableFunc(slices.Values(files), func(a, b *transcript.File) int {
		if c := cmp.Compare(cmp.Or(position[a], math.MaxInt), cmp.Or(position[b], math.MaxInt)); c != 0 {
			return c
		}
		return cmp.Compare(a.Path, b.Path)
	})
}

// sessionAge is what decides which of two sessions came first.
type sessionAge struct {
	own            *node // the session's own thread
	start, end     transcript.Time
	forked, copied bool
}

// rankSessions orders the nodes. A fork repeats its origin's records, and they belong to the one that began first.
func (l *linker) rankSessions() {
	ages := map[string]*sessionAge{}
	var order []*sessionAge
	for _, n := range l.nodes {
		if n.isSession() {
			ages[n.session] = ageOf(n)
			order = append(order, ages[n.session])
		}
		// Without its main file, a session is as old as its first agent.
		if age := ages[n.session]; age.own.start == 0 && n.start != 0 {
			age.start = min(orLast(age.start), n.start)
		}
	}
	slices.SortFunc(order, func(a, b *sessionAge) int {
		return cmp.Or(earlierFirst(a.start, b.start), falseFirst(a.forked, b.forked), falseFirst(a.copied, b.copied),
			cmp.Compare(a.end, b.end), cmp.Compare(a.own.session, b.own.session))
	})
	for i, age := range order {
		age.own.rank = i
	}
	for _, n := range l.nodes {
		n.rank = ages[n.session].own.rank
	}
	slices.SortFunc(l.nodes, func(a, b *node) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), falseFirst(!a.isSession(), !b.isSession()),
			earlierFirst(a.start, b.start), cmp.Compare(a.agentID, b.agentID))
	})
}

func ageOf(own *node) *sessionAge {
	age := &sessionAge{own: own, start: own.start}
	if len(own.threads) == 0 {
		return age
	}
	t := own.threads[0]
	age.forked = t.Forked
	age.copied = t.Copy
	if len(t.Events) > 0 {
		age.end = t.Events[len(t.Events)-1].Time
	}
	return age
}

// joinContinuations makes one agent of the files that go on from each other. Claude Code 2.1.3x writes a new file,
// under a new id, for each turn of a teammate: its first record follows the last of the file before.
func (l *linker) joinContinuations() {
	holders := l.holdersOfContinuedRecords()
	if len(holders) == 0 {
		return
	}
	separate := l.knownSeparate()
	for _, n := range l.nodes {
		if len(n.threads) == 0 || n.isSession() {
			continue
		}
		holder := holders[n.threads[0].Continues]
		if holder == nil {
			continue
		}
		if holder.agentID != n.agentID && (separate[n] || holder.isSession()) {
			n.branchedFrom = holder
		} else {
			merge(n, holder)
		}
	}
}

// holdersOfContinuedRecords finds, for each record that a thread goes on from, another node that holds it.
// It prefers one of the same session, since a fork holds copies.
func (l *linker) holdersOfContinuedRecords() map[transcript.Key]*node {
	continuedBy := map[transcript.Key]*node{}
	for _, n := range l.nodes {
		for _, t := range n.threads {
			if t.Continues != 0 {
				continuedBy[t.Continues] = n
			}
		}
	}
	if len(continuedBy) == 0 {
		return nil
	}
	holders := map[transcript.Key]*node{}
	for _, n := range l.nodes {
		for _, t := range n.threads {
			for _, id := range t.Records {
				next := continuedBy[id]
				if next == nil || next == n {
					continue
				}
				if found := holders[id]; found == nil || found.session != next.session && n.session == next.session {
					holders[id] = n
				}
			}
		}
	}
	return holders
}

// knownSeparate returns the nodes that are agents of their own whatever record they go on from:
// housekeeping, and those that a call started by id.
func (l *linker) knownSeparate() map[*node]bool {
	separate := map[*node]bool{}
	for n, profile := range aboutNodes[transcript.Profile](l) {
		if profile.Kind == transcript.Housekeeping {
			separate[n] = true
		}
	}
	for _, stated := range l.statedLinks() {
		if stated.by == transcript.ByID && !stated.call.resumes {
			separate[l.find(stated.session, stated.agentID)] = true
		}
	}
	return separate
}
