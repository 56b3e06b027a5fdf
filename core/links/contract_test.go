//go:build !js

package links_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"banyan/core/links"
	"banyan/core/seal"
)

const uploadToken = "let-me-upload"

// deployment is a running link service that asks for uploadToken.
type deployment struct {
	*links.Client
	// sweep deletes what will have expired at the given time.
	sweep func(t *testing.T, now time.Time)
}

// testContract holds every host of the service to the same rules.
func testContract(t *testing.T, d deployment) {
	t.Run("share, open, revoke", d.testLifeOfALink)
	t.Run("info", d.testInfo)
	t.Run("page and headers", d.testPage)
	t.Run("refusals", d.testRefusals)
	t.Run("size limit", d.testSizeLimit)
	t.Run("expiry", d.testExpiry)
	t.Run("cut-off uploads", d.testCutOffUploads)
	t.Run("200 uploads at once", d.testConcurrentUploads)
	t.Run("rate limit", d.testRateLimit) // last: it uses up the allowance
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func (d deployment) wantStored(t *testing.T, id string, want []byte) {
	t.Helper()
	got, err := d.Download(t.Context(), id)
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("link %s gave %d bytes and %v, want its %d bytes", id, len(got), err, len(want))
	}
}

type headers map[string]string

// send makes a request, given as "METHOD /path", that the client would not.
func (d deployment) send(t *testing.T, line string, h headers, body io.Reader) (http.Response, []byte) {
	t.Helper()
	method, path, _ := strings.Cut(line, " ")
	request := must(http.NewRequestWithContext(t.Context(), method, d.Server()+path, body))
	for name, value := range h {
		request.Header.Set(name, value)
	}
	request.Host = h["Host"]
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Error(err)
		return http.Response{}, nil
	}
	defer func() { _ = response.Body.Close() }()
	return *response, must(io.ReadAll(response.Body))
}

func (d deployment) testLifeOfALink(t *testing.T) {
	sealed, key, err := seal.Seal([]byte("a bundle"))
	wantError(t, err, nil)
	receipt := must(d.Upload(t.Context(), sealed, 7, uploadToken))
	twin := must(d.Upload(t.Context(), sealed, 7, uploadToken))
	link := must(links.ParseLink(links.Link{Server: d.Server(), ID: receipt.ID, Key: key}.String()))
	got := must(seal.Open(must(d.Download(t.Context(), link.ID)), link.Key))
	if string(got) != "a bundle" {
		t.Errorf("opened %q", got)
	}
	for _, token := range []string{"", uploadToken, twin.DeleteToken} {
		wantError(t, d.Delete(t.Context(), receipt.ID, token), links.ErrWrongDeleteToken)
	}
	d.wantStored(t, receipt.ID, sealed)
	for range 2 {
		wantError(t, d.Delete(t.Context(), receipt.ID, receipt.DeleteToken), nil)
	}
	_, err = d.Download(t.Context(), receipt.ID)
	wantError(t, err, links.ErrNotFound)
	d.wantStored(t, twin.ID, sealed)
}

func (d deployment) testInfo(t *testing.T) {
	_, body := d.send(t, "GET /api/info", headers{"Origin": d.Server()}, nil)
	want := `{"uploads":"token","max_bytes":50000000,"days":[1,7,30],"default_days":7,"loopback":true}` + "\n"
	diff := cmp.Diff(want, string(body))
	if diff != "" {
		t.Error(diff)
	}
}

func (d deployment) testPage(t *testing.T) {
	id := must(d.Upload(t.Context(), []byte("<script>"), 1, uploadToken)).ID
	for path, contentType := range map[string]string{
		"/": "text/html", "/s/" + id: "text/html", "/s/mistyped": "text/html",
		"/api/links/" + id: "application/octet-stream", "/index.html": "application/json",
	} {
		isPage := contentType == "text/html"
		policy := "sandbox"
		site := "same-origin"
		if isPage {
			policy = "frame-ancestors 'none'"
			site = "cross-site" // links are opened from other sites
		}
		response, body := d.send(t, "GET "+path, headers{"Sec-Fetch-Site": site}, nil)
		for name, want := range (headers{
			"Content-Type": contentType, "Content-Security-Policy": policy, "Cache-Control": "no-store",
			"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex", "X-Content-Type-Options": "nosniff",
		}) {
			got := response.Header.Get(name)
			if !strings.Contains(got, want) {
				t.Errorf("%s: %s is %q, want %q in it", path, name, got, want)
			}
		}
		if isPage != bytes.HasPrefix(bytes.ToLower(body), []byte("<!doctype html")) {
			t.Errorf("%s gave %.40q", path, body)
		}
	}
}

