package analysis

import (
	"cmp"
	"slices"

	"banyan/core/render"
	"banyan/core/transcript"
)

// A request rebuilt the cache if it sent more than this many tokens afresh that the agent already had.
const rebuildTokens = 10_000

// Request is one response of an agent, with the context that it carried.
type Request struct {
	Number  int // from 1
	Step    int // the first of the response
	Paid    *transcript.Paid
	Rebuilt int64 // tokens of the previous request's context that were paid for as new, or 0
	Afresh  bool  // the context before it was dropped, by a compaction or otherwise

	missed int64 // as Rebuilt, however few
}

// Requests lists the responses that an agent pays for, in order.
func Requests(a *transcript.Agent) []Request {
	requests := make([]Request, 0, len(a.Responses))
	seen := make(map[*transcript.Paid]bool, len(a.Responses))
	var previous *transcript.Paid
	var standing *transcript.Paid // the latest that is not on a branch which the user rewound
	compacted := false
	for i := range a.Steps {
		step := &a.Steps[i]
		compacted = compacted || step.Kind == transcript.Compaction
		paid := step.Paid
		if paid == nil || paid == previous || paid.Usage.Prompt() == 0 || seen[paid] {
			continue
		}
		seen[paid] = true
		r := Request{Number: len(requests) + 1, Step: i, Paid: paid}
		abandoned := step.Flags.Has(transcript.Abandoned)
		if previous != nil {
			r.Afresh = compacted || paid.Usage.Prompt() < previous.Usage.Prompt()/2
		}
		base := standing // the request whose context this one extends
		if abandoned {
			base = previous
		}
		if base != nil && !r.Afresh {
			r.missed = missedTokens(base.Usage, paid.Usage)
		}
		if r.missed > rebuildTokens {
			r.Rebuilt = r.missed
		}
		if !abandoned {
			standing = paid
		}
		requests = append(requests, r)
		previous = paid
		compacted = false
	}
	return requests
}

// Thin leaves at most limit requests for a chart. Of each run of neighbours it keeps the one with
// the most rebuilt, else the largest context, and marks it if any began afresh.
func Thin(requests []Request, limit int) []Request {
	var kept []Request
	runLength := max(1, (len(requests)+limit-1)/limit)
	for run := range slices.Chunk(requests, runLength) {
		r := slices.MaxFunc(run, func(x, y Request) int {
			return cmp.Or(cmp.Compare(x.Rebuilt, y.Rebuilt), cmp.Compare(x.Paid.Usage.Prompt(), y.Paid.Usage.Prompt()))
		})
		r.Afresh = slices.ContainsFunc(run, func(r Request) bool { return r.Afresh })
		kept = append(kept, r)
	}
	return kept
}

// Peak is the size of an agent's largest context, in tokens.
func Peak(a *transcript.Agent) int64 {
	var peak int64
	for _, paid := range a.Responses {
		peak = max(peak, paid.Usage.Prompt())
	}
	return peak
}

// missedTokens is how much of the previous request's context a request did not read from the cache.
func missedTokens(previous, next transcript.Usage) int64 {
	if previous.CacheRead+previous.CacheWrite == 0 {
		return 0
	}
	return max(0, min(previous.Prompt(), next.Prompt())-next.CacheRead)
}

// newRate is the price of a token that the request did not read from the cache.
func newRate(p *transcript.Paid) float64 {
	if p.Usage.CacheWrite > 0 {
		return p.Rates.CacheWrite
	}
	return p.Rates.Input
}

// oldRate is the price of a token that an earlier request sent too, if the cache is used and holds.
func oldRate(p *transcript.Paid) float64 {
	if p.Usage.CacheRead+p.Usage.CacheWrite > 0 {
		return p.Rates.CacheRead
	}
	return p.Rates.Input
}

// Load is a text that entered an agent's context, and an estimate of what carrying it cost.
type Load struct {
	Step     transcript.StepRef
	Tokens   int64
	Requests int // that carried it
	Cost     float64
}

