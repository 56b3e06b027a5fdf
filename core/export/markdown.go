package export

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"banyan/core/formats/bundle"
	"banyan/core/render"
	"banyan/core/transcript"
)

// MarkdownDepth is how deep Markdown nests unless Options.MaxDepth says otherwise.
const MarkdownDepth = 10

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
func (s *Selection) WriteMarkdown(out io.Writer, tick Tick) error {
	m := markdown{Selection: s, body: s.bodies(tick), out: bufio.NewWriterSize(out, 64<<10), limit: MarkdownDepth, shown: []int{0}}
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
	m.depth, m.afterName = depth, false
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
	facts = append(facts, render.Count(m.Agents(), "agent"), "cost "+render.Cost(s.Root.Total))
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
	facts := []string{string(a.Status), "cost " + render.Cost(a.Total)}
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
	name := "Claude"
	switch known := m.Session.Format + " " + a.Model; {
	case m.Session.Format == "codex":
		name = "Codex"
	case a.Model != "" && !strings.Contains(known, "claude"):
		name = "Assistant"
	}
	switch a.Type {
	case "", "Agent":
		return name
	case "Plan", "Debug", "Ask":
		return name + " (" + a.Type + " Mode)"
	}
	return name + " (" + plain(a.Type) + ")"
}

func (m *markdown) step(ref transcript.StepRef) {
	step, depth := ref.Step(), ref.Agent.Depth
	switch m.Reason(ref) {
	case "":
		body, err := m.body(ref)
		if m.err = cmp.Or(m.err, err); err == nil {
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
		m.speaking, m.response = true, step.Paid
	}
	if step.Flags.Has(transcript.Abandoned) {
		m.block(depth, "*(On a branch that was rewound:)*")
	} else if step.Flags.Has(transcript.Inherited) {
		m.block(depth, "*(Inherited:)*")
	}
}

var labels = map[transcript.Kind]string{
	transcript.Unknown: "Unknown Record", transcript.Thinking: "Thinking", transcript.Notice: "Notification",
	transcript.Output: "Command Output", transcript.Context: "Injected Context", transcript.System: "System Prompt",
	transcript.Hook: "Hook", transcript.Failure: "API Error", transcript.Retry: "Retry", transcript.Compaction: "Compaction",
	transcript.Summary: "Summary", transcript.Interrupt: "Interrupted", transcript.Info: "Note", transcript.Damage: "Damaged Line",
}

func (m *markdown) content(depth int, step *transcript.Step, b *transcript.Body) {
	put := func(text string) { m.block(depth, text) }
	asProse := false
	switch step.Kind {
	case transcript.Prompt, transcript.Reply, transcript.Message:
		asProse = !step.Flags.Has(transcript.Idle)
	case transcript.Command:
	case transcript.Call:
		put("**Tool Use**: " + code(cmp.Or(step.Name, step.Tool.String())) + bracketed("ID: ", b.CallID))
		asProse = step.Tool == transcript.Delegate || step.Tool == transcript.Send || step.Tool == transcript.Plan
	case transcript.Result:
		put("**Tool Result**" + bracketed("", b.CallID) + outcome(step, b) + ":")
	default:
		put("**" + labels[step.Kind] + "**" + bracketed("", step.Name))
		asProse = step.Kind == transcript.Thinking || step.Kind == transcript.Summary
	}
	put(inputs(step, b))
	if b.Command != "" {
		put(fenced("sh", b.Command))
	}
	switch text := cmp.Or(b.Report, b.Text); {
	case strings.TrimSpace(text) == "" || briefsAgent(step):
	case asProse || b.Report != "":
		put(prose(text))
	default:
		put(fenced("", text))
	}
	if step.Kind != transcript.Result { // a result's edits repeat its call's
		for _, change := range b.Edits {
			if change.Path != b.Path {
				put(code(change.Path))
			}
			put(fenced("diff", render.Patch(change)))
		}
	}
	put(lists(b))
	put(otherInput(b.Input))
	if b.Note != "" {
		put("**" + labels[transcript.Context] + "**")
		put(fenced("", b.Note))
	}
	for _, image := range b.Images {
		put("![image](data:" + image.MediaType + ";base64," + image.Data + ")")
	}
	if step.Flags.Has(transcript.HasImage) && len(b.Images) == 0 {
		put("*(An image was left out here.)*")
	}
}

func otherInput(input []byte) string {
	const oneLine, indentable = 100, 4096 // indenting costs the square of the depth
	var indented bytes.Buffer
	switch {
	case len(input) == 0 || string(input) == "{}":
		return ""
	case len(input) > oneLine && len(input) <= indentable && json.Indent(&indented, input, "", "  ") == nil:
		input = indented.Bytes()
	}
	return fenced("json", string(input))
}

// briefsAgent reports whether the step's text is about to be shown as its agent's first prompt.
func briefsAgent(step *transcript.Step) bool {
	if !delegatesToOne(step) {
		return false
	}
	steps := step.Links.Started[0].Steps
	return len(steps) > 0 && steps[0].Kind == transcript.Prompt && !steps[0].Flags.Has(transcript.Omitted)
}

func bracketed(label, text string) string {
	if text == "" {
		return ""
	}
	return " (" + label + code(text) + ")"
}

func outcome(step *transcript.Step, b *transcript.Body) string {
	switch {
	case step.Flags.Has(transcript.Denied):
		return ", denied"
	case b.Exit != nil && *b.Exit != 0:
		return fmt.Sprint(", exit ", *b.Exit)
	case step.Flags.Has(transcript.IsError):
		return ", failed"
	}
	return ""
}

// inputs puts a step's one-line fields in one paragraph.
func inputs(step *transcript.Step, b *transcript.Body) string {
	var parts []string
	if title := plain(b.Title); title != "" && !delegatesToOne(step) { // else its agent's marker has it
		parts = append(parts, "*"+title+"*")
	}
	if step.Tool == transcript.Send && step.Detail != nil && step.Detail.Peer != "" {
		parts = append(parts, "to "+code(step.Detail.Peer))
	}
	for _, field := range []string{b.Pattern, b.Path, b.URL} {
		if field != "" {
			parts = append(parts, code(field))
		}
	}
	return strings.Join(parts, " · ")
}

func lists(b *transcript.Body) string {
	var items []string
	for _, todo := range b.Todos {
		box := "- [ ] "
		if todo.Status == "completed" {
			box = "- [x] "
		}
		items = append(items, box+plain(todo.Text))
	}
	for _, question := range b.Questions {
		items = append(items, "- "+plain(question.Text))
		for _, option := range question.Options {
			items = append(items, "  - "+plain(option))
		}
	}
	return strings.Join(items, "\n")
}
