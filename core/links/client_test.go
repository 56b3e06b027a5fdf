package links

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

var someID = strings.Repeat("ab", 20)

// cannedServer gives one answer to every request, without a network.
type cannedServer struct {
	status   int
	body     string
	requests int
}

func (s *cannedServer) RoundTrip(*http.Request) (*http.Response, error) {
	s.requests++
	return &http.Response{
		StatusCode: s.status,
		Header:     http.Header{"Location": {"https://elsewhere.example/"}},
		Body:       io.NopCloser(strings.NewReader(s.body)),
	}, nil
}

func (s *cannedServer) upload(t *testing.T, address string) error {
	t.Helper()
	client, err := NewClient(address)
	if err != nil {
		return err
	}
	client.http.Transport = s
	_, err = client.Upload(t.Context(), []byte("x"), 1, "token")
	return err
}

func TestATokenNeverCrossesANetworkInTheClear(t *testing.T) {
	for address, sent := range map[string]bool{
		"https://links.example/": true, "http://localhost:1": true, "http://[::1]:1": true, "http://127.0.0.1": true,
		"http://links.example": false, "http://localhost.example": false, "http://127.0.0.1.example": false,
	} {
		server := &cannedServer{status: http.StatusCreated, body: `{"id":"` + someID + `"}`}
		err := server.upload(t, address)
		if errors.Is(err, ErrInsecure) == sent || (server.requests == 1) != sent {
			t.Errorf("%s: %d requests, %v", address, server.requests, err)
		}
	}
}

func TestStrangeAnswersAreExplained(t *testing.T) {
	for want, server := range map[string]*cannedServer{
		"is not followed": {status: http.StatusTemporaryRedirect},
		"(status 502)":    {status: http.StatusBadGateway, body: "<html>"},
		"(status 201)":    {status: http.StatusCreated, body: `{"id":"../x"}`},
		"no[2J escapes":   {status: http.StatusForbidden, body: `{"error":"x","message":"no\u001b[2J escapes"}`},
	} {
		err := server.upload(t, "https://links.example")
		if err == nil || !strings.Contains(err.Error(), want) || server.requests != 1 {
			t.Errorf("got %v after %d requests, want %q", err, server.requests, want)
		}
	}
}

func TestLinksReadBack(t *testing.T) {
	link := Link{Server: "https://links.example", ID: someID, Key: "K", Session: "S", Agent: "A", Step: "E"}
	want := "https://links.example/s/" + someID + "#k=K&s=S&a=A&e=E"
	if link.String() != want {
		t.Errorf("got %s, want %s", link, want)
	}
	rapid.Check(t, func(t *rapid.T) {
		for _, part := range []*string{&link.Key, &link.Session, &link.Agent, &link.Step} {
			*part = rapid.String().Draw(t, "part")
		}
		got, err := ParseLink(link.String())
		if err != nil || got != link {
			t.Fatalf("got %#v, %v", got, err)
		}
	})
}

func TestALinkThatAnAppRewroteIsRead(t *testing.T) {
	want := Link{Server: "https://links.example", ID: someID, Key: "K", Session: "S"}
	for _, ending := range []string{"/#k=K&s=S", "%23k=K&s=S", "/%23k=K&s=S", "%23k%3DK%26s%3DS"} {
		got, err := ParseLink("https://links.example/s/" + someID + ending)
		if err != nil || got != want {
			t.Errorf("%s: got %#v, %v", ending, got, err)
		}
	}
}

func TestOnlyTheServicesOwnAnswersAreAccepted(t *testing.T) {
	for _, server := range []*cannedServer{
		{status: http.StatusOK, body: "<html>Sign in</html>"},
		{status: http.StatusOK, body: `{"uploads":"fine"}`},
		{status: http.StatusCreated, body: `{"id":"` + someID + `"}`},
		{status: http.StatusNoContent},
		{status: http.StatusForbidden, body: `{"error":"Forbidden","message":"Sign in first"}`},
		{status: http.StatusForbidden, body: `{"error":"expired","message":"Your session has expired"}`},
		{status: http.StatusNotFound, body: "null"},
	} {
		client, err := NewClient("https://links.example")
		if err != nil {
			t.Fatal(err)
		}
		client.http.Transport = server
		_, infoErr := client.Info(t.Context())
		_, uploadErr := client.Upload(t.Context(), []byte("x"), 1, "token")
		_, downloadErr := client.Download(t.Context(), someID)
		deleteErr := client.Delete(t.Context(), someID, "token")
		for _, err := range []error{infoErr, uploadErr, downloadErr, deleteErr} {
			if !errors.Is(err, ErrForeignAnswer) {
				t.Errorf("%d %s gave %v", server.status, server.body, err)
			}
		}
	}
}

func TestThePageKnowsEveryRefusal(t *testing.T) {
	page, err := os.ReadFile("../../web/src/share/service.ts")
	if err != nil {
		t.Fatal(err)
	}
	for _, own := range refusals {
		entry := fmt.Sprintf("  %s: %d,", own.Code, own.Status)
		if !strings.Contains(string(page), entry) {
			t.Errorf("service.ts lacks %q", entry)
		}
	}
}

func TestBadAddressesAreRefusedWithoutQuotingTheKey(t *testing.T) {
	for _, text := range []string{
		"", "links.example", "ftp://links.example/s/" + someID, "https://links.example/s/ab",
		"https://me@links.example/s/" + someID,
	} {
		_, linkErr := ParseLink(text + "#k=KEY")
		_, clientErr := NewClient(text + "#k=KEY")
		if linkErr == nil || clientErr == nil || strings.Contains(linkErr.Error()+clientErr.Error(), "KEY") {
			t.Errorf("%q: %v; %v", text, linkErr, clientErr)
		}
	}
}

func TestRateLimitsAreForEachClientAndMinute(t *testing.T) {
	now := time.Now()
	allow := PerMinute(1, func() time.Time { return now })
	for i, step := range []struct {
		wait    time.Duration
		address string
		want    bool
	}{
		{0, "192.0.2.1:1", true},
		{0, "192.0.2.1:2", false},
		{0, "192.0.2.2:1", true},
		{0, "[2001:db8::1]:1", true},
		{0, "[2001:db8::2]:1", false},
		{time.Minute, "192.0.2.1:1", true},
	} {
		now = now.Add(step.wait)
		got, err := allow(clientOf(&http.Request{RemoteAddr: step.address}))
		if got != step.want || err != nil {
			t.Errorf("step %d: got %t, %v", i, got, err)
		}
	}
}
