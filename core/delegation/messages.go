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
	sent, known := map[transcript.Key][]transcript.StepRef{}, map[string]bool{}
	var received []transcript.StepRef
	for _, a := range s.Agents {
		known[a.Name], known[a.ID] = true, true
		for i := range a.Steps {
			switch step, ref := &a.Steps[i], (transcript.StepRef{Agent: a, Index: i}); {
			case step.Digest == 0 || step.Flags.Has(transcript.Inherited):
			case step.Kind == transcript.Call && step.Tool == transcript.Send:
				sent[step.Digest] = append(sent[step.Digest], ref)
			case step.Kind == transcript.Message:
				received = append(received, ref)
			}
		}
	}
	for _, sends := range sent {
		slices.SortStableFunc(sends, func(a, b transcript.StepRef) int { return cmp.Compare(a.Step().Time, b.Step().Time) })
	}
	// A name that no agent has, such as team-lead, is the parent's.
	answersTo := func(a *transcript.Agent, step *transcript.Step) bool {
		if step.Detail == nil {
			return true
		}
		peer := step.Detail.Peer
		return peer == "" || peer == "*" || peer == a.Name || peer == a.ID || !known[peer] && len(a.Children) > 0
	}
	const farthest = 64
	for _, to := range received {
		sends := sent[to.Step().Digest]
		end := sort.Search(len(sends), func(i int) bool { return sends[i].Step().Time-slack > orLast(to.Step().Time) })
		for _, from := range slices.Backward(sends[max(0, end-farthest):end]) {
			if from.Agent == to.Agent || !answersTo(from.Agent, to.Step()) || !answersTo(to.Agent, from.Step()) {
				continue
			}
			out := linksOf(from.Step())
			if !slices.ContainsFunc(out.Peers, func(p transcript.StepRef) bool { return p.Agent == to.Agent }) {
				in := linksOf(to.Step())
				out.Peers, in.Peers = append(out.Peers, to), append(in.Peers, from)
				break
			}
		}
	}
}
