package library

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"banyan/core/formats"
	"banyan/core/index"
	"banyan/core/text"
)

// drop is what was handed over last, kept to say why it held no session. All of a command's paths are one drop.
type drop struct {
	inputs  map[*input]bool
	skipped map[string]int  // files, by extension
	hidden  map[string]bool // folders that were not entered
}

func newDrop() drop {
	return drop{inputs: map[*input]bool{}, skipped: map[string]int{}, hidden: map[string]bool{}}
}

// BeginDrop makes WhyEmpty and DropHasTranscript speak only of what is added from now on.
func (l *Library) BeginDrop() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.drop = newDrop()
}

// Skip notes a file that was not read because no format wants it. Its path starts with what was handed over.
func (l *Library) Skip(filePath string) {
	hidden := formats.All.HiddenFolderIn(filePath)
	l.mu.Lock()
	defer l.mu.Unlock()
	if hidden != "" {
		l.drop.hidden[hidden] = true
		return
	}
	l.drop.skipped[cmp.Or(strings.ToLower(path.Ext(filePath)), "other")]++
}

// SkipFolder notes a folder that was not entered.
func (l *Library) SkipFolder(folder string) {
	hidden := formats.All.HiddenFolderIn(folder + "/")
	if hidden == "" {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.drop.hidden[hidden] = true
}

func (d *drop) files() []*file {
	var files []*file
	for held := range d.inputs {
		files = append(files, held.files...)
	}
	return files
}

// DropHasTranscript reports whether any file of the last drop holds a thread.
func (l *Library) DropHasTranscript() bool {
	return slices.ContainsFunc(l.drop.files(), func(f *file) bool { return f.File != nil && len(f.File.Threads) > 0 })
}

// WhyEmpty says what the last drop held instead of a session.
func (l *Library) WhyEmpty() string {
	sentences := []string{l.drop.held(), l.drop.firstFault(), l.drop.leftOut(), formats.All.Sentence()}
	sentences = slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
	return text.Line(strings.Join(sentences, ". ")+".", 0)
}

func (d *drop) held() string {
	const mostSorts = 5
	counts := map[string]int{}
	for _, f := range d.files() {
		counts[f.Sort]++
	}
	for extension, n := range d.skipped {
		counts["of type "+extension] = n
	}
	if len(counts) == 0 {
		return "No session was found: there are no files to read"
	}
	sorts := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	var found []string
	for _, sort := range sorts[:min(len(sorts), mostSorts)] {
		found = append(found, text.Count(counts[sort], "file")+" "+sort)
	}
	return "No session was found, only " + strings.Join(found, "; ")
}

// firstFault says why a file could not be read, such as that it is a cut-off zip.
func (d *drop) firstFault() string {
	var faults []string
	for _, f := range d.files() {
		if f.Sort == index.SortUnreadable {
			last := f.Problems[len(f.Problems)-1]
			faults = append(faults, last.Path+": "+last.Message)
		}
	}
	if len(faults) == 0 {
		return ""
	}
	return slices.Min(faults)
}

func (d *drop) leftOut() string {
	const mostNamed = 3
	folders := slices.Sorted(maps.Keys(d.hidden))
	if len(folders) == 0 {
		return ""
	}
	named := strings.Join(folders[:min(len(folders), mostNamed)], ", ")
	if len(folders) > mostNamed {
		named += " and " + text.Count(len(folders)-mostNamed, "other")
	}
	return "A hidden folder is read only if it is given by itself, so this left out " + named
}
