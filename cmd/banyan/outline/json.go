// Package outline prints reports for the command line, as text and as JSON. It derives no figure.
package outline

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"time"

	"banyan/core/report"
	"banyan/core/text"
	"banyan/core/transcript"
)

type usage struct {
	Input      int64 `json:"input"`
	Output     int64 `json:"output"`
	CacheRead  int64 `json:"cache_read"`
	CacheWrite int64 `json:"cache_write"`
	LowerBound bool  `json:"lower_bound"`
}

type figures struct {
	Start          *string  `json:"start"`
	End            *string  `json:"end"`
	Usage          *usage   `json:"usage"`
	Cost           *float64 `json:"cost_usd"`
	Estimated      *float64 `json:"estimated_cost_usd"`
	TotalUsage     *usage   `json:"total_usage"`
	TotalCost      *float64 `json:"total_cost_usd"`
	TotalEstimated *float64 `json:"total_estimated_cost_usd"`
}

type session struct {
	ID         string            `json:"id"`
	Format     string            `json:"format"`
	Title      string            `json:"title"`
	Project    string            `json:"project"`
	Repository string            `json:"repository"`
	Status     transcript.Status `json:"status"`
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

type totals struct {
	Usage     *usage   `json:"usage"`
	Cost      *float64 `json:"cost_usd"`
	Estimated *float64 `json:"estimated_cost_usd"`
	Unpriced  []string `json:"unpriced_models"`
}

type document struct {
	Sessions []session            `json:"sessions"`
	Totals   totals               `json:"totals"`
	Problems []transcript.Problem `json:"problems"`
}

// deepestIndented bounds the output: indentation grows with the square of the depth.
const deepestIndented = 19

// JSON writes the scope's trees as `banyan tree --json` does. With oneLine it is not indented.
func JSON(scope report.Scope, problems []transcript.Problem, oneLine bool) ([]byte, error) {
	total := scope.Total()
	doc := document{
		Sessions: []session{},
		Totals:   totals{usageOf(total), costOf(total), estimateOf(total), append([]string{}, total.Unpriced...)},
		Problems: append([]transcript.Problem{}, problems...),
	}
	deepest := 0
	for _, run := range scope.Runs() {
		tree := run.Tree(report.StartOrder)
		doc.Sessions = append(doc.Sessions, sessionOf(tree))
		for _, node := range tree.Nodes {
			deepest = max(deepest, node.Depth)
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if !oneLine && deepest <= deepestIndented {
		encoder.SetIndent("", "  ")
	}
	err := encoder.Encode(doc)
	return text.TerminalJSON(out.Bytes()), err
}

func sessionOf(tree report.Tree) session {
	out := session{
		ID:         tree.Session,
		Format:     tree.Format,
		Title:      tree.Title,
		Project:    tree.Project,
		Repository: tree.Repository,
		Status:     tree.Main.Status,
		figures:    figuresOf(tree.Main),
	}
	out.Start = timeOf(tree.Start)
	out.End = timeOf(tree.End)
	// The JSON has agents alone, in order of start: no group, and housekeeping where it happened.
	nodes := slices.DeleteFunc(tree.Nodes, func(node report.TreeNode) bool {
		return node.Members > 0 || node.Kind == transcript.Main
	})
	slices.SortFunc(nodes, func(x, y report.TreeNode) int { return x.Index - y.Index })
	out.Agents = nest(nodes)
	if b := tree.Bill; b != nil {
		out.Bill = &bill{Cost: rounded(b.USD)}
		if b.Usage.Prompt() > 0 {
			out.Bill.Usage = &usage{b.Usage.Input, b.Usage.Output, b.Usage.CacheRead, b.Usage.CacheWrite, false}
		}
		if b.Unaccounted != nil {
			out.Bill.Unaccounted = new(rounded(*b.Unaccounted))
		}
	}
	return out
}

// nest makes trees of some siblings, each of which is followed by all below it.
func nest(nodes []report.TreeNode) []agent {
	agents := []agent{}
	for len(nodes) > 0 {
		end := 1
		for end < len(nodes) && nodes[end].Depth > nodes[0].Depth {
			end++
		}
		a := agentOf(nodes[0])
		a.Agents = nest(nodes[1:end])
		agents = append(agents, a)
		nodes = nodes[end:]
	}
	return agents
}

func agentOf(node report.TreeNode) agent {
	out := agent{
		ID:           node.ID,
		Kind:         node.Kind,
		Type:         node.Type,
		TypeInferred: node.TypeInferred,
		Name:         node.Name,
		Description:  node.Description,
		Group:        node.Group,
		Phase:        node.Phase,
		Model:        node.Model,
		Status:       node.Status,
		LinkedBy:     node.LinkedBy,
		figures:      figuresOf(node),
	}
	if node.CallID != "" {
		out.CallID = &node.CallID
	}
	return out
}

func figuresOf(node report.TreeNode) figures {
	own, total := node.Own, node.Total
	return figures{
		timeOf(node.Start), timeOf(node.End),
		usageOf(own), costOf(own), estimateOf(own),
		usageOf(total), costOf(total), estimateOf(total),
	}
}

func timeOf(t transcript.Time) *string {
	if t == 0 {
		return nil
	}
	return new(time.UnixMilli(t).UTC().Format("2006-01-02T15:04:05.000Z"))
}

func usageOf(spend report.Spend) *usage {
	if spend.Tokens == nil {
		return nil
	}
	u := spend.Totals.Usage
	return &usage{u.Input, u.Output, u.CacheRead, u.CacheWrite, spend.LowerBound}
}

func costOf(spend report.Spend) *float64 {
	if spend.USD == nil {
		return nil
	}
	return new(rounded(*spend.USD))
}

func estimateOf(spend report.Spend) *float64 {
	if spend.Likely == nil {
		return costOf(spend)
	}
	return new(rounded(*spend.Likely))
}

// rounded hides the noise that the order of adding leaves.
func rounded(dollars float64) float64 { return math.Round(dollars*1e9)/1e9 + 0 }
