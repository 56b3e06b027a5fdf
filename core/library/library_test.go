package library_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"banyan/core/formats"
	"banyan/core/index"
	"banyan/core/library"
	"banyan/core/library/librarytest"
	"banyan/core/source"
	"banyan/example/audit"
	"banyan/example/script"
)

type files = map[string]string

func gzipped(content string) string {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = io.WriteString(w, content)
	w.Close()
	return out.String()
}

func zipped(all files) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for name, content := range all {
		member, _ := w.Create(name)
		_, _ = io.WriteString(member, content)
	}
	w.Close()
	return out.String()
}

// respelled writes each record again with reversed keys, other spacing and only ASCII.
func respelled(content, indent string) string {
	var out strings.Builder
	var write func(v any)
	write = func(v any) {
		object, isObject := v.(map[string]any)
		if !isObject {
			encoded, _ := json.MarshalIndent(v, "", "")
			out.Write(bytes.ReplaceAll(encoded, []byte("\n"), []byte(" ")))
			return
		}
		separator := "{" + indent
		for key, member := range object {
			fmt.Fprintf(&out, "%s %q : ", separator, key)
			write(member)
			separator = "," + indent
		}
		out.WriteString(map[bool]string{true: "{}", false: indent + "}"}[len(object) == 0])
	}
	for line := range strings.Lines(content) {
		var record any
		_ = json.Unmarshal([]byte(line), &record)
		write(record)
		out.WriteString("\n")
	}
	return out.String()
}

