// Package viewer serves the page of `banyan open`, whose requests the command answers itself.
//
// It serves private transcripts. So it listens on loopback alone, and every request must carry the token of this
// launch: other users of the computer can reach loopback too, and so can any page that the browser has open.
package viewer

import (
	"bytes"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"html"
	"net/http"
	"net/url"

	"banyan/core/links"
	"banyan/core/query"
)

// Server is the handler of one launch.
type Server struct {
	// Token is the value that each request must have in its `token` parameter. It is no cookie,
	// because a browser sends the cookies of localhost to every port, and so to other users' servers.
	Token string

	engine *query.Engine
	tabs   tabs
	routes *http.ServeMux
}

// New returns the server of a page and an engine. With a link service, the page can make links there.
func New(page []byte, engine *query.Engine, service *LinkService) *Server {
	s := &Server{Token: rand.Text(), engine: engine, routes: http.NewServeMux()}
	linkServer := ""
	if service != nil {
		linkServer = service.Client.Server()
		service.addRoutes(s.routes)
	}
	body := fmt.Sprintf(`<body data-engine="command" data-link-server="%s">`, html.EscapeString(linkServer))
	page = bytes.Replace(page, []byte("<body>"), []byte(body), 1)
	s.routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(page) // a browser that has left needs no answer
	})
	s.routes.HandleFunc("GET /engine", s.serveTab)
	return s
}

// Changed tells every open tab that what is loaded has changed.
func (s *Server) Changed() { s.tabs.tellChanged() }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", "frame-ancestors 'none'")
	header.Set("X-Frame-Options", "DENY")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	token := r.URL.Query().Get("token")
	switch {
	case !links.IsLoopback(r.Host): // any port will do, as an SSH forward may have another
		http.Error(w, "Banyan answers only at localhost.", http.StatusForbidden)
	case !isOwnOrigin(r):
		http.Error(w, "Banyan answers only its own page.", http.StatusForbidden)
	case subtle.ConstantTimeCompare([]byte(token), []byte(s.Token)) != 1:
		const advice = "This address lacks the token of the running Banyan. Open the one that `banyan open` printed."
		http.Error(w, advice, http.StatusForbidden)
	default:
		s.routes.ServeHTTP(w, r)
	}
}

func isOwnOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || origin == (&url.URL{Scheme: "http", Host: r.Host}).String()
}
