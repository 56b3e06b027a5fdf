package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"banyan/core/transcript"
)

// copier builds Selection.Session. It names each field that it carries over, so that a field
// added to the model stays behind until someone has decided how it is redacted.
type copier struct {
	*Selection
	text   func(string) string
	paid   map[*transcript.Paid]*transcript.Paid
	ids    map[string]string // of agents
	taken  map[string]bool   // the values of ids
	calls  map[transcript.Key]transcript.Key
	shown  map[string]bool   // paths that an included step names
	hidden map[string]string // the others' stand-ins
	copied map[*transcript.Step]transcript.StepRef
}

func (s *Selection) copySession(from *transcript.Session, agents []*transcript.Agent) {
	c := copier{
		Selection: s, text: s.redactor.Text,
		paid: map[*transcript.Paid]*transcript.Paid{}, ids: map[string]string{}, taken: map[string]bool{},
		calls: map[transcript.Key]transcript.Key{}, shown: map[string]bool{}, hidden: map[string]string{},
		copied: map[*transcript.Step]transcript.StepRef{},
	}
	s.copies = map[*transcript.Agent]*transcript.Agent{}
	to := &transcript.Session{Format: c.text(from.Format)}
	for i, a := range agents {
		to.Agents = append(to.Agents, c.agent(a, i))
		c.note(a, i)
	}
	top := agents[0]
	to.Root = to.Agents[0]
	to.ID = to.Agents[0].ID
	if top.Parent == nil {
		to.Title = c.title(from.Title, from.UncutTitle, 0, nil)
		c.folders(to, from.Project, from.Repository)
		to.Bill = from.Bill
	} else {
		to.Title = to.Root.Label()
		if len(top.Steps) > 0 {
			thread := top.Steps[len(top.Steps)-1].Thread
			c.folders(to, thread.Project, cmp.Or(thread.Repository, thread.Project))
		}
	}
	to.Root.Kind = transcript.Main
	for i, a := range agents {
		c.steps(a, i, &transcript.Thread{Project: to.Project})
	}
	s.Session = to
}

// folders redacts where a session worked. A repository that is the project is not written, and so not counted again.
func (c *copier) folders(to *transcript.Session, project, repository string) {
	to.Project = c.text(project)
	to.Repository = to.Project
	if repository != project {
		to.Repository = c.text(repository)
	}
}

func (c *copier) agent(a *transcript.Agent, index int) *transcript.Agent {
	id := c.text(a.ID)
	for n := 2; c.taken[id]; n++ { // two ids may be redacted alike
		id = fmt.Sprint(c.text(a.ID), "-", index*n)
	}
	c.ids[a.ID] = id
	c.taken[id] = true
	to := &transcript.Agent{
		ID: id, Kind: a.Kind, Status: a.Status,
		Type: c.text(a.Type), Name: c.text(a.Name),
		Description: c.title(a.Description, a.UncutDescription, index, a.Call()),
		Group:       c.text(a.Group), Phase: c.text(a.Phase), Model: c.text(a.Model),
		TypeInferred: a.TypeInferred, Background: a.Background, NoLog: a.NoLog, Unlogged: a.Unlogged,
		Start: a.Start, End: a.End, Index: index, Below: a.Below, At: -1,
		Own: c.totals(a.Own), Total: c.totals(a.Total),
	}
	c.copies[a] = to
	if index > 0 {
		to.Parent = c.copies[a.Parent]
		to.CallID = c.text(a.CallID)
		to.LinkedBy = a.LinkedBy
		to.Depth = to.Parent.Depth + 1
		to.Parent.Children = append(to.Parent.Children, to)
		c.calls[transcript.KeyOf(a.CallID)] = transcript.KeyOf(to.CallID)
	}
	for _, paid := range a.Responses {
		own := &transcript.Paid{Cost: paid.Cost, Priced: paid.Priced, Rates: paid.Rates, Response: transcript.Response{
			ID: paid.ID, Model: c.text(paid.Model), Time: paid.Time, Usage: paid.Usage,
			Exact: paid.Exact, Fast: paid.Fast, USOnly: paid.USOnly,
		}}
		own.HourRate = paid.HourRate
		for _, charge := range paid.Extra {
			own.Extra = append(own.Extra, transcript.Charge{Model: c.text(charge.Model), Usage: charge.Usage})
		}
		c.paid[paid] = own
		to.Responses = append(to.Responses, own)
	}
	return to
}

func (c *copier) totals(t transcript.Totals) transcript.Totals {
	t.Unpriced = slices.Clone(t.Unpriced)
	for i, model := range t.Unpriced {
		t.Unpriced[i] = c.text(model)
	}
	return t
}

