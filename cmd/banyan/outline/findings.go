package outline

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"banyan/core/report"
	"banyan/core/text"
)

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
	Cause     *string  `json:"cause"`
	SavingUSD *float64 `json:"saving_usd"`
	Steps     []string `json:"steps"`
}

// FindingsJSON writes what `banyan findings --json` prints.
func FindingsJSON(ctx context.Context, scope report.Scope) ([]byte, error) {
	all := []findingJSON{}
	for _, run := range scope.Runs() {
		findings, err := run.Findings(ctx)
		if err != nil {
			return nil, err
		}
		for _, f := range findings.Findings {
			all = append(all, findingOf(findings.Of.ID, f))
		}
	}
	encoded, err := json.MarshalIndent(map[string]any{"findings": all}, "", "  ")
	return append(text.TerminalJSON(encoded), '\n'), err
}

func findingOf(session string, f report.Finding) findingJSON {
	out := findingJSON{
		Kind:      f.Kind,
		Session:   session,
		Agent:     f.Agents[0],
		Agents:    f.Agents,
		Message:   f.Message,
		Advice:    f.Advice,
		Estimated: f.Amount.Estimated,
		Steps:     f.Steps,
	}
	if f.Amount.Cost > 0 {
		out.CostUSD = new(rounded(f.Amount.Cost))
	}
	if f.Cause != "" {
		out.Cause = &f.Cause
	}
	if f.Saving > 0 {
		out.SavingUSD = new(rounded(f.Saving))
	}
	if f.Amount.Ms > 0 {
		out.Seconds = new(float64(f.Amount.Ms) / 1000)
	}
	return out
}

const (
	shownCases  = 3
	mostColumns = 110
)

// FindingsText lists each session's findings with their largest cases, for a terminal of a width (0 if unknown).
func FindingsText(ctx context.Context, scope report.Scope, width int) ([]byte, error) {
	width = max(40, min(cmp.Or(width, mostColumns), mostColumns))
	var out bytes.Buffer
	caveat := ""
	for _, run := range scope.Runs() {
		findings, err := run.Findings(ctx)
		if err != nil {
			return nil, err
		}
		if len(findings.Findings) == 0 {
			continue
		}
		caveat = findings.Caveat
		writeSession(&out, findings.Of, width)
		for i, f := range findings.Findings {
			cases, err := run.Cases(ctx, i, shownCases)
			if err != nil {
				return nil, err
			}
			writeFinding(&out, i+1, f, cases, width)
		}
	}
	out.WriteString(cmp.Or(caveat, "No findings.") + "\n")
	return out.Bytes(), nil
}

func writeSession(out *bytes.Buffer, s report.SessionLine, width int) {
	facts := s.Total.String()
	if s.Start != 0 {
		facts += ", " + text.Duration(s.End-s.Start)
	}
	fmt.Fprintf(out, "%s\n%s, %s\n\n", text.Fit(text.Line(s.Title, 0), width), text.Line(s.ID, 0), facts)
}

func writeFinding(out *bytes.Buffer, number int, f report.Finding, cases []report.FindingCase, width int) {
	heading := fmt.Sprintf("%2d. %s (%s)  %s", number, f.Title, f.Kind, f.Size)
	out.WriteString(strings.TrimRight(heading, " ") + "\n")
	out.WriteString(wrapped(f.Message, width) + wrapped("Try: "+f.Advice, width))
	for _, c := range cases {
		facts := []string{c.Step.Step, c.Size, text.Line(c.Who, 30), c.Note, c.Step.Label + " " + c.Step.Summary}
		fmt.Fprintf(out, "      %s\n", text.Fit(text.Line(joinFacts(facts), 0), width-6))
	}
	if more := f.Cases - len(cases); more > 0 {
		fmt.Fprintf(out, "      and %s\n", text.Count(more, "more step"))
	}
	out.WriteByte('\n')
}

// wrapped breaks a paragraph into indented lines.
func wrapped(paragraph string, width int) string {
	const indent = "   "
	var out strings.Builder
	line := indent
	for word := range strings.FieldsSeq(text.Line(paragraph, 0)) {
		if line != indent && text.Width(line+" "+word) > width {
			out.WriteString(line + "\n")
			line = indent
		}
		line += " " + word
	}
	return out.String() + line + "\n"
}
