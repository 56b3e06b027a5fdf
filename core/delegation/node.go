package delegation

import (
	"cmp"

	"banyan/core/transcript"
)

// nodeName is an agent's id within its session. A session's own thread has no agent id.
type nodeName struct{ session, agentID string }

// node is an agent in the making.
type node struct {
	nodeName
	threads []*transcript.Thread
	claims  []*transcript.Claim // those that name it, once all calls have their agents
	start   transcript.Time
	brief   transcript.Key
	rank    int // of its session
	unnamed bool

	call         *call
	parent       *node
	branchedFrom *node // the thread that its first record follows, if that does not make it more of the same agent
	linkedBy     transcript.LinkedBy
	children     []*node
	mergedInto   *node // the node that it proved to be part of
	above        *node // any node nearer the root of its tree so far
	agent        *transcript.Agent
}

// resolved returns the node that n has been merged into, or else n.
func (n *node) resolved() *node {
	for n.mergedInto != nil {
		if n.mergedInto.mergedInto != nil {
			n.mergedInto = n.mergedInto.mergedInto // halve the path for the next time
		}
		n = n.mergedInto
	}
	return n
}

// root returns the top of the tree that n is in so far.
func (n *node) root() *node {
	for n.above != nil {
		if n.above.above != nil {
			n.above = n.above.above
		}
		n = n.above
	}
	return n
}

func (n *node) isSession() bool { return n.agentID == "" }

func (n *node) id() string { return cmp.Or(n.agentID, n.session) }

func (n *node) isUnlinked() bool { return n.mergedInto == nil && n.call == nil && n.parent == nil }

// canGoUnder reports whether parent lies outside n's own tree, so that putting n under it makes no circle.
func (n *node) canGoUnder(parent *node) bool { return parent.resolved().root() != n }

// putUnder gives n a parent that it can go under.
func (n *node) putUnder(parent *node, by transcript.LinkedBy) {
	n.parent = parent.resolved()
	n.above = n.parent
	n.linkedBy = by
}

// merge makes n, which is not linked yet, part of another node.
func merge(n, into *node) {
	n = n.resolved()
	into = into.resolved()
	if n == into || !n.canGoUnder(into) {
		return
	}
	into.threads = append(into.threads, n.threads...)
	n.threads = nil
	n.mergedInto = into
	n.above = into
}

// nodeNamed returns the node with a name. If there is none it makes one, and its session's too.
func (l *linker) nodeNamed(name nodeName) *node {
	if n := l.byName[name]; n != nil {
		return n.resolved()
	}
	if name.agentID != "" {
		l.nodeNamed(nodeName{session: name.session})
	}
	n := &node{nodeName: name}
	l.byName[name] = n
	l.nodes = append(l.nodes, n)
	return n
}

// find returns the node that an id names: the session's own agent, else a log in a related session, else nil.
func (l *linker) find(session, id string) *node {
	if id == "" {
		return nil
	}
	n := l.byName[nodeName{session, id}]
	if n == nil && id == session {
		n = l.byName[nodeName{session: session}]
	}
	if n == nil {
		n = l.logged[id]
	}
	if n == nil {
		return nil
	}
	return n.resolved()
}
