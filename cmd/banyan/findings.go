package main

import (
	"context"
	"os"

	"banyan/cmd/banyan/outline"
)

type findingsCommand struct {
	inputs
	JSON bool `name:"json" help:"Print JSON."`
	scopeOptions
}

func (c *findingsCommand) Run(ctx context.Context) error {
	lib, err := c.load(ctx)
	if err != nil {
		return err
	}
	scope, err := c.scope(lib)
	if err != nil {
		return err
	}
	var out []byte
	if c.JSON {
		out, err = outline.FindingsJSON(ctx, scope)
	} else {
		out, err = outline.FindingsText(ctx, scope, terminalWidth())
	}
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(out)
	return err
}
