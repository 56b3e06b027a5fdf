// Package page holds the built viewer, for the command to serve and to export.
package page

import (
	"bytes"
	"embed"
	"errors"
)

// The folder is embedded whole so that the command compiles before the page is built.
//
//go:embed all:built
var built embed.FS

// Offline returns the pristine page, whose policy forbids every request.
func Offline() ([]byte, error) {
	html, err := built.ReadFile("built/banyan.html")
	if err != nil {
		return nil, errors.New("this banyan was built without its page: build it with `make dist`")
	}
	return html, nil
}

// Served returns the page that may reach its own origin.
func Served() ([]byte, error) {
	html, err := Offline()
	return bytes.Replace(html, []byte("connect-src 'none'"), []byte("connect-src 'self'"), 1), err
}

// Around returns the offline page in two parts, between which base64 text becomes its data block.
func Around() (before, after []byte, err error) {
	html, err := Offline()
	if err != nil {
		return nil, nil, err
	}
	const opening = `<script id="banyan-data" type="text/plain">`
	at := bytes.Index(html, []byte(opening)) + len(opening)
	return html[:at], html[at:], nil
}
