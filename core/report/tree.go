package report

import (
	"cmp"
	"fmt"
	"slices"

	"banyan/core/cost"
	"banyan/core/formats"
	"banyan/core/transcript"
)

// agentColors is how many colours the page has besides that of the session's own thread.
const agentColors = 9

// TreeOrder is a way to sort siblings.
type TreeOrder string

// The orders.
const (
	StartOrder    TreeOrder = "start"
	CostOrder     TreeOrder = "cost"
	DurationOrder TreeOrder = "duration"
)

// TreeOrders lists every TreeOrder.
var TreeOrders = []TreeOrder{StartOrder, CostOrder, DurationOrder}

// Tree is who delegated to whom in a run. Its heading is always that of the whole session.
type Tree struct {
	Session    string          `json:"session"`
	Title      string          `json:"title"` // "" if nothing names it
	Project    string          `json:"project"`
	Repository string          `json:"repository"`
	Format     string          `json:"format"`
	Resume     string          `json:"resume,omitempty"` // the command that goes on with it in its client
	Received   bool            `json:"received,omitempty"`
	Start      transcript.Time `json:"start"`
	End        transcript.Time `json:"end"`
	Agents     int             `json:"agents"` // below the top one, housekeeping aside
	Failed     int             `json:"failed"` // the top one too
	Bill       *Bill           `json:"bill,omitempty"`
	Nodes      []TreeNode      `json:"nodes"` // the top agent first, then each node before its children

	Main TreeNode `json:"-"` // the session's own thread, even where the run starts below it
}

// Bill is what the client itself recorded as the session's cost.
type Bill struct {
	USD         float64  `json:"usd"`
	Unaccounted *float64 `json:"unaccounted"` // nil if the bill and the files cannot be compared
	WithOrigin  bool     `json:"withOrigin,omitempty"`

	Usage transcript.Usage `json:"-"`
}

// TreeNode is an agent, or a group of sibling agents.
type TreeNode struct {
	ID           string               `json:"id"`
	CallID       string               `json:"callId,omitempty"` // the id that it went by until its log arrived
	Parent       int                  `json:"parent"`           // its index in Nodes, or -1
	Below        int                  `json:"below"`            // how many of the nodes that follow are under it
	Level        int                  `json:"level"`            // 1 for the top
	Depth        int                  `json:"depth"`            // how many delegations lie above it. It counts no group
	Kind         transcript.AgentKind `json:"kind"`
	Members      int                  `json:"members,omitempty"` // set on a group
	Label        string               `json:"label"`
	FullLabel    string               `json:"fullLabel"` // with a teammate's name first
	Name         string               `json:"name,omitempty"`
	Type         string               `json:"type,omitempty"`
	TypeInferred bool                 `json:"typeInferred,omitempty"`
	Model        string               `json:"model,omitempty"`
	Status       transcript.Status    `json:"status"`
	// QuietFrom is when a status that has not ended is to be shown as "no end on record". It is 0 for the others.
	QuietFrom   transcript.Time     `json:"quietFrom,omitempty"`
	FailedBelow int                 `json:"failedBelow,omitempty"`
	LinkedBy    transcript.LinkedBy `json:"linkedBy,omitempty"`
	Background  bool                `json:"background,omitempty"`
	Notes       []Note              `json:"notes,omitempty"`
	Color       int                 `json:"color"`
	Start       transcript.Time     `json:"start"`
	End         transcript.Time     `json:"end"`
	Own         Spend               `json:"own"`
	Total       Spend               `json:"total"`

	Index                     int    `json:"-"` // orders agents by start, each before its children
	Description, Group, Phase string `json:"-"`
	PlainType                 bool   `json:"-"` // Type is its client's usual one
}

// Note is a problem of an agent's.
type Note struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

// Tree lists the run's agents, with the spawns of a teammate and the agents of a workflow in groups.
func (r *Run) Tree(order TreeOrder) Tree {
	s := r.session
	tree := Tree{
		Session: s.ID, Title: s.Title, Project: s.Project, Format: s.Format, Received: s.Received,
		Start: s.Start, End: s.End, Repository: s.Repository, Resume: resumeCommand(s),
	}
	tree.Agents, tree.Failed = census(r.agents)
	if s.Bill != nil {
		tree.Bill = &Bill{USD: s.Bill.CostUSD, WithOrigin: s.Bill.WithOrigin, Usage: s.Bill.Usage}
		if dollars, known := s.Unaccounted(); known {
			tree.Bill.Unaccounted = &dollars
		}
	}
	layout := treeLayout{order: order, colors: colorsOf(s), plainType: formats.All.Named(s.Format).PlainType}
	layout.add(r.branches()[r.top.ID], -1, 1)
	tree.Nodes = layout.nodes
	markQuiet(tree.Nodes)
	tree.Main = layout.nodeOf(branchOf(s.Root))
	return tree
}

