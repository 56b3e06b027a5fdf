package rows

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"banyan/core/render"
	"banyan/core/transcript"
)

// mostExchanges is how many of a resumed agent's briefs are laid out. Its steps show the others.
const mostExchanges = 50

// exchange is one brief of an agent with its result: the agent seen as a tool. Any of its steps may be nil.
type exchange struct {
	number   int              // from 1, or 0 if the agent has only this one
	brief    *transcript.Step // the call, or else the prompt or message in the agent's own log
	answer   *transcript.Step // its last reply to that, or the error that ended it
	received *transcript.Step // the last step by which its parent heard of that
	finished bool             // answer is a result, and not just the last thing that the agent said
	// superseded says that the answer is a teammate's latest, and so to a later message than its brief.
	superseded bool
}

// exchangesOf gives one exchange for the agent's start, and one for each time that it was resumed.
func exchangesOf(agent *transcript.Agent) []exchange {
	all := []exchange{firstExchange(agent)}
	var messages []*transcript.Step // to its parent
	firstBrief := agent.OwnBrief()
	turnOver := false
	woken := false
	for i := range agent.Steps {
		step := &agent.Steps[i]
		current := &all[len(all)-1]
		switch {
		case step.Flags.Has(transcript.Inherited | transcript.Abandoned):
		case step.Kind == transcript.Reply, step.Kind == transcript.Failure:
			current.answer = step
			current.finished = !step.Flags.Has(transcript.MidTurn)
			current.superseded = woken
			turnOver = current.finished
		case step.Kind == transcript.Interrupt:
			current.finished = false
			turnOver = true
		case step.Kind == transcript.Call:
			current.finished = false
			turnOver = false
			messages = append(messages, arrivalsAt(agent.Parent, step)...)
		case agent.Kind == transcript.Teammate:
			// It is never resumed: it gets messages for as long as it lives.
			woken = woken || turnOver && step.Kind == transcript.Message
		case i > firstBrief && resumes(agent, i, turnOver):
			all = append(all, exchange{brief: step})
			turnOver = false
		}
	}
	all[len(all)-1].finished = agent.Status == transcript.Completed
	for _, report := range agent.Reports {
		if report.Told.Agent != nil && !report.SaysIdle() {
			exchangeAt(all, report.Told.Step().Time).received = report.Told.Step()
		}
	}
	if last := lastInWords(messages); last != nil {
		e := exchangeAt(all, last.Time)
		if e.received == nil || e.received.Kind == transcript.Message || last.Time > e.received.Time {
			e.received = last
		}
	}
	if len(all) > 1 {
		for i := range all {
			all[i].number = i + 1
		}
	}
	return all
}

func firstExchange(agent *transcript.Agent) exchange {
	// Where the call gave the brief, it is shown in place of the agent's own copy, since it has the options too.
	e := exchange{brief: agent.Call()}
	callGaveIt := replacesItsCall(agent) && e.brief.Tool == transcript.Delegate
	if brief := agent.Brief(); brief.Agent != nil && !callGaveIt {
		e.brief = brief.Step()
	}
	if agent.Call() != nil {
		e.received = resultOf(agent.Parent, agent.At)
	}
	return e
}

// resumes reports whether a step is a new brief.
func resumes(agent *transcript.Agent, index int, turnOver bool) bool {
	step := &agent.Steps[index]
	isInput := step.Kind == transcript.Prompt || step.Kind == transcript.Message
	if !isInput || agent.Kind == transcript.Housekeeping {
		return false
	}
	// An agent that was killed in a call logs no end of its turn.
	afterCall := index > 0 && isOwnCallOrResult(&agent.Steps[index-1])
	return turnOver || afterCall && !step.Flags.Has(transcript.MidTurn)
}

func isOwnCallOrResult(step *transcript.Step) bool {
	return (step.Kind == transcript.Call || step.Kind == transcript.Result) && !step.Flags.Has(transcript.Inherited)
}

// arrivalsAt lists the steps at which a call's message reached an agent.
func arrivalsAt(to *transcript.Agent, call *transcript.Step) []*transcript.Step {
	if call.Tool != transcript.Send || call.Links == nil {
		return nil
	}
	var arrivals []*transcript.Step
	for _, peer := range call.Links.Peers {
		if peer.Agent == to {
			arrivals = append(arrivals, peer.Step())
		}
	}
	return arrivals
}

// exchangeAt returns the exchange that word to the parent at a time is about: the last that had begun, unless
// that was answered only later. Word with no time is about the last.
func exchangeAt(all []exchange, at transcript.Time) *exchange {
	if at == 0 {
		return &all[len(all)-1]
	}
	later := all[1:]
	i := sort.Search(len(later), func(i int) bool { return later[i].brief.Time > at })
	const clockSkew = 1000
	tooEarly := all[i].answer != nil && all[i].answer.Time > at+clockSkew
	if i > 0 && tooEarly && all[i-1].received == nil {
		return &all[i-1]
	}
	return &all[i]
}

