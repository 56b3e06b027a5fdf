package main

import (
	"context"
	"os"

	"golang.org/x/term"

	"banyan/core/analysis"
	"banyan/core/outline"
)

type findingsCommand struct {
	inputs
	JSON    bool   `name:"json" help:"Print JSON."`
	Session string `placeholder:"ID" help:"Only this session. A unique prefix will do."`
	Agent   string `placeholder:"ID" help:"Only this agent and those below it."`
}

func (c *findingsCommand) Run(ctx context.Context) error {
	lib, err := c.load(ctx)
	if err != nil {
		return err
	}
	sessions, agent, err := lib.Select(c.Session, c.Agent)
	if err != nil {
		return err
	}
	reports := make([]outline.Report, len(sessions))
	for i, s := range sessions {
		agents := s.Agents
		if agent != nil {
			agents = s.Subtree(agent)
		}
		findings, err := analysis.NewTimeline(agents).Findings(ctx.Err)
		if err != nil {
			return err
		}
		reports[i] = outline.Report{Session: s, Findings: findings}
	}
	var out []byte
	if c.JSON {
		if out, err = outline.FindingsJSON(reports); err != nil {
			return err
		}
	} else {
		width, _, _ := term.GetSize(int(os.Stdout.Fd()))
		out = outline.FindingsText(reports, width)
	}
	_, err = os.Stdout.Write(out)
	return err
}
