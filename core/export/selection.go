// Package export chooses part of a session, redacts it, and writes it as a bundle, Markdown or a page's data.
package export

import (
	"context"
	"errors"
	"slices"

	"banyan/core/redact"
	"banyan/core/render"
	"banyan/core/source"
	"banyan/core/transcript"
)

// Selection is what leaves: every format and the preview are written from it, and from nothing else.
type Selection struct {
	// Session is a redacted copy of the chosen sub-tree. Its steps lead to no file: their content comes from Body.
	Session *transcript.Session
	// Extras counts what the options Images to Raw decide about, by their names, whether or not they are set.
	Extras map[Reason]int

	original *Original
	options  Options
	window   window
	redactor *redact.Redactor
	choices  [][]choice // of each step of each agent
	before   []int      // how many steps come before each agent, and last how many there are
	copies   map[*transcript.Agent]*transcript.Agent

	abandoned abandonedWork
	ofOrigin  map[*transcript.Agent]bool // started by history that a fork copied
}

// ErrNoSteps is the refusal to export an agent that never started, or of which nothing is on record.
var ErrNoSteps = errors.New("no step of this agent is on record: choose its parent instead")

// ErrEmpty is the refusal to write or upload a selection whose steps are all left out.
var ErrEmpty = errors.New("these choices leave out every step, so there is nothing to share")

// choice is what was decided about a step of the original.
type choice struct {
	step    *transcript.Step
	reason  Reason
	asBrief bool             // the step is the top agent's call, standing in for a prompt that its log lacks
	body    *transcript.Body // redacted
}

// Select takes top and all below it.
func (r *Original) Select(top *transcript.Agent, options Options) (*Selection, error) {
	window, err := options.window()
	if err != nil {
		return nil, err
	}
	if options.MaxDepth != nil && *options.MaxDepth < 0 {
		return nil, errors.New("the depth cannot be negative")
	}
	s := &Selection{
		Extras: map[Reason]int{}, options: options, window: window, original: r,
	}
	s.redactor = r.redactor.With(redact.Options{Terms: options.Terms, Keep: options.kept(), TermsOnly: options.NoRedact})
	s.abandoned = findAbandoned(r.Session, top)
	agents := r.Session.Subtree(top)
	s.ofOrigin = startedByOrigin(agents)
	if err := s.choose(agents); err != nil {
		return nil, err
	}
	if top.Kind == transcript.Refused || top.Below == 0 && len(s.choices[0]) == 0 {
		return nil, ErrNoSteps
	}
	s.copySession(r.Session, agents)
	if err := s.removeWithheldNames(top); err != nil {
		return nil, err
	}
	return s, nil
}

// choose decides about each step.
func (s *Selection) choose(agents []*transcript.Agent) error {
	drop, err := dropped(s.original.Session.Agents, s.options.Drop)
	if err != nil {
		return err
	}
	top := agents[0]
	s.before = []int{0}
	for _, a := range agents {
		choices := make([]choice, 0, len(a.Steps)+1)
		at := a.Start
		add := func(step *transcript.Step, as transcript.Step, asBrief bool) {
			if step.Time != 0 {
				at = step.Time
			}
			if s.abandoned.steps[step] {
				as.Flags |= transcript.Abandoned
			}
			if s.ofOrigin[a] {
				as.Flags |= transcript.Inherited
			}
			reason := s.options.reason(&as, a.Depth-top.Depth, s.window.meets(at, at))
			if reason == "" && drop[step] {
				reason = Dropped
			}
			s.count(&as)
			if reason == "" && s.original.noted[step] {
				s.Extras[Context]++
			}
			// Even as stubs, inherited steps would tell of what lies outside a sub-tree.
			if reason != Inherited || top.Parent == nil {
				choices = append(choices, choice{step: step, reason: reason, asBrief: asBrief})
			}
		}
		if brief := a.Brief(); a == top && brief.Agent != nil && brief.Agent != a {
			add(brief.Step(), asPrompt(brief.Step()), true)
		}
		for i := range a.Steps {
			add(&a.Steps[i], a.Steps[i], false)
		}
		s.choices = append(s.choices, choices)
		s.before = append(s.before, s.before[len(s.before)-1]+len(choices))
	}
	return nil
}