func (d deployment) testRefusals(t *testing.T) {
	id := must(d.Upload(t.Context(), []byte("first"), 1, uploadToken)).ID
	const bearer = "Bearer " + uploadToken
	authorized := headers{"Authorization": bearer}
	from := func(origin string) headers { return headers{"Authorization": bearer, "Origin": origin} }
	some := func() io.Reader { return strings.NewReader("second") }
	for _, c := range []struct {
		line    string
		headers headers
		body    io.Reader
		want    *links.Error
	}{
		{"POST /api/links", nil, some(), links.ErrTokenRequired},
		{"POST /api/links", headers{"Authorization": bearer + "x"}, some(), links.ErrWrongToken},
		{"POST /api/links?days=2", authorized, some(), links.ErrBadExpiry},
		{"POST /api/links?days=", authorized, some(), links.ErrBadExpiry},
		{"POST /api/links", authorized, nil, links.ErrEmpty},
		{"POST /api/links", authorized, io.MultiReader(some()), links.ErrLengthRequired},
		{"POST /api/links", from("https://other.example"), some(), links.ErrWrongOrigin},
		{"POST /api/links", from("null"), some(), links.ErrWrongOrigin},
		{"GET /api/links/" + id, headers{"Sec-Fetch-Site": "same-site"}, nil, links.ErrWrongOrigin},
		{"GET /", headers{"Host": "other.example"}, nil, links.ErrWrongHost},
		{"GET /api/links", authorized, nil, links.ErrMethod},
		{"PUT /api/links/" + id, authorized, some(), links.ErrMethod},
		{"POST /api/links/" + id, authorized, some(), links.ErrMethod},
		{"GET /api/links/", nil, nil, links.ErrNotFound},
		{"GET /api/links/..%2f" + id, nil, nil, links.ErrNotFound},
		{"GET /api/links/ffffffff" + id[8:], nil, nil, links.ErrNotFound},
		{"GET /api/links/00000001" + id[8:], nil, nil, links.ErrExpired},
		{"GET /api/other", nil, nil, links.ErrNoRoute},
	} {
		response, body := d.send(t, c.line, c.headers, c.body)
		got := links.Error{Status: response.StatusCode}
		err := json.Unmarshal(body, &got)
		if err != nil || got != *c.want {
			t.Errorf("%s: got %d %.200s, want %s", c.line, got.Status, body, c.want.Code)
		}
	}
	d.wantStored(t, id, []byte("first"))
}

func (d deployment) testSizeLimit(t *testing.T) {
	data := make([]byte, links.MaxBytes+1)
	must(rand.Read(data))
	d.wantStored(t, must(d.Upload(t.Context(), data[1:], 1, uploadToken)).ID, data[1:])
	response, _ := d.send(t, "POST /api/links", headers{"Authorization": "Bearer " + uploadToken}, bytes.NewReader(data))
	if response.StatusCode != links.ErrTooLarge.Status {
		t.Errorf("one byte too many gave %s", response.Status)
	}
}

func (d deployment) testExpiry(t *testing.T) {
	receipts := map[int]links.Receipt{}
	for _, days := range []int{1, 7, 30} {
		receipts[days] = must(d.Upload(t.Context(), []byte("x"), days, uploadToken))
		off := time.Until(receipts[days].Expires) - time.Duration(days)*24*time.Hour
		if off.Abs() > time.Minute {
			t.Errorf("a link for %d days expires at %v", days, receipts[days].Expires)
		}
	}
	d.sweep(t, receipts[7].Expires.Add(-time.Second))
	_, err := d.Download(t.Context(), receipts[1].ID)
	wantError(t, err, links.ErrNotFound)
	d.wantStored(t, receipts[7].ID, []byte("x"))
	d.wantStored(t, receipts[30].ID, []byte("x"))
}

func (d deployment) connect(t *testing.T) *net.TCPConn {
	t.Helper()
	host := strings.TrimPrefix(d.Server(), "http://")
	conn := must(new(net.Dialer).DialContext(t.Context(), "tcp", host)).(*net.TCPConn)
	t.Cleanup(func() { _ = conn.Close() })
	wantError(t, conn.SetDeadline(time.Now().Add(20*time.Second)), nil)
	return conn
}

// startUpload sends the first half of the body "halfhalf".
func (d deployment) startUpload(t *testing.T) *net.TCPConn {
	t.Helper()
	conn := d.connect(t)
	host := conn.RemoteAddr()
	must(fmt.Fprintf(conn, "POST /api/links HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\n", host, uploadToken))
	must(fmt.Fprint(conn, "Connection: close\r\nContent-Length: 8\r\n\r\nhalf"))
	return conn
}

func (d deployment) testCutOffUploads(t *testing.T) {
	for range 5 {
		conn := d.startUpload(t)
		time.Sleep(50 * time.Millisecond) // so that the store has begun
		wantError(t, conn.CloseWrite(), nil)
		answer, _ := io.ReadAll(conn)
		if bytes.Contains(answer, []byte("delete_token")) {
			t.Errorf("half an upload was acknowledged: %s", answer)
		}
	}
	d.wantStored(t, must(d.Upload(t.Context(), []byte("whole"), 1, uploadToken)).ID, []byte("whole"))
}

func (d deployment) testConcurrentUploads(t *testing.T) {
	var all sync.WaitGroup
	for i := range 200 {
		all.Go(func() {
			data := bytes.Repeat(fmt.Append(nil, i, ","), 5000)
			// The local Workers runtime takes this header for the client's address.
			h := headers{"Authorization": "Bearer " + uploadToken, "CF-Connecting-IP": fmt.Sprint("192.0.2.", i)}
			_, body := d.send(t, "POST /api/links", h, bytes.NewReader(data))
			var receipt links.Receipt
			err := json.Unmarshal(body, &receipt)
			if err != nil || receipt.ID == "" {
				t.Errorf("upload %d gave %.200s", i, body)
				return
			}
			d.wantStored(t, receipt.ID, data)
		})
	}
	all.Wait()
}

func (d deployment) testRateLimit(t *testing.T) {
	id := must(d.Upload(t.Context(), []byte("x"), 1, uploadToken)).ID
	for range 700 {
		_, err := d.Upload(t.Context(), []byte("x"), 1, "a guess")
		if errors.Is(err, links.ErrRateLimited) {
			d.wantStored(t, id, []byte("x")) // downloads have their own allowance
			return
		}
	}
	t.Error("700 guesses at the upload token were not limited")
}
