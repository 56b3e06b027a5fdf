// Package links is the link service, an http.Handler that keeps sealed bundles in a Store, and its client.
package links

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"log"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Config is what a host supplies. Left at zero, the service answers to
// loopback names only and takes no uploads.
type Config struct {
	Store Store
	// Page returns the viewer's HTML.
	Page func(context.Context) (io.ReadCloser, error)
	// UploadToken, if set, must come with every upload.
	UploadToken string
	// OpenUploads lets anyone upload while there is no UploadToken.
	OpenUploads bool
	// OpenDirectUploads is OpenUploads for requests that no proxy passed on. It is for a listener on loopback.
	OpenDirectUploads bool
	// Hosts are the names to answer to besides loopback; "*" is any.
	Hosts []string
	// Reads limits downloads; Writes limits uploads and deletions. Nil is no limit.
	Reads, Writes Limiter
	// Now defaults to time.Now, and Log to the standard logger.
	Now func() time.Time
	Log *log.Logger
}

type service struct{ Config }

// An endpoint writes nothing if it returns an error.
type endpoint func(http.ResponseWriter, *http.Request) error

// NewHandler returns the link service.
func NewHandler(config Config) http.Handler {
	if config.Now == nil {
		config.Now = time.Now
	}
	if config.Log == nil {
		config.Log = log.Default()
	}
	return &service{config}
}

func (s *service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	setSecurityHeaders(w.Header())
	err := s.route(w, r)
	if err == nil {
		return
	}
	refusal, ok := errors.AsType[*Error](err)
	if !ok {
		// The cause may name the server's folders, so only the operator sees it.
		s.Log.Printf("link service: %s failed: %v", r.Method, err)
		refusal = ErrUnavailable
	}
	switch refusal.Status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests:
		w.Header().Set("Retry-After", "60")
	}
	writeJSON(w, refusal.Status, refusal)
}

// route does without http.ServeMux, whose own refusals and redirects are not JSON.
func (s *service) route(w http.ResponseWriter, r *http.Request) error {
	if !s.answersTo(r.Host) {
		return ErrWrongHost
	}
	path := r.URL.Path
	if strings.HasPrefix(path, "/api/") && isCrossOrigin(r) {
		return ErrWrongOrigin
	}
	var methods map[string]endpoint
	switch {
	case path == "/" || strings.HasPrefix(path, "/s/"):
		methods = map[string]endpoint{http.MethodGet: s.page, http.MethodHead: s.page}
	case path == "/api/info":
		methods = map[string]endpoint{http.MethodGet: s.info}
	case path == "/api/links":
		methods = map[string]endpoint{http.MethodPost: limited(s.Writes, s.upload)}
	case strings.HasPrefix(path, "/api/links/"):
		r.SetPathValue("id", strings.TrimPrefix(path, "/api/links/"))
		methods = map[string]endpoint{
			http.MethodGet:    limited(s.Reads, s.download),
			http.MethodDelete: limited(s.Writes, s.delete),
		}
	default:
		return ErrNoRoute
	}
	serve, ok := methods[r.Method]
	if !ok {
		w.Header().Set("Allow", strings.Join(slices.Sorted(maps.Keys(methods)), ", "))
		return ErrMethod
	}
	return serve(w, r)
}

func (s *service) page(w http.ResponseWriter, r *http.Request) error {
	page, err := s.Page(r.Context())
	if err != nil {
		return err
	}
	w.Header().Set("Content-Security-Policy", pagePolicy)
	send(w, "text/html; charset=utf-8", page)
	return nil
}

func (s *service) info(w http.ResponseWriter, r *http.Request) error {
	writeJSON(w, http.StatusOK, Info{
		Uploads:     s.uploads(r),
		MaxBytes:    MaxBytes,
		Days:        allowedDays,
		DefaultDays: DefaultDays,
		Loopback:    IsLoopback(r.Host) && !isProxied(r),
	})
	return nil
}

func (s *service) upload(w http.ResponseWriter, r *http.Request) error {
	if err := s.mayUpload(r); err != nil {
		return err
	}
	days, err := daysAskedFor(r)
	if err != nil {
		return err
	}
	switch {
	case r.ContentLength < 0:
		return ErrLengthRequired
	case r.ContentLength == 0:
		return ErrEmpty
	case r.ContentLength > MaxBytes:
		return ErrTooLarge
	}

	receipt := Receipt{
		DeleteToken: rand.Text(),
		Expires:     s.Now().UTC().Truncate(time.Second).AddDate(0, 0, days),
	}
	receipt.ID = makeID(receipt.Expires, receipt.DeleteToken)
	// The body stays unwrapped, so that the R2 store can take the JavaScript stream out of it.
	err = s.Store.Put(r.Context(), receipt.ID, r.Body, r.ContentLength)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCutOff
	}
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusCreated, receipt)
	return nil
}

func daysAskedFor(r *http.Request) (int, error) {
	query := r.URL.Query()
	if !query.Has("days") {
		return DefaultDays, nil
	}
	days, err := strconv.Atoi(query.Get("days"))
	if err != nil || !slices.Contains(allowedDays, days) {
		return 0, ErrBadExpiry
	}
	return days, nil
}

func (s *service) download(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	expires, ok := expiryOf(id)
	if !ok {
		return ErrNotFound
	}
	if !s.Now().Before(expires) {
		return ErrExpired
	}
	body, size, err := s.Store.Get(r.Context(), id)
	if errors.Is(err, fs.ErrNotExist) {
		return ErrNotFound
	}
	if err != nil {
		return err
	}
	w.Header().Set("Content-Length", strconv.FormatInt(size, 10))
	w.Header().Set("Content-Disposition", "attachment")
	w.Header().Set(expiresHeader, expires.Format(time.RFC3339))
	send(w, "application/octet-stream", body)
	return nil
}

func (s *service) delete(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	expires, ok := expiryOf(id)
	if !ok {
		return ErrNotFound
	}
	if !sameSecret(id, makeID(expires, bearerToken(r))) {
		return ErrWrongDeleteToken
	}
	if err := s.Store.Delete(r.Context(), id); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// send and writeJSON drop write errors: the status has gone out, and the client sees a short body.
func send(w http.ResponseWriter, contentType string, body io.ReadCloser) {
	w.Header().Set("Content-Type", contentType)
	_, _ = io.Copy(w, body)
	_ = body.Close()
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value)
}
