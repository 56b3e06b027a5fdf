// Package exporttest checks that a session read back from its bundle is the same session.
package exporttest

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/go-cmp/cmp"

	"banyan/core/analysis"
	"banyan/core/export"
	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

// Everything is the options that leave nothing out and replace nothing.
var Everything = export.Options{
	Images: true, Thinking: true, System: true, Context: true, Inherited: true, Abandoned: true, Raw: true, NoRedact: true,
}

// Try reads a session and makes a selection from it.
func Try(s *transcript.Session, top *transcript.Agent, options export.Options) (*export.Selection, error) {
	original, err := export.ReadOriginal(context.Background(), s)
	if err != nil {
		return nil, err
	}
	return original.Select(top, options)
}

// Select is Try for input that is known to be good.
func Select(t librarytest.T, s *transcript.Session, top *transcript.Agent, options export.Options) *export.Selection {
	t.Helper()
	selection, err := Try(s, top, options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return selection
}

// Bundle returns a selection's bundle.
func Bundle(t librarytest.T, selection *export.Selection) string {
	t.Helper()
	var out strings.Builder
	if err := selection.WriteBundle(context.Background(), &out); err != nil {
		t.Fatalf("%v", err)
	}
	return out.String()
}

// ReadBack returns the one session that a selection's bundle holds.
func ReadBack(t librarytest.T, selection *export.Selection) *transcript.Session {
	t.Helper()
	sessions := librarytest.Load(t, map[string]string{"shared.jsonl": Bundle(t, selection)}).Sessions()
	if len(sessions) != 1 {
		t.Fatalf("the bundle of %s holds %d sessions", selection.Session.ID, len(sessions))
	}
	return sessions[0]
}

// CheckRoundTrip fails unless the session keeps its figures through a default export,
// and all else through one of everything.
func CheckRoundTrip(t librarytest.T, s *transcript.Session) {
	t.Helper()
	same := func(what string, want, got []string) {
		t.Helper()
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("the %s of session %s changed (-want +got):\n%.3000s", what, s.ID, diff)
		}
	}
	want := Figures(s)
	same("figures", want, Figures(ReadBack(t, Select(t, s, s.Root, export.Options{}))))
	whole := ReadBack(t, Select(t, s, s.Root, Everything))
	same("figures, with everything included,", want, Figures(whole))
	same("texts", texts(s), texts(whole))
}

// Figures lists all that a session holds besides text, and its findings.
func Figures(s *transcript.Session) []string {
	lines := []string{fmt.Sprint("session ", s.Format, s.Start, s.End, s.Bill, len(s.Problems))}
	for _, a := range s.Agents {
		lines = append(
			lines, fmt.Sprintf(
				"agent %d depth %d at %d %s %s by %s %d..%d call=%t inferred=%t background=%t nolog=%t problems=%d %+v",
				a.Index, a.Depth, a.At, a.Kind, a.Status, a.LinkedBy, a.Start, a.End, a.Call() != nil, a.TypeInferred,
				a.Background, a.NoLog, len(a.Problems), a.Own))
		for _, r := range a.Reports {
			lines = append(lines, fmt.Sprint("  report ", r.Status, r.Time, position(r.Told)))
		}
		for i := range a.Steps {
			lines = append(lines, stepFigures(&a.Steps[i]))
		}
	}
	findings, _ := analysis.NewTimeline(s.Agents).Findings(context.Background()) // only ctx can fail it
	for _, f := range findings {
		lines = append(
			lines, fmt.Sprintf("finding %s $%.6f %d ms %d tokens %d cases", f.Kind, f.Cost, f.Ms, f.Tokens, len(f.Cases)),
		)
	}
	return lines
}

func stepFigures(step *transcript.Step) string {
	facts := []any{
		" ", step.ID, step.Kind, step.Tool, step.Time, step.Size, step.Flags &^ (transcript.Omitted | transcript.Repeated),
		step.Pair,
	}
	if step.Paid != nil {
		facts = append(facts, "paid", step.Paid.ID, step.Paid.Time, step.Paid.Cost, step.Paid.Rates)
	}
	if links := step.Links; links != nil {
		for _, a := range links.Started {
			facts = append(facts, "started", a.Index)
		}
		for _, peer := range links.Peers {
			facts = append(facts, "peer", position(peer))
		}
		if links.About != nil {
			facts = append(facts, "about", links.About.Index)
		}
		if links.Circular != "" {
			facts = append(facts, "circular")
		}
	}
	return fmt.Sprintln(facts...)
}

func position(ref transcript.StepRef) string {
	if ref.Agent == nil {
		return ""
	}
	return fmt.Sprint(ref.Agent.Index, ":", ref.Index)
}

func texts(s *transcript.Session) []string {
	lines := []string{s.ID, s.Title, s.Project, s.Repository}
	for _, a := range s.Agents {
		lines = append(
			lines, strings.Join([]string{a.ID, a.CallID, a.Type, a.Name, a.Description, a.Group, a.Phase, a.Model}, "|"),
		)
		for i := range a.Steps {
			body, err := a.Steps[i].Body()
			lines = append(
				lines,
				fmt.Sprint(
					a.Steps[i].Name, err, len(body.Images), body.FirstLine, body.Exit != nil && *body.Exit != 0, len(body.Input) > 0,
				),
			)
			for _, text := range body.Texts() {
				lines = append(lines, string([]rune(*text))) // JSON replaces each invalid byte, as this does
			}
		}
	}
	return lines
}
