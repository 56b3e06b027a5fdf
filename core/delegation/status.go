package delegation

import (
	"cmp"
	"slices"
	"sort"

	"banyan/core/transcript"
)

// assignNamedOutcomes gives a status that names a teammate to the latest one of that name.
func (l *linker) assignNamedOutcomes() {
	type teammate struct{ session, name string }
	spawns := map[teammate][]*node{}
	for _, n := range l.placed {
		if n.agent.Name != "" {
			key := teammate{n.parent.session, n.agent.Name}
			spawns[key] = append(spawns[key], n)
		}
	}
	for session, named := range claimsOf[transcript.NamedOutcome](l.claims) {
		nodes := spawns[teammate{session, named.Name}]
		later := sort.Search(len(nodes), func(i int) bool { return nodes[i].began() > orLast(named.Time) })
		if later == 0 {
			continue
		}
		n := nodes[later-1]
		outcome := transcript.Outcome{Status: named.Status, Time: named.Time, Step: named.Step}
		n.claims = append(n.claims, &transcript.Claim{Session: session, Evidence: outcome})
	}
}

// listReports lists what was said of the agent's outcome, each statement once.
func (l *linker) listReports(a *transcript.Agent, claims []*transcript.Claim) {
	type statement struct {
		status transcript.Status
		step   transcript.Key
		time   transcript.Time // only where no step carried it
	}
	seen := map[statement]bool{}
	for _, outcome := range claimsOf[transcript.Outcome](claims) {
		told := cmp.Or(l.owners[outcome.Step], l.onlyCopies[outcome.Step])
		// Claude Code logs a notice when it is queued and again when it is delivered. Only the second is a step.
		withdrawn := outcome.Step != 0 && told.Agent == nil
		if outcome.Status == "" || withdrawn {
			continue
		}
		key := statement{status: outcome.Status, step: outcome.Step}
		if outcome.Step == 0 {
			key.time = outcome.Time
		}
		// With neither a step nor a time, nothing shows that two statements are the same one.
		if seen[key] && (key.step != 0 || key.time != 0) {
			continue
		}
		seen[key] = true
		a.Reports = append(a.Reports, transcript.Report{Status: outcome.Status, Time: outcome.Time, Told: told})
		if told.Agent != nil && told.Step().Kind != transcript.Message {
			told.Step().Link().About = a
		}
	}
	// One result may say "completed" and hold an API error. The failure then comes last, and so counts.
	timedFailure := func(r transcript.Report) bool { return r.Status == transcript.Failed && r.Time != 0 }
	slices.SortStableFunc(a.Reports, func(p, q transcript.Report) int {
		return cmp.Or(cmp.Compare(p.Time, q.Time), falseFirst(timedFailure(p), timedFailure(q)))
	})
}

// lastInConversation returns the agent's last step that is part of its conversation, or nil.
func lastInConversation(a *transcript.Agent) *transcript.Step {
	for i := range slices.Backward(a.Steps) {
		step := &a.Steps[i]
		// A fork's copy of its origin ends with an interrupt that was never the fork's own.
		if step.Kind == transcript.Interrupt && step.Event.Flags.Has(transcript.Inherited) && a.Kind == transcript.Fork {
			return nil
		}
		if isInConversation(a, step) {
			return step
		}
	}
	return nil
}

func isInConversation(a *transcript.Agent, step *transcript.Step) bool {
	switch step.Kind {
	case transcript.Prompt, transcript.Message, transcript.Notice:
		return !step.Flags.Has(transcript.MidTurn)
	case transcript.Reply, transcript.Thinking, transcript.Call, transcript.Result,
		transcript.Failure, transcript.Interrupt, transcript.Retry:
		return true
	case transcript.Command, transcript.Output:
		return a.Kind == transcript.Main
	}
	return step.Flags.Has(transcript.EndsTurn)
}

// statusOf trusts the agent's own log over what its parent was told: clients report failed agents as completed.
func statusOf(a *transcript.Agent) transcript.Status {
	last := lastInConversation(a)
	var report transcript.Report
	if len(a.Reports) > 0 {
		report = a.Reports[len(a.Reports)-1]
	}
	workedSince := last != nil && report.Time != 0 && last.Time > report.Time+slack
	if last != nil && report.SaysIdle() {
		// The teammate stamps this itself, and a waiting message may wake it a moment later.
		workedSince = report.Time != 0 && last.Time > report.Time
	}
	switch {
	case a.Kind == transcript.Refused || last != nil && last.Kind == transcript.Failure:
		return transcript.Failed
	case last != nil && last.Kind == transcript.Interrupt:
		return transcript.Stopped
	case report.Status.Ended() && !workedSince:
		return report.Status
	case last == nil && (a.Kind == transcript.Main || a.Kind == transcript.Housekeeping):
		return transcript.Completed
	case last == nil:
		return cmp.Or(report.Status, transcript.Spawning)
	case endsTurn(a, last):
		return transcript.Completed
	}
	return transcript.Running
}

func endsTurn(a *transcript.Agent, last *transcript.Step) bool {
	if last.Flags.Has(transcript.EndsTurn) {
		return true
	}
	switch last.Kind {
	case transcript.Command, transcript.Output:
		return true
	case transcript.Result:
		return last.Pair >= 0 && a.Steps[last.Pair].Flags.Has(transcript.EndsTurn)
	case transcript.Reply:
		// Old versions do not log why a response ended. A parent that still waits tells that this one has not.
		call := a.Call()
		parentWaits := call != nil && call.Pair < 0 && !a.Background
		return !last.Flags.Has(transcript.MidTurn) && !parentWaits
	}
	return false
}
