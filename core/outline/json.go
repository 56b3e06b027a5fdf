// Package outline writes trees of agents and their findings for the command line, as text and as JSON.
package outline

import (
	"bytes"
	"encoding/json"
	"math"
	"time"

	"banyan/core/cost"
	"banyan/core/render"
	"banyan/core/transcript"
)

// Tree is a session, or the part of it from one agent down.
type Tree struct {
	Session *transcript.Session
	Top     *transcript.Agent
}

// Trees returns the sessions' trees. If there is an agent, it is the top of the one session's.
func Trees(sessions []*transcript.Session, agent *transcript.Agent) []Tree {
	trees := make([]Tree, len(sessions))
	for i, s := range sessions {
		if trees[i] = (Tree{s, s.Root}); agent != nil {
			trees[i].Top = agent
		}
	}
	return trees
}

func totalOf(trees []Tree) transcript.Totals {
	var sum transcript.Totals
	for _, t := range trees {
		cost.Add(&sum, t.Top.Total)
	}
	return sum
}

type usage struct {
	Input      int64 `json:"input"`
	Output     int64 `json:"output"`
	CacheRead  int64 `json:"cache_read"`
	CacheWrite int64 `json:"cache_write"`
	LowerBound bool  `json:"lower_bound"`
}

type figures struct {
	Start      *string  `json:"start"`
	End        *string  `json:"end"`
	Usage      *usage   `json:"usage"`
	Cost       *float64 `json:"cost_usd"`
	TotalUsage *usage   `json:"total_usage"`
	TotalCost  *float64 `json:"total_cost_usd"`
}

type session struct {
	ID      string            `json:"id"`
	Format  string            `json:"format"`
	Title   string            `json:"title"`
	Project string            `json:"project"`
	Status  transcript.Status `json:"status"`
	figures
	Bill   *bill   `json:"client_bill,omitempty"`
	Agents []agent `json:"agents"`
}

type bill struct {
	Cost        float64  `json:"cost_usd"`
	Usage       *usage   `json:"usage"`
	Unaccounted *float64 `json:"unaccounted_usd"`
}

type agent struct {
	ID           string               `json:"id"`
	CallID       *string              `json:"call_id"`
	Kind         transcript.AgentKind `json:"kind"`
	Type         string               `json:"type"`
	TypeInferred bool                 `json:"type_inferred,omitempty"`
	Name         string               `json:"name"`
	Description  string               `json:"description"`
	Group        string               `json:"group"`
	Phase        string               `json:"phase,omitempty"`
	Model        string               `json:"model"`
	Status       transcript.Status    `json:"status"`
	LinkedBy     transcript.LinkedBy  `json:"linked_by"`
	figures
	Agents []agent `json:"agents"`
}

// JSON writes the trees as `banyan tree --json` does. With oneLine it is not indented.
func JSON(trees []Tree, problems []transcript.Problem, oneLine bool) ([]byte, error) {
	var doc struct {
		Sessions []session `json:"sessions"`
		Totals   struct {
			Usage    *usage   `json:"usage"`
			Cost     *float64 `json:"cost_usd"`
			Unpriced []string `json:"unpriced_models"`
		} `json:"totals"`
		Problems []transcript.Problem `json:"problems"`
	}
	total := totalOf(trees)
	doc.Sessions, doc.Problems = make([]session, len(trees)), append([]transcript.Problem{}, problems...)
	doc.Totals.Usage, doc.Totals.Cost, doc.Totals.Unpriced = usageOf(total), costOf(total), append([]string{}, total.Unpriced...)
	deepest := 0
	for i, t := range trees {
		doc.Sessions[i] = sessionOf(t)
		for _, a := range t.Session.Subtree(t.Top) {
			deepest = max(deepest, a.Depth)
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	if encoder.SetEscapeHTML(false); !oneLine && deepest < 20 { // indentation grows with the square of the depth
		encoder.SetIndent("", "  ")
	}
	err := encoder.Encode(doc)
	return render.TerminalJSON(out.Bytes()), err
}

func sessionOf(t Tree) session {
	s := t.Session
	out := session{ID: s.ID, Format: s.Format, Title: s.Title, Project: s.Project, Status: s.Root.Status, figures: figuresOf(s.Root)}
	out.Start, out.End = timeOf(s.Start), timeOf(s.End)
	if out.Agents = agentsOf(s.Root.Children); t.Top != s.Root {
		out.Agents = agentsOf([]*transcript.Agent{t.Top})
	}
	if s.Bill != nil {
		out.Bill = &bill{Cost: rounded(s.Bill.CostUSD), Usage: usageOf(transcript.Totals{Usage: s.Bill.Usage, Recorded: s.Bill.Usage.Prompt() > 0})}
		if gap, known := s.Unaccounted(); known {
			out.Bill.Unaccounted = new(rounded(gap))
		}
	}
	return out
}

func agentsOf(agents []*transcript.Agent) []agent {
	out := make([]agent, len(agents))
	for i, a := range agents {
		out[i] = agent{
			ID: a.ID, Kind: a.Kind, Type: a.Type, TypeInferred: a.TypeInferred, Name: a.Name, Description: a.Description, Group: a.Group,
			Phase: a.Phase, Model: a.Model, Status: a.Status, LinkedBy: a.LinkedBy, figures: figuresOf(a), Agents: agentsOf(a.Children),
		}
		if a.CallID != "" {
			out[i].CallID = &a.CallID
		}
	}
	return out
}

func figuresOf(a *transcript.Agent) figures {
	return figures{timeOf(a.Start), timeOf(a.End), usageOf(a.Own), costOf(a.Own), usageOf(a.Total), costOf(a.Total)}
}

func timeOf(t transcript.Time) *string {
	if t == 0 {
		return nil
	}
	return new(time.UnixMilli(t).UTC().Format("2006-01-02T15:04:05.000Z"))
}

func usageOf(t transcript.Totals) *usage {
	if !t.Recorded {
		return nil
	}
	return &usage{t.Usage.Input, t.Usage.Output, t.Usage.CacheRead, t.Usage.CacheWrite, t.LowerBound}
}

func costOf(t transcript.Totals) *float64 {
	if !t.Priced {
		return nil
	}
	return new(rounded(t.Cost.Sum()))
}

// rounded hides the noise that the order of adding leaves.
func rounded(dollars float64) float64 { return math.Round(dollars*1e9)/1e9 + 0 }
