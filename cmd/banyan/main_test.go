package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"banyan/core/links/server"
	"banyan/example/audit"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"banyan": main}) }

// TestScripts runs the command as a user would. Each script has a home folder of its own.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
				env.Setenv(name, filepath.Join(env.WorkDir, "home"))
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"example": writeExample, "service": startService, "keep": keepOutput, "receive": receive,
		},
	})
}

// writeExample is `example DIR`, which writes the built-in example there.
func writeExample(ts *testscript.TestScript, _ bool, args []string) {
	for name, content := range audit.Files() {
		path := ts.MkAbs(filepath.Join(args[0], name))
		ts.Check(os.MkdirAll(filepath.Dir(path), 0o755))
		ts.Check(os.WriteFile(path, []byte(content), 0o644))
	}
}

// startService is `service DIR [TOKEN]`, which runs a link service on loopback and sets $SERVER.
func startService(ts *testscript.TestScript, _ bool, args []string) {
	ctx, stop := context.WithCancel(context.Background())
	ready, ended := make(chan string), make(chan error)
	options := server.Options{
		Dir: ts.MkAbs(args[0]), Addr: "127.0.0.1:0", UploadToken: strings.Join(args[1:], ""),
		Ready: func(url string) { ready <- url },
	}
	go func() { ended <- server.Run(ctx, options) }()
	select {
	case url := <-ready:
		ts.Setenv("SERVER", url)
		ts.Defer(func() { stop(); <-ended })
	case err := <-ended:
		stop()
		ts.Check(err)
	}
}

// keepOutput is `keep NAME`, which puts the last command's output in a variable.
func keepOutput(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}
