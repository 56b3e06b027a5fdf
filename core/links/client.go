package links

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"
)

// ErrInsecure is the client's refusal to send a token where the network could read it.
var ErrInsecure = errors.New("a token is not sent over plain http to another computer: use an https:// address")

// Client talks to one link service. No method takes a key, so none can send it.
type Client struct {
	server *url.URL
	http   http.Client
}

// NewClient returns a client for a server such as https://links.example.com.
func NewClient(server string) (*Client, error) {
	u, err := url.Parse(server)
	if err != nil || !isWebAddress(u) || strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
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

// TransferTimeout lets the largest link through at half a megabit a second.
const TransferTimeout = 15 * time.Minute

// Server is the server's scheme and host, as a Link holds them.
func (c *Client) Server() string { return c.server.String() }

// Info asks for the server's upload policy and limits.
func (c *Client) Info(ctx context.Context) (Info, error) {
	var info Info
	answer, err := c.call(ctx, http.MethodGet, "/api/info", "", nil, http.StatusOK)
	if err == nil && (json.Unmarshal(answer, &info) != nil || info.Uploads == "") {
		err = c.notAService(http.StatusOK)
	}
	return info, err
}

// Upload stores sealed for 1, 7 or 30 days. An open server needs no uploadToken.
func (c *Client) Upload(ctx context.Context, sealed []byte, days int, uploadToken string) (Receipt, error) {
	if len(sealed) > MaxBytes {
		return Receipt{}, ErrTooLarge
	}
	answer, err := c.call(ctx, http.MethodPost, fmt.Sprint("/api/links?days=", days), uploadToken, sealed, http.StatusCreated)
	if err != nil {
		return Receipt{}, err
	}
	var receipt Receipt
	if json.Unmarshal(answer, &receipt) != nil || !ValidID(receipt.ID) || printable(receipt.DeleteToken) != receipt.DeleteToken {
		return Receipt{}, c.notAService(http.StatusCreated)
	}
	return receipt, nil
}

// Download returns the sealed bundle.
func (c *Client) Download(ctx context.Context, id string) ([]byte, error) {
	return c.call(ctx, http.MethodGet, "/api/links/"+url.PathEscape(id), "", nil, http.StatusOK)
}

// Delete revokes a link. Deleting it again also succeeds.
func (c *Client) Delete(ctx context.Context, id, deleteToken string) error {
	_, err := c.call(ctx, http.MethodDelete, "/api/links/"+url.PathEscape(id), deleteToken, nil, http.StatusNoContent)
	return err
}

func (c *Client) call(ctx context.Context, method, path, token string, body []byte, want int) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.Server()+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if token != "" {
		if c.server.Scheme != "https" && !IsLoopback(c.server.Host) {
			return nil, ErrInsecure
		}
		request.Header.Set("Authorization", "Bearer "+token)
	}
	if len(body) > 0 {
		request.Header.Set("Content-Type", "application/octet-stream")
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, fmt.Errorf("no answer from the link service: %w", err)
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(io.LimitReader(response.Body, MaxBytes+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("the answer from %s was cut off: %w", c.server, err)
	case len(answer) > MaxBytes:
		return nil, ErrTooLarge
	case response.StatusCode == want:
		return answer, nil
	case response.StatusCode/100 == 3:
		return nil, fmt.Errorf("%s redirects to %.200q, which is not followed: give the final address", c.server, response.Header.Get("Location"))
	}
	refusal := &Error{Status: response.StatusCode}
	if json.Unmarshal(answer, refusal) != nil || refusal.Code == "" || refusal.Message == "" {
		return nil, c.notAService(response.StatusCode)
	}
	refusal.Message = printable(refusal.Message)
	return nil, refusal
}

func (c *Client) notAService(status int) error {
	return fmt.Errorf("%s did not answer as a Banyan link service (status %d)", c.server, status)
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
