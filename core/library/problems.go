package library

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"banyan/core/formats"
	"banyan/core/text"
	"banyan/core/transcript"
)

func (l *Library) files() iter.Seq[*file] {
	return func(yield func(*file) bool) {
		for _, held := range l.inputs {
			for _, f := range held.files {
				if !yield(f) {
					return
				}
			}
		}
	}
}

// Problems lists what was missing, damaged or unknown, by path and line.
func (l *Library) Problems() []transcript.Problem {
	var problems []transcript.Problem
	for _, s := range l.Sessions() {
		problems = append(problems, s.Problems...)
	}
	for f := range l.files() {
		problems = append(problems, f.Problems...)
	}
	if l.refused > 0 {
		message := fmt.Sprintf("%d files were not read: the limit is %d files", l.refused, MaxFiles)
		problems = append(problems, transcript.Problem{Kind: transcript.TooLarge, Message: message})
	}
	slices.SortFunc(problems, func(a, b transcript.Problem) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Message, b.Message), cmp.Compare(a.Agent, b.Agent))
	})
	return slices.Compact(problems)
}

// ProblemsOf lists those of a session's files as well as those of its agents.
func (l *Library) ProblemsOf(s *transcript.Session) []transcript.Problem {
	return slices.DeleteFunc(l.Problems(), func(p transcript.Problem) bool { return p.Session != s.ID })
}

// WhyEmpty says what was found instead of a session.
func (l *Library) WhyEmpty() string {
	const mostSorts = 5
	counts := map[string]int{}
	for f := range l.files() {
		counts[f.Sort]++
	}
	for extension, n := range l.skipped {
		counts["of type "+extension] = n
	}
	if len(counts) == 0 {
		return "No session was found: there are no files to read. " + formats.All.Sentence() + "."
	}
	sorts := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	var found []string
	for _, sort := range sorts[:min(len(sorts), mostSorts)] {
		found = append(found, text.Count(counts[sort], "file")+" "+sort)
	}
	return "No session was found, only " + strings.Join(found, "; ") + ". " + formats.All.Sentence() + "."
}
