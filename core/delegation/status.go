package delegation

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"banyan/core/transcript"
)

// conclude places each agent at its call, and settles its status and what else needs its steps.
func (l *linker) conclude() {
	callSteps := map[*call]transcript.StepRef{}
	for _, n := range l.placed {
		for i := range n.out.Steps {
			step := &n.out.Steps[i]
			if step.Kind != transcript.Call || step.Flags.Has(transcript.Inherited) {
				continue
			}
			if k := l.calls[step.Call]; k != nil && k.holder != nil && k.holder.self() == n {
				callSteps[k] = transcript.StepRef{Agent: n.out, Index: i}
			}
		}
	}
	l.reportByName()
	for _, n := range l.placed {
		a := n.out
		l.report(n)
		completeUsage(n)
		if a.Model = cmp.Or(modelOf(a), a.Model); a.Parent != nil {
			place(a, callSteps[n.call])
			inferMode(n)
		}
		a.Status = statusOf(n)
		acceptVerdicts(n)
		if a.NoLog && !a.Unlogged && a.Parent != nil && a.Kind != transcript.Refused {
			n.problem(transcript.MissingLog, "Sub-agent log file not found: "+a.Label())
		}
	}
	for _, n := range l.placed {
		if a := n.out; a.Parent == nil && a.NoLog && len(a.Children) > 0 {
			concludeWithoutMain(n)
		}
	}
	l.noteLoops(callSteps)
}

func linksOf(step *transcript.Step) *transcript.Links {
	if step.Links == nil {
		step.Links = &transcript.Links{}
	}
	return step.Links
}

// place puts an agent at its call, or else at the time when it began.
func place(a *transcript.Agent, call transcript.StepRef) {
	// A log that starts with the model's first output leaves out the wait for it, and may leave out the answer too.
	abridged := call.Agent != nil && len(a.Steps) > 0 && !slices.ContainsFunc(a.Steps, func(s transcript.Step) bool {
		return s.Kind == transcript.Prompt || s.Kind == transcript.Message || s.Flags.Has(transcript.Inherited)
	})
	if call.Agent != nil && (a.Start == 0 || abridged && call.Step().Time != 0) {
		a.Start = min(orLast(a.Start), call.Step().Time)
	}
	if a.End = max(a.End, a.Start); a.NoLog || abridged && !a.Background || len(a.Steps) > 0 && a.Steps[len(a.Steps)-1].Thread.Copy && a.Steps[len(a.Steps)-1].Kind == transcript.Result {
		for _, r := range a.Reports {
			a.Start, a.End = cmp.Or(a.Start, r.Time), max(a.End, r.Time)
		}
	}
	steps := a.Parent.Steps
	if call.Agent == a.Parent {
		a.At = call.Index
		links := linksOf(call.Step())
		links.Started = append(links.Started, a)
		return
	}
	a.At = sort.Search(len(steps), func(i int) bool { return steps[i].Time > orLast(a.Start) }) - 1
}

// reportByName gives a status that names a teammate to the latest one of that name.
func (l *linker) reportByName() {
	spawns := map[name][]*node{}
	for _, n := range l.placed {
		if n.out.Name != "" {
			key := name{n.parent.session, n.out.Name}
			spawns[key] = append(spawns[key], n)
		}
	}
	for _, c := range l.claims {
		if c.Status == "" || c.Agent != "" || c.Call != "" {
			continue
		}
		nodes := spawns[name{c.Session, c.Name}]
		if i := sort.Search(len(nodes), func(i int) bool { return nodes[i].began() > orLast(c.Time) }); i > 0 {
			nodes[i-1].claims = append(nodes[i-1].claims, c)
		}
	}
}

