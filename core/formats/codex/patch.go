package codex

import (
	"strings"

	"banyan/core/transcript"
)

// patchedFile is one file of a patch in apply_patch's own notation, whose hunks have no line numbers.
type patchedFile struct {
	path  string
	hunks []string
}

// parsePatch finds the files of the patch that text holds. A moved file is listed under both names,
// with its hunks under the new.
func parsePatch(text string) []patchedFile {
	_, text, _ = strings.Cut(text, "*** Begin Patch")
	var files []patchedFile
	start, at := 0, 0
	endHunk := func() {
		if len(files) > 0 && at > start {
			last := &files[len(files)-1]
			last.hunks = append(last.hunks, text[start:at])
		}
	}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "*** ") || strings.HasPrefix(line, "@@") {
			endHunk()
			start = at + len(line)
			switch verb, name, _ := strings.Cut(strings.TrimSpace(line), ": "); verb {
			case "*** Add File", "*** Update File", "*** Delete File", "*** Move to":
				files = append(files, patchedFile{path: name})
			case "*** End Patch":
				return files
			}
		}
		at += len(line)
	}
	endHunk()
	return files
}

// changes gives each hunk as the lines before and after it. A file without hunks was deleted or moved away.
func (f patchedFile) changes() []transcript.Change {
	if len(f.hunks) == 0 {
		return []transcript.Change{{Path: f.path}}
	}
	changes := make([]transcript.Change, len(f.hunks))
	for i, hunk := range f.hunks {
		var before, after strings.Builder
		for line := range strings.Lines(hunk) {
			switch line[0] {
			case '-':
				before.WriteString(line[1:])
			case '+':
				after.WriteString(line[1:])
			default:
				before.WriteString(strings.TrimPrefix(line, " "))
				after.WriteString(strings.TrimPrefix(line, " "))
			}
		}
		changes[i] = transcript.Change{Path: f.path, Old: before.String(), New: after.String()}
	}
	return changes
}
