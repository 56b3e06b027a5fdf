package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"banyan/core/export"
	"banyan/core/library"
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
	Abandoned bool `group:"Include" help:"Branches that were rewound, and the agents that they started."`
	Raw       bool `group:"Include" help:"Unknown records and damaged lines."`

	NoTools    bool     `group:"Leave out" help:"Tool calls and their results."`
	AgentsOnly bool     `group:"Leave out" help:"The steps of the top thread."`
	MaxDepth   *int     `group:"Leave out" placeholder:"N" help:"The steps of agents deeper than this."`
	Since      string   `group:"Leave out" placeholder:"TIME" help:"Steps before this, as 2026-01-17T20:30 in UTC."`
	Until      string   `group:"Leave out" placeholder:"TIME" help:"Steps after this."`
	Drop       []string `group:"Leave out" placeholder:"STEP" help:"This step, and those that repeat it."`

	Term     []string `group:"Redact" sep:"none" placeholder:"TEXT" help:"Replace this text too."`
	Keep     []string `group:"Redact" sep:"none" placeholder:"TEXT" help:"Leave this text, although it looks secret."`
	NoRedact bool     `group:"Redact" help:"Replace nothing but the terms."`
}

// Validate keeps a script whose variable is unset, as in `banyan share $RUN`, from sending a private history.
func (c *choices) Validate() error {
	if len(c.Paths) == 0 && c.Session == "" {
		return errors.New("give a PATH, or --session to choose among the clients' own folders")
	}
	return nil
}

func (c *choices) options() export.Options {
	return export.Options{
		Images: c.Images, Thinking: c.Thinking, System: c.System, Context: c.Context,
		Inherited: c.Inherited, Abandoned: c.Abandoned, Raw: c.Raw,
		NoTools: c.NoTools, AgentsOnly: c.AgentsOnly, MaxDepth: c.MaxDepth, Since: c.Since, Until: c.Until, Drop: c.Drop,
		Terms: c.Term, Keep: c.Keep, NoRedact: c.NoRedact,
	}
}

// choose makes the selection from what was loaded. Only a preview may be of no step at all.
func (c *choices) choose(ctx context.Context, lib *library.Library) (*export.Selection, error) {
	sessions, agent, err := lib.Select(c.Session, c.Agent)
	if err != nil {
		return nil, err
	}
	s := sessions[0]
	if len(sessions) > 1 {
		return nil, fmt.Errorf("the paths hold %d sessions: choose one with --session. "+
			"The latest is %s, and `banyan tree` lists them all", len(sessions), s.ID)
	}
	original, err := export.ReadOriginal(ctx, s)
	if err != nil {
		return nil, err
	}
	selection, err := original.Select(cmp.Or(agent, s.Root), c.options())
	if err != nil {
		return nil, err
	}
	if selection.Steps() == 0 && !c.Preview {
		return nil, fmt.Errorf("%w: --preview says why each is left out", export.ErrEmpty)
	}
	return selection, nil
}

// preview prints what would be replaced and what would be shared.
func (c *choices) preview(ctx context.Context) error {
	lib, err := c.load(ctx)
	if err != nil {
		return err
	}
	selection, err := c.choose(ctx, lib)
	if err != nil {
		return err
	}
	if err := selection.Review(ctx); err != nil {
		return err
	}
	if err := selection.WritePreview(os.Stdout); err != nil {
		return err
	}
	fmt.Fprint(os.Stderr, selection.Summary())
	return nil
}
