package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"banyan/core/search"
	"banyan/core/text"
)

type searchCommand struct {
	Query string `arg:"" help:"The text to find, in any case. Put -- before one that starts with a dash."`
	inputs
	Regex   bool   `short:"E" help:"Take the query as a regular expression (RE2)."`
	Session string `placeholder:"ID" help:"Only this session. A unique prefix will do."`
	JSON    bool   `name:"json" help:"Print JSON."`
}

func (c *searchCommand) Run(ctx context.Context) error {
	query := search.Query{Text: c.Query, Regex: c.Regex}
	matcher, err := search.Compile(query)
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
	colour := term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == ""
	out := &hitPrinter{Writer: bufio.NewWriter(os.Stdout), json: c.JSON, colour: colour}
	run := search.Search{Matcher: matcher, Sessions: sessions, Found: out.print}
	unreadable, err := run.Run(ctx)
	if err != nil {
		return err
	}
	if err := out.finish(); err != nil {
		return err
	}
	if out.count == 0 && query.Unquoted() != "" {
		fmt.Fprintln(os.Stderr, "banyan: the quotes were looked for too; try the query without them")
	}
	for _, cause := range unreadable {
		fmt.Fprintln(os.Stderr, "banyan:", text.Line(cause.Error(), 0))
	}
	if len(unreadable) > 0 {
		return fmt.Errorf("the search left out %s: run it again", text.Count(len(unreadable), "file"))
	}
	return nil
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
	p.count++
	p.last = hit
	if !p.colour {
		return true
	}
	return p.Flush() == nil // a person is watching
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
	fmt.Fprintf(p, "%s\n%s", lead, text.TerminalJSON(line))
}

func (p *hitPrinter) printText(hit search.Hit) {
	if hit.Session != p.last.Session {
		if p.count > 0 {
			fmt.Fprintln(p)
		}
		title := p.styled(bold, text.Line(hit.SessionTitle, 100))
		fmt.Fprintf(p, "%s  %s\n", title, p.styled(faint, text.Line(hit.Session, 0)))
	}
	if hit.Session != p.last.Session || hit.Agent != p.last.Agent {
		fmt.Fprintf(p, "  %s  %s\n", hit.AgentLabel, p.styled(faint, text.Line(hit.Agent, 0)))
	}
	when := "no time"
	if hit.Time != 0 {
		when = time.UnixMilli(hit.Time).Format(time.DateTime)
	}
	excerpt := hit.Before + p.styled(boldYellow, hit.Match) + hit.After
	fmt.Fprintf(p, "    %s  %s  %s\n", p.styled(faint, when), text.Pad(hit.Label, 18), excerpt)
}

// The terminal's codes for some styles.
const (
	bold       = "1"
	faint      = "2"
	boldYellow = "1;33"
)

func (p *hitPrinter) styled(style, words string) string {
	if !p.colour {
		return words
	}
	return "\x1b[" + style + "m" + words + "\x1b[0m"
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
