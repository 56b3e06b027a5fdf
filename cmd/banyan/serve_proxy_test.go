//go:build linux

// SSL_CERT_FILE makes the command trust the proxy's certificate, which it would not on macOS or Windows.

package main_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"banyan/core/links"
	"banyan/core/seal"
)

const (
	publicName   = "links.example.com"
	teamToken    = "the-teams-token"
	sharedBundle = `{"banyan_bundle":1,"session":"run-1"}
{"type":"prompt","time":"2026-01-17T20:30:00Z","text":"Deploy the shop."}
`
)

// proxyKinds are the two things that proxies do with the Host header.
var proxyKinds = map[string]bool{"passing Host on": true, "rewriting Host": false}

// proxiedServer is `banyan serve` behind a TLS proxy, both on loopback.
type proxiedServer struct {
	t      *testing.T
	home   string
	direct string // the address of `banyan serve` itself
	proxy  *httptest.Server
}

func (s *proxiedServer) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// command is a run of banyan that has a home folder of its own, and trusts the proxy.
func (s *proxiedServer) command(uploadToken string, args ...string) *exec.Cmd {
	command := exec.CommandContext(s.t.Context(), "banyan", args...) // TestMain has put it on the PATH
	command.Dir = s.home
	command.Env = []string{
		"HOME=" + s.home,
		"SSL_CERT_FILE=" + filepath.Join(s.home, "proxy.pem"),
		"BANYAN_UPLOAD_TOKEN=" + uploadToken,
	}
	return command
}

func startProxiedServer(t *testing.T, passHost bool, uploadToken string, flags ...string) *proxiedServer {
	s := &proxiedServer{t: t, home: t.TempDir()}
	s.check(os.WriteFile(filepath.Join(s.home, "run.jsonl"), []byte(sharedBundle), 0o600))

	serve := s.command(uploadToken, append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	serve.Stderr = t.Output()
	output, err := serve.StdoutPipe()
	s.check(err)
	s.check(serve.Start())
	t.Cleanup(func() { _ = serve.Wait() }) // the end of the test's context kills it
	line, err := bufio.NewReader(output).ReadString('\n')
	s.check(err)
	s.direct = strings.TrimSpace(strings.TrimPrefix(line, "Banyan is at"))
	target, err := url.Parse(s.direct)
	s.check(err)

	s.proxy = httptest.NewTLSServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.SetXForwarded()
		if passHost {
			r.Out.Host = r.In.Host
		}
		// Read whole, as by nginx. Go's proxy can drop an answer that comes while it is still passing the body on.
		body, err := io.ReadAll(r.In.Body)
		if err != nil {
			t.Error(err)
		}
		if len(body) > 0 {
			r.Out.Body = io.NopCloser(bytes.NewReader(body))
		}
	}})
	t.Cleanup(s.proxy.Close)
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.proxy.Certificate().Raw})
	s.check(os.WriteFile(filepath.Join(s.home, "proxy.pem"), certificate, 0o600))
	return s
}

// want sends "METHOD /path" through the proxy, to publicName unless a header such as "Host: localhost" says otherwise.
func (s *proxiedServer) want(status int, content, line string, headers ...string) []byte {
	s.t.Helper()
	method, path, _ := strings.Cut(line, " ")
	var upload io.Reader
	if method == http.MethodPost {
		upload = strings.NewReader("sealed")
	}
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.proxy.URL+path, upload)
	s.check(err)
	request.Header.Set("Host", publicName)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	request.Host = request.Header.Get("Host")
	response, err := s.proxy.Client().Do(request)
	s.check(err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	s.check(err)
	if response.StatusCode != status || !strings.Contains(string(body), content) {
		s.t.Errorf("%s %q gave %d %.200q, want %d with %q", line, headers, response.StatusCode, body, status, content)
	}
	return body
}

