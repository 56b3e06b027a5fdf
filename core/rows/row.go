package rows

import (
	"cmp"
	"fmt"
	"strings"

	"banyan/core/render"
	"banyan/core/text"
	"banyan/core/transcript"
)

// RowType says what a row stands for.
type RowType string

// The types of row.
const (
	StepRow     RowType = "step"     // a step, with its result if it is a call
	AgentRow    RowType = "agent"    // an agent's block
	ExchangeRow RowType = "exchange" // the focused agent's brief beside its result
	ProblemRow  RowType = "problem"  // what is wrong with an agent
)

// RowTypes lists every RowType.
var RowTypes = []RowType{StepRow, AgentRow, ExchangeRow, ProblemRow}

// Row is one line of a view.
type Row struct {
	RowID
	Key      string          `json:"key"` // unique in its view
	Type     RowType         `json:"type"`
	Depth    int             `json:"depth"` // how many agents' blocks it lies in
	Kind     string          `json:"kind,omitempty"`
	Tool     string          `json:"tool,omitempty"`
	Label    string          `json:"label"`
	Summary  string          `json:"summary"`
	Time     transcript.Time `json:"time"`
	Duration *int64          `json:"duration,omitempty"` // in milliseconds
	Tokens   int             `json:"tokens,omitempty"`   // estimated from the size of its text
	Failed   bool            `json:"failed,omitempty"`
	Faded    bool            `json:"faded,omitempty"` // not the agent's own work, or undone
	Tags     []string        `json:"tags,omitempty"`
	Links    []Link          `json:"links,omitempty"`
	// Detail is set on the rows that start open: prompts, final answers, and a brief beside its result.
	Detail *Detail `json:"detail,omitempty"`

	Steps int  `json:"steps,omitempty"` // of an agent's block, as is Open
	Open  bool `json:"open,omitempty"`

	opened     *Detail // what it shows when it starts open, once that has been read
	startsOpen bool
}

// Link leads from a step to a related one in another agent.
type Link struct {
	RowID
	Text string `json:"text"`
}

const (
	mostLinks = 50
	// A longer result is not decoded for the sake of its exit status.
	exitStatusBytes = 1 << 20
)

func (r *Reader) row(all *arrangement, s slot) Row {
	agent := r.session.Agents[s.agent]
	row, ok := r.drawn[s]
	if !ok {
		var err error
		row, err = r.draw(agent, s)
		if err != nil {
			row.Summary = text.Line(err.Error(), 0)
			row.startsOpen = false
		} else {
			if len(r.drawn) == keptRows {
				clear(r.drawn)
			}
			r.drawn[s] = row
		}
	}
	if all.view.Layout != Timeline {
		row.Depth = agent.Depth - all.focus.Depth
	}
	row.Open = s.step == blockSlot && all.isOpen(agent)
	repeatsBrief := s.step >= 0 && all.slots[0] == slot{s.agent, exchangeSlot} && int(s.step) == agent.OwnBrief()
	if row.startsOpen && all.view.Layout != Outline && !repeatsBrief {
		if row.opened == nil {
			row.opened = r.firstDetail(s)
			if kept, ok := r.drawn[s]; ok {
				kept.opened = row.opened
				r.drawn[s] = kept
			}
		}
		row.Detail = row.opened
	}
	return row
}

func (r *Reader) draw(agent *transcript.Agent, s slot) (row Row, err error) {
	row = Row{RowID: r.idOf(s), Time: timeOf(agent, s.step)}
	row.Key = row.Agent + "/" + row.Step
	switch {
	case s.step >= 0:
		err = row.describeStep(agent, int(s.step))
	case s.step == blockSlot:
		err = row.describeAgent(agent)
	case s.step == exchangeSlot:
		row.Type = ExchangeRow
		row.Label = "Brief and result"
		row.startsOpen = true
	default:
		problem := agent.Problems[problemSlot-s.step]
		row.Type = ProblemRow
		row.Key = fmt.Sprint(row.Key, s.step)
		row.Label = cmp.Or(problemLabels[problem.Kind], "Problem")
		row.Summary = text.Line(problem.Message, 0)
	}
	return row, err
}

var problemLabels = map[string]string{
	transcript.MissingLog: "Log not found", transcript.MissingMain: "Main file not found",
	transcript.Cycle: "Cycle", transcript.TooDeep: "Too deep",
}

func (row *Row) describeAgent(agent *transcript.Agent) error {
	row.Type = AgentRow
	row.Label = text.Line(agent.Label(), 200)
	row.Failed = agent.Status == transcript.Failed
	if replacesItsCall(agent) {
		row.tag(agent.Call().Flags)
	}
	latest := -1
	for i := range agent.Steps {
		step := &agent.Steps[i]
		if (step.Kind != transcript.Result || step.Pair < 0) && !continuesRun(agent, i) {
			row.Steps++
			if !isContext(step) && !step.Flags.Has(transcript.Idle) {
				latest = i
			}
		}
	}
	if agent.Unlogged && agent.Kind != transcript.Refused {
		row.Summary = "Steps not recorded"
	}
	if latest < 0 {
		return nil
	}
	last, err := read(&agent.Steps[latest])
	if err != nil {
		return err
	}
	label := render.Label(last.Step) + ": "
	row.Summary = render.Summary(last.Step, &last.Body)
	if !strings.HasPrefix(strings.ToLower(row.Summary), strings.ToLower(label)) {
		row.Summary = label + row.Summary
	}
	return nil
}

