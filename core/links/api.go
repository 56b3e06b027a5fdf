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
	ErrBadExpiry        = &Error{http.StatusBadRequest, "bad_expiry", "a link lasts 1, 7 or 30 days"}
	ErrEmpty            = &Error{http.StatusBadRequest, "empty", "the upload is empty"}
	ErrCutOff           = &Error{http.StatusBadRequest, "upload_cut_off", "the upload ended early, and nothing was kept: try again"}
	ErrTokenRequired    = &Error{http.StatusUnauthorized, "token_required", "this server takes uploads only with its operator's upload token"}
	ErrWrongToken       = &Error{http.StatusUnauthorized, "wrong_token", "that is not this server's upload token"}
	ErrUploadsDisabled  = &Error{http.StatusForbidden, "uploads_disabled", "this server has no upload token, so it takes no uploads: its operator sets one with `wrangler secret put BANYAN_UPLOAD_TOKEN`, or for `banyan serve` in the environment variable of that name"}
	ErrWrongDeleteToken = &Error{http.StatusForbidden, "wrong_delete_token", "that is not this link's delete token"}
	ErrWrongOrigin      = &Error{http.StatusForbidden, "wrong_origin", "this server takes no requests from other sites' pages"}
	ErrWrongHost        = &Error{http.StatusForbidden, "wrong_host", "this server does not answer to that host name"}
	ErrNotFound         = &Error{http.StatusNotFound, "not_found", "this link was deleted, or never existed"}
	ErrNoRoute          = &Error{http.StatusNotFound, "no_route", "there is nothing at this address"}
	ErrMethod           = &Error{http.StatusMethodNotAllowed, "method_not_allowed", "this address does not take that method"}
	ErrExpired          = &Error{http.StatusGone, "expired", "this link has expired"}
	ErrLengthRequired   = &Error{http.StatusLengthRequired, "length_required", "an upload must state its Content-Length"}
	ErrTooLarge         = &Error{http.StatusRequestEntityTooLarge, "too_large", fmt.Sprintf("a link holds at most %d MB, compressed: share a sub-tree, or leave out images", MaxBytes/1_000_000)}
	ErrRateLimited      = &Error{http.StatusTooManyRequests, "rate_limited", "too many requests: wait a minute and try again"}
	ErrUnavailable      = &Error{http.StatusServiceUnavailable, "unavailable", "the server's storage failed: try again later"}
)
