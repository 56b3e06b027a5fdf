package rows

import (
	"fmt"
	"reflect"
	"slices"

	"banyan/core/transcript"
)

// How much a Reader remembers: the views of a few panes, the steps being paged, and the rows lately shown.
const (
	keptViews   = 12
	keptDetails = 8
	keptRows    = 4000
)

// MaxWindow is the most rows that one window has.
const MaxWindow = 500

// Start stands where a step's id would, and names an agent as a whole: its block, or its brief and result.
const Start = "start"

// Reader answers for one session.
type Reader struct {
	session *transcript.Session
	agents  map[string]*transcript.Agent
	views   []*arrangement
	details []*detail
	drawn   map[slot]Row
}

// New returns a reader of a session.
func New(session *transcript.Session) *Reader {
	r := &Reader{session: session, agents: map[string]*transcript.Agent{"": session.Root}, drawn: map[slot]Row{}}
	for _, agent := range slices.Backward(session.Agents[1:]) {
		if agent.CallID != "" {
			r.agents[agent.CallID] = agent // it went by that id until its log arrived
		}
	}
	for _, agent := range session.Agents {
		r.agents[agent.ID] = agent
	}
	return r
}

// RowID names a row by an agent's id and a step's id, or Start.
type RowID struct {
	Agent string `json:"agent"`
	Step  string `json:"step"`
}

// Anchor is a row to bring into view: the one at RowID if the view has it, else the one under way at Time.
type Anchor struct {
	RowID
	Time transcript.Time `json:"time,omitempty"`
	// Reveal changes the view as little as will give it the row: its focus, open agents and filter.
	Reveal bool `json:"reveal,omitempty"`
}

// Window is some consecutive rows of a view.
type Window struct {
	View  View  `json:"view"`
	Total int   `json:"total"`
	First int   `json:"first"`
	At    int   `json:"at"` // the anchor's row
	Rows  []Row `json:"rows"`
}

// Window gives count rows from first on. With an anchor, first counts from the anchor's row.
func (r *Reader) Window(view View, anchor *Anchor, first, count int) (Window, error) {
	return r.window(view, anchor, first, count, func(Row) int { return 1 })
}

// Screen is Window with first and count in lines of the screen, of which an open row fills several.
func (r *Reader) Screen(view View, anchor *Anchor, first, count int) (Window, error) {
	return r.window(view, anchor, first, count, func(row Row) int {
		if row.Detail == nil {
			return 1
		}
		return 1 + row.Detail.Lines
	})
}

func (r *Reader) window(view View, anchor *Anchor, first, count int, size func(Row) int) (Window, error) {
	all := r.arranged(view)
	at := 0
	if anchor != nil {
		target, found := r.slotOf(anchor.RowID)
		if anchor.Reveal && !found {
			return Window{}, fmt.Errorf("this session has no step %q", anchor.Step)
		}
		if anchor.Reveal {
			all = r.reveal(view, target)
		}
		at = all.index(target)
		if !found || at < 0 {
			at = all.indexAt(anchor.Time)
		}
	}
	total := len(all.slots)
	count = max(0, min(count, MaxWindow, total))
	first = max(0, min(at+first, total-count))
	pivot := max(first, min(at, first+count))
	outwards := func(from, by, room int) []Row {
		rows := []Row{}
		for i := from; room > 0; i += by {
			rows = append(rows, r.row(all, all.slots[i]))
			room -= size(rows[len(rows)-1])
		}
		return rows
	}
	above := outwards(pivot-1, -1, pivot-first)
	slices.Reverse(above)
	below := outwards(pivot, 1, first+count-pivot)
	return Window{View: all.view, Total: total, First: pivot - len(above), At: at, Rows: append(above, below...)}, nil
}

// NextError finds the error after a place, or before it, in closed agents too. It wraps around at the end.
func (r *Reader) NextError(view View, from RowID, backwards bool) (RowID, bool) {
	view.AllOpen = true
	view.Toggled = nil
	all := r.arranged(view)
	total := len(all.slots)
	at := -1
	if target, found := r.slotOf(from); found {
		at = all.index(target)
	}
	direction := 1
	if backwards {
		direction = total - 1
		at = max(at, 0)
	}
	for range total {
		at = (at + direction) % total
		if s := all.slots[at]; all.isError(s) {
			return r.idOf(s), true
		}
	}
	return RowID{}, false
}

// ToolUse is how often a tool was called.
type ToolUse struct {
	ID    string `json:"id"` // its name as logged, for StepFilter.Tools
	Name  string `json:"name"`
	Calls int    `json:"calls"`
}

