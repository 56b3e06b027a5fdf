package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"banyan/core/library"
	"banyan/core/outline"
)

type treeCommand struct {
	inputs
	JSON    bool   `name:"json" help:"Print JSON."`
	Session string `placeholder:"ID" help:"Only this session. A unique prefix will do."`
	Agent   string `placeholder:"ID" help:"Only this agent and those below it."`
	Follow  bool   `short:"f" help:"Draw the tree again as the input grows, until standard input ends or you interrupt."`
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
	sessions, agent, err := lib.Select(c.Session, c.Agent)
	if err != nil {
		return nil, err
	}
	trees := outline.Trees(sessions, agent)
	if c.JSON {
		return outline.JSON(trees, lib.Problems(), c.Follow)
	}
	width, _, _ := term.GetSize(int(os.Stdout.Fd()))
	return outline.Text(trees, width), nil
}

const followEvery = 200 * time.Millisecond

// follow redraws in place on a terminal, and elsewhere prints each new state after the last.
func (c *treeCommand) follow(ctx context.Context) error {
	l, err := c.open()
	if err != nil {
		return err
	}
	ended := make(chan error, 1)
	if len(l.pipes) > 0 {
		go func() {
			var err error
			for _, p := range l.pipes {
				err = errors.Join(err, p.wait(ctx))
			}
			ended <- err
		}()
	}
	screen := &screen{inPlace: !c.JSON && term.IsTerminal(int(os.Stdout.Fd()))}
	for last := false; ; {
		changed, _ := l.read(ctx) // an interrupt is how following ends
		if changed || last {
			out, drawErr := c.draw(l.library)
			if len(l.library.Sessions()) > 0 && drawErr == nil {
				screen.show(out, last)
			}
			if last && ctx.Err() != nil {
				err = nil
			}
			if last {
				return errors.Join(err, drawErr, report(l.library))
			}
		}
		select {
		case err = <-ended:
			last = true
		case <-ctx.Done():
			last = true
		case <-time.After(followEvery):
		}
	}
}

// screen shows one state after another.
type screen struct {
	inPlace bool
	shown   []byte
}

func (s *screen) show(out []byte, last bool) {
	if !s.inPlace {
		if !bytes.Equal(out, s.shown) {
			os.Stdout.Write(out)
		}
		s.shown = out
		return
	}
	// The cursor cannot go above the screen, so until the end only the last screenful is shown.
	lines := strings.SplitAfter(string(out), "\n")
	if _, height, err := term.GetSize(int(os.Stdout.Fd())); err == nil && height > 1 && !last {
		lines = lines[max(0, len(lines)-height):]
	}
	if up := bytes.Count(s.shown, []byte("\n")); up > 0 {
		fmt.Printf("\x1b[%dF\x1b[J", up)
	}
	if s.shown = []byte(strings.Join(lines, "")); last {
		os.Stdout.Write(s.shown)
	} else {
		fmt.Printf("\x1b[?7l%s\x1b[?7h", s.shown) // a wrapped line would throw the count off
	}
}
