package viewer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"

	"banyan/core/links"
	"banyan/core/text"
)

// LinkService is the server on which the page makes links. The page may reach only the command, which passes on
// the four requests that sharing needs, and no other.
type LinkService struct {
	Client *links.Client
	// UploadToken is sent only if the service asks for one. It never reaches the page.
	UploadToken string
	// Keep and Forget store the delete tokens, so that `banyan unshare` can revoke what the page made.
	Keep   func(links.Receipt) error
	Forget func(id string)
}

func (s *LinkService) addRoutes(routes *http.ServeMux) {
	routes.HandleFunc("GET /api/info", s.info)
	routes.HandleFunc("POST /api/links", s.upload)
	routes.HandleFunc("DELETE /api/links/{id}", s.revoke)
	routes.HandleFunc("GET /api/links/{id}", s.confirmGone)
}

func (s *LinkService) info(w http.ResponseWriter, r *http.Request) {
	info, err := s.Client.Info(r.Context())
	if err != nil {
		refuse(w, err)
		return
	}
	if info.Uploads == links.UploadsToken && s.UploadToken != "" {
		info.Uploads = links.UploadsOpen
	}
	info.Loopback = s.Client.IsLocal()
	writeJSON(w, http.StatusOK, info)
}

func (s *LinkService) upload(w http.ResponseWriter, r *http.Request) {
	// Once the service has stored it, the receipt must be kept even if the tab is closed meanwhile.
	receipt, err := s.passUpload(context.WithoutCancel(r.Context()), r)
	if err != nil {
		refuse(w, err)
		return
	}
	_ = s.Keep(receipt) // the page keeps the token too
	writeJSON(w, http.StatusCreated, receipt)
}

func (s *LinkService) passUpload(ctx context.Context, r *http.Request) (links.Receipt, error) {
	sealed, err := io.ReadAll(io.LimitReader(r.Body, links.MaxBytes+1))
	if err != nil {
		return links.Receipt{}, err
	}
	info, err := s.Client.Info(ctx)
	if err != nil {
		return links.Receipt{}, err
	}
	token := ""
	if info.Uploads == links.UploadsToken {
		token = cmp.Or(bearerOf(r), s.UploadToken)
	}
	days, _ := strconv.Atoi(r.URL.Query().Get("days")) // the service refuses 0
	return s.Client.Upload(ctx, sealed, days, token)
}

func (s *LinkService) revoke(w http.ResponseWriter, r *http.Request) {
	id := r.PathValue("id")
	if err := s.Client.Delete(r.Context(), id, bearerOf(r)); err != nil {
		refuse(w, err)
		return
	}
	s.Forget(id)
	w.WriteHeader(http.StatusNoContent)
}

// confirmGone answers the download by which the page checks a revoke. This page opens no link.
func (s *LinkService) confirmGone(w http.ResponseWriter, r *http.Request) {
	_, err := s.Client.Download(r.Context(), r.PathValue("id"))
	refuse(w, cmp.Or(err, errors.New("the link still opens")))
}

func bearerOf(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// refuse passes on the service's own refusal, and gives any other failure as the service being unavailable.
func refuse(w http.ResponseWriter, cause error) {
	refusal, ok := errors.AsType[*links.Error](cause)
	if !ok {
		refusal = &links.Error{
			Status: http.StatusServiceUnavailable, Code: "unavailable", Message: text.Line(cause.Error(), 500),
		}
	}
	writeJSON(w, refusal.Status, refusal)
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // a browser that has left needs no answer
}