// report lists what was said of the agent's outcome.
func (l *linker) report(n *node) {
	a := n.out
	type saying struct {
		status transcript.Status
		step   transcript.Key
		time   transcript.Time
	}
	seen := map[saying]bool{}
	for c := range n.evidence {
		told, key := l.owners[c.Step], saying{c.Status, c.Step, 0}
		if c.Step == 0 {
			key.time = c.Time
		}
		// A step that nobody owns was a stand-in, or has a better copy that says the same.
		if c.Status == "" || c.Step != 0 && told.Agent == nil || seen[key] && key != (saying{status: c.Status}) {
			continue
		}
		seen[key] = true
		a.Reports = append(a.Reports, transcript.Report{Status: c.Status, Time: c.Time, Told: told})
		if told.Agent != nil && told.Step().Kind != transcript.Message {
			linksOf(told.Step()).About = a
		}
	}
	slices.SortStableFunc(a.Reports, func(p, q transcript.Report) int {
		return cmp.Or(cmp.Compare(p.Time, q.Time), falseFirst(p.Status == transcript.Failed && p.Time != 0, q.Status == transcript.Failed && q.Time != 0))
	})
}

// completeUsage takes the count of an agent's last response from its result, which has the final one.
func completeUsage(n *node) {
	a, model := n.out, ""
	promptOf := func(u transcript.Usage) [3]int64 { return [3]int64{u.Input, u.CacheRead, u.CacheWrite} }
	var byPrompt map[[3]int64]*transcript.Paid // the latest with each
	for c := range n.evidence {
		if c.Last == nil || c.Last.Prompt() == 0 {
			continue
		}
		if byPrompt == nil {
			byPrompt, model = make(map[[3]int64]*transcript.Paid, len(a.Responses)), cmp.Or(modelOf(a), a.Model)
			for _, p := range a.Responses {
				byPrompt[promptOf(p.Usage)] = p
			}
		}
		switch p := byPrompt[promptOf(*c.Last)]; {
		case p != nil:
			p.Improve(transcript.Response{Usage: *c.Last, Exact: c.Last.Output > p.Usage.Output})
		case len(n.threads) == 0 || n.threads[0].Copy:
			last := transcript.Response{ID: transcript.KeyOf(c.Call).With(1), Model: model, Time: c.Time, Usage: *c.Last}
			p = &transcript.Paid{Response: last}
			byPrompt[promptOf(p.Usage)], a.Responses = p, append(a.Responses, p)
		}
	}
}

// modelOf returns the model that gave most of the agent's responses.
func modelOf(a *transcript.Agent) string {
	best, counts := "", map[string]int{}
	for _, p := range a.Responses {
		if counts[p.Model]++; counts[p.Model] > counts[best] {
			best = p.Model
		}
	}
	return best
}

// inferMode guesses what an agent of no stated type was for.
func inferMode(n *node) {
	a := n.out
	if a.Type != "" || a.Kind != transcript.Ordinary {
		return
	}
	a.Type, a.TypeInferred = transcript.ModeOf(a.Description), true
	for _, t := range n.threads {
		a.Type = cmp.Or(t.Mode, a.Type)
	}
	calls, reads := 0, 0
	for i := range a.Steps {
		if a.Steps[i].Kind != transcript.Call {
			continue
		}
		switch calls++; a.Steps[i].Tool {
		case transcript.Read, transcript.Grep, transcript.Glob, transcript.WebSearch, transcript.WebFetch:
			reads++
		case transcript.Write, transcript.Edit:
			reads = -len(a.Steps)
		}
	}
	if 2*reads > calls {
		a.Type = cmp.Or(a.Type, "Ask")
	}
	a.Type = cmp.Or(a.Type, "Agent")
}

