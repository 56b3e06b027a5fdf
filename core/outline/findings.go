package outline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"banyan/core/analysis"
	"banyan/core/render"
	"banyan/core/transcript"
)

// Report is the findings of one session.
type Report struct {
	Session  *transcript.Session
	Findings []analysis.Finding
}

type findingJSON struct {
	Kind      string   `json:"kind"`
	Session   string   `json:"session"`
	Agent     string   `json:"agent"`
	Agents    []string `json:"agents"`
	Message   string   `json:"message"`
	Advice    string   `json:"advice"`
	CostUSD   *float64 `json:"cost_usd"`
	Seconds   *float64 `json:"seconds"`
	Estimated bool     `json:"estimated"`
	Steps     []string `json:"steps"`
}

// FindingsJSON writes what `banyan findings --json` prints.
func FindingsJSON(reports []Report) ([]byte, error) {
	all := []findingJSON{}
	for _, r := range reports {
		for _, f := range r.Findings {
			out := findingJSON{Kind: f.Kind, Session: r.Session.ID, Agent: f.Cases[0].Agent.ID, Message: f.Message, Advice: f.Advice, Estimated: f.Estimated}
			if f.Cost > 0 {
				out.CostUSD = new(rounded(f.Cost))
			}
			if f.Ms > 0 {
				out.Seconds = new(float64(f.Ms) / 1000)
			}
			for _, a := range f.Agents() {
				out.Agents = append(out.Agents, a.ID)
			}
			for _, c := range f.Cases {
				out.Steps = append(out.Steps, c.Step.Step().ID.String())
			}
			all = append(all, out)
		}
	}
	encoded, err := json.MarshalIndent(map[string]any{"findings": all}, "", "  ")
	return append(render.TerminalJSON(encoded), '\n'), err
}

const (
	shownCases   = 3
	readingWidth = 110
)

// FindingsText lists each session's findings with their largest cases, for a terminal of a width (0 if unknown).
func FindingsText(reports []Report, width int) []byte {
	width = max(40, min(cmp.Or(width, readingWidth), readingWidth))
	var out bytes.Buffer
	for _, r := range reports {
		s := r.Session
		if len(r.Findings) > 0 {
			facts := render.Cost(s.Root.Total)
			if s.Start != 0 {
				facts += ", " + render.Duration(s.End-s.Start)
			}
			fmt.Fprintf(&out, "%s\n%s, %s\n\n", render.Line(s.Title, width), render.Line(s.ID, 0), facts)
		}
		for i, f := range r.Findings {
			fmt.Fprintf(&out, "%2d. %s (%s)  %s", i+1, f.Title, f.Kind, f.Size)
			out.Truncate(len(bytes.TrimRight(out.Bytes(), " ")))
			fmt.Fprintf(&out, "\n%s%s", wrapped(f.Message, width), wrapped("Try: "+f.Advice, width))
			for _, c := range f.Cases[:min(len(f.Cases), shownCases)] {
				fmt.Fprintf(&out, "      %s\n", render.Line(describeCase(c), width-6))
			}
			if more := len(f.Cases) - shownCases; more > 0 {
				fmt.Fprintf(&out, "      and %s\n", render.Count(more, "more step"))
			}
			out.WriteByte('\n')
		}
	}
	if out.Len() == 0 {
		return []byte("No findings.\n")
	}
	out.WriteString(analysis.Caveat + "\n")
	return out.Bytes()
}

func describeCase(c analysis.Case) string {
	step := c.Step.Step()
	parts := []string{step.ID.String()}
	for _, part := range []string{c.String(), render.Line(cmp.Or(c.Agent.Name, c.Agent.Label()), 30), c.Note, render.Label(step) + " " + analysis.Gist(step)} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " · ")
}

// wrapped breaks a text into indented lines.
func wrapped(text string, width int) string {
	const indent = "   "
	var out strings.Builder
	line := indent
	for word := range strings.FieldsSeq(render.Line(text, 0)) {
		if line != indent && utf8.RuneCountInString(line+" "+word) > width {
			out.WriteString(line + "\n")
			line = indent
		}
		line += " " + word
	}
	return out.String() + line + "\n"
}
