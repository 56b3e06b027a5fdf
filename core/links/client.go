package links

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"
)

const (
	// TransferTimeout lets the largest link through at half a megabit a second.
	TransferTimeout = 15 * time.Minute
	// answerTimeout is how long the client waits when nothing large is on its way.
	answerTimeout = 30 * time.Second
)

var (
	// ErrInsecure is the client's refusal to send a token where the network could read it.
	ErrInsecure = errors.New("a token is not sent over plain http to another computer: use an https:// address")
	// ErrForeignAnswer is an answer that is not the service's own, such as a proxy's sign-in page.
	ErrForeignAnswer = errors.New("something other than a Banyan link service answered, perhaps a proxy or sign-in page")
)

// Client talks to one link service. No method takes a key, so none can send it.
type Client struct {
	server *url.URL
	http   http.Client
}

// NewClient returns a client for a server such as https://links.example.com.
func NewClient(server string) (*Client, error) {
	u, err := url.Parse(server)
	if err != nil || !isWebAddress(u) || !endsAtHost(u) {
		return nil, errors.New("a server's address is https://<host>, with nothing after the host or port")
	}
	return &Client{
		server: &url.URL{Scheme: u.Scheme, Host: u.Host},
		http: http.Client{
			Timeout:       TransferTimeout,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}, nil
}

func endsAtHost(u *url.URL) bool {
	return strings.Trim(u.Path, "/") == "" && u.RawQuery == "" && u.Fragment == ""
}

// Server is the server's scheme and host, as a Link holds them.
func (c *Client) Server() string { return c.server.String() }

// IsLocal reports whether the server's links work on this computer only.
func (c *Client) IsLocal() bool { return IsLoopback(c.server.Host) }

// Info asks for the server's upload policy and limits.
func (c *Client) Info(ctx context.Context) (Info, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	answer, err := c.call(ctx, request{method: http.MethodGet, path: "/api/info", want: http.StatusOK})
	if err != nil {
		return Info{}, err
	}
	var info Info
	err = json.Unmarshal(answer.body, &info)
	if err != nil || !slices.Contains([]Uploads{UploadsOpen, UploadsToken, UploadsDisabled}, info.Uploads) {
		return Info{}, c.foreignAnswer(http.StatusOK)
	}
	return info, nil
}

// Download returns the sealed bundle.
func (c *Client) Download(ctx context.Context, id string) ([]byte, error) {
	answer, err := c.call(ctx, request{method: http.MethodGet, path: linkPath(id), want: http.StatusOK})
	if err != nil {
		return nil, err
	}
	if answer.header.Get(expiresHeader) == "" {
		return nil, c.foreignAnswer(http.StatusOK)
	}
	return answer.body, nil
}

// Delete revokes a link. Deleting it again also succeeds.
func (c *Client) Delete(ctx context.Context, id, deleteToken string) error {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	deletion := request{method: http.MethodDelete, path: linkPath(id), token: deleteToken, want: http.StatusNoContent}
	if _, err := c.call(ctx, deletion); err != nil {
		return err
	}
	// An empty 204 could be anyone's, so the service is asked to say that the link is gone.
	_, err := c.Download(ctx, id)
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrExpired) {
		return nil
	}
	if err == nil {
		return fmt.Errorf("the link still opens: %w", c.foreignAnswer(http.StatusNoContent))
	}
	return err
}

func linkPath(id string) string { return "/api/links/" + url.PathEscape(id) }

type request struct {
	method, path string
	token        string
	body         io.Reader
	size         int64
	want         int // the status of success
}

type answer struct {
	header http.Header
	body   []byte
}

func (c *Client) call(ctx context.Context, r request) (answer, error) {
	sent, err := http.NewRequestWithContext(ctx, r.method, c.Server()+r.path, r.body)
	if err != nil {
		return answer{}, err
	}
	if r.token != "" {
		if c.server.Scheme != "https" && !c.IsLocal() {
			return answer{}, ErrInsecure
		}
		sent.Header.Set("Authorization", "Bearer "+r.token)
	}
	if r.size > 0 {
		sent.ContentLength = r.size
		sent.Header.Set("Content-Type", "application/octet-stream")
	}
	response, err := c.http.Do(sent)
	if err != nil {
		return answer{}, fmt.Errorf("no answer from the link service: %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxBytes+1))
	switch {
	case err != nil:
		return answer{}, fmt.Errorf("the answer from %s was cut off: %w", c.server, err)
	case len(body) > MaxBytes:
		return answer{}, ErrTooLarge
	case response.StatusCode == r.want:
		return answer{response.Header, body}, nil
	case response.StatusCode/100 == 3:
		const message = "%s redirects to %.200q, which is not followed: give the final address"
		return answer{}, fmt.Errorf(message, c.server, response.Header.Get("Location"))
	}
	return answer{}, c.readRefusal(response.StatusCode, body)
}

// readRefusal reads an answer that is no success. Gateways also refuse in JSON, with codes such as "Forbidden".
func (c *Client) readRefusal(status int, body []byte) error {
	got := &Error{Status: status}
	err := json.Unmarshal(body, got)
	if err != nil || got.Message == "" {
		return c.foreignAnswer(status)
	}
	got.Message = printable(got.Message)
	isOwn := slices.ContainsFunc(refusals, func(own *Error) bool { return own.Code == got.Code && own.Status == status })
	if !isOwn {
		return fmt.Errorf("%w: %s", c.foreignAnswer(status), got.Message)
	}
	return got
}

func (c *Client) foreignAnswer(status int) error {
	return fmt.Errorf("at %s, %w (status %d)", c.server, ErrForeignAnswer, status)
}

// printable makes a server's text safe for a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return -1
	}, fmt.Sprintf("%.500s", text))
}