// title redacts a session's title or an agent's description, and removes one that quotes a step that the user left out.
// It cuts after it has redacted: in "…for Project Night…", no one could tell that "Project Nightjar" was a term.
func (c *copier) title(title, uncut string, agent int, call *transcript.Step) string {
	if call != nil && slices.Contains(c.options.Drop, call.ID.String()) {
		return ""
	}
	for _, chosen := range c.choices[agent] {
		asked := chosen.step.Kind == transcript.Prompt || chosen.step.Kind == transcript.Command ||
			chosen.step.Kind == transcript.Message
		if asked && chosen.reason != "" && chosen.reason != Absent && quotes(title, chosen.step) {
			return ""
		}
	}
	if uncut != "" {
		return transcript.Shorten(c.text(uncut))
	}
	if !c.options.NoRedact {
		title = withoutOpenQuote(title)
	}
	return c.text(title)
}

// withoutOpenQuote shortens a title that came to Banyan already cut inside a quotation, as a bundle's may:
// no pattern knows the first words of a passphrase.
func withoutOpenQuote(title string) string {
	for _, quote := range []byte("\"'`") {
		if at := strings.LastIndexByte(title, quote); at > 0 && strings.HasSuffix(title, "…") &&
			strings.IndexByte(" =:(", title[at-1]) >= 0 {
			title = title[:at] + "…"
		}
	}
	return title
}

// note records where the steps that others point to will be, and which paths are shown.
func (c *copier) note(a *transcript.Agent, index int) {
	for i, chosen := range c.choices[index] {
		step := chosen.step
		if step.Links != nil || step.Kind == transcript.Result || step.Kind == transcript.Notice ||
			step.Kind == transcript.Message {
			c.copied[step] = transcript.StepRef{Agent: c.copies[a], Index: i}
		}
		if step.Detail != nil && (chosen.reason == "" || chosen.reason == Absent) {
			for _, path := range step.Detail.Paths {
				c.shown[path] = true
			}
		}
	}
}

func (c *copier) steps(a *transcript.Agent, index int, thread *transcript.Thread) {
	to := c.copies[a]
	choices := c.choices[index]
	to.Steps = make([]transcript.Step, len(choices))
	events := make([]transcript.Event, len(choices))
	at := make([]int, len(a.Steps)) // for each original step, the last copy up to it
	next := 0
	for i, chosen := range choices {
		to.Steps[i] = c.step(&chosen, &events[i])
		if !chosen.asBrief {
			for ; &a.Steps[next] != chosen.step; next++ {
				at[next] = i - 1
			}
			at[next] = i
			next++
		}
		to.Steps[i].Thread = thread
	}
	for ; next < len(at); next++ {
		at[next] = len(choices) - 1
	}
	for _, child := range a.Children {
		if child.At >= 0 {
			c.copies[child].At = at[child.At]
		}
	}
	for _, report := range a.Reports {
		if report.Told.Agent != nil {
			report.Told = c.copied[report.Told.Step()]
			if report.Told.Agent == nil {
				continue
			}
		}
		if index > 0 {
			to.Reports = append(to.Reports, report)
		}
	}
}

func (c *copier) step(chosen *choice, event *transcript.Event) transcript.Step {
	from := chosen.step
	if chosen.asBrief {
		from = new(asPrompt(from))
	}
	*event = transcript.Event{
		ID: from.ID, Call: cmp.Or(c.calls[from.Call], from.Call), Digest: from.Digest, Time: from.Time,
		Size: from.Size, Kind: from.Kind, Tool: from.Tool,
	}
	to := transcript.Step{Event: event, Paid: c.paid[from.Paid], Pair: -1, Flags: from.Flags}
	if chosen.reason != "" {
		to.Flags |= transcript.Omitted
	}
	if chosen.reason == Inherited { // it may be another session's
		return to
	}
	event.Name = c.text(from.Name)
	if d := from.Detail; d != nil {
		event.Detail = &transcript.Detail{Peer: c.text(d.Peer), Wait: d.Wait, Ran: d.Ran, Limit: d.Limit}
		event.Detail.Alters = c.text(d.Alters)
		for _, path := range d.Paths {
			event.Detail.Paths = append(event.Detail.Paths, c.path(path))
		}
	}
	if links := from.Links; links != nil {
		to.Links = &transcript.Links{About: c.copies[links.About], Circular: c.ids[links.Circular]}
		for _, started := range links.Started {
			to.Links.Started = append(to.Links.Started, c.copies[started])
		}
	}
	return to
}

// path redacts a file's name, or numbers it if only omitted steps name it: findings still see which steps share a file.
func (c *copier) path(path string) string {
	if c.shown[path] {
		return c.text(path)
	}
	if c.hidden[path] == "" {
		c.hidden[path] = fmt.Sprintf("[file %d]", len(c.hidden)+1)
	}
	return c.hidden[path]
}
