package script

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"
	"time"
)

func run() *Session {
	s := New("test")
	s.Main.Prompt("Audit <the> shop.")
	cart := s.Main.Delegate("Review cart", "Review the cart.")
	cart.Read("cart.js", "one\ntwo\n")
	cart.Edit("cart.js", "two", "three")
	cart.Retry(429, time.Second)
	cart.Fail(400, "No.")
	s.Main.Await(cart)
	s.Main.Compact("So far, the cart.")
	s.Main.Reply("Done.")
	return s
}

func TestWritesTheSameValidJSONEachTime(t *testing.T) {
	files := run().Files()
	if len(files) != 3 || !maps.Equal(files, run().Files()) {
		t.Fatalf("want the same three files twice, got %v", files)
	}
	for path, content := range files {
		for line := range strings.Lines(content) {
			if !json.Valid([]byte(line)) {
				t.Errorf("%s has a line that is not JSON: %s", path, line)
			}
		}
	}
}

func TestCacheExpires(t *testing.T) {
	for gap, want := range map[time.Duration]string{
		4 * time.Minute: `"cache_read_input_tokens":12000`,
		6 * time.Minute: `"cache_read_input_tokens":0`,
	} {
		s := New("cache")
		s.Main.Reply("One.")
		s.Main.Wait(gap)
		s.Main.Reply("Two.")
		if _, second, _ := strings.Cut(s.Files()[s.Main.Path()], "\n"); !strings.Contains(second, want) {
			t.Errorf("after %v: want %s in %s", gap, want, second)
		}
	}
}