// Tools lists the tools that the session called, the most used first.
func (r *Reader) Tools() []ToolUse {
	tools := []ToolUse{}
	index := map[string]int{}
	for _, step := range r.session.Steps() {
		if step.Kind != transcript.Call || step.Flags.Has(transcript.Inherited) {
			continue
		}
		if _, ok := index[step.Name]; !ok {
			index[step.Name] = len(tools)
			tools = append(tools, ToolUse{ID: step.Name, Name: step.Name})
		}
		tools[index[step.Name]].Calls++
	}
	slices.SortStableFunc(tools, func(a, b ToolUse) int { return b.Calls - a.Calls })
	return tools
}

func (r *Reader) arranged(view View) *arrangement {
	focus, ok := r.agents[view.Focus]
	if !ok {
		focus = r.session.Root
	}
	view.Focus = focus.ID
	at := slices.IndexFunc(r.views, func(kept *arrangement) bool {
		return reflect.DeepEqual(&kept.view, &view)
	})
	if at >= 0 {
		return r.views[at]
	}
	all := arrange(r.session, focus, view)
	r.views = append([]*arrangement{all}, r.views[:min(len(r.views), keptViews-1)]...)
	return all
}

// slotOf finds the row that shows a place. A link may name the step alone.
func (r *Reader) slotOf(id RowID) (slot, bool) {
	agent, known := r.agents[id.Agent]
	if id.Step == Start && known {
		return slot{int32(agent.Index), blockSlot}, true
	}
	if id.Step == "" {
		return slot{}, false
	}
	stepID := transcript.ParseKey(id.Step)
	agents := r.session.Agents
	if known {
		agents = slices.Concat([]*transcript.Agent{agent}, agents)
	}
	for _, agent := range agents {
		for index := range agent.Steps {
			if agent.Steps[index].ID == stepID {
				return slotOfStep(agent, index), true
			}
		}
	}
	return slot{}, false
}

func slotOfStep(agent *transcript.Agent, index int) slot {
	step := &agent.Steps[index]
	if step.Kind == transcript.Result && step.Pair >= 0 && len(agent.Steps[step.Pair].Started()) == 0 {
		index = int(step.Pair)
	}
	for continuesRun(agent, index) {
		index--
	}
	if child := soleAgentOf(agent, index); child != nil {
		return slot{int32(child.Index), blockSlot}
	}
	return slot{int32(agent.Index), int32(index)}
}

func (r *Reader) idOf(s slot) RowID {
	agent := r.session.Agents[s.agent]
	if s.step < 0 {
		return RowID{agent.ID, Start}
	}
	return RowID{agent.ID, agent.Steps[s.step].ID.String()}
}

func (r *Reader) reveal(view View, target slot) *arrangement {
	all := r.arranged(view)
	if all.index(target) >= 0 {
		return all
	}
	agent := r.session.Agents[target.agent]
	focus := all.focus
	if agent == focus && target.step == blockSlot && view.Layout == Alone {
		return all
	}
	if agent.Index < focus.Index || agent.Index > focus.Index+focus.Below {
		focus = r.session.Root
	}
	view.Focus = focus.ID
	if target.step == blockSlot && agent != focus {
		agent = agent.Parent
	}
	toggled := set(view.Toggled)
	for ; agent != focus; agent = agent.Parent {
		toggled[agent.ID] = !view.AllOpen
	}
	view.Toggled = nil
	for _, agent := range r.session.Agents {
		if toggled[agent.ID] {
			view.Toggled = append(view.Toggled, agent.ID)
		}
	}
	all = r.arranged(view)
	if all.index(target) < 0 {
		view.Filter = StepFilter{}
		all = r.arranged(view)
	}
	return all
}

// index finds a row, or gives -1. The focused agent has its brief and result in place of a block.
func (r *arrangement) index(target slot) int {
	if target == (slot{int32(r.focus.Index), blockSlot}) {
		target.step = exchangeSlot
	}
	return slices.Index(r.slots, target)
}

// indexAt finds the last row that began by a time, or the first of several that began with it.
func (r *arrangement) indexAt(t transcript.Time) int {
	found := 0
	var latest transcript.Time
	for i, s := range r.slots {
		if began := timeOf(r.session.Agents[s.agent], s.step); began > latest && began <= t {
			found = i
			latest = began
		}
	}
	return found
}

func timeOf(agent *transcript.Agent, step int32) transcript.Time {
	if step < 0 {
		return startOf(agent)
	}
	return agent.Steps[step].Time
}

// isError reports whether a row is a stop for NextError. A failed call's result is not a second one.
func (r *arrangement) isError(s slot) bool {
	agent := r.session.Agents[s.agent]
	if s.step < 0 {
		return s.step == blockSlot && (agent.Status == transcript.Failed ||
			replacesItsCall(agent) && agent.CallRef().Failed())
	}
	step := &agent.Steps[s.step]
	return (transcript.StepRef{Agent: agent, Index: int(s.step)}).Failed() &&
		(step.Kind != transcript.Result || step.Pair < 0)
}