// lastInWords passes over the few JSON messages with which a teammate signs off.
func lastInWords(messages []*transcript.Step) *transcript.Step {
	const mostPassed = 5
	for _, message := range slices.Backward(messages[max(0, len(messages)-mostPassed):]) {
		if body, err := message.Body(); err != nil || !strings.HasPrefix(body.Text, "{") {
			return message
		}
	}
	return nil
}

// shownExchanges keeps the first and the latest. The numbers in their labels show where some are missing.
func shownExchanges(agent *transcript.Agent) []exchange {
	all := exchangesOf(agent)
	if len(all) <= mostExchanges {
		return all
	}
	return slices.Delete(all, 1, len(all)-mostExchanges+1)
}

// exchangeRecords gives the records of every brief and result.
func exchangeRecords(agent *transcript.Agent) ([]render.Block, error) {
	var steps []*transcript.Step
	for _, e := range shownExchanges(agent) {
		steps = append(steps, e.brief, e.answer, e.received)
	}
	return records(steps...)
}

// exchangeBlocks lays out each brief and then its result. starts holds the index at which each of those begins.
func exchangeBlocks(agent *transcript.Agent) (blocks []render.Block, starts []int, err error) {
	for _, e := range shownExchanges(agent) {
		brief, briefErr := read(e.brief)
		answer, answerErr := read(e.answer)
		received, receivedErr := read(e.received)
		if err := cmp.Or(briefErr, answerErr, receivedErr); err != nil {
			return nil, nil, err
		}
		for _, column := range [][]render.Block{briefBlocks(agent, brief), e.resultBlocks(agent, answer, received)} {
			if e.number > 0 {
				column[0].Label = numbered(column[0].Label, e.number)
			}
			starts = append(starts, len(blocks))
			blocks = append(blocks, column...)
		}
	}
	return blocks, starts, nil
}

func numbered(label string, number int) string {
	if label == "Brief" || label == "Result" {
		return fmt.Sprint(label, " ", number)
	}
	return label
}

func briefBlocks(agent *transcript.Agent, brief *render.Content) []render.Block {
	if brief == nil {
		return []render.Block{{Style: render.Plain, Label: "Brief", Text: "No brief is on record."}}
	}
	text := render.Block{Style: render.Prose, Label: "Brief", Text: cmp.Or(brief.Body.Text, "(empty)")}
	brief.Body.Text = ""
	if brief.Body.Title == agent.Label() {
		brief.Body.Title = ""
	}
	rest := render.Blocks(brief, nil)
	for i := range rest {
		if b := &rest[i]; b.Style != render.Picture {
			b.Aside = true
			b.Label = cmp.Or(b.Label, asideLabels[b.Style], "Input")
		}
	}
	return slices.Insert(rest, 0, text)
}

var asideLabels = map[render.Style]string{render.Plain: "Description", render.Fields: "Options"}

func (e exchange) resultBlocks(agent *transcript.Agent, answer, received *render.Content) []render.Block {
	result := render.Block{Style: render.Plain, Label: "Result", Text: "No result is on record."}
	switch {
	case answer != nil:
		result = render.Block{
			Style: render.Prose, Label: "Result", Text: answer.Body.Text, Failed: answer.Kind == transcript.Failure,
		}
		if result.Failed {
			result.Label = "Ended with an API error"
		} else if e.superseded {
			result.Label = "Last reply, to a later message"
		} else if !e.finished {
			result.Label = "Last reply"
		}
	case received != nil && received.Body.Report != "":
		result.Style = render.Prose
		result.Text = received.Body.Report
	case received != nil && received.Body.Text != "" && agent.Status == transcript.Completed && !agent.Background:
		result.Style = render.Prose
		result.Text = received.Body.Text
	}
	got := render.Block{Style: render.Plain, Label: "What its parent received", Text: "Nothing is on record."}
	if received != nil {
		got.Text = cmp.Or(received.Body.Text, received.Body.Title, "(empty)")
		got.Failed = received.Flags.Has(transcript.IsError)
		if received.Kind == transcript.Message {
			got.Style = render.Prose
			got.Label = "Its last message to its parent"
		}
		words := strings.TrimSpace(result.Text)
		if strings.Contains(got.Text, words) || strings.Contains(received.Body.Report, words) {
			got.Label = "What its parent received: the same in full"
			got.Aside = true
		}
	}
	return []render.Block{result, got}
}
