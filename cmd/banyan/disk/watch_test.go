package disk

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"banyan/core/library/librarytest"
)

func TestWatchFollowsFilesThatComeGrowAndGo(t *testing.T) {
	top := t.TempDir()
	write(t, top+"/shop/a.jsonl", transcriptOf("a", "apple"))
	l, err := Open([]string{top})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	states := make(chan string, 100)
	go l.Watch(ctx, func(read func() bool) {
		if changed := read(); !changed {
			return
		}
		var said []string
		for _, s := range l.Library.Sessions() {
			for i := range s.Root.Steps {
				said = append(said, librarytest.Step(&s.Root.Steps[i]))
			}
		}
		said = slices.DeleteFunc(said, func(step string) bool { return step == "prompt Go." || step == "reply Done." })
		slices.Sort(said)
		states <- strings.Join(said, ", ")
	})
	expect := func(want string) {
		t.Helper()
		for got := "nothing"; got != want; {
			select {
			case got = <-states:
			case <-time.After(leastSweepPause - time.Second): // so it was a notification, and no sweep
				t.Fatalf("it stays at %q, and not %q", got, want)
			}
		}
	}
	expect("reply apple")
	write(t, top+"/blog/deep/b.jsonl", transcriptOf("b", "pear"))
	expect("reply apple, reply pear")
	more := `{"type":"user","uuid":"u9","message":{"content":"More."}}` + "\n"
	write(t, top+"/blog/deep/b.jsonl", transcriptOf("b", "pear")+more)
	expect("prompt More., reply apple, reply pear")
	if err := os.RemoveAll(top + "/blog"); err != nil {
		t.Fatal(err)
	}
	expect("reply apple")
	write(t, top+"/blog/deep/b.jsonl", transcriptOf("b", "plum"))
	expect("reply apple, reply plum")
	write(t, top+"/blog/deep/b.jsonl", transcriptOf("b", "lime"))
	expect("reply apple, reply lime")
	if err := os.Rename(top+"/blog", top+"/moved"); err != nil {
		t.Fatal(err)
	}
	write(t, top+"/moved/deep/b.jsonl", transcriptOf("b", "fig"))
	expect("reply apple, reply fig")
	write(t, top+"/moved/deep/b.jsonl", transcriptOf("b", "date"))
	expect("reply apple, reply date")
}
