// Package delegation turns threads and evidence into trees of agents, each with its steps and status.
package delegation

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"banyan/core/transcript"
)

// Link makes the sessions of files that share sessions or records. The result does not depend on the
// files' order. leafTitles holds the titles that name a session by one of its records.
func Link(files []*transcript.File, leafTitles map[transcript.Key]string) []*transcript.Session {
	l := &linker{
		byName: map[nodeName]*node{},
		logged: map[string]*node{},
		calls:  map[transcript.Key]*call{},
		nodeOf: map[*transcript.Agent]*node{},
		titles: map[titleKey]string{},
	}
	l.gather(files)
	l.findCalls()
	l.joinContinuations()

	// From the strongest evidence to the weakest. Each pass links only what the earlier ones left.
	l.linkStated()
	l.linkWorkflows()
	l.linkByName()
	l.linkByPrompt()
	l.linkByTime()
	l.linkMissing()
	l.placeOrphans()

	sessions := l.buildTrees()
	l.assignSteps()
	l.applyAskedTiers()
	l.conclude()
	for _, s := range sessions {
		l.describe(s, leafTitles)
		linkMessages(s)
	}
	return slices.DeleteFunc(sessions, isEmpty)
}

func isEmpty(s *transcript.Session) bool {
	return len(s.Agents) == 1 && len(s.Root.Steps) == 0 && len(s.Root.Responses) == 0
}

type linker struct {
	claims    []*transcript.Claim
	nodes     []*node // sessions from the earliest, each with its own thread first and then its agents by start
	byName    map[nodeName]*node
	logged    map[string]*node // the first node with a log that has each id
	calls     map[transcript.Key]*call
	callOrder []*call // as claims first mention them
	guesses   []link  // ids picked out of prose that name no log. Any log with the right prompt outranks them
	placed    []*node // the nodes of the trees, in the order in which they own what they share
	nodeOf    map[*transcript.Agent]*node
	titles    map[titleKey]string
	ownership
}

// claimsOf yields the evidence of one type among claims, each with its session.
func claimsOf[T transcript.Evidence](claims []*transcript.Claim) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for _, c := range claims {
			if evidence, ok := c.Evidence.(T); ok && !yield(c.Session, evidence) {
				return
			}
		}
	}
}

// aboutNodes yields the evidence of one type that names an agent which has a node, with that node.
func aboutNodes[T transcript.Evidence](l *linker) iter.Seq2[*node, T] {
	return func(yield func(*node, T) bool) {
		for session, evidence := range claimsOf[T](l.claims) {
			if n := l.find(session, evidence.About().Agent); n != nil && !yield(n, evidence) {
				return
			}
		}
	}
}

// orLast sorts a time that is not recorded after every other.
func orLast(t transcript.Time) transcript.Time { return cmp.Or(t, math.MaxInt64) }

func earlierFirst(a, b transcript.Time) int { return cmp.Compare(orLast(a), orLast(b)) }

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
