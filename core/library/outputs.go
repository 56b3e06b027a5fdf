package library

import (
	"slices"
	"strings"

	"banyan/core/transcript"
)

// savedOutputs holds the files with tools' outputs, by their base names. Those are short, and recur between sessions.
type savedOutputs struct {
	byFile map[string][]*transcript.SavedOutput
}

func (o *savedOutputs) update(f *file) {
	if o.byFile == nil {
		o.byFile = map[string][]*transcript.SavedOutput{}
	}
	name := f.Output.File
	if f.replaced {
		o.byFile[name] = slices.DeleteFunc(o.byFile[name], func(other *transcript.SavedOutput) bool {
			return other == f.Output
		})
	} else {
		o.byFile[name] = append(o.byFile[name], f.Output)
	}
}

// attach gives each step whose text overflows the file that holds it, if that is loaded.
func (o *savedOutputs) attach(s *transcript.Session) {
	if len(o.byFile) == 0 {
		return
	}
	for _, step := range s.Steps() {
		if !overflows(step.Event) {
			continue
		}
		if output := o.find(step.Detail.Overflow.OutputName, step.Thread.File.Path); output != nil {
			step.Link().Output = output
		}
	}
}

func overflows(e *transcript.Event) bool { return e.Detail != nil && e.Detail.Overflow != nil }

// find returns the output that a transcript names. Of several copies it takes the nearest.
func (o *savedOutputs) find(name transcript.OutputName, transcriptPath string) *transcript.SavedOutput {
	var best *transcript.SavedOutput
	bestNearness := -1
	for _, output := range o.byFile[name.File] {
		// A session's file and folder may have been renamed together, or the output copied out of its folder.
		if output.Folder != name.Folder && output.Folder != "" && !isNamedIn(transcriptPath, output.Folder) {
			continue
		}
		nearness := commonPrefixLength(output.Path, transcriptPath)
		if nearness > bestNearness || nearness == bestNearness && output.Path < best.Path {
			best = output
			bestNearness = nearness
		}
	}
	return best
}

// isNamedIn reports whether a path leads through a folder of some name, or to a file of that name and any ending.
func isNamedIn(path, name string) bool {
	return strings.Contains("/"+path, "/"+name+"/") || strings.Contains("/"+path, "/"+name+".")
}

func commonPrefixLength(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
