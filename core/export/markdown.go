package export

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"banyan/core/formats"
	"banyan/core/formats/bundle"
	"banyan/core/text"
	"banyan/core/transcript"
)

const endOfAgent = "----------------------------------------"

type markdown struct {
	*Selection
	body  bundle.Bodies
	out   *bufio.Writer
	err   error
	limit int
	shown []int // shown[i] counts the agents before index i that have something to show

	depth     int  // of the last block
	afterName bool // the last block was a speaker's name
	speaking  bool // the model has the floor, in this response
	response  *transcript.Paid
}

// WriteMarkdown writes the selection as one document, with each agent quoted inside its parent.
func (s *Selection) WriteMarkdown(ctx context.Context, out io.Writer) error {
	m := markdown{
		Selection: s, body: s.bodies(ctx), out: bufio.NewWriterSize(out, 64<<10),
		limit: transcript.MaxDepth, shown: []int{0},
	}
	if s.options.MaxDepth != nil {
		m.limit = *s.options.MaxDepth
	}
	for i, a := range s.Session.Agents {
		m.shown = append(m.shown, m.shown[i])
		if s.window.meets(a.Start, a.End) {
			m.shown[i+1]++
		}
	}
	m.title()
	m.agent(s.Session.Root)
	return cmp.Or(m.err, m.out.Flush())
}

// block writes a paragraph, or several, inside depth quotes.
func (m *markdown) block(depth int, text string) {
	if text == "" {
		return
	}
	// Nothing that could start a block may follow a name directly: it would not end the name's paragraph.
	if first := text[0] | 0x20; !m.afterName || first < 'a' || first > 'z' {
		m.line(min(depth, m.depth), "")
	}
	for line := range strings.SplitSeq(text, "\n") {
		m.line(depth, line)
	}
	m.depth = depth
	m.afterName = false
}

func (m *markdown) line(depth int, text string) {
	quotes := strings.Repeat("> ", depth)
	if text == "" {
		quotes = strings.TrimSuffix(quotes, " ")
	}
	// The writer keeps its first error for Flush.
	_, _ = m.out.WriteString(quotes)
	_, _ = m.out.WriteString(text)
	if err := m.out.WriteByte('\n'); err != nil {
		m.err = err
	}
}

func (m *markdown) title() {
	s := m.Session
	m.line(0, "# "+plain(cmp.Or(s.Title, s.ID)))
	facts := []string{"Session " + code(s.ID)}
	if s.Project != "" {
		facts = append(facts, code(s.Project))
	}
	facts = append(facts, text.Count(m.Agents(), "agent"), "cost "+s.Root.Total.CostText())
	if s.Root.Total.CustomPrices {
		facts = append(facts, "at custom prices")
	}
	m.block(0, strings.Join(append(facts, "times in UTC"), " · "))
}

func (m *markdown) agent(a *transcript.Agent) {
	children := slices.Clone(a.Children)
	slices.SortStableFunc(children, func(x, y *transcript.Agent) int { return x.At - y.At })
	for i := -1; i < len(a.Steps) && m.err == nil; i++ {
		if i >= 0 {
			m.step(transcript.StepRef{Agent: a, Index: i})
		}
		for len(children) > 0 && children[0].At <= i {
			m.delegation(children[0])
			children = children[1:]
		}
	}
}

func (m *markdown) delegation(a *transcript.Agent) {
	if m.shown[a.Index+1+a.Below] == m.shown[a.Index] {
		return
	}
	outer := a.Depth - 1
	m.block(outer, "--- *Sub-Agent Delegation "+code(a.ID)+"* ---")
	facts := []string{string(a.Status), "cost " + a.Total.CostText()}
	if label := a.Label(); label != a.ID {
		facts = slices.Insert(facts, 0, plain(label))
	}
	m.block(outer, "*"+strings.Join(facts, " · ")+"*")
	m.speaking = false
	switch {
	case a.Depth > m.limit:
		m.block(outer, fmt.Sprintf("⚠️  Maximum nesting depth (%d) exceeded", m.limit))
	case a.Kind == transcript.Refused:
		m.block(outer, "(The client refused the call, so no sub-agent started)")
	case a.Unlogged:
		m.block(outer, "(This format keeps no log of a sub-agent)")
		m.agent(a)
	case a.NoLog:
		m.block(outer, "(Sub-agent log file not found)")
		fallthrough
	default:
		m.agent(a)
	}
	m.block(outer, endOfAgent)
	m.speaking = false
}

func (m *markdown) name(depth int, speaker string, at transcript.Time) {
	heading := "**" + speaker + "**"
	if depth == 0 {
		heading = "## " + speaker
	}
	if at != 0 {
		heading += time.UnixMilli(at).UTC().Format(" (2006-01-02 15:04:05)")
	}
	m.afterName = false
	m.block(depth, heading)
	m.afterName = true
}

// speaker names an agent's model, with its mode or type.
func (m *markdown) speaker(a *transcript.Agent) string {
	name := formats.All.Speaker(m.Session.Format, a.Model)
	switch a.Type {
	case "", transcript.NoMode:
		return name
	case transcript.PlanMode, transcript.DebugMode, transcript.AskMode:
		return name + " (" + a.Type + " Mode)"
	}
	return name + " (" + plain(a.Type) + ")"
}

func (m *markdown) step(ref transcript.StepRef) {
	step, depth := ref.Step(), ref.Agent.Depth
	switch m.Reason(ref) {
	case "":
		body, err := m.body(ref)
		m.err = cmp.Or(m.err, err)
		if err == nil {
			m.introduce(ref)
			m.content(depth, step, &body)
		}
	case Dropped:
		m.block(depth, "*(A step was left out here.)*")
	}
	if step.Links != nil && step.Links.Circular != "" {
		m.block(depth, "⚠️  Circular delegation detected: "+plain(step.Links.Circular))
	}
}

// introduce names the speaker if the step starts a turn or a response.
func (m *markdown) introduce(ref transcript.StepRef) {
	step, depth := ref.Step(), ref.Agent.Depth
	switch step.Kind {
	case transcript.Prompt, transcript.Command:
		m.name(depth, "User", step.Time)
		m.speaking = false
	case transcript.Message:
		sender := "Another agent"
		if step.Detail != nil && step.Detail.Peer != "" {
			sender = "Message from " + plain(step.Detail.Peer)
		}
		m.name(depth, sender, step.Time)
		m.speaking = false
	case transcript.Reply, transcript.Thinking, transcript.Call, transcript.Failure:
		if !m.speaking || m.response != step.Paid {
			m.name(depth, m.speaker(ref.Agent), step.Time)
		}
		m.speaking = true
		m.response = step.Paid
	}
	if step.Flags.Has(transcript.Abandoned) {
		m.block(depth, "*(On a branch that was rewound:)*")
	} else if step.Flags.Has(transcript.Inherited) {
		m.block(depth, "*(Inherited:)*")
	}
}
