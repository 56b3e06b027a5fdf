package outline

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"banyan/core/report"
	"banyan/core/text"
	"banyan/core/transcript"
)

// Text draws the scope's trees for a terminal of the given width, or 0 if there is none.
func Text(scope report.Scope, width int, now time.Time) []byte {
	var out bytes.Buffer
	for _, run := range slices.Backward(scope.Runs()) { // the latest ends up next to the prompt
		tree := run.Tree(report.StartOrder)
		writeHeading(&out, tree)
		writeTable(&out, tree.Nodes, width, now)
		out.WriteByte('\n')
	}
	writeTotal(&out, len(scope.Sessions), scope.Total())
	return out.Bytes()
}

func writeTotal(out *bytes.Buffer, sessions int, total report.Spend) {
	out.WriteString(text.Count(sessions, "session"))
	if total.Tokens == nil {
		out.WriteString("; usage not recorded\n")
		return
	}
	prices := "list"
	if total.Custom {
		prices = "custom"
	}
	usage := total.Totals.Usage
	output := text.Tokens(usage.Output)
	if total.LowerBound {
		output = "≥" + output
	}
	fmt.Fprintf(out, ": %s at %s prices; tokens: %s in, %s out, %s cache read, %s cache write\n",
		total, prices, text.Tokens(usage.Input), output, text.Tokens(usage.CacheRead), text.Tokens(usage.CacheWrite))
	if total.USD != nil && !total.Custom {
		fmt.Fprintf(out, "The list is that of %s.\n", report.ListDate())
	}
	if total.Likely != nil {
		fmt.Fprintf(out, "Likely %s, with the output that the client did not count.\n", text.Estimate(*total.Likely))
	}
	named := slices.DeleteFunc(slices.Clone(total.Unpriced), func(model string) bool {
		return model == transcript.UnknownModel
	})
	if len(named) > 0 {
		models := text.Line(strings.Join(named, ", "), 200)
		fmt.Fprintf(out, "No price is known for %s; give one with --prices.\n", models)
	}
	if len(named) < len(total.Unpriced) {
		out.WriteString("Some usage is on record without its model, and so has no price.\n")
	}
}

func writeHeading(out *bytes.Buffer, tree report.Tree) {
	facts := []string{tree.Session, tree.Project}
	if tree.Start != 0 {
		facts = append(facts, time.UnixMilli(tree.Start).Format("2006-01-02 15:04"), text.Duration(tree.End-tree.Start))
	}
	fmt.Fprintf(out, "%s\n%s\n", text.Line(cmp.Or(tree.Title, "Untitled session"), 120), text.Line(joinFacts(facts), 0))
	bill := tree.Bill
	if bill == nil || tree.Nodes[0].Kind != transcript.Main {
		return
	}
	fmt.Fprintf(out, "The client's own bill: %s", text.Dollars(bill.USD))
	if bill.WithOrigin {
		out.WriteString(", with the session that this one was forked from")
	} else if bill.Unaccounted != nil && *bill.Unaccounted >= 0.005 {
		fmt.Fprintf(out, ", of which the lines do not account for %s", text.Dollars(*bill.Unaccounted))
	}
	out.WriteByte('\n')
}

func joinFacts(facts []string) string {
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · ")
}

const (
	// mostIndent is the depth from which a number stands for the branches.
	mostIndent   = 12
	figuresWidth = 44 // beside the status
	figuresLine  = "  %-*s %10s %10s %12s  %s"
)

func writeTable(out *bytes.Buffer, nodes []report.TreeNode, width int, now time.Time) {
	statusWidth := len(transcript.Completed)
	for _, node := range nodes {
		statusWidth = max(statusWidth, len(statusText(node, now)))
	}
	room := 72
	if width > 0 {
		room = max(width-figuresWidth-statusWidth, 30)
	}
	names := branchLines(nodes)
	widest := len("Agent")
	for i, node := range nodes {
		names[i] += text.Fit(text.Line(label(node), 0), max(room-text.Width(names[i]), 16))
		widest = max(widest, text.Width(names[i]))
	}
	fmt.Fprintf(out, "%s"+figuresLine+"\n", text.Pad("Agent", widest), statusWidth, "Status", "Own", "Total", "Time", "Id")
	for i, node := range nodes {
		parts := []string{text.Pad(names[i], widest) + figuresText(node, statusWidth, now)}
		for _, note := range node.Notes {
			parts = append(parts, strings.ReplaceAll(note.Kind, "_", " "))
		}
		out.WriteString(strings.TrimRight(strings.Join(parts, "  ! "), " ") + "\n")
	}
}

// branchLines draws the lines that lead to each node, such as "│  └─ ".
func branchLines(nodes []report.TreeNode) []string {
	lines := make([]string, len(nodes))
	var above []string // for each level, what is drawn beside the nodes below it
	for i, node := range nodes {
		if node.Parent < 0 {
			continue
		}
		fork, onward := "├─ ", "│  "
		isLast := i+node.Below == node.Parent+nodes[node.Parent].Below
		if isLast {
			fork = "└─ "
			onward = "   "
		}
		depth := node.Level - 1
		lines[i] = strings.Join(above[:min(depth, mostIndent)-1], "") + fork
		if depth > mostIndent {
			lines[i] += fmt.Sprintf("(%d) ", depth)
		}
		above = append(above[:depth-1], onward)
	}
	return lines
}

func statusText(node report.TreeNode, now time.Time) string {
	switch {
	case node.Status == transcript.Failed:
		return "FAILED"
	case node.QuietFrom != 0 && now.UnixMilli() >= node.QuietFrom:
		return "no end on record"
	}
	return string(node.Status)
}

func figuresText(node report.TreeNode, statusWidth int, now time.Time) string {
	took := "-"
	if node.Start != 0 {
		took = text.Duration(node.End - node.Start)
	}
	id := ""
	if node.Kind != transcript.Main && node.Members == 0 {
		id = text.Line(node.ID, 0)
	}
	return fmt.Sprintf(figuresLine, statusWidth, statusText(node, now),
		spendText(node.Own), spendText(node.Total), took, id)
}

func spendText(spend report.Spend) string {
	if spend.Tokens == nil {
		return "-"
	}
	return spend.String()
}

// label names a node, with its type or kind in brackets unless that is the usual one.
func label(node report.TreeNode) string {
	tag := node.Type
	switch {
	case node.Members > 0:
		tag = text.Count(node.Members, "agent")
	case node.Kind != transcript.Ordinary && node.Kind != transcript.Main:
		tag = string(node.Kind)
	case node.TypeInferred:
		tag += ", inferred"
	case node.PlainType:
		tag = ""
	}
	if tag == "" {
		return node.FullLabel
	}
	return node.FullLabel + " [" + tag + "]"
}
