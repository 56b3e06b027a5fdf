package delegation

import (
	"cmp"
	"slices"
	"sort"

	"banyan/core/transcript"
)

// conclude settles all that needs the agents' steps: where each was started, its reports, model and status.
func (l *linker) conclude() {
	callSteps := l.findCallSteps()
	l.assignNamedOutcomes()
	for _, n := range l.placed {
		a := n.agent
		claims := n.allClaims()
		l.listReports(a, claims)
		completeUsage(n, claims)
		a.Model = cmp.Or(commonestModel(a), a.Model)
		if a.Parent != nil {
			extendTimes(a, callSteps[n.call])
			anchor(a, callSteps[n.call])
			inferMode(n)
		}
		a.Status = statusOf(a)
		acceptVerdicts(n)
		if a.NoLog && !a.Unlogged && a.Parent != nil && a.Kind != transcript.Refused {
			n.addProblem(transcript.MissingLog, "Sub-agent log file not found: "+a.Label())
		}
	}
	for _, n := range l.placed {
		if a := n.agent; a.Parent == nil && a.NoLog && len(a.Children) > 0 {
			concludeWithoutMain(n)
		}
	}
	l.linkMentions(callSteps)
}

func (l *linker) findCallSteps() map[*call]transcript.StepRef {
	callSteps := map[*call]transcript.StepRef{}
	for _, n := range l.placed {
		for i := range n.agent.Steps {
			step := &n.agent.Steps[i]
			if step.Kind != transcript.Call {
				continue
			}
			if k := l.calls[step.Call]; k != nil && k.caller != nil && k.caller.resolved() == n {
				callSteps[k] = transcript.StepRef{Agent: n.agent, Index: i}
			}
		}
	}
	return callSteps
}

// extendTimes takes an agent's start from its call and its end from its reports, where its own log lacks them.
func extendTimes(a *transcript.Agent, call transcript.StepRef) {
	// A stream holds an agent's output but not its prompt, and so not the wait for its first response.
	noPrompt := call.Agent != nil && len(a.Steps) > 0 && !slices.ContainsFunc(a.Steps, func(s transcript.Step) bool {
		return s.Kind == transcript.Prompt || s.Kind == transcript.Message || s.Flags.Has(transcript.Inherited)
	})
	if call.Agent != nil && (a.Start == 0 || noPrompt && call.Step().Time != 0) {
		a.Start = min(orLast(a.Start), call.Step().Time)
	}
	a.End = max(a.End, a.Start)
	if a.NoLog || noPrompt && !a.Background || lacksAnswer(a) {
		for _, report := range a.Reports {
			a.Start = cmp.Or(a.Start, report.Time)
			a.End = max(a.End, report.Time)
		}
	}
}

// lacksAnswer reports whether an agent's steps end in a copy of a result. The progress lines in a parent's file
// repeat an agent's calls and results, but not its last reply.
func lacksAnswer(a *transcript.Agent) bool {
	if len(a.Steps) == 0 {
		return false
	}
	last := &a.Steps[len(a.Steps)-1]
	return last.Thread.Copy && last.Kind == transcript.Result
}

// anchor puts an agent at its call among its parent's steps, or else at the time when it began.
func anchor(a *transcript.Agent, call transcript.StepRef) {
	if call.Agent == a.Parent {
		a.At = call.Index
		links := call.Step().Link()
		links.Started = append(links.Started, a)
		return
	}
	steps := a.Parent.Steps
	a.At = sort.Search(len(steps), func(i int) bool { return steps[i].Time > orLast(a.Start) }) - 1
}

// completeUsage takes the count of an agent's last response from its result, which has the final one.
// The two are matched by the size of their prompt.
func completeUsage(n *node, claims []*transcript.Claim) {
	a := n.agent
	promptOf := func(u transcript.Usage) [3]int64 { return [3]int64{u.Input, u.CacheRead, u.CacheWrite} }
	var byPrompt map[[3]int64]*transcript.Paid // the latest with each
	model := ""
	for _, outcome := range claimsOf[transcript.Outcome](claims) {
		last := outcome.Last
		if last == nil || last.Prompt() == 0 {
			continue
		}
		if byPrompt == nil {
			model = cmp.Or(commonestModel(a), a.Model)
			byPrompt = make(map[[3]int64]*transcript.Paid, len(a.Responses))
			for _, paid := range a.Responses {
				byPrompt[promptOf(paid.Usage)] = paid
			}
		}
		if paid := byPrompt[promptOf(*last)]; paid != nil {
			paid.Improve(transcript.Response{Usage: *last, Exact: last.Output > paid.Usage.Output})
		} else if !n.hasOwnLog() {
			id := transcript.KeyOf(outcome.Call).With(1)
			paid = &transcript.Paid{Response: transcript.Response{ID: id, Model: model, Time: outcome.Time, Usage: *last}}
			byPrompt[promptOf(*last)] = paid
			a.Responses = append(a.Responses, paid)
		}
	}
}

