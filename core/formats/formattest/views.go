package formattest

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/tidwall/gjson"

	"banyan/core/export"
	"banyan/core/export/exporttest"
	"banyan/core/library/librarytest"
	"banyan/core/report"
	"banyan/core/rows"
	"banyan/core/search"
	"banyan/core/transcript"
)

// Survives checks that any files load and keep the model's rules, and that every view and export of them can be made.
func Survives(t librarytest.T, files map[string]string) {
	t.Helper()
	lib := librarytest.Load(t, files)
	for _, s := range lib.Sessions() {
		for _, step := range s.Steps() {
			body, err := step.Body()
			if err != nil || body.Input != nil && !gjson.ValidBytes(body.Input) {
				t.Fatalf("line %d: error %v, input %s", step.Line, err, body.Input)
			}
		}
		for _, view := range []func(*transcript.Session) error{reported, read, searched, exported} {
			if err := view(s); err != nil {
				t.Fatalf("session %s: %v", s.ID, err)
			}
		}
	}
}

func reported(s *transcript.Session) error {
	run := report.NewRun(s, nil)
	var nodes []string
	for _, node := range run.Tree(report.CostOrder).Nodes {
		nodes = append(nodes, node.ID)
	}
	findings, findingsErr := run.Findings(context.Background())
	waits, waitsErr := run.Waits(context.Background())
	_, jsonErr := json.Marshal([]any{ // which refuses a figure that is not a number
		findings, waits, run.Activity(), run.Money(3), run.Contexts(3), run.Failures(3), run.Files("", 3),
		run.Bars(nodes, report.Viewport{From: s.Start, To: s.End, Grain: 1000}), run.Moment(nodes, s.End),
		report.ContextOf(s.Root), report.Scope{Sessions: []*transcript.Session{s}}.Overview(nil),
	})
	return errors.Join(findingsErr, waitsErr, jsonErr)
}

func read(s *transcript.Session) error {
	r := rows.New(s)
	last := s.Agents[len(s.Agents)-1]
	for _, view := range []rows.View{{Layout: rows.Nested, AllOpen: true}, {Layout: rows.Timeline, Focus: last.ID}} {
		window, err := r.Window(view, nil, 0, rows.MaxWindow)
		if err != nil {
			return err
		}
		for _, row := range window.Rows {
			for _, raw := range []bool{false, true} {
				if _, err := r.Detail(rows.Subject{RowID: row.RowID, Raw: raw}, nil); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func searched(s *transcript.Session) error { return checkHits(s, search.Query{Text: "e"}) }

// exported writes the session as it leaves by default, and its first sub-tree with nothing left out.
func exported(s *transcript.Session) error {
	ctx := context.Background()
	all, err := export.ReadOriginal(ctx, s)
	if err != nil {
		return err
	}
	for i, options := range []export.Options{{}, exporttest.Everything} {
		selection, err := all.Select(s.Agents[min(i, len(s.Agents)-1)], options)
		if errors.Is(err, export.ErrNoSteps) {
			continue
		} else if err != nil {
			return err
		}
		err = errors.Join(
			selection.WriteBundle(ctx, io.Discard),
			selection.WriteMarkdown(ctx, io.Discard),
			selection.WritePreview(io.Discard),
		)
		if err != nil {
			return err
		}
	}
	return nil
}
