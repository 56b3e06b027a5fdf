package delegation

import (
	"cmp"
	"slices"

	"banyan/core/transcript"
)

// call is a tool call that some claim mentions.
type call struct {
	id         string
	position   int   // in linker.callOrder
	caller     *node // nil if no file holds the call itself
	session    string
	claims     []*transcript.Claim
	time       transcript.Time
	end        transcript.Time // zero while no result says that the agent is done
	brief      transcript.Key
	run        string
	requests   bool // it asks for an agent
	resumes    bool
	background bool
	refused    bool
	started    []*node
	mentions   *node // an agent that it names but did not start
}

// findCalls gathers what is claimed of each call, and finds the thread that made it.
func (l *linker) findCalls() {
	for _, c := range l.claims {
		id := c.About().Call
		if id == "" {
			continue
		}
		k := l.callWithID(id)
		if k == nil {
			k = &call{id: id, position: len(l.callOrder)}
			l.calls[transcript.KeyOf(id)] = k
			l.callOrder = append(l.callOrder, k)
		}
		k.learn(c)
	}
	if len(l.calls) == 0 {
		return
	}
	for _, n := range l.nodes {
		for _, t := range n.threads {
			l.findCallsOf(n, t, false)
		}
	}
	// A forked session that is loaded without its origin has the only copy of the origin's calls.
	for _, n := range l.nodes {
		if n.isSession() && len(n.threads) > 0 {
			l.findCallsOf(n, n.threads[0], true)
		}
	}
}

func (l *linker) callWithID(id string) *call { return l.calls[transcript.KeyOf(id)] }

func (k *call) learn(c *transcript.Claim) {
	k.claims = append(k.claims, c)
	k.session = cmp.Or(k.session, c.Session)
	switch evidence := c.Evidence.(type) {
	case transcript.Request:
		k.requests = true
		k.brief = cmp.Or(k.brief, evidence.Brief)
	case transcript.Start:
		k.requests = true
	case transcript.Resume:
		k.resumes = true
	case transcript.Launch:
		k.run = cmp.Or(k.run, evidence.Run)
	case transcript.Profile:
		k.background = k.background || evidence.Background
		k.refused = k.refused || evidence.Kind == transcript.Refused
	case transcript.Outcome:
		if evidence.Step != 0 {
			k.end = max(k.end, evidence.Time)
		}
	}
}

func (l *linker) findCallsOf(n *node, t *transcript.Thread, inherited bool) {
	for i := range t.Events {
		e := &t.Events[i]
		if e.Kind != transcript.Call || e.Flags.Has(transcript.Inherited) != inherited {
			continue
		}
		if k := l.calls[e.Call]; k != nil && k.caller == nil {
			k.caller = n
			k.session = n.session
			k.time = e.Time
			k.resumes = k.resumes || e.Tool == transcript.Send
		}
	}
}

// canStart reports whether making n the call's agent makes no circle.
func (k *call) canStart(n *node) bool { return k.caller == nil || n.canGoUnder(k.caller) }

// attach makes n an agent that the call started, unless n is above the caller.
func (k *call) attach(n *node, by transcript.LinkedBy) {
	if !k.canStart(n) {
		return
	}
	if k.caller != nil {
		n.putUnder(k.caller, by)
	}
	n.call = k
	k.started = append(k.started, n)
}

// slack allows for an agent's first line being stamped before the line of its call.
const slack = 2000

// fitsStart reports whether an agent that began at a time can be the call's.
func (k *call) fitsStart(at transcript.Time) bool {
	if at == 0 {
		return true
	}
	hadReturned := k.end != 0 && !k.background && at > k.end+slack
	return k.time <= at+slack && !hadReturned
}

// needsAgent reports whether the call asked for one agent and has none so far.
func (k *call) needsAgent() bool {
	return k.requests && !k.resumes && k.caller != nil && k.mentions == nil && len(k.started) == 0 && k.run == ""
}

// callsByTime returns the calls that pass a test, from the earliest.
func (l *linker) callsByTime(keep func(*call) bool) []*call {
	calls := slices.DeleteFunc(slices.Clone(l.callOrder), func(k *call) bool { return !keep(k) })
	slices.SortStableFunc(calls, func(a, b *call) int { return cmp.Compare(a.time, b.time) })
	return calls
}
