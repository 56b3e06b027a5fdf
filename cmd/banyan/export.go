package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"banyan/cmd/banyan/page"
	"banyan/core/export"
	"banyan/core/render"
	"banyan/core/search"
	"banyan/core/transcript"
)

// choices are the arguments that export and share have in common, and that the page's dialog has too.
type choices struct {
	inputs
	Session string `placeholder:"ID" help:"The session, if the paths hold several. A unique prefix will do."`
	Agent   string `placeholder:"ID" help:"Only this agent and those below it."`
	Preview bool   `help:"Write nothing: list each replacement, and each step with its id as the recipient would get it."`

	Images    bool `group:"Include" help:"Images."`
	Thinking  bool `group:"Include" help:"The model's thinking."`
	System    bool `group:"Include" help:"System prompts."`
	Context   bool `group:"Include" help:"Context that the client or a hook injected."`
	Inherited bool `group:"Include" help:"History that a fork inherited."`
	Raw       bool `group:"Include" help:"Unknown records and damaged lines."`

	NoTools    bool     `group:"Leave out" help:"Tool calls and their results."`
	AgentsOnly bool     `group:"Leave out" help:"The steps of the top thread."`
	MaxDepth   *int     `group:"Leave out" placeholder:"N" help:"The steps of agents deeper than this."`
	Since      string   `group:"Leave out" placeholder:"TIME" help:"Steps before this: 2026-01-17, '2026-01-17 20:30' (UTC) or RFC 3339."`
	Until      string   `group:"Leave out" placeholder:"TIME" help:"Steps after this."`
	Drop       []string `group:"Leave out" placeholder:"STEP" help:"This step, and those that repeat it."`

	Term     []string `group:"Redact" sep:"none" placeholder:"TEXT" help:"Replace this text too."`
	Keep     []string `group:"Redact" sep:"none" placeholder:"TEXT" help:"Do not replace this text, although it looks like a secret."`
	NoRedact bool     `group:"Redact" help:"Replace nothing but the terms."`
}

func until(ctx context.Context) export.Tick { return func(float64) error { return ctx.Err() } }

// choose loads the paths and makes the selection. It also returns the session that it was taken from.
func (c *choices) choose(ctx context.Context) (*export.Selection, *transcript.Session, error) {
	lib, err := c.load(ctx)
	if err != nil {
		return nil, nil, err
	}
	sessions, agent, err := lib.Select(c.Session, c.Agent)
	if err != nil {
		return nil, nil, err
	}
	s := sessions[0]
	if len(sessions) > 1 {
		return nil, nil, fmt.Errorf("the paths hold %d sessions: choose one with --session. The latest is %s, and `banyan tree` lists them all", len(sessions), s.ID)
	}
	reading, err := export.Read(s, search.ReadLater, until(ctx))
	if err != nil {
		return nil, nil, err
	}
	selection, err := reading.Select(cmp.Or(agent, s.Root), export.Options{
		Images: c.Images, Thinking: c.Thinking, System: c.System, Context: c.Context, Inherited: c.Inherited, Raw: c.Raw,
		NoTools: c.NoTools, AgentsOnly: c.AgentsOnly, MaxDepth: c.MaxDepth, Since: c.Since, Until: c.Until, Drop: c.Drop,
		Terms: c.Term, Keep: c.Keep, NoRedact: c.NoRedact,
	})
	return selection, s, err
}

// preview prints what would be replaced and what would be shared.
func (c *choices) preview(ctx context.Context) error {
	selection, _, err := c.choose(ctx)
	if err != nil {
		return err
	}
	if err := selection.Review(until(ctx)); err != nil {
		return err
	}
	if err := selection.WritePreview(os.Stdout); err != nil {
		return err
	}
	fmt.Fprint(os.Stderr, selection.Summary())
	return nil
}

type exportCommand struct {
	choices
	Format string `enum:"md,html,bundle," default:"" placeholder:"md|html|bundle" help:"Markdown, the viewer in one file, or Banyan's JSON Lines. By default it follows FILE's extension, or is md."`
	Output string `short:"o" placeholder:"FILE" help:"Write here and not to standard output."`
}

var formatOfExtension = map[string]string{".html": "html", ".htm": "html", ".jsonl": "bundle", ".json": "bundle"}

func (c *exportCommand) Run(ctx context.Context) error {
	if c.Preview {
		return c.preview(ctx)
	}
	selection, from, err := c.choose(ctx)
	if err != nil {
		return err
	}
	write := func(out io.Writer) error { return selection.WriteMarkdown(out, until(ctx)) }
	switch cmp.Or(c.Format, formatOfExtension[filepath.Ext(c.Output)]) {
	case "bundle":
		write = func(out io.Writer) error { return selection.WriteBundle(out, until(ctx)) }
	case "html":
		before, after, err := page.Around()
		if err != nil {
			return err
		}
		write = func(out io.Writer) error {
			html := bufio.NewWriterSize(out, 64<<10) // it keeps its first error for Flush
			_, _ = html.Write(before)
			err := selection.WritePageData(html, until(ctx))
			_, _ = html.Write(after)
			return cmp.Or(err, html.Flush())
		}
	}
	if c.Output == "" || c.Output == "-" {
		err = write(os.Stdout)
	} else {
		err = c.writeFile(from, write)
	}
	if err == nil {
		fmt.Fprint(os.Stderr, selection.Summary())
	}
	return err
}

// writeFile leaves no half-written file, and never writes over a transcript that it is reading.
func (c *exportCommand) writeFile(from *transcript.Session, write func(io.Writer) error) error {
	if existing, err := os.Stat(c.Output); err == nil {
		read := map[string]bool{}
		for _, path := range c.Paths {
			read[path] = true
		}
		for _, step := range from.Steps() {
			read[step.Thread.File.Path] = true
		}
		for path := range read {
			if info, err := os.Stat(path); err == nil && os.SameFile(info, existing) {
				return fmt.Errorf("%s is one of the inputs: write the export elsewhere", render.Line(c.Output, 0))
			}
		}
	}
	file, err := os.Create(c.Output)
	if err != nil {
		return err
	}
	if err = errors.Join(write(file), file.Close()); err == nil {
		return nil
	}
	if info, statErr := os.Lstat(c.Output); statErr == nil && info.Mode().IsRegular() {
		return errors.Join(err, os.Remove(c.Output))
	}
	return err
}
