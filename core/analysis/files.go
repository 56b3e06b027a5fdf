package analysis

import (
	"cmp"
	"slices"
	"sort"

	"banyan/core/transcript"
)

// File is a file that agents read or changed through their file tools. Shell commands are not seen.
type File struct {
	Path           string
	Touches        []Touch // in order of time
	Reads, Changes int     // that did not fail
	Conflicts      int
}

// Touch is one call that read or changed a file, or tried to.
type Touch struct {
	Call    transcript.StepRef
	Changes bool
	Failed  bool
	// Against is another agent's change, made while this call's agent was already at work.
	// Its Agent is nil if there is none.
	Against transcript.StepRef
}

// Files lists the files of a sub-tree: those with conflicts first, then the most changed, then the most read.
func (t *Timeline) Files() []File {
	var calls []transcript.StepRef
	for ref, step := range ownSteps(t.agents) {
		if step.Kind == transcript.Call && step.Detail != nil && (step.Tool == transcript.Read || changes(step)) {
			calls = append(calls, ref)
		}
	}
	var files []File
	indexOf := map[string]int{}
	for _, ref := range inOrder(calls) {
		step := ref.Step()
		for _, path := range step.Detail.Paths {
			if _, ok := indexOf[path]; !ok {
				indexOf[path] = len(files)
				files = append(files, File{Path: path})
			}
			f := &files[indexOf[path]]
			if n := len(f.Touches); n == 0 || f.Touches[n-1].Call != ref {
				f.Touches = append(f.Touches, Touch{Call: ref, Changes: changes(step), Failed: ref.Failed()})
			}
		}
	}
	starts := t.workStarts()
	for i := range files {
		files[i].countTouches(starts)
	}
	slices.SortFunc(files, func(x, y File) int {
		conflictsFirst := min(y.Conflicts, 1) - min(x.Conflicts, 1)
		return cmp.Or(conflictsFirst, y.Changes-x.Changes, y.Reads-x.Reads, cmp.Compare(x.Path, y.Path))
	})
	return files
}

// countTouches counts the reads and changes, and marks the changes that conflict.
func (f *File) countTouches(starts map[*transcript.Agent][]transcript.Time) {
	var last transcript.StepRef
	for i := range f.Touches {
		touch := &f.Touches[i]
		switch {
		case touch.Failed:
		case !touch.Changes:
			f.Reads++
		default:
			f.Changes++
			afterAnother := last.Agent != nil && last.Agent != touch.Call.Agent
			if afterAnother && atWorkSince(starts[touch.Call.Agent], touch.Call.Step().Time, last.Step().Time) {
				touch.Against = last
				f.Conflicts++
			}
			last = touch.Call
		}
	}
}

// workStarts gives, for each agent, the times at which it began or stopped waiting.
func (t *Timeline) workStarts() map[*transcript.Agent][]transcript.Time {
	starts := make(map[*transcript.Agent][]transcript.Time, len(t.agents))
	for i, segments := range t.segments {
		for j, s := range segments {
			if !s.State.Waiting() && (j == 0 || segments[j-1].State.Waiting()) {
				starts[t.agents[i]] = append(starts[t.agents[i]], s.Start)
			}
		}
	}
	return starts
}

// atWorkSince reports whether the stretch of work that holds now began before then.
func atWorkSince(starts []transcript.Time, now, then transcript.Time) bool {
	i := sort.Search(len(starts), func(i int) bool { return starts[i] > now }) - 1
	return i >= 0 && starts[i] < then
}

func changes(call *transcript.Step) bool {
	return call.Tool == transcript.Write || call.Tool == transcript.Edit
}

// Edits reads what a touch changed in the file at path, with line numbers where its result has them.
func (t Touch) Edits(path string) ([]transcript.Change, error) {
	call := t.Call.Step()
	body, err := call.Body()
	if err != nil {
		return nil, err
	}
	edits := body.Edits
	if call.Tool == transcript.Write && body.Text != "" {
		edits = []transcript.Change{{Path: path, New: body.Text}}
	}
	if call.Pair >= 0 {
		result, err := t.Call.Agent.Steps[call.Pair].Body()
		if err != nil {
			return nil, err
		}
		if len(result.Edits) > 0 {
			edits = result.Edits
		}
	}
	return slices.DeleteFunc(edits, func(c transcript.Change) bool {
		return len(call.Detail.Paths) > 1 && c.Path != path
	}), nil
}
