package codex_test

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"banyan/core/formats/codex"
	"banyan/core/formats/formattest"
	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

func TestFixtures(t *testing.T) { formattest.Run(t) }

func FuzzRead(f *testing.F) { formattest.Fuzz(f) }

// edited returns a fixture with each line passed through edit.
func edited(t *testing.T, name string, edit func(line string) string) map[string]string {
	files := formattest.Fixture(t, name)
	for file, text := range files {
		var out strings.Builder
		for line := range strings.Lines(text) {
			out.WriteString(edit(line))
		}
		files[file] = out.String()
	}
	return files
}

func without(marks ...string) func(string) string {
	return func(line string) string {
		if slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(line, mark) }) {
			return ""
		}
		return line
	}
}

func TestOtherEvidenceGivesTheSameTree(t *testing.T) {
	for _, c := range []struct {
		name, fixture string
		edit          func(string) string
		linkedBy      string
	}{
		{"token_count alone", "paths", without("token_usage_record"), "id"},
		{
			"no ordinal for the end of the copy", "paths", strings.NewReplacer("subagent_history_start_ordinal", "x").Replace,
			"id",
		},
		{"no root in a child", "paths", strings.NewReplacer(`"session_id"`, `"x"`).Replace, "id"},
		{"only paths", "paths", func(line string) string {
			return without("SubAgentActivity")(strings.ReplaceAll(line, `"session_id"`, `"x"`))
		}, "name"},
		{"no turn ids in a fork", "ids", strings.NewReplacer(`"turn_id"`, `"x"`).Replace, "id"},
	} {
		t.Run(c.name, func(t *testing.T) {
			want := librarytest.Dump(librarytest.Load(t, formattest.Fixture(t, c.fixture)))
			got := librarytest.Dump(librarytest.Load(t, edited(t, c.fixture, c.edit)))
			if diff := cmp.Diff(strings.ReplaceAll(want, "by id", "by "+c.linkedBy), got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestForkWithoutItsParentPaysOnlyForItself(t *testing.T) {
	files := formattest.Fixture(t, "ids")
	maps.DeleteFunc(files, func(file, _ string) bool { return !strings.HasSuffix(file, "12.jsonl") })
	want := transcript.Usage{Input: 4000, Output: 600, CacheRead: 10000}
	if got := librarytest.Total(librarytest.Load(t, files)).Usage; got != want {
		t.Errorf("usage is %+v, want %+v", got, want)
	}
}

func TestCompressedBesidePlain(t *testing.T) {
	plain := formattest.Fixture(t, "paths")
	mixed := map[string]string{}
	encoder, err := zstd.NewWriter(nil)
	if err != nil {
		t.Fatal(err)
	}
	for file, text := range plain {
		mixed[file+".zst"] = string(encoder.EncodeAll([]byte(text), nil))
		if strings.HasSuffix(file, "1.jsonl") {
			mixed[file] = text
		}
	}
	diff := cmp.Diff(
		librarytest.DumpSteps(librarytest.Load(t, plain)), librarytest.DumpSteps(librarytest.Load(t, mixed)),
	)
	if diff != "" {
		t.Error(diff)
	}
}

func TestPatchIsShownAsEdits(t *testing.T) {
	root := librarytest.Load(t, formattest.Fixture(t, "ids")).Sessions()[0].Root
	step := root.Steps[slices.IndexFunc(root.Steps, func(s transcript.Step) bool { return s.Tool == transcript.Edit })]
	body, err := step.Body()
	if err != nil {
		t.Fatal(err)
	}
	const dir = "/home/dev/orchard/"
	want := []transcript.Change{
		{Path: dir + "pear.py"},
		{
			Path: dir + "pears.py", Old: "def ripe(pear):\n    return pear.soft\n",
			New: "def ripe(pear):\n    return pear.soft and pear.sweet\n",
		},
		{Path: dir + "NEWS", New: "pear is now pears\n"},
		{Path: dir + "old.txt"},
	}
	if diff := cmp.Diff(want, body.Edits); diff != "" {
		t.Error(diff)
	}
	diff := cmp.Diff(
		[]string{dir + "pear.py", dir + "pears.py", dir + "NEWS", dir + "old.txt"}, step.Detail.Paths,
	)
	if diff != "" {
		t.Error(diff)
	}
}

func TestFollowUpLeadsToTheMessageThatArrived(t *testing.T) {
	for _, fixture := range []string{"ids", "paths"} {
		root := librarytest.Load(t, formattest.Fixture(t, fixture)).Sessions()[0].Root
		links := root.Steps[slices.IndexFunc(root.Steps, func(s transcript.Step) bool {
			return s.Tool == transcript.Send
		})].Links
		if links == nil || links.About != root.Children[0] || len(links.Peers) != 1 ||
			links.Peers[0].Agent != root.Children[0] {
			t.Errorf("%s: the follow-up's links are %+v", fixture, links)
		}
	}
}

func TestJoinedFilesAreStillOneThreadEach(t *testing.T) {
	for _, fixture := range []string{"ids", "paths", "desktop"} {
		files := formattest.Fixture(t, fixture)
		var joined strings.Builder
		for _, file := range slices.Sorted(maps.Keys(files)) {
			joined.WriteString(files[file])
		}
		got := librarytest.DumpSteps(librarytest.Load(t, map[string]string{"-": joined.String()}))
		if diff := cmp.Diff(librarytest.DumpSteps(librarytest.Load(t, files)), got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAProgramIsShownAsAnOperationOnlyIfThatIsSurelyAllOfIt(t *testing.T) {
	program := func(id string) string {
		return `{"type":"response_item","payload":{"type":"custom_tool_call","name":"exec","call_id":"` + id +
			`","input":"tools.exec_command(c)"}}` + "\n"
	}
	command := func(name string) string {
		return `{"type":"event_msg","payload":{"type":"item_completed","item":{"type":"CommandExecution","id":"` + name +
			`","command":["` + name + `"]}}}` + "\n"
	}
	for want, text := range map[string]string{
		"shell":             program("1") + command("ls"),
		"other shell shell": program("1") + command("ls") + command("pwd"),
		"other other shell": program("1") + program("2") + command("ls"),
		"other shell":       strings.Replace(program("1"), "exec_command", "write_stdin", 1) + command("ls"),
	} {
		var got []string
		for _, step := range librarytest.Load(t, map[string]string{"r.jsonl": text}).Sessions()[0].Steps() {
			if step.Kind == transcript.Call {
				got = append(got, step.Tool.String())
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("the calls are %v, want %s", got, want)
		}
	}
}

func TestAFolderOfRolloutsBringsTheNamesBesideIt(t *testing.T) {
	for folder, want := range map[string]string{
		"/home/.codex/sessions/":           "/home/.codex/session_index.jsonl",
		"/home/.codex/archived_sessions":   "/home/.codex/session_index.jsonl",
		"/home/.codex/sessions/2026/09/15": "/home/.codex/session_index.jsonl",
		"sessions":                         "session_index.jsonl",
		"/home/old-sessions":               "",
		"/home/sessions/notes":             "",
	} {
		expect(t, folder, filepath.ToSlash(codex.Format.Companion(folder, true)), want)
	}
}
