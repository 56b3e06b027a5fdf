package report

import (
	"slices"
	"strings"

	"banyan/core/analysis"
	"banyan/core/render"
	"banyan/core/transcript"
)

const mostEditors = 6

// FileList is the files that a run's agents read or changed.
type FileList struct {
	Files []FileLine `json:"files"`
	Count int        `json:"count"` // that pass the filter
}

// FileLine is a file in that list.
type FileLine struct {
	Path      string   `json:"path"`
	Short     string   `json:"short"`
	Reads     int      `json:"reads"`
	Changes   int      `json:"changes"`
	Conflicts int      `json:"conflicts"`
	Editors   []string `json:"editors"` // the first few agents that changed it
}

// Files lists the first of the files whose paths hold a text, in any case.
func (r *Run) Files(filter string, limit int) FileList {
	filter = strings.ToLower(filter)
	files := slices.DeleteFunc(slices.Clone(r.files()), func(f analysis.File) bool {
		return !strings.Contains(strings.ToLower(f.Path), filter)
	})
	return FileList{convert(first(files, limit), fileLineOf), len(files)}
}

func fileLineOf(f analysis.File) FileLine {
	short := render.ShortPath(f.Touches[0].Call.Step(), f.Path)
	line := FileLine{f.Path, short, f.Reads, f.Changes, f.Conflicts, []string{}}
	for _, touch := range f.Touches {
		id := touch.Call.Agent.ID
		if touch.Changes && !touch.Failed && len(line.Editors) < mostEditors && !slices.Contains(line.Editors, id) {
			line.Editors = append(line.Editors, id)
		}
	}
	return line
}

// FileHistory is who changed one file.
type FileHistory struct {
	Touches []Touch `json:"touches"`
	Count   int     `json:"count"`
}

// Touch is one call that read or changed a file, or tried to.
type Touch struct {
	Agent   string          `json:"agent"`
	Step    string          `json:"step"`
	Label   string          `json:"label"`
	Time    transcript.Time `json:"time"`
	Failed  bool            `json:"failed,omitempty"`
	Against string          `json:"against,omitempty"` // the agent whose edit it conflicts with
	Added   int             `json:"added,omitempty"`
	Removed int             `json:"removed,omitempty"`
	Diffs   []render.Page   `json:"diffs,omitempty"`
	Problem string          `json:"problem,omitempty"`
}

// FileHistory lists the first changes of a file, and its reads too if those are asked for.
func (r *Run) FileHistory(path string, withReads bool, limit int) FileHistory {
	var touches []analysis.Touch
	if i := slices.IndexFunc(r.files(), func(f analysis.File) bool { return f.Path == path }); i >= 0 {
		touches = slices.Clone(r.files()[i].Touches)
	}
	touches = slices.DeleteFunc(touches, func(t analysis.Touch) bool { return !t.Changes && !withReads })
	shown := convert(first(touches, limit), func(t analysis.Touch) Touch { return touchOf(t, path) })
	return FileHistory{shown, len(touches)}
}

func touchOf(t analysis.Touch, path string) Touch {
	step := t.Call.Step()
	out := Touch{Agent: t.Call.Agent.ID, Step: step.ID.String(), Label: render.Label(step), Time: step.Time}
	out.Failed = t.Failed
	if t.Against.Agent != nil {
		out.Against = t.Against.Agent.ID
	}
	if !t.Changes || t.Failed {
		return out
	}
	edits, err := t.Edits(path)
	if err != nil {
		out.Problem = err.Error()
	} else if step.Flags.Has(transcript.Omitted) {
		out.Problem = "The change was left out of this copy."
	}
	out.Added, out.Removed = render.Changed(edits)
	out.Diffs = convert(edits, func(c transcript.Change) render.Page {
		return render.Paginate(render.Block{Style: render.Diff, Text: render.Patch(c)}).Page(render.Excerpt, nil)
	})
	return out
}
