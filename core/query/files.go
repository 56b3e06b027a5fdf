package query

import (
	"slices"
	"strings"

	"banyan/core/analysis"
	"banyan/core/render"
	"banyan/core/transcript"
)

func init() {
	register("files", touchedFiles)
	register("file", touchedFile)
}

const maxFileAgents = 6

func filesOf(c *Call, session string) ([]analysis.File, error) {
	return analysed(c, session, "files", func(_ *transcript.Session, t sessionClock) ([]analysis.File, error) { return t.Files(), nil })
}

type filesRequest struct {
	firstEntries
	Filter string `json:"filter"`
}

type fileList struct {
	Files []fileEntry `json:"files"`
	Count int         `json:"count"` // that pass the filter
}

type fileEntry struct {
	Path      string   `json:"path"`
	Short     string   `json:"short"`
	Reads     int      `json:"reads"`
	Changes   int      `json:"changes"`
	Conflicts int      `json:"conflicts"`
	Editors   []string `json:"editors"` // the first few agents that changed it
}

func touchedFiles(c *Call, in filesRequest) (fileList, error) {
	all, err := filesOf(c, in.Session)
	filter := strings.ToLower(in.Filter)
	all = slices.DeleteFunc(slices.Clone(all), func(f analysis.File) bool { return !strings.Contains(strings.ToLower(f.Path), filter) })
	return fileList{firstOf(all, in.Limit, func(f analysis.File) fileEntry {
		entry := fileEntry{f.Path, render.ShortPath(f.Touches[0].Call.Step(), f.Path), f.Reads, f.Changes, f.Conflicts, []string{}}
		for _, touch := range f.Touches {
			if id := touch.Call.Agent.ID; touch.Changes && !touch.Failed && len(entry.Editors) < maxFileAgents && !slices.Contains(entry.Editors, id) {
				entry.Editors = append(entry.Editors, id)
			}
		}
		return entry
	}), len(all)}, err
}

type fileRequest struct {
	firstEntries
	Path  string `json:"path"`
	Reads bool   `json:"reads"` // list the reads too
}

type fileHistory struct {
	Touches []touchEntry `json:"touches"`
	Count   int          `json:"count"`
}

type touchEntry struct {
	Agent   string        `json:"agent"`
	Step    string        `json:"step"`
	Label   string        `json:"label"`
	Time    int64         `json:"time"`
	Failed  bool          `json:"failed,omitempty"`
	Against string        `json:"against,omitempty"` // the agent whose edit it conflicts with
	Added   int           `json:"added,omitempty"`
	Removed int           `json:"removed,omitempty"`
	Diffs   []render.Page `json:"diffs,omitempty"`
	Problem string        `json:"problem,omitempty"`
}

func touchedFile(c *Call, in fileRequest) (fileHistory, error) {
	all, err := filesOf(c, in.Session)
	var touches []analysis.Touch
	if i := slices.IndexFunc(all, func(f analysis.File) bool { return f.Path == in.Path }); i >= 0 {
		touches = slices.DeleteFunc(slices.Clone(all[i].Touches), func(t analysis.Touch) bool { return !t.Changes && !in.Reads })
	}
	return fileHistory{firstOf(touches, in.Limit, func(t analysis.Touch) touchEntry { return touchEntryOf(t, in.Path) }), len(touches)}, err
}

func touchEntryOf(t analysis.Touch, path string) touchEntry {
	step := t.Call.Step()
	entry := touchEntry{Agent: t.Call.Agent.ID, Step: step.ID.String(), Label: render.Label(step), Time: step.Time, Failed: t.Failed}
	if t.Against.Agent != nil {
		entry.Against = t.Against.Agent.ID
	}
	if !t.Changes || t.Failed {
		return entry
	}
	edits, err := t.Edits(path)
	if err != nil {
		entry.Problem = err.Error()
	} else if step.Flags.Has(transcript.Omitted) {
		entry.Problem = "The change was left out of this copy."
	}
	entry.Added, entry.Removed = render.Changed(edits)
	entry.Diffs = firstOf(edits, len(edits), func(c transcript.Change) render.Page {
		return render.Paginate(render.Block{Style: render.Diff, Text: render.Patch(c)}).Page(0, nil)
	})
	return entry
}
