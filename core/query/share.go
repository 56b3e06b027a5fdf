package query

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"banyan/core/export"
	"banyan/core/library"
	"banyan/core/render"
	"banyan/core/transcript"
)

func init() {
	register("shareAgents", shareAgents)
	register("shareReview", shareReview)
	register("shareLocate", shareLocate)
	register("shareWrite", shareWrite)
	register("shareEnd", shareEnd)
}

// sharing is the selection that the dialog last reviewed. It stays as it is while its session grows,
// so that nothing is written that was not there to be seen.
type sharing struct {
	*export.Selection
	number int
	find   string
	found  []transcript.StepRef
}

func (c *Call) shared(number int) (*sharing, error) {
	if c.sharing == nil || c.sharing.number != number {
		return nil, errors.New("the choices have changed since they were reviewed")
	}
	return c.sharing, nil
}

// ticks reports a job's progress as the stretch from one share of the request to another, in whole percents.
func (c *Call) ticks(from, to float64) export.Tick {
	told := 0
	return func(done float64) error {
		if percent := int(100 * (from + done*(to-from))); percent > told {
			told = percent
			if err := c.Partial(float64(percent) / 100); err != nil {
				return err
			}
		}
		return c.Pause(c)
	}
}

type shareChoice struct {
	Session string         `json:"session"`
	Agent   string         `json:"agent"`
	Options export.Options `json:"options"`
}

type shareAgent struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	Depth int    `json:"depth"`
}

func shareAgents(c *Call, in shareChoice) ([]shareAgent, error) {
	s, _, err := c.Agent(in.Session, "")
	if err != nil {
		return nil, err
	}
	agents := []shareAgent{}
	for _, a := range s.Agents[1:] {
		label := render.Line(a.Label(), 60)
		if a.Name != "" && a.Name != a.Label() {
			label = render.Line(a.Name, 30) + ": " + label
		}
		if below, _ := transcript.Census(s.Subtree(a)[1:]); below > 0 {
			label += fmt.Sprintf(" (and %d below)", below)
		}
		agents = append(agents, shareAgent{a.ID, label, a.Depth})
	}
	return agents, nil
}

type review struct {
	Selection    int                   `json:"selection"`
	Title        string                `json:"title"`
	Agents       int                   `json:"agents"`
	Steps        int                   `json:"steps"`
	Spend        Spend                 `json:"spend"`
	Extras       map[export.Reason]int `json:"extras"`
	Replacements []replacement         `json:"replacements"`
	Caution      string                `json:"caution,omitempty"`
}

type replacement struct {
	Placeholder string `json:"placeholder"`
	Reason      string `json:"reason"`
	Text        string `json:"text"`
	Count       int    `json:"count"`
}

func shareReview(c *Call, in shareChoice) (review, error) {
	reading, reviewFrom := c.reading, 0.0
	if reading == nil || reading.Session.ID != in.Session {
		s, err := c.Library.Session(in.Session)
		if err != nil {
			return review{}, err
		}
		reviewFrom = 0.7
		if reading, err = export.Read(s, c.fetch, c.ticks(0, reviewFrom)); err != nil {
			return review{}, err
		}
		c.reading = reading
	}
	top, err := library.FindAgent(reading.Session, cmp.Or(in.Agent, reading.Session.ID))
	if err != nil {
		return review{}, err
	}
	selection, err := reading.Select(top, in.Options)
	if err != nil {
		return review{}, err
	}
	if err := selection.Review(c.ticks(reviewFrom, 1)); err != nil {
		return review{}, err
	}
	c.selections++
	c.sharing = &sharing{Selection: selection, number: c.selections}
	root := selection.Session.Root
	out := review{
		Selection: c.selections, Title: render.Line(cmp.Or(selection.Session.Title, selection.Session.ID), 200), Agents: selection.Agents(), Steps: selection.Steps(),
		Spend: spendOf(root.Total), Extras: selection.Extras, Replacements: []replacement{}, Caution: selection.Caution(),
	}
	for _, r := range selection.Replacements() {
		out.Replacements = append(out.Replacements, replacement{r.Placeholder, r.Reason, r.Original, r.Count})
	}
	return out, nil
}

// sharePlace is where the sender is in the original session.
type sharePlace struct {
	Selection int    `json:"selection"`
	Agent     string `json:"agent"`
	Step      string `json:"step"`
}

// landing says in redacted words where a link opens. Each is empty for the top of the selection.
type landing struct {
	Agent string `json:"agent"`
	Step  string `json:"step"`
}

func shareLocate(c *Call, in sharePlace) (landing, error) {
	s, err := c.shared(in.Selection)
	if err != nil {
		return landing{}, err
	}
	var out landing
	agentID, stepID := s.Locate(in.Agent, in.Step)
	agent, err := library.FindAgent(s.Session, cmp.Or(agentID, s.Session.ID))
	if err != nil {
		return landing{}, err
	}
	if agentID != "" {
		out.Agent = render.Line(agent.Label(), 60)
	}
	key := transcript.ParseKey(stepID)
	index := slices.IndexFunc(agent.Steps, func(step transcript.Step) bool { return step.ID == key })
	if stepID == "" || index < 0 {
		return out, nil
	}
	ref := transcript.StepRef{Agent: agent, Index: index}
	body, err := s.Body(ref)
	summary := render.Summary(ref.Step(), &body)
	if s.Reason(ref) != "" {
		summary = "left out"
	}
	out.Step = render.Line(render.Label(ref.Step())+": "+summary, 60)
	return out, err
}

type shareOrder struct {
	Selection int    `json:"selection"`
	Format    string `json:"format"`
	Agent     string `json:"agent"`
	Step      string `json:"step"`
}

type written struct {
	Name    string `json:"name"`
	Key     string `json:"key"`
	Session string `json:"session"`
	Agent   string `json:"agent"`
	Step    string `json:"step"`
}

func shareWrite(c *Call, in shareOrder) (written, error) {
	s, err := c.shared(in.Selection)
	if err != nil {
		return written{}, err
	}
	if s.Steps() == 0 {
		return written{}, export.ErrEmpty
	}
	out, tick := written{Name: s.FileName(), Session: s.Session.ID}, c.ticks(0, 1)
	out.Agent, out.Step = s.Locate(in.Agent, in.Step)
	switch in.Format {
	case "md":
		out.Name += ".md"
		err = s.WriteMarkdown(c.Output, tick)
	case "html":
		out.Name += ".html"
		err = s.WritePageData(c.Output, tick)
	case "bundle":
		out.Name += ".banyan.jsonl"
		err = s.WriteBundle(c.Output, tick)
	default:
		var sealed []byte
		if sealed, out.Key, err = s.Seal(tick); err == nil {
			_, err = c.Output.Write(sealed)
		}
	}
	return out, err
}

func shareEnd(c *Call, _ struct{}) (struct{}, error) {
	c.reading, c.sharing = nil, nil
	return struct{}{}, nil
}
