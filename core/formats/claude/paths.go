package claude

import (
	"path"
	"regexp"
	"strings"

	"banyan/core/transcript"
)

// A project's folder holds, for each session:
//
//	<session>.jsonl
//	<session>/subagents/agent-<id>.jsonl, with agent-<id>.meta.json
//	<session>/subagents/workflows/<run>/agent-<id>.jsonl
//	<session>/tool-results/<name>.txt

// pathFacts is what a file's path says. Records say the same where they can, and win.
type pathFacts struct {
	name    string // without its endings
	agent   string
	session string
	run     string
}

func parsePath(filePath string) pathFacts {
	var p pathFacts
	p.name, _, _ = strings.Cut(path.Base(filePath), ".")
	if id, ok := strings.CutPrefix(p.name, "agent-"); ok {
		p.agent = id
	}
	folders := strings.Split(path.Dir(filePath), "/")
	for i, folder := range folders {
		if folder != "subagents" {
			continue
		}
		if i > 0 {
			p.session = folders[i-1]
		}
		if i+2 < len(folders) && folders[i+1] == "workflows" {
			p.run = folders[i+2]
		}
	}
	return p
}

// companion pairs a session's main file with the folder of the same name.
func companion(named string, isFolder bool) string {
	if isFolder {
		return named + ".jsonl"
	}
	if folder, ok := strings.CutSuffix(named, ".jsonl"); ok {
		return folder
	}
	return ""
}

var looseOutput = regexp.MustCompile(`^(toolu_\w+|b[a-z0-9]{8})\.txt$`)

// savedOutput recognises a tool result that was too long for its transcript.
func savedOutput(filePath string) (transcript.OutputName, bool) {
	name := transcript.OutputName{File: path.Base(filePath)}
	folder := path.Dir(filePath)
	if path.Base(folder) != "tool-results" {
		// Outside its folder, a digit tells an id from a word such as "benchmark".
		isID := strings.HasSuffix(name.File, ".txt") && looseOutput.MatchString(name.File)
		return name, isID && strings.ContainsAny(name.File, "0123456789")
	}
	if session := path.Dir(folder); session != "." {
		name.Folder = path.Base(session)
	}
	return name, !strings.HasSuffix(filePath, ".jsonl")
}

// overflowOf reads the notice that stands in a transcript for a saved output. It returns nil for any other text.
func overflowOf(text string) *transcript.Overflow {
	const enoughToCompare = 64
	notice, ok := strings.CutPrefix(text, "<persisted-output>")
	if !ok {
		return nil
	}
	_, rest, _ := strings.Cut(notice, "saved to: ")
	saved, rest, _ := strings.Cut(rest, "\n")
	name, _ := savedOutput(strings.ReplaceAll(strings.TrimSpace(saved), `\`, "/"))
	_, preview, _ := strings.Cut(rest, "):\n") // "Preview (first 2KB):"
	start, _, _ := strings.Cut(preview[:min(len(preview), enoughToCompare)], "\n")
	return &transcript.Overflow{OutputName: name, Start: strings.Clone(start)}
}
