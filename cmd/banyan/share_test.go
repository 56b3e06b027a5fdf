package main

import (
	"context"
	"os"

	"github.com/rogpeppe/go-internal/testscript"

	"banyan/core/links"
	"banyan/core/seal"
)

// receive is `receive LINK FILE`, which opens a link as the page does and saves its bundle.
func receive(ts *testscript.TestScript, mustFail bool, args []string) {
	link, err := links.ParseLink(args[0])
	ts.Check(err)
	client, err := links.NewClient(link.Server)
	ts.Check(err)
	sealed, err := client.Download(context.Background(), link.ID)
	if mustFail {
		if err == nil {
			ts.Fatalf("the link still opens")
		}
		return
	}
	ts.Check(err)
	bundle, err := seal.Open(sealed, link.Key)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), bundle, 0o644))
}
