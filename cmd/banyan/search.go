package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"banyan/core/render"
	"banyan/core/search"
)

type searchCommand struct {
	Query string `arg:"" help:"The text to find, in any case. Put -- before one that starts with a dash."`
	inputs
	Regex   bool   `short:"E" help:"Take the query as a regular expression (RE2)."`
	Session string `placeholder:"ID" help:"Only this session. A unique prefix will do."`
	JSON    bool   `name:"json" help:"Print JSON."`
}

func (c *searchCommand) Run(ctx context.Context) error {
	matcher, err := search.Compile(search.Query{Text: c.Query, Regex: c.Regex})
	if err != nil {
		return err
	}
	lib, err := c.load(ctx)
	if err != nil {
		return err
	}
	sessions, _, err := lib.Select(c.Session, "")
	if err != nil {
		return err
	}
	out := &hitPrinter{Writer: bufio.NewWriter(os.Stdout), json: c.JSON, colour: term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == ""}
	run := search.Search{Matcher: matcher, Sessions: sessions, Fetch: search.ReadLater, Pause: host{}.Pause, Found: out.print}
	unreadable, err := run.Run(ctx)
	if err != nil {
		return err
	}
	for _, path := range unreadable {
		fmt.Fprintln(os.Stderr, "banyan:", render.Line(path, 0), "could no longer be read, and was left out")
	}
	return out.finish()
}

// hitPrinter prints hits as they are found: as JSON, or under a heading for each session and agent.
type hitPrinter struct {
	*bufio.Writer
	json, colour bool
	count        int
	last         search.Hit
}

// print reports whether the output still takes more.
func (p *hitPrinter) print(hit search.Hit) bool {
	if p.json {
		p.printJSON(hit)
	} else {
		p.printText(hit)
	}
	p.count, p.last = p.count+1, hit
	return !p.colour || p.Flush() == nil
}

func (p *hitPrinter) printJSON(hit search.Hit) {
	entry := struct {
		search.Hit
		Time *string `json:"time"`
	}{Hit: hit}
	if hit.Time != 0 {
		entry.Time = new(time.UnixMilli(hit.Time).UTC().Format(time.RFC3339Nano))
	}
	line, _ := json.Marshal(entry) // strings and numbers always encode
	lead := ","
	if p.count == 0 {
		lead = `{"hits": [`
	}
	fmt.Fprintf(p, "%s\n%s", lead, render.TerminalJSON(line))
}

func (p *hitPrinter) printText(hit search.Hit) {
	if hit.Session != p.last.Session {
		if p.count > 0 {
			fmt.Fprintln(p)
		}
		fmt.Fprintf(p, "%s  %s\n", p.styled("1", render.Line(hit.SessionTitle, 100)), p.styled("2", render.Line(hit.Session, 0)))
	}
	if hit.Session != p.last.Session || hit.Agent != p.last.Agent {
		fmt.Fprintf(p, "  %s  %s\n", hit.AgentLabel, p.styled("2", render.Line(hit.Agent, 0)))
	}
	when := "no time"
	if hit.Time != 0 {
		when = time.UnixMilli(hit.Time).Format(time.DateTime)
	}
	fmt.Fprintf(p, "    %s  %-18s  %s%s%s\n", p.styled("2", when), hit.Label, hit.Before, p.styled("1;33", hit.Match), hit.After)
}

func (p *hitPrinter) styled(style, text string) string {
	if !p.colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (p *hitPrinter) finish() error {
	switch {
	case p.json && p.count == 0:
		fmt.Fprintln(p, `{"hits": []}`)
	case p.json:
		fmt.Fprintln(p, "\n]}")
	case p.count == 0:
		fmt.Fprintln(os.Stderr, "banyan: no step matches")
	}
	return p.Flush()
}
