package analysis

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"banyan/core/source"
	"banyan/core/text"
	"banyan/core/transcript"
)

// The kinds of finding. docs/findings.md defines them.
const (
	UnnoticedFailure  = "unnoticed_failure"
	CacheRebuild      = "cache_rebuild"
	IdleWakeup        = "idle_wakeup"
	RepeatedRead      = "repeated_read"
	LongWait          = "long_wait"
	RateLimit         = "rate_limit"
	RetryLoop         = "retry_loop"
	EditConflict      = "edit_conflict"
	RefusedDelegation = "refused_delegation"
	DuplicateBrief    = "duplicate_brief"
)

// Caveat goes with every list of findings.
const Caveat = "Findings overlap, so their sizes do not add up. ~ marks an estimate."

// Finding is one thing that went wrong or was wasted, with every case of it.
type Finding struct {
	Kind    string
	Title   string
	Message string // one sentence, with the size
	Advice  string
	Cause   string  // of a long wait, or of most of the rebuilds; "" for other kinds
	Saving  float64 // estimated dollars that the advice would have saved, where that was replayed
	Size
	Cases []Case // largest first
}

// Size is what something cost. A zero is not measured.
type Size struct {
	Cost      float64 // dollars
	Ms        int64
	Tokens    int64
	Estimated bool // Cost and Tokens are estimates
	AtLeast   bool // Cost leaves out usage that is unpriced or not on record
}

// Case is a step that shows a finding.
type Case struct {
	Agent *transcript.Agent  // whom it is about
	Step  transcript.StepRef // may lie in another agent
	Note  string
	Size
}

func (s *Size) add(t Size) {
	s.Cost += t.Cost
	s.Ms += t.Ms
	s.Tokens += t.Tokens
	s.Estimated = s.Estimated || t.Estimated
	s.AtLeast = s.AtLeast || t.AtLeast
}

// String gives the dollars, else the time, else the tokens, or "" if nothing was measured.
func (s Size) String() string {
	switch {
	case s.Cost > 0 && (s.Estimated || s.Cost < 0.005):
		return text.Estimate(s.Cost)
	case s.Cost > 0 && s.AtLeast:
		return text.AtLeast(s.Cost)
	case s.Cost > 0:
		return text.Dollars(s.Cost)
	case s.Ms > 0:
		return text.Duration(s.Ms)
	case s.Tokens > 0 && s.Estimated:
		return "~" + text.Tokens(s.Tokens) + " tokens"
	case s.Tokens > 0:
		return text.Tokens(s.Tokens) + " tokens"
	}
	return ""
}

// clause is ", <lead> <size>", or nothing if nothing was measured.
func (s Size) clause(lead string) string {
	if size := s.String(); size != "" {
		return ", " + lead + " " + size
	}
	return ""
}

func paidSize(p *transcript.Paid) Size {
	if p == nil {
		return Size{}
	}
	return Size{Cost: p.Cost.Sum(), Tokens: p.Usage.Tokens(), AtLeast: !p.Exact || !p.Priced}
}

var finders = []func(*Timeline) []Finding{
	unnoticedFailures, editConflicts, retryLoops, refusedDelegations, duplicateBriefs,
	cacheRebuilds, idleWakeups, repeatedReads, rateLimits,
}

// Findings lists those of the sub-tree, the most important first. A clean run has none.
// Its only error is ctx's.
func (t *Timeline) Findings(ctx context.Context) ([]Finding, error) {
	findings, err := longWaits(ctx, t)
	if err != nil {
		return nil, err
	}
	for _, find := range finders {
		if err := source.Pause(ctx); err != nil {
			return nil, err
		}
		findings = append(findings, find(t)...)
	}
	slices.SortStableFunc(findings, func(x, y Finding) int { return cmp.Compare(t.weight(&y), t.weight(&x)) })
	return findings, nil
}

// weight is a finding's share of the run's cost or time, except where the outcome itself is in doubt.
func (t *Timeline) weight(f *Finding) float64 {
	switch f.Kind {
	case UnnoticedFailure:
		return 2
	case EditConflict:
		return 0.1
	}
	total := &t.agents[0].Total
	spendShare := float64(f.Tokens) / float64(max(1, total.Usage.Tokens()))
	if f.Cost > 0 {
		spendShare = f.Cost / total.Cost.Sum()
	}
	timeShare := float64(f.Ms) / float64(max(1, t.End-t.Start))
	return min(1, max(spendShare, timeShare))
}

// newFinding sums and sorts its cases. It still has to be described.
func newFinding(kind, title string, cases []Case) Finding {
	f := Finding{Kind: kind, Title: title, Cases: cases}
	for i := range cases {
		f.add(cases[i].Size)
	}
	slices.SortFunc(cases, func(x, y Case) int {
		return cmp.Or(compareSizes(x.Size, y.Size), compareRefs(x.Step, y.Step))
	})
	return f
}

// compareSizes puts the largest first.
func compareSizes(x, y Size) int {
	return cmp.Or(cmp.Compare(y.Cost, x.Cost), cmp.Compare(y.Ms, x.Ms), cmp.Compare(y.Tokens, x.Tokens))
}

// describe sets the message, as a sentence, and the advice.
func (f *Finding) describe(message, advice string) {
	_, first := utf8.DecodeRuneInString(message)
	f.Message = strings.ToUpper(message[:first]) + message[first:] + "."
	f.Advice = advice
}

// Agents returns those that the cases are about, in the order of the cases.
func (f *Finding) Agents() []*transcript.Agent {
	var agents []*transcript.Agent
	seen := map[*transcript.Agent]bool{}
	for _, c := range f.Cases {
		if !seen[c.Agent] {
			seen[c.Agent] = true
			agents = append(agents, c.Agent)
		}
	}
	return agents
}

// who names the finding's one agent, or counts them.
func (f *Finding) who() string {
	agents := f.Agents()
	switch {
	case len(agents) > 1:
		return text.Count(len(agents), "agent")
	case agents[0].Kind == transcript.Main:
		return "the main agent"
	}
	return quoted(agents[0].Label())
}

func quoted(words string) string { return "“" + text.Line(words, 60) + "”" }

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return text.Count(n, "time")
}

// ownSteps yields the agents' steps, without those that a fork inherited.
func ownSteps(agents []*transcript.Agent) iter.Seq2[transcript.StepRef, *transcript.Step] {
	return func(yield func(transcript.StepRef, *transcript.Step) bool) {
		for _, a := range agents {
			for i := range a.Steps {
				step := &a.Steps[i]
				if step.Flags.Has(transcript.Inherited) {
					continue
				}
				if !yield(transcript.StepRef{Agent: a, Index: i}, step) {
					return
				}
			}
		}
	}
}
