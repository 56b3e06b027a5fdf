//go:build workerd && unix

package main_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"banyan/core/links"
)

// bundle is where `make worker-dry-run` leaves what wrangler would deploy.
const bundle = "../../dist/worker/bundle"

// isolate is a workerd process that runs the Worker inside testdata/harness.js.
type isolate struct {
	url  string
	pid  int
	stop func()
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// writeConfig puts the bundle and the harness in one folder, and returns the path of workerd's configuration.
func writeConfig(tb testing.TB) string {
	dir := tb.TempDir()
	check(os.CopyFS(dir, os.DirFS(bundle)))
	check(os.CopyFS(dir, os.DirFS("testdata")))
	wrangler := string(must(os.ReadFile("../../wrangler.toml")))
	values := map[string]string{
		"DATE": regexp.MustCompile(`compatibility_date = "(.*)"`).FindStringSubmatch(wrangler)[1],
		"WASM": filepath.Base(must(filepath.Glob(filepath.Join(dir, "*.wasm")))[0]),
	}
	path := filepath.Join(dir, "workerd.capnp")
	config := os.Expand(string(must(os.ReadFile(path))), func(name string) string { return values[name] })
	check(os.WriteFile(path, []byte(config), 0o600))
	return path
}

// startIsolate returns once the Worker's top level has run, and before the Worker has had a request.
func startIsolate(tb testing.TB) isolate {
	tb.Helper()
	listener := must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	socket := must(listener.File())
	// The package's command may be a script around the program. Its module exports the program's own path.
	program := must(exec.Command("node", "-p", `require("../../web/node_modules/workerd").default`).Output())

	var output bytes.Buffer
	workerd := exec.Command(strings.TrimSpace(string(program)), "serve", writeConfig(tb), "--socket-fd", "http=3")
	workerd.ExtraFiles = []*os.File{socket}
	workerd.Stdout = &output
	workerd.Stderr = &output
	check(workerd.Start())
	check(socket.Close())
	check(listener.Close())
	stop := sync.OnceFunc(func() {
		_ = workerd.Process.Kill() // it has ended already if its top level failed
		_ = workerd.Wait()         // reports the signal
		if tb.Failed() {
			tb.Log(&output)
		}
	})
	tb.Cleanup(stop)

	started := isolate{url: "http://" + listener.Addr().String(), pid: workerd.Process.Pid, stop: stop}
	started.state(tb)
	return started
}

// send makes a request, given as "METHOD /path" and "Name: value". The status is 0 if there was no answer.
func (i isolate) send(tb testing.TB, line string, headers ...string) (status int, body []byte) {
	method, path, _ := strings.Cut(line, " ")
	var content io.Reader
	if method == http.MethodPost {
		content = strings.NewReader("sealed")
	}
	request := must(http.NewRequestWithContext(tb.Context(), method, i.url+path, content))
	request.Close = true // on a reused connection, Go's client would repeat a GET that was killed
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	client := http.Client{Timeout: time.Minute}
	response, err := client.Do(request)
	if err != nil {
		return 0, []byte(err.Error())
	}
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, must(io.ReadAll(response.Body))
}

// want makes a request that must have the given status.
func (i isolate) want(tb testing.TB, want int, line string, headers ...string) []byte {
	tb.Helper()
	status, body := i.send(tb, line, headers...)
	if status != want {
		tb.Fatalf("%s gave %d %.200s, want %d", line, status, body, want)
	}
	return body
}

func (i isolate) upload(tb testing.TB, headers ...string) links.Receipt {
	tb.Helper()
	var receipt links.Receipt
	check(json.Unmarshal(i.want(tb, http.StatusCreated, "POST /api/links", headers...), &receipt))
	return receipt
}

type harnessState struct {
	Starts int // Go instances that were started inside a request
	Held   int // requests that have waited for /harness/release
}

func (i isolate) state(tb testing.TB) harnessState {
	tb.Helper()
	var state harnessState
	check(json.Unmarshal(i.want(tb, http.StatusOK, "GET /harness/state"), &state))
	return state
}
