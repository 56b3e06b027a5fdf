package viewer

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"banyan/core/library/librarytest"
	"banyan/core/query"
	"banyan/example/audit"
)

func newServer(t *testing.T) *Server {
	return New([]byte("<body>the page"), query.NewNative(librarytest.Load(t, audit.Files())), nil)
}

func TestOnlyItsOwnPageWithTheTokenIsAnswered(t *testing.T) {
	s := newServer(t)
	token := "?token=" + s.Token
	for _, c := range []struct {
		name, address, origin string
		want                  int
	}{
		{"the printed address", "http://127.0.0.1:8418/" + token, "", 200},
		{"a forwarded port", "http://localhost:9000/" + token, "http://localhost:9000", 200},
		{"no token", "http://127.0.0.1:8418/", "", 403},
		{"an empty token", "http://127.0.0.1:8418/engine?token=", "", 403},
		{"another launch's token", "http://127.0.0.1:8418/engine?token=" + newServer(t).Token, "", 403},
		{"a foreign name", "http://rebound.example:8418/" + token, "", 403},
		{"a foreign page", "http://127.0.0.1:8418/engine" + token, "https://elsewhere.example", 403},
		{"a page on another port", "http://127.0.0.1:8418/engine" + token, "http://127.0.0.1:3000", 403},
		{"a sandboxed page", "http://127.0.0.1:8418/engine" + token, "null", 403},
		{"a file's path", "http://127.0.0.1:8418/projects/s.jsonl" + token, "", 404},
		{"links with no service", "http://127.0.0.1:8418/api/info" + token, "", 404},
	} {
		request := httptest.NewRequest(http.MethodGet, c.address, nil)
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		answer := httptest.NewRecorder()
		s.ServeHTTP(answer, request)
		framing := answer.Header().Get("Content-Security-Policy")
		if answer.Code != c.want || framing != "frame-ancestors 'none'" || strings.Contains(answer.Body.String(), s.Token) {
			t.Errorf("%s: status %d, policy %q, %q", c.name, answer.Code, framing, answer.Body)
		}
	}
}

func TestATabGetsReportsInOrderAndCanLoadNothing(t *testing.T) {
	s := newServer(t)
	server := httptest.NewServer(s)
	defer server.Close()
	socket, _, err := websocket.Dial(t.Context(), server.URL+"/engine?token="+s.Token, nil) //nolint:bodyclose // Dial does
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = socket.CloseNow() }()
	exchanges := [][2]string{
		{`{"type":"ask","id":1,"name":"sessions","json":"{}"}`, `"loaded":1`},
		{`{"type":"ask","id":2,"name":"add","json":"{\"files\":[{\"path\":\"a\"}]}"}`, `"id":2,"error":"there is no query`},
		{`{"type":"ask","id":3,"name":"tree","json":"{"}`, `"id":3,"error":"bad tree request`},
	}
	for _, exchange := range exchanges {
		if err := socket.Write(t.Context(), websocket.MessageBinary, []byte(exchange[0]+"\n")); err != nil {
			t.Fatal(err)
		}
	}
	for _, exchange := range exchanges {
		_, answer, err := socket.Read(t.Context())
		if err != nil || !strings.Contains(string(answer), exchange[1]) {
			t.Errorf("%s gave %.200s, %v", exchange[0], answer, err)
		}
	}
}
