package delegation

import (
	"cmp"
	"slices"
	"sort"

	"banyan/core/transcript"
)

// linkMessages ties each message that an agent received to the call that sent it: the latest one
// before it with the same text, the right sender and the right recipient.
func linkMessages(s *transcript.Session) {
	if len(s.Agents) == 1 {
		return
	}
	names := agentNames{}
	for _, a := range s.Agents {
		names[a.Name] = true
		names[a.ID] = true
	}
	sent := map[transcript.Key][]transcript.StepRef{}
	var received []transcript.StepRef
	for ref, step := range s.Steps() {
		if step.Digest == 0 || step.Flags.Has(transcript.Inherited) {
			continue
		}
		if step.Kind == transcript.Call && step.Tool == transcript.Send {
			sent[step.Digest] = append(sent[step.Digest], ref)
		} else if step.Kind == transcript.Message {
			received = append(received, ref)
		}
	}
	for _, sends := range sent {
		slices.SortStableFunc(sends, func(a, b transcript.StepRef) int { return cmp.Compare(a.Step().Time, b.Step().Time) })
	}
	for _, message := range received {
		if send, found := names.sendOf(message, sent[message.Step().Digest]); found {
			send.Step().Link().Peers = append(send.Step().Link().Peers, message)
			message.Step().Link().Peers = append(message.Step().Link().Peers, send)
		}
	}
}

// agentNames holds the ids and names of a session's agents.
type agentNames map[string]bool

// sendOf finds a message's call among the sends of its text, which are in order of time.
func (names agentNames) sendOf(message transcript.StepRef, sends []transcript.StepRef) (transcript.StepRef, bool) {
	const mostTried = 64
	arrived := orLast(message.Step().Time)
	end := sort.Search(len(sends), func(i int) bool { return sends[i].Step().Time-slack > arrived })
	for _, send := range slices.Backward(sends[max(0, end-mostTried):end]) {
		rightAgents := names.isPeer(send.Agent, message.Step()) && names.isPeer(message.Agent, send.Step())
		if send.Agent != message.Agent && rightAgents && !hasReached(send.Step(), message.Agent) {
			return send, true
		}
	}
	return transcript.StepRef{}, false
}

// isPeer reports whether an agent can be the sender or recipient that a step names.
// A team's lead goes by a name that no agent has.
func (names agentNames) isPeer(a *transcript.Agent, step *transcript.Step) bool {
	if step.Detail == nil {
		return true
	}
	peer := step.Detail.Peer
	return peer == "" || peer == "*" || peer == a.Name || peer == a.ID || !names[peer] && len(a.Children) > 0
}

func hasReached(send *transcript.Step, a *transcript.Agent) bool {
	return send.Links != nil && slices.ContainsFunc(
		send.Links.Peers, func(p transcript.StepRef) bool { return p.Agent == a },
	)
}
