package delegation

import (
	"encoding/binary"
	"slices"

	"banyan/core/transcript"
)

// A response's id tells its copies, in forks, streams, progress lines and bundles, from other responses. Some relays
// give every response the same id, and then other evidence must. A reader has told apart the responses of one thread.

// responseIDs holds an id for each response of the threads whose own ids cannot be trusted.
type responseIDs map[*transcript.Thread][]transcript.Key

// of returns the id that a thread's response shares with its copies and with no other response.
func (ids responseIDs) of(t *transcript.Thread, index int) transcript.Key {
	if distinct, ok := ids[t]; ok {
		return distinct[index]
	}
	return t.Responses[index].ID
}

// distinguishResponses gives ids of their own to the different responses that have one id.
func distinguishResponses(nodes []*node) responseIDs {
	d := distinguisher{
		reused:     reusedIDs(nodes),
		taken:      map[transcript.Key]bool{},
		byEvidence: map[transcript.Key]transcript.Key{},
	}
	// A bundle holds the ids that were given when it was written, where its original has the relay's.
	examineAll := mixesBundlesWithOriginals(nodes)
	if len(d.reused) == 0 && !examineAll {
		return nil
	}
	isReused := func(r transcript.Response) bool { return d.reused[r.ID] }
	ids := responseIDs{}
	for _, n := range nodes {
		for _, t := range n.threads {
			if t.IDsMayRepeat && (examineAll || slices.ContainsFunc(t.Responses, isReused)) {
				ids[t] = d.identify(n, t)
			}
		}
	}
	return ids
}

// reusedIDs finds the ids that a thread has twice, or that two threads have with different input counts.
func reusedIDs(nodes []*node) map[transcript.Key]bool {
	type sighting struct {
		node   *node
		thread *transcript.Thread
		input  int64 // 0 while no copy has a count
	}
	reused := map[transcript.Key]bool{}
	latest := map[transcript.Key]sighting{}
	for _, n := range nodes {
		for _, t := range n.threads {
			if !t.IDsMayRepeat {
				continue
			}
			for i := range t.Responses {
				r := &t.Responses[i]
				before := latest[r.ID]
				input := r.Usage.Prompt()
				differs := input != 0 && before.input != 0 && input != before.input
				// A stream has a response's first counts, and the agent's own log may have those after a web search.
				copiesOwnLog := before.node == n && t.Copy && !before.thread.Copy
				if r.ID != 0 && (before.thread == t || differs && !copiesOwnLog) {
					reused[r.ID] = true
				}
				latest[r.ID] = sighting{n, t, max(input, before.input)}
			}
		}
	}
	return reused
}

func mixesBundlesWithOriginals(nodes []*node) bool {
	hasBundle := false
	hasOriginal := false
	for _, n := range nodes {
		for _, t := range n.threads {
			hasBundle = hasBundle || t.Origin != ""
			hasOriginal = hasOriginal || t.Origin == "" && t.IDsMayRepeat
		}
	}
	return hasBundle && hasOriginal
}

type distinguisher struct {
	reused     map[transcript.Key]bool
	taken      map[transcript.Key]bool           // reused ids that a first response has kept
	byEvidence map[transcript.Key]transcript.Key // the id of the response that each piece of evidence was seen on
}

// identify returns an id for each response of a thread. Two responses are one if they share a record. They are
// also one if they have the same id and input counts, and any of these in common:
//
//   - their agent: a stream may give a record another uuid than the log does;
//   - their time: a fork that the SDK makes has new uuids throughout;
//   - their session, if one opens an agent's log: a forked or compacting agent starts with its parent's latest
//     response, under a new uuid and time.
func (d *distinguisher) identify(n *node, t *transcript.Thread) []transcript.Key {
	eventIDs := make([][]transcript.Key, len(t.Responses))
	for i := range t.Events {
		if e := &t.Events[i]; e.Response != 0 {
			eventIDs[e.Response-1] = append(eventIDs[e.Response-1], e.ID)
		}
	}
	agent := transcript.KeyOf(n.session + "/" + n.agentID)
	alike := map[transcript.Key]uint64{} // how many responses so far had the same id and counts
	ids := make([]transcript.Key, len(t.Responses))
	for i, r := range t.Responses {
		u := r.Usage
		counts := combine(r.ID, transcript.Key(u.Input), transcript.Key(u.CacheRead), transcript.Key(u.CacheWrite))
		likeness := counts.With(alike[counts])
		alike[counts]++

		evidence := eventIDs[i]
		if r.Time != 0 {
			evidence = append(evidence, combine(likeness, transcript.Key(r.Time)))
		}
		ownID := combine(likeness, agent)
		evidence = append(evidence, ownID)

		inSession := combine(counts, transcript.KeyOf(n.session))
		opensAgentsLog := t.Agent != "" && len(t.Events) > 0 && int(t.Events[0].Response) == i+1
		if opensAgentsLog {
			ids[i] = d.choose(r.ID, ownID, append(evidence, inSession))
		} else {
			ids[i] = d.choose(r.ID, ownID, evidence)
			evidence = append(evidence, inSession)
		}
		for _, key := range evidence {
			d.byEvidence[key] = ids[i]
		}
	}
	return ids
}

// choose returns the id of an earlier response with the same evidence, else the stated id if it is free, else ownID.
func (d *distinguisher) choose(stated, ownID transcript.Key, evidence []transcript.Key) transcript.Key {
	for _, key := range evidence {
		if id, seen := d.byEvidence[key]; seen {
			return id
		}
	}
	if d.taken[stated] {
		return ownID
	}
	d.taken[stated] = d.reused[stated]
	return stated
}

func combine(keys ...transcript.Key) transcript.Key {
	var all []byte
	for _, key := range keys {
		all = binary.LittleEndian.AppendUint64(all, uint64(key))
	}
	return transcript.KeyOf(all)
}