func (row *Row) describeStep(agent *transcript.Agent, index int) error {
	step := &agent.Steps[index]
	row.Type = StepRow
	row.Kind = step.Kind.String()
	row.Label = render.Label(step)
	if continuesRun(agent, index+1) {
		row.describeRun(stepsOf(agent, index))
		return nil
	}
	row.Failed = (transcript.StepRef{Agent: agent, Index: index}).Failed()
	row.Links = links(step)
	row.startsOpen = !step.Flags.Has(transcript.Inherited|transcript.Abandoned|transcript.Omitted) &&
		(step.Kind == transcript.Prompt || step.Kind == transcript.Reply && isFinal(agent, index))
	if agent.Parent != nil && step.Kind == transcript.Prompt && index == agent.OwnBrief() {
		row.Label = "Brief"
	}
	size := int(step.Size)
	flags := step.Flags
	var result *transcript.Step
	switch {
	case step.Kind == transcript.Call && step.Pair >= 0:
		result = &agent.Steps[step.Pair]
		size = size + int(result.Size)
		flags = flags | result.Flags&(transcript.Denied|transcript.HasImage)
		if step.Time != 0 && result.Time >= step.Time {
			row.Duration = new(result.Time - step.Time)
		}
	case step.Kind == transcript.Call:
		row.Tags = append(row.Tags, "no result")
	case step.Kind == transcript.Result && step.Pair < 0:
		row.Tags = append(row.Tags, "no call")
	case step.Kind == transcript.Result && len(row.Links) == 0 && len(agent.Steps[step.Pair].Started()) == 1:
		child := agent.Steps[step.Pair].Started()[0]
		row.Links = []Link{{RowID{child.ID, Start}, text.Line(child.Label(), 80)}}
	case step.Kind == transcript.Retry && step.Detail != nil:
		row.Duration = new(step.Detail.Wait)
	}
	if step.Kind == transcript.Call {
		row.Tool = step.Tool.String()
	}
	row.Tokens = tokensIn(size)
	row.tag(flags)
	own, err := read(step)
	if err != nil {
		return err
	}
	row.Summary = cmp.Or(render.Summary(step, &own.Body), "(empty)")
	added, removed := render.Changed(own.Body.Edits)
	if added+removed > 0 && !row.Failed && !flags.Has(transcript.Denied) {
		row.Tags = append(row.Tags, fmt.Sprintf("+%d −%d", added, removed))
	}
	if row.Failed && !flags.Has(transcript.Denied) {
		row.Tags = append(row.Tags, failure(step, result))
	}
	return nil
}

func tokensIn(size int) int { return (size + transcript.BytesPerToken - 1) / transcript.BytesPerToken }

// failure says in a word how a step failed, so that colour alone does not.
func failure(step, result *transcript.Step) string {
	if step.Tool == transcript.Shell && result != nil && result.Span.Length < exitStatusBytes {
		if body, err := result.Body(); err == nil && body.Exit != nil {
			return fmt.Sprintf("exit %d", *body.Exit)
		}
	}
	if step.Flags.Has(transcript.RateLimited) {
		return "rate limit"
	}
	return "error"
}

var flagTags = []struct {
	flag transcript.Flags
	tag  string
}{
	{transcript.Inherited, "inherited"}, {transcript.Abandoned, "abandoned"}, {transcript.Omitted, "left out"},
	{transcript.Denied, "refused"}, {transcript.HasImage, "image"}, {transcript.Idle, "idle"},
}

func (row *Row) tag(flags transcript.Flags) {
	row.Faded = flags.Has(transcript.Inherited | transcript.Abandoned | transcript.Omitted | transcript.Idle)
	for _, f := range flagTags {
		if flags.Has(f.flag) {
			row.Tags = append(row.Tags, f.tag)
		}
	}
}

func links(step *transcript.Step) []Link {
	if step.Links == nil {
		return nil
	}
	var all []Link
	for _, peer := range step.Links.Peers[:min(len(step.Links.Peers), mostLinks)] {
		words := "Sent by "
		if step.Kind == transcript.Call {
			words = "Received by "
		}
		all = append(all, Link{RowID{peer.Agent.ID, peer.Step().ID.String()}, words + text.Line(peer.Agent.ShortLabel(), 80)})
	}
	if about := step.Links.About; about != nil && len(all) == 0 {
		all = append(all, Link{RowID{about.ID, Start}, text.Line(about.Label(), 80)})
	}
	return all
}

// isFinal reports whether a reply is the agent's last word before someone else speaks.
func isFinal(agent *transcript.Agent, index int) bool {
	if flags := agent.Steps[index].Flags; flags.Has(transcript.EndsTurn | transcript.MidTurn) {
		return flags.Has(transcript.EndsTurn)
	}
	for i := index + 1; i < len(agent.Steps); i++ {
		switch agent.Steps[i].Kind {
		case transcript.Reply, transcript.Call, transcript.Thinking:
			return false
		case transcript.Prompt, transcript.Message, transcript.Command, transcript.Notice:
			return true
		}
	}
	return true
}
