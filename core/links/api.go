package links

import (
	"fmt"
	"net/http"
	"time"
)

const (
	// MaxBytes is the size of the largest upload.
	MaxBytes = 50_000_000
	// DefaultDays is how long a link lasts unless its upload says otherwise.
	DefaultDays = 7
)

// expiresHeader comes with every download, and so tells sealed bytes from a proxy's page.
const expiresHeader = "Banyan-Expires"

var allowedDays = []int{1, DefaultDays, 30}

// Uploads says who may upload.
type Uploads string

// The upload policies.
const (
	UploadsOpen     Uploads = "open"
	UploadsToken    Uploads = "token"
	UploadsDisabled Uploads = "disabled"
)

// Info is the answer to GET /api/info.
type Info struct {
	Uploads     Uploads `json:"uploads"`
	MaxBytes    int64   `json:"max_bytes"`
	Days        []int   `json:"days"`
	DefaultDays int     `json:"default_days"`
	Loopback    bool    `json:"loopback"` // links work on this computer only
}

// Receipt is the answer to an upload. The service keeps no copy of the delete token.
type Receipt struct {
	ID          string    `json:"id"`
	DeleteToken string    `json:"delete_token"`
	Expires     time.Time `json:"expires"`
}

// Error is a refusal by the service, and the body of its answer. Compare with errors.Is.
type Error struct {
	Status  int    `json:"-"`
	Code    string `json:"error"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Is compares by code, so that a refusal keeps its identity across the network.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && other.Code == e.Code
}

// The service's refusals.
var (
	ErrBadExpiry = refusal(http.StatusBadRequest, "bad_expiry", "a link lasts 1, 7 or 30 days")
	ErrEmpty     = refusal(http.StatusBadRequest, "empty", "the upload is empty")
	ErrCutOff    = refusal(http.StatusBadRequest, "upload_cut_off",
		"the upload ended early, and nothing was kept: try again")

	ErrTokenRequired = refusal(http.StatusUnauthorized, "token_required",
		"this server takes uploads only with its operator's upload token")
	ErrWrongToken = refusal(http.StatusUnauthorized, "wrong_token", "that is not this server's upload token")

	ErrUploadsDisabled = refusal(http.StatusForbidden, "uploads_disabled",
		"this server has no upload token, so it takes no uploads: its operator sets one with "+
			"`wrangler secret put BANYAN_UPLOAD_TOKEN`, or for `banyan serve` in the environment variable of that name")
	ErrWrongDeleteToken = refusal(http.StatusForbidden, "wrong_delete_token", "that is not this link's delete token")
	ErrWrongHost        = refusal(http.StatusForbidden, "wrong_host", "this server does not answer to that host name")
	ErrWrongOrigin      = refusal(http.StatusForbidden, "wrong_origin",
		"this server takes no requests from other sites' pages")

	ErrNotFound = refusal(http.StatusNotFound, "not_found", "this link was deleted, or never existed")
	ErrNoRoute  = refusal(http.StatusNotFound, "no_route", "there is nothing at this address")
	ErrMethod   = refusal(http.StatusMethodNotAllowed, "method_not_allowed", "this address does not take that method")
	ErrExpired  = refusal(http.StatusGone, "expired", "this link has expired")

	ErrLengthRequired = refusal(http.StatusLengthRequired, "length_required", "an upload must state its Content-Length")
	ErrTooLarge       = refusal(http.StatusRequestEntityTooLarge, "too_large",
		fmt.Sprintf("a link holds at most %d MB, compressed: share a sub-tree, or leave out images", MaxBytes/1_000_000))

	ErrRateLimited = refusal(http.StatusTooManyRequests, "rate_limited", "too many requests: wait a minute and try again")
	ErrUnavailable = refusal(http.StatusServiceUnavailable, "unavailable", "the server's storage failed: try again later")
)

// refusals are those by which a client knows the service. web/src/share/service.ts has the same list.
var refusals = []*Error{
	ErrBadExpiry, ErrEmpty, ErrCutOff, ErrTokenRequired, ErrWrongToken, ErrUploadsDisabled, ErrWrongDeleteToken,
	ErrWrongHost, ErrWrongOrigin, ErrNotFound, ErrNoRoute, ErrMethod, ErrExpired, ErrLengthRequired, ErrTooLarge,
	ErrRateLimited, ErrUnavailable,
}

func refusal(status int, code, message string) *Error {
	return &Error{Status: status, Code: code, Message: message}
}
