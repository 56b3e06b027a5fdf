package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"
)

// follow redraws in place on a terminal, and elsewhere prints each new state after the last.
func (c *treeCommand) follow(ctx context.Context) error {
	l, err := c.open()
	if err != nil {
		return err
	}
	watching, stop := context.WithCancel(ctx)
	defer stop()
	pipesEnded := make(chan error, 1)
	if l.HasPipes() {
		go func() {
			pipesEnded <- l.WaitForPipes(ctx)
			stop()
		}()
	}
	screen := &screen{inPlace: !c.JSON && term.IsTerminal(int(os.Stdout.Fd()))}
	draw := func(last bool) error {
		out, err := c.draw(l.Library)
		if err == nil && (len(l.Library.Sessions()) > 0 || screen.shown != nil) {
			screen.show(out, last)
		}
		return err
	}
	l.Watch(watching, func(read func() bool) {
		if changed := read(); changed {
			_ = draw(false) // the session that is asked for may be yet to come
		}
	})
	var pipeErr error
	if ctx.Err() == nil { // otherwise an interrupt ended it, as it should
		pipeErr = <-pipesEnded
		_, _ = l.Read(ctx)
	}
	return errors.Join(pipeErr, draw(true), c.printProblems(l.Library))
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