func delegatesToOne(call *transcript.Step) bool {
	return call.Tool == transcript.Delegate && len(call.Started()) == 1
}

func asPrompt(call *transcript.Step) transcript.Step {
	event := &transcript.Event{ID: call.ID.With(1 << 40), Kind: transcript.Prompt, Time: call.Time, Size: call.Size}
	return transcript.Step{Event: event, Pair: -1, Flags: call.Flags & transcript.Omitted}
}

func (s *Selection) count(step *transcript.Step) {
	if step.Flags.Has(transcript.Omitted) {
		return
	}
	if reason := new(Options).reason(step, 0, true); reason != "" {
		s.Extras[reason]++
	} else if step.Flags.Has(transcript.HasImage) {
		s.Extras[Images]++
	}
}

func (s *Selection) done(agent, step int) float64 {
	return float64(s.before[agent]+step+1) / float64(s.before[len(s.before)-1])
}

// Reason says why a step of s.Session has no content, or is empty if it has.
func (s *Selection) Reason(ref transcript.StepRef) Reason {
	return s.choices[ref.Agent.Index][ref.Index].reason
}

// Body returns the redacted content of a step of s.Session. The caller must not change its lists.
func (s *Selection) Body(ref transcript.StepRef) (transcript.Body, error) {
	chosen := &s.choices[ref.Agent.Index][ref.Index]
	if chosen.reason != "" {
		return transcript.Body{}, nil
	}
	if chosen.body != nil {
		return *chosen.body, nil
	}
	body, held, err := s.original.body(chosen.step)
	if chosen.asBrief {
		body = transcript.Body{Text: body.Text}
	}
	if !s.options.Context {
		body.Note = ""
	}
	body.Images = slices.DeleteFunc(body.Images, func(image transcript.Image) bool {
		return !s.options.Images || !render.Showable(image)
	})
	s.redact(chosen.step, &body)
	if held { // a text with nothing to replace is shared with the one that is held already
		chosen.body = new(body)
	}
	return body, err
}

// bodies is Body for a pass over all steps.
func (s *Selection) bodies(ctx context.Context) func(transcript.StepRef) (transcript.Body, error) {
	return func(ref transcript.StepRef) (transcript.Body, error) {
		if err := source.Progress(ctx, s.done(ref.Agent.Index, ref.Index)); err != nil {
			return transcript.Body{}, err
		}
		return s.Body(ref)
	}
}

// Review redacts every step, so that Replacements is complete before anything is written.
func (s *Selection) Review(ctx context.Context) error {
	body := s.bodies(ctx)
	for ref := range s.Session.Steps() {
		if _, err := body(ref); err != nil {
			return err
		}
	}
	return nil
}

// Replacements lists what was replaced, once Review or one of the writers has run.
// Addresses, which may be hundreds, come last.
func (s *Selection) Replacements() []redact.Replacement {
	order := []redact.Kind{redact.Term, redact.Secret, redact.User, redact.Email}
	list := s.redactor.Replacements()
	slices.SortStableFunc(list, func(a, b redact.Replacement) int {
		return slices.Index(order, a.Kind) - slices.Index(order, b.Kind)
	})
	return list
}

// Caution says in a sentence that redaction met its limit, and is otherwise empty.
func (s *Selection) Caution() string { return s.redactor.Caution() }

// Agents counts the agents below the top one, housekeeping aside.
func (s *Selection) Agents() int {
	n, _ := transcript.Census(s.Session.Agents[1:])
	return n
}

// Steps counts the steps whose content is included.
func (s *Selection) Steps() (n int) {
	for _, step := range s.Session.Steps() {
		if !step.Flags.Has(transcript.Omitted) {
			n++
		}
	}
	return n
}

// Locate gives the ids by which a link opens the selection at an agent and a step of the original session.
// Each is empty if it is not in the selection, as is the agent if it is the top one.
func (s *Selection) Locate(agent, step string) (agentID, stepID string) {
	key := transcript.ParseKey(step)
	for from, a := range s.copies {
		holds := slices.ContainsFunc(a.Steps, func(step transcript.Step) bool {
			return step.ID == key && !step.Flags.Has(transcript.Inherited)
		})
		if a.Parent != nil && (holds || from.ID == agent && stepID == "") {
			agentID = a.ID
		}
		if holds {
			stepID = key.String()
		}
	}
	return agentID, stepID
}