// colorsOf gives out colours in order of start, so that none changes as a session grows.
// A teammate's spawns share one, and housekeeping has its parent's.
func colorsOf(s *transcript.Session) []int {
	colors := make([]int, len(s.Agents))
	byName := map[string]int{}
	given := 0
	byStart := func(x, y *transcript.Agent) int { return cmp.Compare(x.Start, y.Start) }
	for _, a := range slices.SortedStableFunc(slices.Values(s.Agents[1:]), byStart) {
		named := a.Kind == transcript.Teammate && a.Name != ""
		switch {
		case a.Kind == transcript.Housekeeping:
			colors[a.Index] = colors[a.Parent.Index]
		case named && byName[a.Name] != 0:
			colors[a.Index] = byName[a.Name]
		default:
			colors[a.Index] = 1 + given%agentColors
			given++
		}
		if named {
			byName[a.Name] = colors[a.Index]
		}
	}
	return colors
}

type treeLayout struct {
	order     TreeOrder
	colors    []int // by Agent.Index
	plainType string
	nodes     []TreeNode
}

// add appends a branch and all under it, and returns how many agents among them failed.
func (l *treeLayout) add(b *branch, parent, level int) int {
	node := l.nodeOf(b)
	node.Parent = parent
	node.Level = level
	if b.agent == nil && node.Kind != transcript.Teammate {
		node.Color = l.nodes[parent].Color // its members have colours of their own
	}
	at := len(l.nodes)
	l.nodes = append(l.nodes, node)
	failed := 0
	for _, child := range slices.SortedStableFunc(slices.Values(b.children), l.compare) {
		failed += l.add(child, at, level+1)
	}
	l.nodes[at].Below = len(l.nodes) - at - 1
	l.nodes[at].FailedBelow = failed
	if b.agent != nil && b.agent.Status == transcript.Failed {
		failed++
	}
	return failed
}

func (l *treeLayout) nodeOf(b *branch) TreeNode {
	a := b.agents()[0]
	node := TreeNode{
		ID:        b.id,
		Depth:     a.Depth,
		Kind:      a.Kind,
		Members:   len(b.members),
		Label:     b.label,
		FullLabel: b.label,
		Status:    groupStatus(b.agents(), func(a *transcript.Agent) transcript.Status { return a.Status }),
		Color:     l.colors[a.Index],
		Start:     b.start,
		End:       b.end,
		Own:       spendOf(b.own),
		Total:     spendOf(b.total),
	}
	if b.agent == nil {
		return node
	}
	node.FullLabel = a.FullLabel()
	node.Name = a.Name
	node.Type = a.Type
	node.TypeInferred = a.TypeInferred
	node.PlainType = a.Type == l.plainType
	node.Model = a.Model
	node.LinkedBy = a.LinkedBy
	node.Background = a.Background
	node.Notes = notesOf(a)
	node.Index = a.Index
	node.CallID = a.CallID
	node.Description = a.Description
	node.Group = a.Group
	node.Phase = a.Phase
	return node
}

// compare leaves siblings in order of start unless another is asked for. Housekeeping comes last.
func (l *treeLayout) compare(x, y *branch) int {
	isHousekeeping := func(b *branch) bool { return b.agents()[0].Kind == transcript.Housekeeping }
	switch {
	case isHousekeeping(x) && !isHousekeeping(y):
		return 1
	case isHousekeeping(y) && !isHousekeeping(x):
		return -1
	case l.order == CostOrder:
		return cost.Costlier(&x.total, &y.total)
	case l.order == DurationOrder:
		return cmp.Compare(y.end-y.start, x.end-x.start)
	}
	return 0
}

// notesOf gives the first of each kind of problem that an agent has.
func notesOf(a *transcript.Agent) []Note {
	var notes []Note
	for _, p := range a.Problems {
		if !slices.ContainsFunc(notes, func(n Note) bool { return n.Kind == p.Kind }) {
			notes = append(notes, Note{p.Kind, p.Message})
		}
	}
	for i := range a.Steps {
		if step := &a.Steps[i]; step.Flags.Has(transcript.IsError) && step.Kind == transcript.Damage {
			return append(notes, Note{transcript.BadLine, fmt.Sprintf("Line %d of its log could not be read.", step.Line)})
		}
	}
	return notes
}
