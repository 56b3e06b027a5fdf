package rows

import (
	"cmp"
	"slices"
	"strings"

	"banyan/core/render"
	"banyan/core/transcript"
)

// exchange is an agent seen as a tool. Any of its steps may be nil.
type exchange struct {
	brief    *transcript.Step // the call, or else the agent's own first prompt
	answer   *transcript.Step // its last reply, or the error that ended it
	received *transcript.Step // the last step by which its parent heard from it
}

func exchangeOf(agent *transcript.Agent) exchange {
	// Where the call gave the brief, it is shown in place of the agent's own copy, since it has the options too.
	e := exchange{brief: agent.Call()}
	callGaveIt := replacesItsCall(agent) && e.brief.Tool == transcript.Delegate
	if brief := agent.Brief(); brief.Agent != nil && !callGaveIt {
		e.brief = brief.Step()
	}
	if agent.Call() != nil {
		e.received = resultOf(agent.Parent, agent.At)
	}
	for _, report := range agent.Reports {
		if report.Told.Agent != nil && !report.Told.Step().Flags.Has(transcript.Idle) {
			e.received = report.Told.Step()
		}
	}
	var messages []*transcript.Step
	for i := range agent.Steps {
		switch step := &agent.Steps[i]; {
		case step.Flags.Has(transcript.Inherited | transcript.Abandoned):
		case step.Kind == transcript.Reply || step.Kind == transcript.Failure:
			e.answer = step
		case step.Tool == transcript.Send && step.Links != nil:
			for _, peer := range step.Links.Peers {
				if peer.Agent == agent.Parent {
					messages = append(messages, peer.Step())
				}
			}
		}
	}
	if last := lastInWords(messages); last != nil &&
		(e.received == nil || e.received.Kind == transcript.Message || last.Time > e.received.Time) {
		e.received = last
	}
	return e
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

// blocks lays out the brief and then the result, and says where one ends and the other begins.
func (e exchange) blocks(agent *transcript.Agent) (blocks []render.Block, split int, err error) {
	brief, briefErr := read(e.brief)
	answer, answerErr := read(e.answer)
	received, receivedErr := read(e.received)
	if err := cmp.Or(briefErr, answerErr, receivedErr); err != nil {
		return nil, 0, err
	}
	blocks = briefBlocks(agent, brief)
	return append(blocks, resultBlocks(agent, answer, received)...), len(blocks), nil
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

func resultBlocks(agent *transcript.Agent, answer, received *render.Content) []render.Block {
	result := render.Block{Style: render.Plain, Label: "Result", Text: "No result is on record."}
	switch {
	case answer != nil:
		result = render.Block{
			Style: render.Prose, Label: "Result", Text: answer.Body.Text, Failed: answer.Kind == transcript.Failure,
		}
		if result.Failed {
			result.Label = "Ended with an API error"
		} else if agent.Status != transcript.Completed {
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
		if words := strings.TrimSpace(result.Text); strings.Contains(got.Text, words) ||
			strings.Contains(received.Body.Report, words) {
			got.Label = "What its parent received: the same in full"
			got.Aside = true
		}
	}
	return []render.Block{result, got}
}
