package links

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Browsers enforce this as well as the policy in the page's meta tag, so it
// leaves scripts, styles and connections to that one.
const pagePolicy = "frame-ancestors 'none'; base-uri 'none'; form-action 'none'; object-src 'none'"

func setSecurityHeaders(h http.Header) {
	h.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox")
	h.Set("Cache-Control", "no-store") // a deleted link must not live on in a cache
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("Strict-Transport-Security", "max-age=31536000") // ignored over plain http
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("X-Frame-Options", "DENY")
	h.Set("X-Robots-Tag", "noindex, nofollow, noarchive")
}

func hostname(hostPort string) string {
	return strings.ToLower((&url.URL{Host: hostPort}).Hostname())
}

// IsLoopback reports whether a host, with or without a port, names this computer only.
func IsLoopback(hostPort string) bool {
	name := hostname(hostPort)
	address, err := netip.ParseAddr(name)
	return name == "localhost" || (err == nil && address.IsLoopback())
}

var proxyHeaders = []string{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip"}

// isProxied reports whether a request shows that a proxy passed it on. Its address and Host cannot tell: a proxy on
// this computer connects from loopback, and may name loopback as the host. A client that fakes a sign gains nothing.
func isProxied(r *http.Request) bool {
	// With only `proxy_pass`, nginx adds no header, but speaks HTTP/1.0 (seen in 1.22), which no browser does.
	if !r.ProtoAtLeast(1, 1) {
		return true
	}
	return slices.ContainsFunc(proxyHeaders, func(name string) bool { return len(r.Header.Values(name)) > 0 })
}

// answersTo stops DNS rebinding, by which another site's page becomes same-origin with a local server.
func (s *service) answersTo(host string) bool {
	return IsLoopback(host) || slices.ContainsFunc(s.Hosts, func(allowed string) bool {
		return allowed == "*" || hostname(allowed) == hostname(host)
	})
}

func isCrossOrigin(r *http.Request) bool {
	// CrossOriginProtection lets every GET through, but other sites may not read either.
	asWrite := *r
	asWrite.Method = http.MethodPost
	return http.NewCrossOriginProtection().Check(&asWrite) != nil
}

func (s *service) uploads(r *http.Request) Uploads {
	switch {
	case s.UploadToken != "":
		return UploadsToken
	case s.OpenUploads:
		return UploadsOpen
	case s.OpenDirectUploads && !isProxied(r):
		return UploadsOpen
	}
	return UploadsDisabled
}

func (s *service) mayUpload(r *http.Request) error {
	policy := s.uploads(r)
	token := bearerToken(r)
	switch {
	case policy == UploadsOpen:
		return nil
	case policy == UploadsDisabled:
		return ErrUploadsDisabled
	case token == "":
		return ErrTokenRequired
	case !sameSecret(token, s.UploadToken):
		return ErrWrongToken
	}
	return nil
}

func bearerToken(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return token
}
