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
	Files   []FileLine `json:"files"`
	Count   int        `json:"count"`   // that pass the filter
	Editors []Editor   `json:"editors"` // of all those
}

// Editor is how many edits one agent made. A call that changed two files made two, and one that failed none.
type Editor struct {
	Agent string `json:"agent"`
	Edits int    `json:"edits"`
}

// editorsOf lists the agents that changed some files, the one with most edits first.
func editorsOf(files ...analysis.File) []Editor {
	editors := []Editor{}
	indexOf := map[*transcript.Agent]int{}
	for _, f := range files {
		for _, touch := range f.Touches {
			if !touch.Changes || touch.Failed {
				continue
			}
			agent := touch.Call.Agent
			if _, ok := indexOf[agent]; !ok {
				indexOf[agent] = len(editors)
				editors = append(editors, Editor{Agent: agent.ID})
			}
			editors[indexOf[agent]].Edits++
		}
	}
	slices.SortStableFunc(editors, func(x, y Editor) int { return y.Edits - x.Edits })
	return editors
}

// FileLine is a file in that list.
type FileLine struct {
	ID        string   `json:"id"` // its path as logged, to ask for its history by
	Path      string   `json:"path"`
	Short     string   `json:"short"`
	Reads     int      `json:"reads"`
	Changes   int      `json:"changes"`
	Conflicts int      `json:"conflicts"`
	Editors   []Editor `json:"editors"` // the few that changed it most
}

// Files lists the first of the files whose paths hold a text, in any case.
func (r *Run) Files(filter string, limit int) FileList {
	filter = strings.ToLower(filter)
	files := slices.DeleteFunc(slices.Clone(r.files()), func(f analysis.File) bool {
		return !strings.Contains(strings.ToLower(f.Path), filter)
	})
	return FileList{convert(first(files, limit), fileLineOf), len(files), editorsOf(files...)}
}

func fileLineOf(f analysis.File) FileLine {
	return FileLine{
		ID:        f.Path,
		Path:      f.Path,
		Short:     render.ShortPath(f.Touches[0].Call.Step(), f.Path),
		Reads:     f.Reads,
		Changes:   f.Changes,
		Conflicts: f.Conflicts,
		Editors:   first(editorsOf(f), mostEditors),
	}
}

// FileHistory is who changed one file.
type FileHistory struct {
	Touches []Touch  `json:"touches"`
	Count   int      `json:"count"`
	Editors []Editor `json:"editors"`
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
	var file analysis.File
	at := slices.IndexFunc(r.files(), func(f analysis.File) bool { return f.Path == path })
	if at >= 0 {
		file = r.files()[at]
	}
	unwanted := func(t analysis.Touch) bool { return !t.Changes && !withReads }
	touches := slices.DeleteFunc(slices.Clone(file.Touches), unwanted)
	shown := convert(first(touches, limit), func(t analysis.Touch) Touch { return touchOf(t, path) })
	return FileHistory{shown, len(touches), editorsOf(file)}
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