// lastAct returns the agent's last step that is part of its conversation, or nil.
func lastAct(a *transcript.Agent) *transcript.Step {
	for i := range slices.Backward(a.Steps) {
		// A fork's copy ends with an interrupt that was never the fork's own.
		if e := a.Steps[i].Event; e.Kind == transcript.Interrupt && e.Flags.Has(transcript.Inherited) && a.Kind == transcript.Fork {
			return nil
		}
		switch step := &a.Steps[i]; step.Kind {
		case transcript.Prompt, transcript.Message, transcript.Notice:
			if !step.Flags.Has(transcript.MidTurn) {
				return step
			}
		case transcript.Reply, transcript.Thinking, transcript.Call, transcript.Result, transcript.Failure, transcript.Interrupt, transcript.Retry:
			return step
		case transcript.Command, transcript.Output:
			if a.Kind == transcript.Main {
				return step
			}
		default:
			if step.Flags.Has(transcript.EndsTurn) {
				return step
			}
		}
	}
	return nil
}

// statusOf trusts the agent's own log over what its parent was told: clients report failed agents as completed.
func statusOf(n *node) transcript.Status {
	a, last := n.out, lastAct(n.out)
	switch {
	case a.Kind == transcript.Refused || last != nil && last.Kind == transcript.Failure:
		return transcript.Failed
	case last != nil && last.Kind == transcript.Interrupt:
		return transcript.Stopped
	}
	var report transcript.Report
	if len(a.Reports) > 0 {
		report = a.Reports[len(a.Reports)-1]
	}
	resumed := last != nil && report.Time != 0 && last.Time > report.Time+slack
	switch {
	case report.Status != "" && report.Status != transcript.Running && report.Status != transcript.Spawning && !resumed:
		return report.Status
	case last == nil && (a.Kind == transcript.Main || a.Kind == transcript.Housekeeping):
		return transcript.Completed
	case last == nil:
		return cmp.Or(report.Status, transcript.Spawning)
	case last.Flags.Has(transcript.EndsTurn), last.Kind == transcript.Command, last.Kind == transcript.Output:
		return transcript.Completed
	case last.Kind == transcript.Result && last.Pair >= 0 && a.Steps[last.Pair].Flags.Has(transcript.EndsTurn):
		return transcript.Completed
	case last.Kind == transcript.Reply && !last.Flags.Has(transcript.MidTurn):
		// Old versions do not log why a response ended. A parent that still waits tells that this one has not.
		if call := a.Call(); call == nil || call.Pair >= 0 || a.Background {
			return transcript.Completed
		}
	}
	return transcript.Running
}

func concludeWithoutMain(n *node) {
	a := n.out
	if slices.ContainsFunc(a.Children, func(child *transcript.Agent) bool { return child.Status == transcript.Running }) {
		a.Status = transcript.Running
	}
	if !slices.ContainsFunc(a.Children, func(child *transcript.Agent) bool { return child.Kind != transcript.Housekeeping }) {
		a.NoLog = false // 2.0 warms agents up at every start, whether or not anything is then typed
		return
	}
	n.problem(transcript.MissingMain, fmt.Sprintf("The session's main file (%s.jsonl) was not found, so its agents are shown without their calls", a.ID))
	if first := n.children[0]; len(first.threads) > 0 {
		a.Problems[len(a.Problems)-1].Path = first.threads[0].File.Path
	}
}

// noteLoops marks the calls that name an agent without having started it: resumes, and circular delegations.
func (l *linker) noteLoops(callSteps map[*call]transcript.StepRef) {
	for _, k := range l.order {
		at := callSteps[k]
		if k.about == nil || at.Agent == nil || len(k.agents) > 0 {
			continue
		}
		step, named, caller := at.Step(), k.about.self().out, at.Agent
		above := named.Index <= caller.Index && caller.Index <= named.Index+named.Below && k.about.summit() == k.holder.summit()
		if !above || k.resumes {
			linksOf(step).About = named
			continue
		}
		linksOf(step).Circular = named.ID
		caller.Problems = append(caller.Problems, transcript.Problem{
			Kind: transcript.Cycle, Path: step.Thread.File.Path, Line: int(step.Line), Message: "Circular delegation detected: " + named.ID,
		})
	}
}
