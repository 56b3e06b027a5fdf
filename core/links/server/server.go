// Package server runs the link service natively, with a folder as its store.
package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"slices"
	"time"

	"banyan/core/links"
	"banyan/core/links/folder"
)

// DefaultAddr is where the server listens unless told otherwise.
const DefaultAddr = "127.0.0.1:8417"

const (
	// Higher than the Worker's limits: on loopback or behind a proxy, everyone has one address.
	writesPerMinute = 300
	readsPerMinute  = 1200
	sweepEvery      = time.Hour
	stopWithin      = 10 * time.Second
)

// Options configure Run.
type Options struct {
	Page []byte // the viewer's HTML
	Dir  string // the folder for links
	Addr string // host:port; port 0 takes a free one
	// Hosts are the names to answer to besides loopback and the host in Addr.
	Hosts []string
	// With neither of these, uploads are open only to this computer: the server
	// listens on loopback and has no Hosts, and no proxy passed the request on.
	UploadToken string
	OpenUploads bool
	// Ready, if set, is told the server's URL once it listens.
	Ready func(url string)
	// Log defaults to the standard logger.
	Log *log.Logger
}

// Run serves until ctx ends, and then gives requests under way some seconds to finish.
func Run(ctx context.Context, options Options) error {
	logger := cmp.Or(options.Log, log.Default())
	host, port, err := net.SplitHostPort(cmp.Or(options.Addr, DefaultAddr))
	if err != nil {
		return fmt.Errorf("the address to listen on must be host:port: %w", err)
	}
	host = cmp.Or(host, "127.0.0.1") // to net.Listen, ":8417" is every interface
	store, err := folder.Open(options.Dir)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, port))
	if err != nil {
		return fmt.Errorf("cannot serve: %w", err)
	}
	server := &http.Server{
		Handler:           newHandler(options, store, host, listener.Addr().String()),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       links.TransferTimeout,
		WriteTimeout:      links.TransferTimeout,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          logger,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	if options.Ready != nil {
		options.Ready("http://" + listener.Addr().String())
	}

	for {
		if err := links.Sweep(ctx, store, time.Now()); err != nil {
			logger.Printf("link service: cannot delete expired links: %v", err)
		}
		select {
		case <-time.After(sweepEvery):
		case err := <-failed:
			return err
		case <-ctx.Done():
			return stop(ctx, server)
		}
	}
}

// newHandler is the service for a listener that was asked for on host, and got address.
func newHandler(options Options, store links.Store, host, address string) http.Handler {
	return links.NewHandler(links.Config{
		Store: store,
		Page: func(context.Context) (io.ReadCloser, error) {
			return io.NopCloser(bytes.NewReader(options.Page)), nil
		},
		UploadToken:       options.UploadToken,
		OpenUploads:       options.OpenUploads,
		OpenDirectUploads: links.IsLoopback(address) && len(options.Hosts) == 0,
		Hosts:             slices.Concat(options.Hosts, []string{host, address}),
		Reads:             links.PerMinute(readsPerMinute, time.Now),
		Writes:            links.PerMinute(writesPerMinute, time.Now),
		Log:               options.Log,
	})
}

func stop(ctx context.Context, server *http.Server) error {
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopWithin)
	defer cancel()
	err := server.Shutdown(grace)
	if errors.Is(err, context.DeadlineExceeded) {
		return server.Close()
	}
	return err
}
