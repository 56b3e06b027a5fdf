package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"banyan/core/export"
	"banyan/core/library"
	"banyan/core/render"
	"banyan/core/report"
	"banyan/core/source"
	"banyan/core/text"
	"banyan/core/transcript"
)

// sharing is the selection that the dialog last reviewed. It stays as it is while its session grows,
// so that nothing is written that was not there to be seen.
type sharing struct {
	*export.Selection
	number int
	find   string
	found  []transcript.StepRef
}

func (c *call) shared(number int) (*sharing, error) {
	if c.sharing == nil || c.sharing.number != number {
		return nil, errors.New("the choices have changed since they were reviewed")
	}
	return c.sharing, nil
}

// withProgress reports a job's progress as the stretch from one share of the request to another, in whole percents.
func (c *call) withProgress(from, to float64) context.Context {
	told := 0
	return source.WithProgress(c, func(done float64) {
		if percent := int(100 * (from + done*(to-from))); percent > told {
			told = percent
			c.sendPartial(float64(percent) / 100)
		}
	})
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

func shareAgents(_ *call, open openSession, _ inSession) ([]shareAgent, error) {
	s := open.Session()
	agents := []shareAgent{}
	for _, a := range s.Agents[1:] {
		label := text.Line(a.FullLabel(), 90)
		if below, _ := transcript.Census(s.Subtree(a)[1:]); below > 0 {
			label += fmt.Sprintf(" (and %d below)", below)
		}
		agents = append(agents, shareAgent{a.ID, label, a.Depth})
	}
	return agents, nil
}

// Review is what a selection holds. Selection names it, so that exactly what was shown is what is written.
type Review struct {
	Selection    int                   `json:"selection"`
	Title        string                `json:"title"`
	Agents       int                   `json:"agents"`
	Steps        int                   `json:"steps"`
	Spend        report.Spend          `json:"spend"`
	Extras       map[export.Reason]int `json:"extras"`
	Replacements []Replacement         `json:"replacements"`
	Caution      string                `json:"caution,omitempty"`
}

// Replacement is a text that was replaced.
type Replacement struct {
	Placeholder string `json:"placeholder"`
	Reason      string `json:"reason"`
	Text        string `json:"text"`
	Count       int    `json:"count"`
}

// readShare is how much of a first review's time goes to reading the session.
const readShare = 0.7

func shareReview(c *call, in shareChoice) (Review, error) {
	original := c.original
	reviewFrom := 0.0
	if original == nil || original.Session.ID != in.Session {
		s, err := c.library.Session(in.Session)
		if err != nil {
			return Review{}, err
		}
		reviewFrom = readShare
		original, err = export.ReadOriginal(c.withProgress(0, reviewFrom), s)
		if err != nil {
			return Review{}, err
		}
		c.original = original
	}
	top, err := library.FindAgent(original.Session, in.Agent)
	if err != nil {
		return Review{}, err
	}
	selection, err := original.Select(top, in.Options)
	if err != nil {
		return Review{}, err
	}
	if err := selection.Review(c.withProgress(reviewFrom, 1)); err != nil {
		return Review{}, err
	}
	c.selections++
	c.sharing = &sharing{Selection: selection, number: c.selections}
	return c.sharing.review(), nil
}

func (s *sharing) review() Review {
	out := Review{
		Selection:    s.number,
		Title:        text.Line(cmp.Or(s.Session.Title, s.Session.ID), 200),
		Agents:       s.Agents(),
		Steps:        s.Steps(),
		Spend:        report.Scope{Sessions: []*transcript.Session{s.Session}}.Total(),
		Extras:       s.Extras,
		Replacements: []Replacement{},
		Caution:      s.Caution(),
	}
	for _, r := range s.Replacements() {
		out.Replacements = append(out.Replacements, Replacement{r.Placeholder, r.Reason, r.Original, r.Count})
	}
	return out
}

// sharePosition is where the sender is in the original session.
type sharePosition struct {
	Selection int    `json:"selection"`
	Agent     string `json:"agent"`
	Step      string `json:"step"`
}

// landing says in redacted words where a link opens. Each is empty for the top of the selection.
type landing struct {
	Agent string `json:"agent"`
	Step  string `json:"step"`
}

func shareLocate(c *call, in sharePosition) (landing, error) {
	s, err := c.shared(in.Selection)
	if err != nil {
		return landing{}, err
	}
	var out landing
	agentID, stepID := s.Locate(in.Agent, in.Step)
	agent, err := library.FindAgent(s.Session, agentID)
	if err != nil {
		return landing{}, err
	}
	if agentID != "" {
		out.Agent = text.Line(agent.Label(), 60)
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
	out.Step = text.Line(render.Label(ref.Step())+": "+summary, 60)
	return out, err
}

// ShareFormat is a form in which a selection leaves.
type ShareFormat string

// The forms.
const (
	asMarkdown ShareFormat = "md"
	asPage     ShareFormat = "html"
	asBundle   ShareFormat = "bundle"
	asSealed   ShareFormat = "sealed"
)

// ShareFormats lists every ShareFormat.
var ShareFormats = []ShareFormat{asMarkdown, asPage, asBundle, asSealed}

type shareOrder struct {
	sharePosition
	Format ShareFormat `json:"format"`
}

// written names the output, and says where the given agent and step are in the selection, if they are.
type written struct {
	Name    string `json:"name"`
	Key     string `json:"key"`
	Session string `json:"session"`
	Agent   string `json:"agent"`
	Step    string `json:"step"`
}

func shareWrite(c *call, in shareOrder) (written, error) {
	s, err := c.shared(in.Selection)
	if err != nil {
		return written{}, err
	}
	if s.Steps() == 0 {
		return written{}, export.ErrEmpty
	}
	out := written{Name: s.FileName(), Session: s.Session.ID}
	ctx := c.withProgress(0, 1)
	out.Agent, out.Step = s.Locate(in.Agent, in.Step)
	switch in.Format {
	case asMarkdown:
		out.Name += ".md"
		err = s.WriteMarkdown(ctx, c.Output)
	case asPage:
		out.Name += ".html"
		err = s.WritePageData(ctx, c.Output)
	case asBundle:
		out.Name += ".banyan.jsonl"
		err = s.WriteBundle(ctx, c.Output)
	default:
		var sealed []byte
		sealed, out.Key, err = s.Seal(ctx)
		if err == nil {
			_, err = c.Output.Write(sealed)
		}
	}
	return out, err
}

func shareEnd(c *call, _ nothing) (nothing, error) {
	c.original = nil
	c.sharing = nil
	return nothing{}, nil
}