func TestFilesAsPeopleSaveThemGiveTheSameResult(t *testing.T) {
	clean := audit.Files()
	want := librarytest.DumpSteps(librarytest.Load(t, clean))
	each := func(change func(name, content string) (string, string)) files {
		changed := files{}
		for name, content := range clean {
			name, content = change(name, content)
			changed[name] = content
		}
		return changed
	}
	contents := func(change func(string) string) files {
		return each(func(name, content string) (string, string) { return name, change(content) })
	}
	encoder, _ := zstd.NewWriter(nil)
	mac := each(func(name, _ string) (string, string) {
		return "__MACOSX/" + path.Dir(name) + "/._" + path.Base(name), "\x00\x05\x16\x07"
	})
	twice := files{}
	for name, content := range clean {
		mac[name], twice[name], twice["copy/"+name] = content, content, content
	}
	for name, variant := range map[string]files{
		"CRLF":        contents(func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }),
		"BOM":         contents(func(s string) string { return "\ufeff" + s }),
		"blank lines": contents(func(s string) string { return "\n" + strings.ReplaceAll(s, "\n", "\n \n") }),
		"no last end": contents(strings.TrimSpace),
		"UTF-16": contents(func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(s, "\n", "\r\n"))
			return s
		}),
		"respaced": contents(func(s string) string { return respelled(s, "") }),
		"indented": contents(func(s string) string { return respelled(s, "\n") }),
		"an array": contents(func(s string) string {
			return "[" + strings.ReplaceAll(strings.TrimSpace(s), "\n", ",") + "]"
		}),
		"gzip": each(func(name, s string) (string, string) { return name + ".gz", gzipped(s) }),
		"zstd": each(func(name, s string) (string, string) {
			return name + ".zst", string(encoder.EncodeAll([]byte(s), nil))
		}),
		"flattened": each(func(name, s string) (string, string) { return path.Base(name), s }),
		"macOS zip": {"Archive.zip": zipped(mac)},
		"twice":     twice,
	} {
		if diff := cmp.Diff(want, librarytest.DumpSteps(librarytest.Load(t, variant))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestOnlyTranscriptFoldersAreRead(t *testing.T) {
	for file, want := range map[string]bool{
		".claude/projects/p/s.jsonl": true, "home/.claude/projects/p/s/subagents/agent-a.meta.json": true,
		".codex/sessions/2026/r.jsonl.zst": true,

		".codex/session_index.jsonl": true, "home/.codex/session_index.jsonl": true,
		".codex/history.jsonl": false, ".codex/session_index.jsonl.tmp": false,
		".codex/log/session_index.jsonl": false, ".claude/session_index.jsonl": false,

		".hidden/s.jsonl": true, "p/s/tool-results/a.txt": true,
		".claude/.credentials.json": false, ".claude/settings.json": false, ".claude/history.jsonl": false,
		"home/.claude/todos/a.json": false,
		".codex/auth.json":          false, ".codex/log/a.log": false, "home/.ssh/a.txt": false,
		"p/node_modules/a/package.json": false, "p/memory/notes.md": false,
	} {
		if formats.All.Wants(file) != want {
			t.Errorf("Wants(%s) is %v", file, !want)
		}
	}
	if problems := librarytest.Load(t, files{
		"a.zip": zipped(files{".claude/settings.json": `{"key":1}`}),
	}).Problems(); len(problems) > 0 {
		t.Errorf("a zip's settings were read: %v", problems)
	}
}

func TestBadInputIsNamedAndCostsNothingElse(t *testing.T) {
	good := session("good")
	nested := good
	for range index.MaxNesting + 1 {
		nested = gzipped(nested)
	}
	for content, want := range map[string]string{
		`{"name":"a package"}`: "JSON of some other kind", "SQLite format 3\x00": "SQLite", "Dear all,\n": "plain text",
		"\x01\x00\x02":   "binary data",
		"PK\x03\x04 cut": "damaged or cut-off zip", gzipped(session("cut"))[:40]: "could not be unpacked in full",
		nested: "4 archives inside each other",
	} {
		lib := librarytest.Load(t, files{"good.jsonl": good, "bad": content, "empty.jsonl": ""})
		if got := fmt.Sprint(lib.Problems()); len(lib.Sessions()) != 1 || !strings.Contains(got, want) ||
			strings.Contains(got, "empty") {
			t.Errorf("%d sessions and %s, want %q", len(lib.Sessions()), got, want)
		}
	}
}

func TestInflationLimit(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	_, _ = w.CreateRaw(&zip.FileHeader{Name: "bomb.jsonl", Method: zip.Deflate, UncompressedSize64: 1 << 40})
	member, _ := w.Create("good.jsonl")
	_, _ = io.WriteString(member, session("good"))
	w.Close()
	lib := librarytest.Load(t, files{
		"a.zip": archive.String(), "bomb.gz": strings.Repeat(gzipped(strings.Repeat("\n", 1<<20)), 300),
	})
	problems := lib.Problems()
	if len(lib.Sessions()) != 1 || len(problems) != 2 || !strings.Contains(problems[0].Message, "limit of 256 MB") ||
		problems[1].Kind != "too_large" {
		t.Errorf("%d sessions, problems %v", len(lib.Sessions()), problems)
	}
}

func session(seed string) string {
	s := script.New(seed)
	s.Main.Prompt(seed)
	s.Main.Reply("Done.")
	return s.Files()[s.Main.Path()]
}

type counting struct {
	io.ReaderAt
	read int
}

func (c *counting) ReadAt(p []byte, offset int64) (int, error) {
	c.read += len(p)
	return c.ReaderAt.ReadAt(p, offset)
}

func TestGrowingReadsWhatIsNewAndRewritingStartsAfresh(t *testing.T) {
	s := script.New("growing")
	s.Main.Prompt(strings.Repeat("long ", 20_000))
	lib := librarytest.Load(t, files{"s.jsonl": s.Files()[s.Main.Path()], "other.jsonl": session("other")})
	other, _ := lib.Session(script.New("other").ID)
	s.Main.Reply("Done.")
	content := s.Files()[s.Main.Path()]
	counted := &counting{ReaderAt: strings.NewReader(content)}
	_ = lib.Add(t.Context(), inputOf("s.jsonl", counted, int64(len(content))))
	grown, _ := lib.Session(s.ID)
	if same, _ := lib.Session(other.ID); counted.read > 3000 || len(grown.Root.Steps) != 2 || same != other {
		t.Errorf("read %d bytes for %d steps; the other session was kept: %v",
			counted.read, len(grown.Root.Steps), same == other)
	}
	librarytest.Add(t, lib, "s.jsonl", session("rewritten")+strings.Repeat("\n", len(content)))
	if _, err := lib.Session(s.ID); err == nil || len(lib.Sessions()) != 2 {
		t.Errorf("after a rewrite:\n%s", librarytest.Dump(lib))
	}
}

// repeated is a file of one line, over and over.
type repeated string

func (r repeated) ReadAt(p []byte, offset int64) (int, error) {
	for n := 0; n < len(p); {
		n += copy(p[n:], r[(offset+int64(n))%int64(len(r)):])
	}
	return len(p), nil
}

func TestNothingIsKeptOfWhatIsSkipped(t *testing.T) {
	line := repeated(`{"type":"progress","sessionId":"s","uuid":"u","data":{"type":"agent_progress",` +
		`"normalizedMessages":[` +
		strings.Repeat(`{"type":"user","message":{"content":"some earlier text"}},`, 20_000) + "{}]}}\n")
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	lib, before := librarytest.New(), heap()
	_ = lib.Add(t.Context(), inputOf("s.jsonl", line, int64(100*len(line))))
	if kept := heap() - before; kept > 100_000 || len(lib.Problems()) > 0 {
		t.Errorf("%d bytes are kept of %d; problems %v", kept, 100*len(line), lib.Problems())
	}
}

func TestACancelledAddCanBeTakenUpAgain(t *testing.T) {
	content := session("long") + strings.Repeat("\n", 5<<20) + session("long")
	lib := librarytest.New()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := lib.Add(ctx, inputOf("s", strings.NewReader(content), int64(len(content))))
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("Add returned %v", err)
	}
	librarytest.Add(t, lib, "s", content)
	got, want := librarytest.DumpSteps(lib), librarytest.DumpSteps(librarytest.Load(t, files{"s": content}))
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestFileLimit(t *testing.T) {
	lib := librarytest.Load(t, files{"good.jsonl": session("good")})
	for i := range library.MaxFiles + 1 {
		_ = lib.Add(t.Context(), library.Input{ID: fmt.Sprint(i)})
	}
	if got := fmt.Sprint(lib.Problems()); len(lib.Sessions()) != 1 ||
		!strings.Contains(got, "2 files were not read: the limit is 500000 files") {
		t.Errorf("%d sessions, problems %s", len(lib.Sessions()), got)
	}
}

func TestReadingAheadGivesTheSameResult(t *testing.T) {
	// The unknown first record makes the library start again after the first chunks.
	content := `{"type":"new"}` + strings.Repeat("\n", 5<<20) + session("a") + strings.Repeat("\n", 9<<20) + session("b")
	want := librarytest.DumpSteps(librarytest.Load(t, files{"s": content}))
	for _, failure := range []error{nil, io.ErrUnexpectedEOF} {
		lib := librarytest.New()
		host := &fetchingHost{content: content, failure: failure}
		_ = lib.Add(source.WithHost(t.Context(), host), librarytest.Input("s", content))
		if got := librarytest.DumpSteps(lib); got != want || host.fetches < 4 {
			t.Errorf("after %d fetches that gave %v:\n%s\nwant:\n%s", host.fetches, failure, got, want)
		}
	}
}

type fetchingHost struct {
	content string
	failure error
	fetches int
}

func (*fetchingHost) Yield() {}

func (h *fetchingHost) Fetch(ranges []source.Range) source.Wait {
	h.fetches++
	return func(into []byte) error {
		copy(into, h.content[ranges[0].Offset:][:ranges[0].Length])
		return h.failure
	}
}

func inputOf(path string, reader io.ReaderAt, size int64) library.Input {
	in := librarytest.Input(path, "")
	in.Contents = source.Contents{Reader: reader, Size: size}
	return in
}
