package main

import (
	"context"
	"errors"
	"fmt"
	"html"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/pkg/browser"

	"banyan/cmd/banyan/page"
	"banyan/cmd/banyan/viewer"
	"banyan/core/links"
	"banyan/core/query"
)

type openCommand struct {
	inputs
	NoBrowser bool `help:"Only print the address."`
	Port      *int `placeholder:"N" help:"The port on 127.0.0.1 (default: 8418 or, if that is taken, any)."`
}

// usualPort is tried first because a browser keeps the page's settings and links by port.
const usualPort = 8418

// Help is shown by `banyan open --help`.
func (*openCommand) Help() string {
	return "With BANYAN_SERVER set, Share makes links on that server, with BANYAN_UPLOAD_TOKEN if it needs one."
}

func (c *openCommand) Run(ctx context.Context) error {
	served, err := page.Served()
	if err != nil {
		return err
	}
	service, err := linkService()
	if err != nil {
		return err
	}
	loader, err := c.open()
	if err != nil {
		return err
	}
	if len(c.Paths) == 0 && len(loader.Roots()) == 0 {
		fmt.Fprintln(os.Stderr, "banyan: no client has a folder here yet. Sessions will appear when one does")
	}
	listener, err := c.listen()
	if err != nil {
		return err
	}
	engine := query.NewNative(loader.Library)
	server := viewer.New(served, engine, service)
	// The browser starts while the files are read. Its first request waits for them.
	reading := make(chan struct{})
	started := sync.OnceFunc(func() { close(reading) })
	go loader.Watch(ctx, func(read func() bool) {
		engine.Exclusively(func() {
			started()
			if changed := read(); changed {
				server.Changed()
			}
		})
	})
	<-reading

	address := fmt.Sprintf("http://%s/?token=%s", listener.Addr(), server.Token)
	fmt.Println(address)
	fmt.Fprintln(os.Stderr, "Banyan follows your sessions at that address until you press Ctrl-C.")
	if !c.NoBrowser {
		defer openBrowser(address)()
	}
	return serveUntil(ctx, listener, server)
}

func linkService() (*viewer.LinkService, error) {
	address := os.Getenv("BANYAN_SERVER")
	if address == "" {
		return nil, nil
	}
	client, err := links.NewClient(address)
	if err != nil {
		return nil, fmt.Errorf("BANYAN_SERVER: %w", err)
	}
	token := usersUploadToken()
	return &viewer.LinkService{Client: client, UploadToken: token, Keep: saveDeleteToken, Forget: forgetDeleteToken}, nil
}

func (c *openCommand) listen() (net.Listener, error) {
	on := func(port int) (net.Listener, error) { return net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)) }
	if c.Port != nil {
		return on(*c.Port)
	}
	listener, err := on(usualPort)
	if err != nil {
		return on(0)
	}
	return listener, nil
}

func serveUntil(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// openBrowser opens a file that only this user can read, and that leads on to the address. Given to the browser
// itself, the token would show in every user's list of processes. It returns the function that removes the file.
func openBrowser(address string) (remove func()) {
	failed := func(cause error) {
		fmt.Fprintf(os.Stderr, "banyan: no browser was opened (%v), so open the address yourself\n", cause)
	}
	folder, err := os.MkdirTemp("", "banyan-open-")
	if err != nil {
		failed(err)
		return func() {}
	}
	const redirect = `<!doctype html><meta charset="utf-8"><title>Banyan</title>` +
		`<meta http-equiv="refresh" content="0;url=%[1]s"><a href="%[1]s">Open Banyan</a>`
	file := filepath.Join(folder, "open.html")
	if err := os.WriteFile(file, fmt.Appendf(nil, redirect, html.EscapeString(address)), 0o600); err != nil {
		failed(err)
		return func() { os.RemoveAll(folder) }
	}
	go func() { // on some systems this lasts as long as the browser does
		browser.Stdout = nil
		browser.Stderr = nil
		if err := browser.OpenFile(file); err != nil {
			failed(err)
		}
	}()
	return func() { os.RemoveAll(folder) }
}
