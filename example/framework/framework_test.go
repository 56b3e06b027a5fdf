package framework_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"banyan/core/library/librarytest"
)

func TestTheExampleWritesANestedBundle(t *testing.T) {
	python, err := exec.LookPath("python3")
	if err != nil {
		t.Skip("the example needs python3")
	}
	path := filepath.Join(t.TempDir(), "run.jsonl")
	if out, err := exec.Command(python, "-B", "agent.py", path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	bundle, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	lib := librarytest.Load(t, map[string]string{"run.jsonl": string(bundle)})
	librarytest.Golden(t, "run.golden", strings.ReplaceAll(librarytest.DumpSteps(lib), lib.Sessions()[0].ID, "ID"))
}
