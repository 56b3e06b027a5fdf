package delegation

import (
	"cmp"
	"slices"
	"strings"

	"banyan/core/transcript"
)

type titleKey struct {
	session string
	chosen  bool // by a person
}

// describe gives a session its title, project, times, bill and problems.
func (l *linker) describe(s *transcript.Session, leafTitles map[transcript.Key]string) {
	for _, a := range s.Agents {
		if a.Start != 0 {
			s.Start = min(orLast(s.Start), a.Start)
			s.End = max(s.End, a.End)
		}
		for _, t := range l.nodeOf[a].threads {
			if s.Project == "" {
				s.Project = t.Project
				s.Repository = cmp.Or(t.Repository, t.Project)
				s.Remote = t.Remote
			}
			if s.Format == "" || t.Origin != "" && a == s.Root {
				s.Format = cmp.Or(t.Origin, t.File.Format.Name)
			}
		}
		for i := range a.Problems {
			a.Problems[i].Session = s.ID
			a.Problems[i].Agent = a.ID
		}
		s.Problems = append(s.Problems, a.Problems...)
	}
	root := l.nodeOf[s.Root]
	s.Bill = billOf(root)
	s.Title = cmp.Or(l.titles[titleKey{s.ID, true}], l.titles[titleKey{s.ID, false}], leafTitle(root, leafTitles))
	if s.Title == "" {
		titleByContent(s, root)
	}
}

func billOf(root *node) *transcript.Bill {
	var bill *transcript.Bill
	for _, t := range root.threads {
		if bill == nil || t.Bill != nil && t.Bill.CostUSD > bill.CostUSD {
			bill = t.Bill
		}
	}
	isInherited := func(step transcript.Step) bool { return step.Flags.Has(transcript.Inherited) }
	if bill != nil && slices.ContainsFunc(root.agent.Steps, isInherited) {
		return &transcript.Bill{CostUSD: bill.CostUSD, Usage: bill.Usage, WithOrigin: true}
	}
	return bill
}

// leafTitle is the title that names the latest of the session's own records.
func leafTitle(root *node, leafTitles map[transcript.Key]string) string {
	if len(leafTitles) == 0 {
		return ""
	}
	title := ""
	for _, t := range root.threads {
		for _, record := range t.Records {
			title = cmp.Or(leafTitles[record], title)
		}
	}
	return title
}

// titleByContent names a session by its first request, else a command with arguments, else its first agent, else
// any command that was typed.
func titleByContent(s *transcript.Session, root *node) {
	command := ""
	for _, t := range root.namingThreads() {
		if t.Opening != "" {
			titleByLine(s, t.Opening)
			return
		}
		command = cmp.Or(command, t.Command)
	}
	if strings.Contains(command, " ") {
		titleByLine(s, command)
		return
	}
	for _, a := range s.Agents[1:] {
		if a.Kind != transcript.Housekeeping && a.Description != "" {
			titleByAgent(s, a)
			return
		}
	}
	isCommand := func(step transcript.Step) bool { return step.Kind == transcript.Command }
	if i := slices.IndexFunc(s.Root.Steps, isCommand); i >= 0 {
		s.Title = cmp.Or(command, s.Root.Steps[i].Name)
	}
	if s.Title == "" {
		titleByAgent(s, s.Agents[len(s.Agents)-1])
	}
}

func titleByLine(s *transcript.Session, line string) {
	s.Title = transcript.Shorten(line)
	s.UncutTitle = line
}

func titleByAgent(s *transcript.Session, a *transcript.Agent) {
	s.Title = a.Description
	s.UncutTitle = a.UncutDescription
}
