package query

import (
	"cmp"
	"fmt"
	"slices"

	"banyan/core/cost"
	"banyan/core/transcript"
)

func init() { register("tree", sessionTree) }

// agentColors is how many colours the page has besides that of the session's own thread.
const agentColors = 9

type treeRequest struct {
	Session string `json:"session"`
	Order   string `json:"order"` // start, cost or duration
}

type treeAnswer struct {
	Session  string          `json:"session"`
	Title    string          `json:"title"`
	Project  string          `json:"project"`
	Format   string          `json:"format"`
	Start    transcript.Time `json:"start"`
	End      transcript.Time `json:"end"`
	Agents   int             `json:"agents"`
	Failed   int             `json:"failed"`
	Problems int             `json:"problems"`
	Bill     *treeBill       `json:"bill,omitempty"`
	Gaps     []stretch       `json:"gaps,omitempty"`
	Peak     int             `json:"peak"`
	Mean     float64         `json:"mean"`
	Nodes    []treeNode      `json:"nodes"`
}

type treeBill struct {
	USD         float64  `json:"usd"`
	Unaccounted *float64 `json:"unaccounted"` // nil if the two cannot be compared
	WithOrigin  bool     `json:"withOrigin,omitempty"`
}

type treeNode struct {
	ID           string               `json:"id"`
	Parent       int                  `json:"parent"`
	Below        int                  `json:"below"`
	Level        int                  `json:"level"`
	Depth        int                  `json:"depth"` // of its agent, or a group's agents
	Kind         transcript.AgentKind `json:"kind"`
	Members      int                  `json:"members,omitempty"`
	Label        string               `json:"label"`
	Name         string               `json:"name,omitempty"`
	Type         string               `json:"type,omitempty"`
	TypeInferred bool                 `json:"typeInferred,omitempty"`
	Model        string               `json:"model,omitempty"`
	Status       transcript.Status    `json:"status"`
	FailedBelow  int                  `json:"failedBelow,omitempty"`
	LinkedBy     transcript.LinkedBy  `json:"linkedBy,omitempty"`
	Background   bool                 `json:"background,omitempty"`
	Notes        []treeNote           `json:"notes,omitempty"`
	Color        int                  `json:"color"`
	Start        transcript.Time      `json:"start"`
	End          transcript.Time      `json:"end"`
	Own          Spend                `json:"own"`
	Total        Spend                `json:"total"`
}

type treeNote struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

func sessionTree(c *Call, in treeRequest) (treeAnswer, error) {
	s, all, clock, err := treeInTime(c, in.Session)
	if err != nil {
		return treeAnswer{}, err
	}
	out := treeAnswer{
		Session: s.ID, Title: sessionTitle(s), Project: s.Project, Format: s.Format, Start: s.Start, End: s.End,
		Problems: len(problemsOf(c, s)), Gaps: idleGaps(clock.concurrency.Levels), Peak: clock.concurrency.Peak, Mean: clock.concurrency.Mean,
	}
	out.Agents, out.Failed = transcript.Census(s.Agents[1:])
	if s.Bill != nil {
		out.Bill = &treeBill{USD: s.Bill.CostUSD, WithOrigin: s.Bill.WithOrigin}
		if dollars, known := s.Unaccounted(); known {
			out.Bill.Unaccounted = &dollars
		}
	}
	layout := treeLayout{order: in.Order, colors: colorsOf(s), nodes: make([]treeNode, 0, len(all))}
	layout.place(all[s.Root.ID], -1, 1)
	out.Nodes = layout.nodes
	return out, nil
}

// colorsOf gives out colours in order of start, so that none changes as a session grows.
// A teammate's spawns share one, and housekeeping has its parent's.
func colorsOf(s *transcript.Session) []int {
	colors := make([]int, len(s.Agents))
	byName := map[string]int{}
	given := 0
	for _, a := range slices.SortedStableFunc(slices.Values(s.Agents[1:]), func(x, y *transcript.Agent) int { return cmp.Compare(x.Start, y.Start) }) {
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
	order  string
	colors []int // by Agent.Index
	nodes  []treeNode
}

// place appends a branch and all under it, and returns how many agents among them failed.
func (l *treeLayout) place(b *branch, parent, level int) int {
	first := b.agents()[0]
	node := treeNode{
		ID: b.id, Parent: parent, Level: level, Depth: first.Depth, Kind: first.Kind, Members: len(b.members), Label: b.label,
		Status: groupStatus(b.agents(), func(a *transcript.Agent) transcript.Status { return a.Status }),
		Color:  l.colors[first.Index], Start: b.start, End: b.end, Own: spendOf(b.own), Total: spendOf(b.total),
	}
	if a := b.agent; a != nil {
		node.Name, node.Type, node.TypeInferred, node.Model = a.Name, a.Type, a.TypeInferred, a.Model
		node.LinkedBy, node.Background, node.Notes = a.LinkedBy, a.Background, notesOf(a)
	} else if first.Kind != transcript.Teammate {
		node.Color = l.nodes[parent].Color // its members have colours of their own
	}
	at := len(l.nodes)
	l.nodes = append(l.nodes, node)
	failed := 0
	for _, child := range slices.SortedStableFunc(slices.Values(b.children), l.compare) {
		failed += l.place(child, at, level+1)
	}
	l.nodes[at].Below, l.nodes[at].FailedBelow = len(l.nodes)-at-1, failed
	if b.agent != nil && b.agent.Status == transcript.Failed {
		failed++
	}
	return failed
}

// compare leaves siblings in order of start unless another is asked for. Housekeeping comes last.
func (l *treeLayout) compare(x, y *branch) int {
	chores := func(b *branch) bool { return b.agents()[0].Kind == transcript.Housekeeping }
	switch {
	case chores(x) && !chores(y):
		return 1
	case chores(y) && !chores(x):
		return -1
	case l.order == "cost":
		return cost.Costlier(&x.total, &y.total)
	case l.order == "duration":
		return cmp.Compare(y.end-y.start, x.end-x.start)
	}
	return 0
}

// notesOf gives the first of each kind of problem that an agent has.
func notesOf(a *transcript.Agent) []treeNote {
	var notes []treeNote
	for _, p := range a.Problems {
		if !slices.ContainsFunc(notes, func(n treeNote) bool { return n.Kind == p.Kind }) {
			notes = append(notes, treeNote{p.Kind, p.Message})
		}
	}
	for i := range a.Steps {
		if step := &a.Steps[i]; step.Kind == transcript.Damage && step.Flags.Has(transcript.IsError) {
			return append(notes, treeNote{transcript.BadLine, fmt.Sprintf("Line %d of its log could not be read.", step.Line)})
		}
	}
	return notes
}
