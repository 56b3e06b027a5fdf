package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"banyan/cmd/banyan/page"
	"banyan/core/links/server"
)

type serveCommand struct {
	Addr        string   `default:"${addr}" placeholder:"HOST:PORT" help:"Where to listen (default ${default})."`
	Store       string   `placeholder:"DIR" help:"The links' folder (default: banyan/links in your config folder)."`
	Host        []string `placeholder:"NAME" help:"A name by which other computers reach the server."`
	OpenUploads bool     `help:"Let other computers upload without the token in BANYAN_UPLOAD_TOKEN."`
}

func (c *serveCommand) Run(ctx context.Context) error {
	html, err := page.Served()
	if err != nil {
		return err
	}
	if c.Store == "" {
		config, err := os.UserConfigDir()
		if err != nil {
			return fmt.Errorf("name a folder for share links with --store: %w", err)
		}
		c.Store = filepath.Join(config, "banyan", "links")
	}
	return server.Run(ctx, server.Options{
		Page: html, Dir: c.Store, Addr: c.Addr, Hosts: c.Host,
		UploadToken: os.Getenv("BANYAN_UPLOAD_TOKEN"), OpenUploads: c.OpenUploads,
		Ready: func(url string) { fmt.Println("Banyan is at", url) },
	})
}
