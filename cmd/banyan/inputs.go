package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/term"

	"banyan/cmd/banyan/disk"
	"banyan/core/library"
	"banyan/core/report"
	"banyan/core/text"
	"banyan/core/transcript"
)

// inputs are the arguments of every command that reads transcripts.
type inputs struct {
	Paths  []string `arg:"" optional:"" name:"path" help:"A folder, file or archive, or -. Default: the clients' folders."`
	Prices string   `placeholder:"FILE" help:"A price table of your own, laid over the list prices."`
}

// load reads the paths, reports the problems, and fails if they hold no session.
func (in *inputs) load(ctx context.Context) (*library.Library, error) {
	lib, _, err := in.loadAndList(ctx)
	return lib, err
}

// loadAndList is load, and also lists every file that was read, so that an export overwrites none.
func (in *inputs) loadAndList(ctx context.Context) (*library.Library, []fs.FileInfo, error) {
	l, err := in.open()
	if err != nil {
		return nil, nil, err
	}
	if len(in.Paths) == 0 && len(l.Roots()) == 0 {
		return nil, nil, disk.NoKnownFolder()
	}
	if err := l.WaitForPipes(ctx); err != nil {
		return nil, nil, err
	}
	if _, err := l.Read(ctx); err != nil {
		return nil, nil, err
	}
	read := l.Files()
	if prices, err := os.Stat(in.Prices); err == nil {
		read = append(read, prices)
	}
	return l.Library, read, in.printProblems(l.Library)
}

func (in *inputs) open() (*disk.Loader, error) {
	l, err := in.openPaths()
	if err != nil || in.Prices == "" {
		return l, err
	}
	table, err := os.ReadFile(in.Prices)
	if err != nil {
		return nil, err
	}
	if err := l.Library.SetPrices(table); err != nil {
		return nil, fmt.Errorf("%s: %w", in.Prices, err)
	}
	return l, nil
}

func (in *inputs) openPaths() (*disk.Loader, error) {
	if len(in.Paths) > 0 {
		return disk.Open(in.Paths)
	}
	l := disk.OpenKnown()
	if len(l.Roots()) > 0 {
		fmt.Fprintln(os.Stderr, "banyan: reading", text.Line(strings.Join(l.Roots(), ", "), 0))
	}
	return l, nil
}

// printProblems prints the problems, and returns an error if there is no session.
func (in *inputs) printProblems(lib *library.Library) error {
	if in.Prices != "" {
		if warning := lib.PriceWarning(); warning != "" {
			fmt.Fprintln(os.Stderr, "banyan:", warning)
		}
	}
	const most = 20
	problems := lib.ShortProblems("")
	for _, p := range problems[:min(len(problems), most)] {
		fmt.Fprintln(os.Stderr, "banyan:", text.Line(describeProblem(p), 0))
	}
	if len(problems) > most {
		more := text.Count(len(problems)-most, "more problem")
		fmt.Fprintf(os.Stderr, "banyan: and %s; `banyan tree --json` lists them all\n", more)
	}
	if len(lib.Sessions()) == 0 {
		return errors.New(lib.WhyEmpty())
	}
	return nil
}

func describeProblem(p transcript.Problem) string {
	switch {
	case p.Line > 0:
		return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, p.Message)
	case p.Path != "":
		return p.Path + ": " + p.Message
	}
	return p.Message
}

// scopeOptions narrow a command to a session or an agent.
type scopeOptions struct {
	Session string `placeholder:"ID" help:"Only this session. A unique prefix will do."`
	Agent   string `placeholder:"ID" help:"Only this agent and those below it."`
}

func (o scopeOptions) scope(lib *library.Library) (report.Scope, error) {
	sessions, top, err := lib.Select(o.Session, o.Agent)
	return report.Scope{Sessions: sessions, Top: top}, err
}

// terminalWidth is 0 if the output goes to no terminal.
func terminalWidth() int {
	width, _, _ := term.GetSize(int(os.Stdout.Fd()))
	return width
}