func TestALinkIsSharedOpenedAndRevokedThroughATLSProxy(t *testing.T) {
	for kind, passHost := range proxyKinds {
		t.Run(kind, func(t *testing.T) {
			s := startProxiedServer(t, passHost, teamToken, "--host", publicName)
			printed, err := s.command(teamToken, "share", "run.jsonl", "--server", s.proxy.URL).Output()
			s.check(err)
			link, err := links.ParseLink(string(printed))
			s.check(err)
			if link.Server != s.proxy.URL {
				t.Errorf("the link leads to %s, want %s", link.Server, s.proxy.URL)
			}

			s.want(http.StatusOK, "connect-src 'self'", "GET /s/"+link.ID, "Sec-Fetch-Site: cross-site")
			sealed := s.want(http.StatusOK, "", "GET /api/links/"+link.ID, "Sec-Fetch-Site: same-origin")
			opened, err := seal.Open(sealed, link.Key)
			s.check(err)
			if !strings.Contains(string(opened), "Deploy the shop.") {
				t.Errorf("the link holds %s", opened)
			}

			s.check(s.command("", "unshare", link.String()).Run())
			s.want(http.StatusNotFound, "not_found", "GET /api/links/"+link.ID)
		})
	}
}

func TestOnlyTheServersOwnPageCallsItThroughATLSProxy(t *testing.T) {
	for kind, passHost := range proxyKinds {
		t.Run(kind, func(t *testing.T) {
			s := startProxiedServer(t, passHost, teamToken, "--host", publicName)
			const authorized = "Authorization: Bearer " + teamToken
			const ownOrigin = "Origin: https://" + publicName
			const otherOrigin = "Origin: https://other.example.com"

			s.want(http.StatusOK, `"loopback":false`, "GET /api/info")
			s.want(http.StatusUnauthorized, "token_required", "POST /api/links", ownOrigin, "Sec-Fetch-Site: same-origin")
			s.want(http.StatusForbidden, "wrong_origin", "POST /api/links", authorized, otherOrigin)
			s.want(http.StatusForbidden, "wrong_origin", "GET /api/info", otherOrigin, "Sec-Fetch-Site: same-site")

			var receipt links.Receipt
			answer := s.want(http.StatusCreated, "", "POST /api/links", authorized, ownOrigin, "Sec-Fetch-Site: same-origin")
			s.check(json.Unmarshal(answer, &receipt))
			s.want(http.StatusNoContent, "", "DELETE /api/links/"+receipt.ID,
				"Authorization: Bearer "+receipt.DeleteToken, ownOrigin, "Sec-Fetch-Site: same-origin")
		})
	}
}

func TestHostAndOriginAreCheckedThroughATLSProxyThatPassesHostOn(t *testing.T) {
	s := startProxiedServer(t, true, teamToken, "--host", publicName)
	s.want(http.StatusOK, "", "GET /", "Host: LINKS.example.com:8443")
	s.want(http.StatusForbidden, "wrong_host", "GET /", "Host: other.example.com")
	// Without Sec-Fetch-Site, Origin is compared with Host, although one is https and the other arrives over http.
	s.want(http.StatusOK, "", "GET /api/info", "Origin: https://"+publicName)
	s.want(http.StatusForbidden, "wrong_origin", "GET /api/info", "Origin: https://"+publicName+":8443")
}

func TestClientsOfATLSProxyGetNoFreeUploads(t *testing.T) {
	for kind, passHost := range proxyKinds {
		t.Run(kind, func(t *testing.T) {
			// With no flags and no token, every request comes from loopback and may name it as its host.
			s := startProxiedServer(t, passHost, "")
			s.want(http.StatusForbidden, "uploads_disabled", "POST /api/links", "Host: localhost")
			s.want(http.StatusForbidden, "uploads_disabled", "POST /api/links", "Host: localhost", "X-Forwarded-For: ::1")
			s.want(http.StatusOK, `"uploads":"disabled"`, "GET /api/info", "Host: localhost")
			refusal, err := s.command("", "share", "run.jsonl", "--server", s.proxy.URL).CombinedOutput()
			if err == nil || !strings.Contains(string(refusal), "BANYAN_UPLOAD_TOKEN") {
				t.Errorf("sharing through the proxy gave %v: %s", err, refusal)
			}
			s.check(s.command("", "share", "run.jsonl", "--server", s.direct).Run())

			named := startProxiedServer(t, passHost, "", "--host", publicName)
			named.want(http.StatusForbidden, "uploads_disabled", "POST /api/links")

			opened := startProxiedServer(t, passHost, "", "--host", publicName, "--open-uploads")
			opened.want(http.StatusCreated, "delete_token", "POST /api/links")
		})
	}
}
