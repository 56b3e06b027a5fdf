// Command banyan shows who delegated what to whom in coding-agent transcripts, what it cost and where it went wrong.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"banyan/cmd/banyan/disk"
	"banyan/core/links/server"
	"banyan/core/text"
)

// version is set by `make release`.
var version = "development"

type commands struct {
	Open     openCommand     `cmd:"" help:"Show your sessions in the browser, and follow them. This is the default."`
	Serve    serveCommand    `cmd:"" help:"Serve the page and share links, but no transcript, on this computer."`
	Tree     treeCommand     `cmd:"" help:"Show each session's tree of agents, with status and cost."`
	Findings findingsCommand `cmd:"" help:"List what went wrong or was wasted in each session."`
	Search   searchCommand   `cmd:"" help:"Find text in prompts, replies, and tool input and output."`
	Export   exportCommand   `cmd:"" help:"Write a session or a sub-tree, redacted, as Markdown, HTML or a bundle."`
	Share    shareCommand    `cmd:"" help:"Upload a session or a sub-tree, redacted and encrypted, and print its link."`
	Unshare  unshareCommand  `cmd:"" help:"Revoke a link."`

	Version kong.VersionFlag `help:"Show the version."`
}

func main() { os.Exit(run()) }

func run() int {
	// Nearly all that is allocated is the index, which stays: collecting often would find little.
	debug.SetGCPercent(400)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt kills
	if len(os.Args) == 1 {
		os.Args = append(os.Args, "open")
	}
	command := kong.Parse(&commands{}, kong.Name("banyan"), kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Vars{"version": version, "addr": server.DefaultAddr},
		kong.Description("See who delegated what to whom in coding-agent transcripts, what it cost and where it went wrong."))
	defer disk.RemoveSpills()
	if err := command.Run(); err != nil {
		fmt.Fprintln(os.Stderr, "banyan:", text.Terminal(err.Error()))
		return 1
	}
	return 0
}
