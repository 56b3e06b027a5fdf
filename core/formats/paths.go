package formats

import (
	"path"
	"slices"
	"strings"

	"banyan/core/transcript"
)

// extensions are those of JSON, of what people redirect it to, and of what they pack it in.
var extensions = []string{".jsonl", ".json", ".ndjson", ".txt", ".log", ".gz", ".tgz", ".zst", ".zip", ".tar"}

// macResources is the folder that macOS adds to a zip, with a stub for every file.
const macResources = "__MACOSX"

// homeNamed returns the client's folder that has a name, or nil.
func (l List) homeNamed(name string) *transcript.Home {
	for _, format := range l {
		if name != "" && format.Home.Name == name {
			return &format.Home
		}
	}
	return nil
}

// Enters reports whether a folder met while listing is entered. Its path starts with the name of what was handed over.
func (l List) Enters(folder string) bool {
	outer, name := path.Split(folder)
	if home := l.homeNamed(path.Base(outer)); home != nil {
		return slices.Contains(home.Folders, name)
	}
	if outer == "" || l.NamesClient(name) {
		return true
	}
	return !strings.HasPrefix(name, ".") && name != "node_modules" && name != macResources
}

// Wants reports whether a file met while listing is read.
func (l List) Wants(file string) bool {
	folder, name := path.Split(file)
	home := l.homeNamed(path.Base(folder))
	if home != nil && !slices.Contains(home.Files, name) || strings.HasPrefix(name, ".") {
		return false
	}
	for i := range folder {
		if folder[i] == '/' && i > 0 && (!l.Enters(folder[:i]) || folder[:i] == macResources) {
			return false
		}
	}
	extension := strings.ToLower(path.Ext(name))
	wanted := slices.Contains(extensions, extension)
	for _, format := range l {
		if slices.Contains(format.Home.Private, name) {
			return false
		}
		wanted = wanted || format.Binary != nil && slices.Contains(format.Binary.Extensions, extension)
	}
	return wanted
}

// Companions lists the paths that may belong with one that a user named.
func (l List) Companions(named string, isFolder bool) []string {
	var companions []string
	for _, format := range l {
		if format.Companion == nil {
			continue
		}
		if companion := format.Companion(named, isFolder); companion != "" {
			companions = append(companions, companion)
		}
	}
	return companions
}

// SavedOutput reports whether a file holds no transcript but a tool's output, and which.
func (l List) SavedOutput(file string) (transcript.OutputName, bool) {
	for _, format := range l {
		if format.SavedOutput == nil {
			continue
		}
		if name, ok := format.SavedOutput(file); ok {
			return name, true
		}
	}
	return transcript.OutputName{}, false
}
