//go:build workerd && unix

package links_test

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"banyan/core/links"
)

// startWorkerd runs what `make worker` built, with its R2 bucket in the folder state.
func startWorkerd(t *testing.T, state, token string, variables ...string) (d deployment, stop func()) {
	t.Helper()
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	port := free.Addr().(*net.TCPAddr).Port
	wantError(t, free.Close(), nil)

	var output bytes.Buffer
	run := exec.Command("make", "-f", "worker.mk", "worker-run")
	run.Args = append(run.Args, fmt.Sprint("WORKER_PORT=", port), "WORKER_TOKEN="+token, "WORKER_STATE="+state)
	run.Args = append(run.Args, variables...)
	run.Dir = "../.."
	run.Stdout = &output
	run.Stderr = &output
	run.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // wrangler starts processes of its own
	if err := run.Start(); err != nil {
		t.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		wantError(t, syscall.Kill(-run.Process.Pid, syscall.SIGKILL), nil)
		_ = run.Wait() // reports the signal
		if t.Failed() {
			t.Log(&output)
		}
	})
	t.Cleanup(stop)

	d.Client = must(links.NewClient(fmt.Sprint("http://127.0.0.1:", port)))
	d.sweep = func(t *testing.T, now time.Time) {
		cron, stop := startWorkerd(t, state, token, "WORKER_CONFIG="+configWithoutAssets(t))
		defer stop()
		response, body := cron.send(t, fmt.Sprint("GET /cdn-cgi/handler/scheduled?time=", now.UnixMilli()), nil, nil)
		if response.StatusCode != http.StatusOK {
			t.Errorf("the cron trigger gave %s %s", response.Status, body)
		}
	}
	deadline := time.Now().Add(time.Minute)
	for {
		_, err := d.Info(t.Context())
		if err == nil {
			return d, stop
		}
		if time.Now().After(deadline) {
			t.Fatalf("workerd did not start: %v", err)
		}
		time.Sleep(200 * time.Millisecond)
	}
}

// configWithoutAssets exists because wrangler 4.86 answers a local cron trigger
// with an exception, without calling the Worker, if the Worker has static assets.
func configWithoutAssets(t *testing.T) string {
	root := must(filepath.Abs("../.."))
	path := filepath.Join(t.TempDir(), "wrangler.toml")
	config := string(must(os.ReadFile(filepath.Join(root, "wrangler.toml"))))
	config = regexp.MustCompile(`(?s)\[assets\].*?\n\n`).ReplaceAllString(config, "")
	config = strings.Replace(config, `main = "`, `main = "`+root+"/", 1)
	wantError(t, os.WriteFile(path, []byte(config), 0o600), nil)
	return path
}

func TestWorkerdContract(t *testing.T) {
	state := t.TempDir()
	d, stop := startWorkerd(t, state, uploadToken)
	kept := must(d.Upload(t.Context(), []byte("kept"), 30, uploadToken))
	testContract(t, d)
	stop()

	t.Run("restarted without a token", func(t *testing.T) {
		d, _ := startWorkerd(t, state, "")
		d.wantStored(t, kept.ID, []byte("kept"))
		_, err := d.Upload(t.Context(), []byte("x"), 1, "")
		if err == nil || !strings.Contains(err.Error(), "wrangler secret put BANYAN_UPLOAD_TOKEN") {
			t.Errorf("an upload gave %v, want the way to set a token", err)
		}
		wantError(t, d.Delete(t.Context(), kept.ID, kept.DeleteToken), nil)
	})
}
