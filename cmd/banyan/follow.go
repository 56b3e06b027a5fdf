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
)

const followEvery = 200 * time.Millisecond

// follow redraws in place on a terminal, and elsewhere prints each new state after the last.
func (c *treeCommand) follow(ctx context.Context) error {
	l, err := c.open()
	if err != nil {
		return err
	}
	ended := make(chan error, 1)
	if l.HasPipes() {
		go func() { ended <- l.WaitForPipes(ctx) }()
	}
	screen := &screen{inPlace: !c.JSON && term.IsTerminal(int(os.Stdout.Fd()))}
	// A session that is asked for may not be there yet, so only the last state's error counts.
	redraw := func(last bool) error {
		changed, _ := l.Read(ctx) // an interrupt is how following ends
		if !changed && !last {
			return nil
		}
		out, err := c.draw(l.Library)
		if err == nil && len(l.Library.Sessions()) > 0 {
			screen.show(out, last)
		}
		return err
	}
	for {
		_ = redraw(false)
		var pipeErr error
		select {
		case <-time.After(followEvery):
			continue
		case pipeErr = <-ended:
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			pipeErr = nil
		}
		return errors.Join(pipeErr, redraw(true), c.printProblems(l.Library))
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
	s.shown = []byte(strings.Join(lines, ""))
	if last {
		os.Stdout.Write(s.shown)
	} else {
		fmt.Printf("\x1b[?7l%s\x1b[?7h", s.shown) // a wrapped line would throw the count off
	}
}
