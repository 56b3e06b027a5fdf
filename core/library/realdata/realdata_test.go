//go:build realdata

// Package realdata checks the library against the recordings and real transcripts in $BANYAN_DATA.
package realdata

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"banyan/core/formats"
	"banyan/core/library"
	"banyan/core/library/librarytest"
	"banyan/core/transcript"
)

type files = map[string]string

func folders(t *testing.T, pattern string) []string {
	t.Helper()
	found, _ := filepath.Glob(filepath.Join(os.Getenv("BANYAN_DATA"), pattern))
	if len(found) == 0 {
		t.Fatalf("BANYAN_DATA has no %s", pattern)
	}
	return found
}

func read(t *testing.T, root string) files {
	t.Helper()
	all := files{}
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if short := strings.TrimPrefix(name, filepath.Dir(root)+"/"); err == nil && !entry.IsDir() &&
			formats.All.Wants(short) {
			var content []byte
			content, err = os.ReadFile(name)
			all[short] = string(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// items names each prompt, reply, call and result of a record by encoding/json alone, at its block's index.
func items(line string) []string {
	var record struct {
		Type, UUID string
		Message    struct {
			ID      string
			Content json.RawMessage
		}
	}
	if json.Unmarshal([]byte(line), &record) != nil || record.Type != "user" && record.Type != "assistant" {
		return nil
	}
	type block struct {
		Type, ID, Text string
		ToolUseID      string `json:"tool_use_id"`
	}
	blocks := []block{{Type: "text"}}
	if json.Unmarshal(record.Message.Content, &blocks[0].Text) != nil {
		blocks = nil
		_ = json.Unmarshal(record.Message.Content, &blocks)
	}
	names := make([]string, len(blocks))
	for i, b := range blocks {
		switch {
		case b.Type == "tool_use" || b.Type == "tool_result":
			names[i] = b.Type + " " + b.ID + b.ToolUseID
		case b.Type == "text" && strings.TrimSpace(b.Text) != "":
			names[i] = fmt.Sprintf("%s %s %d", record.Type, record.UUID, i)
		}
	}
	return names
}

func TestEverythingIsReachableExactlyOnce(t *testing.T) {
	roots := folders(t, "history")
	for _, pattern := range []string{"samples/*", "recordings/[12]*/projects", "recordings/[12]*/stream.jsonl"} {
		roots = append(roots, folders(t, pattern)...)
	}
	checked := 0
	for _, root := range roots {
		all, reached := read(t, root), map[string]int{}
		for _, s := range librarytest.Load(t, all).Sessions() {
			for _, step := range s.Steps() {
				records, err := step.Raw()
				if err != nil {
					t.Fatal(err)
				}
				step.Decode(records)
				if names := items(records[0]); !step.Flags.Has(transcript.Inherited) && step.Item == 0 &&
					int(step.Part) < len(names) {
					reached[names[step.Part]]++
				}
			}
		}
		for name, content := range all {
			if isSavedOutput(name) {
				continue
			}
			for line := range strings.Lines(content) {
				for _, item := range items(line) {
					checked++
					if item != "" && reached[item] != 1 {
						t.Errorf("%s/%s: %s is reached %d times", root, path.Base(name), item, reached[item])
					}
				}
			}
		}
	}
	t.Logf("%d blocks", checked)
}

func TestSamplesLackOnlyWhatWasNotPublished(t *testing.T) {
	for _, root := range folders(t, "samples/*") {
		all := read(t, root)
		for _, p := range librarytest.Load(t, all).Problems() {
			absent := p.Kind == transcript.MissingMain
			for name := range all {
				absent = absent && !strings.Contains(name, p.Session+".jsonl")
			}
			if !absent {
				t.Errorf("%+v", p)
			}
		}
	}
}

func TestHistoryFigures(t *testing.T) {
	lib := librarytest.Load(t, read(t, folders(t, "history")[0]))
	if u := librarytest.Total(lib).Usage; u.Input != 173_657 || u.CacheRead != 1_318_560_118 ||
		u.CacheWrite != 73_027_118 || u.Output < 548_000 || !librarytest.Total(lib).LowerBound {
		t.Errorf("usage is %+v", u)
	}
	team, err := lib.Session("2e8aac70")
	if err != nil {
		t.Fatal(err)
	}
	spawns, byName := 0, map[string]float64{}
	for _, a := range team.Agents {
		if a.Kind == transcript.Teammate {
			spawns, byName[a.Name] = spawns+1, byName[a.Name]+a.Total.Cost.Sum()
		}
	}
	got := fmt.Sprintf("%d spawns of %d, $%.2f, %v minutes, lead $%.0f, Luca $%.0f", spawns, len(byName),
		team.Root.Total.Cost.Sum(),
		math.Round(float64(team.End-team.Start)/60_000), team.Root.Own.Cost.Sum(), byName["luca-palmieri"])
	if got != "21 spawns of 9, $368.92, 258 minutes, lead $45, Luca $113" {
		t.Error(got)
	}
}

// skeleton is what must not change when files are moved, doubled or left out.
func skeleton(lib *library.Library, exact bool) []string {
	var lines []string
	for _, s := range lib.Sessions() {
		for _, a := range s.Agents {
			line := fmt.Sprint(a.Depth, " ", a.ID, " ", a.CallID, " ", a.Kind)
			if exact {
				line += fmt.Sprint(" ", a.Status, a.Own.Usage, len(a.Steps))
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func TestRecordingsSurviveRearranging(t *testing.T) {
	for _, root := range folders(t, "recordings/[12]*/projects") {
		all := read(t, root)
		flat, bare, twice := files{}, files{}, maps.Clone(all)
		for name, content := range all {
			flat[path.Base(name)], twice["a copy/"+name] = content, content
			if !strings.HasSuffix(name, ".json") {
				bare[name] = content
			}
		}
		whole := librarytest.Load(t, all)
		for name, variant := range map[string]files{"flattened": flat, "without meta files": bare, "twice": twice} {
			if diff := cmp.Diff(skeleton(whole, true), skeleton(librarytest.Load(t, variant), true)); diff != "" {
				t.Errorf("%s %s: %s", root, name, diff)
			}
		}
		if stream, err := os.ReadFile(filepath.Join(root, "../stream.jsonl")); err == nil {
			all["stream.jsonl"] = string(stream)
			both := librarytest.Load(t, all)
			if diff := cmp.Diff(skeleton(whole, false), skeleton(both, false)); diff != "" {
				t.Errorf("%s with its stream: %s", root, diff)
			}
			// Only an agent that was killed before 1.0 wrote its lines has responses in the stream alone.
			if !strings.Contains(root, "killed") &&
				librarytest.Total(both).Usage.Prompt() != librarytest.Total(whole).Usage.Prompt() {
				t.Errorf("%s with its stream has %d prompt tokens, not %d",
					root, librarytest.Total(both).Usage.Prompt(), librarytest.Total(whole).Usage.Prompt())
			}
		}
	}
}

func isSavedOutput(name string) bool {
	_, ok := formats.All.SavedOutput(name)
	return ok
}