func (n *node) hasOwnLog() bool { return len(n.threads) > 0 && !n.threads[0].Copy }

func commonestModel(a *transcript.Agent) string {
	best := ""
	counts := map[string]int{}
	for _, paid := range a.Responses {
		counts[paid.Model]++
		if counts[paid.Model] > counts[best] {
			best = paid.Model
		}
	}
	return best
}

// inferMode guesses what an agent of no stated type was for.
func inferMode(n *node) {
	a := n.agent
	if a.Type != "" || a.Kind != transcript.Ordinary {
		return
	}
	a.TypeInferred = true
	a.Type = transcript.ModeOf(a.Description)
	for _, t := range n.threads {
		a.Type = cmp.Or(t.Mode, a.Type)
	}
	if a.Type == "" && mostlyReads(a) {
		a.Type = transcript.AskMode
	}
	a.Type = cmp.Or(a.Type, transcript.NoMode)
}

// mostlyReads reports whether an agent changed no file, and over half of its calls looked something up.
func mostlyReads(a *transcript.Agent) bool {
	calls, reads := 0, 0
	for i := range a.Steps {
		if a.Steps[i].Kind != transcript.Call {
			continue
		}
		calls++
		switch a.Steps[i].Tool {
		case transcript.Read, transcript.Grep, transcript.Glob, transcript.WebSearch, transcript.WebFetch:
			reads++
		case transcript.Write, transcript.Edit:
			return false
		}
	}
	return 2*reads > calls
}

// acceptVerdicts takes a bundle's word on an agent, unless the agent's own log is there too.
func acceptVerdicts(n *node) {
	if n.hasOwnLog() {
		return
	}
	a := n.agent
	for _, verdict := range claimsOf[transcript.Verdict](n.claims) {
		a.Status = cmp.Or(verdict.Status, a.Status)
		a.Start = cmp.Or(verdict.Start, a.Start)
		a.End = max(cmp.Or(verdict.End, a.End), a.Start)
		a.Model = cmp.Or(verdict.Model, a.Model)
		a.LinkedBy = cmp.Or(verdict.LinkedBy, a.LinkedBy)
		a.NoLog = a.NoLog || verdict.NoLog
		a.Gaps = a.Gaps || verdict.Gaps
		if a.Parent == nil {
			keepName(n)
		}
	}
}

// keepName gives the top of a shared sub-tree the name by which its messages know it.
func keepName(n *node) {
	for _, profile := range claimsOf[transcript.Profile](n.claims) {
		n.agent.Name = profile.Name
		n.agent.Type = profile.Type
		n.agent.TypeInferred = profile.TypeInferred
	}
}

func concludeWithoutMain(n *node) {
	a := n.agent
	onlyHousekeeping := true
	for _, child := range a.Children {
		if child.Status == transcript.Running {
			a.Status = transcript.Running
		}
		onlyHousekeeping = onlyHousekeeping && child.Kind == transcript.Housekeeping
	}
	// A client may warm agents up when it starts, and write no main file because nothing was then typed.
	if onlyHousekeeping {
		a.NoLog = false
		return
	}
	problem := transcript.Problem{Kind: transcript.MissingMain}
	name := ""
	if first := n.children[0]; len(first.threads) > 0 {
		file := first.threads[0].File
		problem.Path = file.Path
		if file.Format.MainFile != nil {
			name = " (" + file.Format.MainFile(a.ID) + ")"
		}
	}
	problem.Message = "The session's main file" + name + " was not found, so its agents are shown without their calls"
	a.Problems = append(a.Problems, problem)
}

// linkMentions marks the calls that name an agent without having started it: resumes, and circular delegations.
func (l *linker) linkMentions(callSteps map[*call]transcript.StepRef) {
	for _, k := range l.callOrder {
		at := callSteps[k]
		if k.mentions == nil || at.Agent == nil || len(k.started) > 0 {
			continue
		}
		step := at.Step()
		named := k.mentions.resolved().agent
		caller := at.Agent
		sameTree := k.mentions.root() == k.caller.root()
		namesAncestor := sameTree && named.Index <= caller.Index && caller.Index <= named.Index+named.Below
		if !namesAncestor || k.resumes {
			step.Link().About = named
			continue
		}
		step.Link().Circular = named.ID
		caller.Problems = append(caller.Problems, transcript.Problem{
			Kind:    transcript.Cycle,
			Path:    step.Thread.File.Path,
			Line:    int(step.Line),
			Message: "Circular delegation detected: " + named.ID,
		})
	}
}
