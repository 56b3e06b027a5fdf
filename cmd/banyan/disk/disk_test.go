package disk

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"banyan/core/source"
	"banyan/example/script"
)

func transcriptOf(seed, middle string) string {
	s := script.New(seed)
	s.Main.Prompt("Go.")
	s.Main.Say(middle)
	s.Main.Reply("Done.")
	return s.Files()[s.Main.Path()]
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, path string) *Loader {
	t.Helper()
	l, err := Open([]string{path})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := l.Read(t.Context()); err != nil {
		t.Fatal(err)
	}
	return l
}

func TestTextIsNeverReadFromARewrittenFile(t *testing.T) {
	before := transcriptOf("a", "apple")
	for name, c := range map[string]struct {
		after string
		want  error
	}{
		"appended to":               {before + "\n\n", nil},
		"edited to the same length": {transcriptOf("a", "grape"), source.ErrRewritten},
		"edited to be longer":       {transcriptOf("a", "pineapple"), source.ErrRewritten},
		"cut short":                 {before[:len(before)-9], source.ErrRewritten},
		"replaced by a longer one":  {transcriptOf("b", strings.Repeat("x", 999)), source.ErrRewritten},
	} {
		path := filepath.Join(t.TempDir(), "s.jsonl")
		write(t, path, before)
		long := time.Now().Add(-time.Hour)
		if err := os.Chtimes(path, long, long); err != nil {
			t.Fatal(err)
		}
		l := load(t, path)
		step := &l.Library.Sessions()[0].Root.Steps[1]
		write(t, path, c.after)
		if body, err := step.Body(); !errors.Is(err, c.want) || err == nil && body.Text != "apple" {
			t.Errorf("%s: read %q, %v", name, body.Text, err)
		}
		if changed, err := l.Read(t.Context()); !changed || err != nil {
			t.Fatalf("%s: changed: %t, %v", name, changed, err)
		}
		body, err := l.Library.Sessions()[0].Root.Steps[1].Body()
		if err != nil || !strings.Contains(c.after, `"`+body.Text+`"`) {
			t.Errorf("%s, and read again: %q, %v", name, body.Text, err)
		}
	}
}

func TestALinkedFolderIsFollowedOnce(t *testing.T) {
	top := t.TempDir()
	write(t, top+"/elsewhere/shop/a.jsonl", transcriptOf("linked", "x"))
	write(t, top+"/beside/b.jsonl", transcriptOf("not asked for", "y"))
	write(t, top+"/projects/blog/c.jsonl", transcriptOf("plain", "z"))
	for link, target := range map[string]string{
		"/projects/shop": "/elsewhere/shop", "/projects/again": "/elsewhere/shop",
		"/projects/blog/up": "", "/elsewhere/shop/back": "/projects",
	} {
		if err := os.Symlink(top+target, top+link); err != nil {
			t.Skip("this system makes no links:", err)
		}
	}
	l := load(t, top+"/projects")
	if sessions, files := len(l.Library.Sessions()), len(l.Files()); sessions != 2 || files != 2 {
		t.Errorf("%d sessions from %d files", sessions, files)
	}
}

func TestOnlyTheTranscriptsOfARenamedClientFolderAreOpened(t *testing.T) {
	for _, name := range []string{".claude-work", "claude-backup", ".claude.bak"} {
		top := t.TempDir()
		home := filepath.Join(top, name)
		write(t, home+"/projects/shop/a.jsonl", transcriptOf("wanted", "x"))
		for _, beside := range []string{"credentials.json", "settings.json", "backups/keys.json"} {
			write(t, filepath.Join(home, beside), `{"key":"private"}`)
		}
		for _, given := range []string{top, home} {
			l := load(t, given)
			if sessions, files := len(l.Library.Sessions()), len(l.Files()); sessions != 1 || files != 1 {
				t.Errorf("%s: %d sessions from %d files", given, sessions, files)
			}
		}
	}
}

func TestALinkWithAClientsNameIsReadAsItsFolder(t *testing.T) {
	top := t.TempDir()
	write(t, top+"/store/settings.json", `{"key":"private"}`)
	write(t, top+"/home/a.jsonl", transcriptOf("wanted", "x"))
	if err := os.Symlink(top+"/store", top+"/home/.claude-work"); err != nil {
		t.Skip("this system makes no links:", err)
	}
	if files := load(t, top+"/home").Files(); len(files) != 1 {
		t.Errorf("%d files were read", len(files))
	}
}

func TestAHiddenFolderIsNamedWhenNoSessionIsFound(t *testing.T) {
	top := t.TempDir()
	write(t, top+"/.logs/a.jsonl", transcriptOf("hidden", "x"))
	if said := load(t, top).Library.WhyEmpty(); !strings.Contains(said, "/.logs.") {
		t.Error(said)
	}
}