// Loads lists, in order, the texts that an agent's requests carried. Each is paid for as new by
// the first request after it, and read again by every later one until the context is dropped.
// Reasoning is left out: clients drop it.
func Loads(a *transcript.Agent) []Load {
	requests := Requests(a)
	var loads []Load
	// The walk goes backwards, so that the requests which carry a step have been seen when it is reached.
	var first *Request     // of those that carry the step
	var carriers int       // how many do
	var laterRates float64 // the sum of the rates of all but the first
	dropped := false       // the walk is before the point at which first began afresh
	next := len(requests) - 1
	for i := range slices.Backward(a.Steps) {
		step := &a.Steps[i]
		beforeFreshStart := first != nil && first.Afresh && step.Kind.FromModel()
		dropped = dropped || step.Kind == transcript.Compaction || beforeFreshStart
		if first != nil && !dropped && carried(step) {
			tokens := min(textTokens(step), first.Paid.Usage.Prompt())
			cost := float64(tokens) * (newRate(first.Paid) + laterRates)
			loads = append(loads, Load{transcript.StepRef{Agent: a, Index: i}, tokens, carriers, cost})
		}
		if next < 0 || requests[next].Step != i {
			continue
		}
		if first == nil || dropped {
			carriers = 0
			laterRates = 0
		} else {
			laterRates += oldRate(first.Paid)
		}
		first = &requests[next]
		dropped = false
		carriers++
		next--
	}
	slices.Reverse(loads)
	return loads
}

func textTokens(step *transcript.Step) int64 { return int64(step.Size) / transcript.BytesPerToken }

func carried(step *transcript.Step) bool {
	switch step.Kind {
	case transcript.Prompt, transcript.Reply, transcript.Call, transcript.Result, transcript.Message, transcript.Notice,
		transcript.Command, transcript.Output, transcript.Context, transcript.System, transcript.Summary:
		return step.Size >= transcript.BytesPerToken && !step.Flags.Has(transcript.Inherited|transcript.Abandoned)
	}
	return false
}

// Source is all the loads of one sort.
type Source struct {
	Name   string
	Count  int
	Tokens int64
	Cost   float64
}

// Contents is what filled some agents' contexts.
type Contents struct {
	Sources []Source // costliest first
	Results []Load   // the costliest tool results, costliest first
}

// ContextContents sums the agents' loads by what they are, and keeps the top tool results.
func ContextContents(agents []*transcript.Agent, top int) Contents {
	var contents Contents
	sources := map[string]*Source{}
	for _, a := range agents {
		for _, load := range Loads(a) {
			name := sourceName(load.Step)
			if sources[name] == nil {
				sources[name] = &Source{Name: name}
			}
			source := sources[name]
			source.Count++
			source.Tokens += load.Tokens
			source.Cost += load.Cost
			if load.Step.Step().Kind == transcript.Result {
				contents.Results = keepCostliest(contents.Results, load, top)
			}
		}
	}
	for _, source := range sources {
		contents.Sources = append(contents.Sources, *source)
	}
	slices.SortFunc(contents.Sources, func(x, y Source) int {
		return cmp.Or(cmp.Compare(y.Cost, x.Cost), cmp.Compare(y.Tokens, x.Tokens), cmp.Compare(x.Name, y.Name))
	})
	return contents
}

// keepCostliest adds a load to a sorted list of at most limit, if it belongs there.
func keepCostliest(loads []Load, load Load, limit int) []Load {
	at, _ := slices.BinarySearchFunc(loads, load, compareLoads)
	if at >= limit {
		return loads
	}
	kept := loads[:min(len(loads), limit-1)]
	return slices.Insert(kept, at, load)
}

// compareLoads puts the costliest first, and where nothing has a price, the most tokens carried.
func compareLoads(x, y Load) int {
	return cmp.Or(
		cmp.Compare(y.Cost, x.Cost), cmp.Compare(y.Tokens*int64(y.Requests), x.Tokens*int64(x.Requests)),
		compareRefs(x.Step, y.Step),
	)
}

func sourceName(ref transcript.StepRef) string {
	switch ref.Step().Kind {
	case transcript.Result:
		return render.Label(ref.Call().Step())
	case transcript.Reply, transcript.Call:
		return "Replies and calls"
	case transcript.Prompt, transcript.Command:
		return "Prompts and briefs"
	case transcript.Message, transcript.Notice:
		return "Messages from agents"
	case transcript.Summary:
		return "Compaction summaries"
	}
	return "Added by the client"
}
