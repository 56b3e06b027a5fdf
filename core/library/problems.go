package library

import (
	"cmp"
	"fmt"
	"iter"
	"path"
	"slices"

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
		for _, p := range s.Problems {
			p.Session = s.ID
			problems = append(problems, p)
		}
	}
	problems = append(problems, l.fileProblems()...)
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

// fileProblems lists each problem of a log once, though the log was dropped alone and then again in its folder.
func (l *Library) fileProblems() []transcript.Problem {
	type fault struct {
		log     string
		problem transcript.Problem // without its path
	}
	paths := map[fault]string{}
	for f := range l.files() {
		for _, p := range f.Problems {
			if f.received {
				p.Session = cmp.Or(l.renamed[p.Session], p.Session)
			}
			key := fault{f.logIdentity(), p}
			key.problem.Path = ""
			if other, listed := paths[key]; !listed || p.Path < other {
				paths[key] = p.Path
			}
		}
	}
	var problems []transcript.Problem
	for key, filePath := range paths {
		key.problem.Path = filePath
		problems = append(problems, key.problem)
	}
	return problems
}

// logIdentity is the same for copies of a transcript, and for any other file is its path.
func (f *file) logIdentity() string {
	if f.File == nil || len(f.File.Threads) == 0 {
		return f.Path
	}
	first := f.File.Threads[0]
	return first.Session + "\x00" + first.Agent + "\x00" + string(f.File.Source.Head())
}

// ShortProblems is Problems as people read them: a session whose file came without the folder of its agents has
// one problem for all their logs. advice says how to mend that, and may be "".
func (l *Library) ShortProblems(advice string) []transcript.Problem {
	folders := map[string]string{}
	for _, s := range l.Sessions() {
		folders[s.ID] = missingFolder(s)
	}
	var short []transcript.Problem
	summaryAt := map[string]int{}
	missing := map[string]int{}
	for _, p := range l.Problems() {
		if p.Kind != transcript.MissingLog || folders[p.Session] == "" {
			short = append(short, p)
			continue
		}
		if missing[p.Session] == 0 {
			summaryAt[p.Session] = len(short)
			short = append(short, p)
		}
		missing[p.Session]++
	}
	for session, at := range summaryAt {
		short[at].Message = fmt.Sprintf("No log was found for %s. Logs lie in the folder of the same name, %s",
			text.Count(missing[session], "agent"), folders[session])
		if advice != "" {
			short[at].Message += ". " + advice
		}
	}
	return short
}

// missingFolder names the folder that belongs with a session's file, if no agent's log came from another file.
// Some versions of a client repeat an agent's steps in the main file, and such an agent tells nothing of the folder.
func missingFolder(s *transcript.Session) string {
	if len(s.Problems) == 0 || len(s.Root.Steps) == 0 {
		return ""
	}
	thread := s.Root.Steps[len(s.Root.Steps)-1].Thread
	format := thread.File.Format
	name := path.Base(thread.File.Path)
	// A stream that was saved as run.jsonl has no folder.
	if format.Companion == nil || format.MainFile == nil || format.MainFile(s.ID) != name {
		return ""
	}
	for _, a := range s.Agents[1:] {
		if len(a.Steps) > 0 && path.Base(a.Steps[0].Thread.File.Path) != name {
			return ""
		}
	}
	return format.Companion(name, false)
}

// OfSession keeps the problems of a session's files and agents.
func OfSession(problems []transcript.Problem, s *transcript.Session) []transcript.Problem {
	return slices.DeleteFunc(problems, func(p transcript.Problem) bool { return p.Session != s.ID })
}
