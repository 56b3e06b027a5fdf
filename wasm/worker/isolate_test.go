//go:build workerd && unix

package main_test

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

func (i isolate) wantStarts(t *testing.T, want int) {
	t.Helper()
	got := i.state(t).Starts
	if got != want {
		t.Errorf("requests started Go %d times, want %d", got, want)
	}
}

// wantFailure makes a request with one of the harness's faults.
func (i isolate) wantFailure(t *testing.T, line, fault string) {
	t.Helper()
	status, body := i.send(t, line, "Fault: "+fault)
	if status != 0 && status != http.StatusInternalServerError {
		t.Fatalf("with the fault %s, %s gave %d %s", fault, line, status, body)
	}
}

func TestWorkerdStartsGoBeforeTheFirstRequest(t *testing.T) {
	fresh := startIsolate(t)
	receipt := fresh.upload(t)
	fresh.wantStarts(t, 0)
	if time.Until(receipt.Expires).Round(time.Hour) != 7*24*time.Hour {
		t.Errorf("a link for 7 days expires at %v", receipt.Expires)
	}
}

func TestWorkerdIsolatesGiveDifferentIDsAndTokens(t *testing.T) {
	seen := map[string]bool{}
	for range 2 {
		fresh := startIsolate(t)
		for range 20 {
			receipt := fresh.upload(t)
			// The first 8 digits are the expiry, which would differ from one second to the next anyway.
			for _, value := range []string{receipt.ID[8:], receipt.DeleteToken} {
				if seen[value] {
					t.Errorf("%s was given twice", value)
				}
				seen[value] = true
			}
		}
	}
}

// This fails if a version of Go seeds or buffers crypto/rand, which could carry the stand-in into a token.
func TestWorkerdTokensHoldOnlyWhatTheirOwnRequestDrew(t *testing.T) {
	fresh := startIsolate(t)
	for range 2 {
		// rand.Text makes a letter of each byte.
		for randomByte, letter := range map[string]string{"1": "B", "2": "C", "25": "Z"} {
			token := fresh.upload(t, "Random-Byte: "+randomByte).DeleteToken
			if token != strings.Repeat(letter, 26) {
				t.Errorf("Web Crypto gave only the byte %s, and the token is %s", randomByte, token)
			}
		}
		fresh.wantFailure(t, "POST /api/links", "kill") // the second round is the replacement's
	}
}

func TestWorkerdReplacesAnInstanceThatWasCutOff(t *testing.T) {
	running := startIsolate(t)
	download := "GET /api/links/" + running.upload(t).ID
	for done, cut := range []struct{ line, fault string }{
		{download, "kill"},
		{download, "kill-later"},
		{"POST /api/links", "trap"},
	} {
		running.wantFailure(t, cut.line, cut.fault)
		running.want(t, http.StatusOK, download)
		running.upload(t)
		running.wantStarts(t, done+1)
	}
}

func TestWorkerdStartsAgainAfterAKilledStart(t *testing.T) {
	running := startIsolate(t)
	running.wantFailure(t, "POST /api/links", "kill")
	running.wantFailure(t, "GET /", "kill-start")
	running.upload(t)
	running.wantStarts(t, 2)
}

func TestWorkerdKeepsItsInstanceWhenABindingFails(t *testing.T) {
	running := startIsolate(t)
	running.want(t, http.StatusServiceUnavailable, "POST /api/links", "Fault: throw")
	running.upload(t)
	running.wantStarts(t, 0)
}

func TestWorkerdFailsTheRequestsThatWaitedInAnInstanceThatWasCutOff(t *testing.T) {
	const waiting = 3
	running := startIsolate(t)
	statuses := make(chan int, waiting)
	for range waiting {
		go func() {
			status, _ := running.send(t, "POST /api/links", "Fault: hold")
			statuses <- status
		}()
	}
	for running.state(t).Held < waiting {
		time.Sleep(5 * time.Millisecond)
	}
	running.wantFailure(t, "POST /api/links", "kill")
	running.upload(t)
	running.want(t, http.StatusOK, "GET /harness/release")
	for range waiting {
		status := <-statuses
		if status != http.StatusInternalServerError {
			t.Errorf("a request that waited gave %d", status)
		}
	}
	running.upload(t)
	running.wantStarts(t, 1)
}
