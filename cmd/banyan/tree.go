package main

import (
	"context"
	"os"
	"time"

	"banyan/cmd/banyan/outline"
	"banyan/core/library"
)

type treeCommand struct {
	inputs
	JSON bool `name:"json" help:"Print JSON."`
	scopeOptions
	Follow bool `short:"f" help:"Draw the tree again as the input grows, until standard input ends or you interrupt."`
}

func (c *treeCommand) Run(ctx context.Context) error {
	if c.Follow {
		return c.follow(ctx)
	}
	lib, err := c.load(ctx)
	if err != nil {
		return err
	}
	out, err := c.draw(lib)
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(out)
	return err
}

func (c *treeCommand) draw(lib *library.Library) ([]byte, error) {
	scope, err := c.scope(lib)
	if err != nil {
		return nil, err
	}
	if c.JSON {
		return outline.JSON(scope, lib.Problems(), c.Follow)
	}
	return outline.Text(scope, terminalWidth(), time.Now()), nil
}
