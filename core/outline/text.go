package outline

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"banyan/core/render"
	"banyan/core/transcript"
)

// Text draws the trees for a terminal of the given width, or 0 if there is none.
func Text(trees []Tree, width int) []byte {
	var out bytes.Buffer
	for _, t := range slices.Backward(trees) { // the latest ends up next to the prompt
		header(&out, t)
		table(&out, t, width)
		out.WriteByte('\n')
	}
	total := totalOf(trees)
	if !total.Recorded {
		fmt.Fprintf(&out, "%s; usage not recorded\n", render.Count(len(trees), "session"))
		return out.Bytes()
	}
	u, bound := total.Usage, ""
	if total.LowerBound {
		bound = "≥"
	}
	prices := "list"
	if total.CustomPrices {
		prices = "custom"
	}
	fmt.Fprintf(&out, "%s: %s at %s prices; tokens: %s in, %s%s out, %s cache read, %s cache write\n", render.Count(len(trees), "session"),
		render.Cost(total), prices, render.Tokens(u.Input), bound, render.Tokens(u.Output), render.Tokens(u.CacheRead), render.Tokens(u.CacheWrite))
	if len(total.Unpriced) > 0 {
		fmt.Fprintf(&out, "No price is known for %s; give one with --prices.\n", render.Line(strings.Join(total.Unpriced, ", "), 200))
	}
	return out.Bytes()
}

func header(out *bytes.Buffer, t Tree) {
	s := t.Session
	facts := []string{s.ID, s.Project}
	if s.Start != 0 {
		facts = append(facts, time.UnixMilli(s.Start).Format("2006-01-02 15:04"), render.Duration(s.End-s.Start))
	}
	fmt.Fprintf(out, "%s\n%s\n", render.Line(cmp.Or(s.Title, "Untitled session"), 120), render.Line(join(" · ", facts...), 0))
	if s.Bill == nil || t.Top != s.Root {
		return
	}
	fmt.Fprintf(out, "The client's own bill: %s", render.Dollars(s.Bill.CostUSD))
	switch gap, known := s.Unaccounted(); {
	case s.Bill.WithOrigin:
		out.WriteString(", with the session that this one was forked from")
	case known && gap >= 0.005:
		fmt.Fprintf(out, ", of which the lines do not account for %s", render.Dollars(gap))
	}
	out.WriteByte('\n')
}

func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), separator)
}

// mostIndent is the depth from which a number stands for the branches.
const mostIndent = 12

func table(out *bytes.Buffer, t Tree, width int) {
	const figuresWidth = 53
	type row struct {
		name  string
		agent *transcript.Agent
	}
	most := 72
	if width > 0 {
		most = max(width-figuresWidth, 30)
	}
	var rows []row
	branches, widest := []string{}, len("Agent")
	for _, a := range t.Session.Subtree(t.Top) {
		prefix := ""
		if depth := a.Depth - t.Top.Depth; depth > 0 {
			fork, onward := "├─ ", "│  "
			if siblings := a.Parent.Children; siblings[len(siblings)-1] == a {
				fork, onward = "└─ ", "   "
			}
			if prefix = strings.Join(branches[:min(depth, mostIndent)-1], "") + fork; depth > mostIndent {
				prefix += fmt.Sprintf("(%d) ", depth)
			}
			branches = append(branches[:depth-1], onward)
		}
		name := prefix + render.Line(label(a), max(most-utf8.RuneCountInString(prefix), 16))
		rows, widest = append(rows, row{name, a}), max(widest, utf8.RuneCountInString(name))
	}
	const line = "%-*s  %-9s %10s %10s %12s  %s"
	fmt.Fprintf(out, line+"\n", widest, "Agent", "Status", "Own", "Total", "Time", "Id")
	for _, r := range rows {
		a, status, took, id := r.agent, string(r.agent.Status), "-", ""
		if a.Status == transcript.Failed {
			status = "FAILED"
		}
		if a.Start != 0 {
			took = render.Duration(a.End - a.Start)
		}
		if a.Parent != nil {
			id = render.Line(a.ID, 0)
		}
		parts := []string{fmt.Sprintf(line, widest, r.name, status, figure(a.Own), figure(a.Total), took, id)}
		for _, p := range a.Problems {
			parts = append(parts, strings.ReplaceAll(p.Kind, "_", " "))
		}
		out.WriteString(strings.TrimRight(strings.Join(parts, "  ! "), " ") + "\n")
	}
}

func figure(t transcript.Totals) string {
	if !t.Recorded {
		return "-"
	}
	return render.Cost(t)
}

func label(a *transcript.Agent) string {
	name, sort := a.Label(), a.Type
	if a.Name != "" && a.Name != name {
		name = a.Name + ": " + name
	}
	if a.TypeInferred {
		sort += ", inferred"
	}
	if a.Kind != transcript.Ordinary && a.Kind != transcript.Main {
		sort = string(a.Kind)
	}
	if sort = cmp.Or(a.Phase, sort); sort == "" || sort == "general-purpose" {
		return name
	}
	return name + " [" + sort + "]"
}
