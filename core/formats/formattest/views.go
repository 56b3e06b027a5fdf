package formattest

import (
	"context"
	"errors"
	"io"

	"github.com/tidwall/gjson"

	"banyan/core/analysis"
	"banyan/core/export"
	"banyan/core/export/exporttest"
	"banyan/core/library/librarytest"
	"banyan/core/outline"
	"banyan/core/reading"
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
		for _, view := range []func(*transcript.Session) error{outlined, analysed, read, searched, exported} {
			if err := view(s); err != nil {
				t.Fatalf("session %s: %v", s.ID, err)
			}
		}
	}
}

func outlined(s *transcript.Session) error {
	trees := outline.Trees([]*transcript.Session{s}, nil)
	outline.Text(trees, 0)
	_, err := outline.JSON(trees, s.Problems, true)
	return err
}

func analysed(s *transcript.Session) error {
	timeline := analysis.NewTimeline(s.Agents)
	timeline.Split()
	timeline.CriticalPath()
	timeline.Concurrency()
	analysis.Models(s.Agents)
	analysis.Delegations(s.Agents)
	analysis.Fill(s.Agents, 3)
	findings, err := timeline.Findings(context.Background().Err)
	if err != nil {
		return err
	}
	reports := []outline.Report{{Session: s, Findings: findings}}
	outline.FindingsText(reports, 0)
	_, err = outline.FindingsJSON(reports)
	return err
}

func read(s *transcript.Session) error {
	r := reading.New(s)
	for _, view := range []reading.View{{Layout: reading.Nested, AllOpen: true}, {Layout: reading.Timeline, Focus: s.Agents[len(s.Agents)-1].ID}} {
		window, err := r.Window(view, nil, 0, reading.MaxWindow)
		if err != nil {
			return err
		}
		for _, row := range window.Rows {
			for _, raw := range []bool{false, true} {
				if _, err := r.Detail(reading.Subject{Place: row.Place, Raw: raw}, nil); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func searched(s *transcript.Session) error {
	matcher, err := search.Compile(search.Query{Text: "e"})
	if err != nil {
		return err
	}
	run := search.Search{
		Matcher: matcher, Sessions: []*transcript.Session{s}, Fetch: search.ReadLater, Pause: context.Context.Err,
		Found: func(search.Hit) bool { return true },
	}
	_, err = run.Run(context.Background())
	return err
}

// exported writes the session as it leaves by default, and its first sub-tree with nothing left out.
func exported(s *transcript.Session) error {
	all, err := export.Read(s, search.ReadLater, exporttest.NoTick)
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
			selection.WriteBundle(io.Discard, exporttest.NoTick), selection.WriteMarkdown(io.Discard, exporttest.NoTick), selection.WritePreview(io.Discard),
		)
		if err != nil {
			return err
		}
	}
	return nil
}
