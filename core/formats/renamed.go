package formats

import (
	"path"
	"slices"
	"strings"

	"banyan/core/transcript"
)

// People copy a client's folder (claude-backup), or keep one for each account (.claude-work, or whatever
// CLAUDE_CONFIG_DIR names). Credentials lie in those too, so they are read as the original is.

// AsOriginal gives the path under which Enters and Wants must be asked about a folder's contents: its own, or for a
// renamed client folder that with the original's name. names are those of all that the folder holds.
func (l List) AsOriginal(folder string, names []string) string {
	outer, name := path.Split(folder)
	if l.homeNamed(name) != nil {
		return folder
	}
	for _, format := range l {
		if isShownBy(&format.Home, name, names) {
			return outer + format.Home.Name
		}
	}
	home := l.homeInName(name)
	if home == nil {
		return folder
	}
	// A hidden folder is entered only on account of its name, unless it was handed over itself.
	enteredByName := outer != "" && strings.HasPrefix(name, ".")
	// The home of a user called claude may hold a projects folder beside the real .claude.
	holdsClient := slices.ContainsFunc(names, func(inside string) bool { return l.homeNamed(inside) != nil })
	if enteredByName || holdsAny(names, home.Folders) && !holdsClient {
		return outer + home.Name
	}
	return folder
}

// isShownBy reports whether a folder holds a client's own files, along with its transcripts or under its name.
func isShownBy(home *transcript.Home, name string, names []string) bool {
	holdsOwnFiles := holdsAny(names, home.Private) || holdsAny(names, home.Signs)
	return holdsOwnFiles && (holdsAny(names, home.Folders) || mentions(name, home))
}

func holdsAny(names, wanted []string) bool {
	return slices.ContainsFunc(wanted, func(name string) bool { return slices.Contains(names, name) })
}

func mentions(name string, home *transcript.Home) bool {
	return home.Name != "" && strings.Contains(strings.ToLower(name), strings.TrimPrefix(home.Name, "."))
}

// homeInName returns the client's folder that a name mentions. It is nil for claude-and-codex, which is neither's.
func (l List) homeInName(name string) *transcript.Home {
	var found *transcript.Home
	for _, format := range l {
		if !mentions(name, &format.Home) {
			continue
		}
		if found != nil {
			return nil
		}
		found = &format.Home
	}
	return found
}

// NamesClient reports whether a folder's name is a client's, perhaps with more around it.
func (l List) NamesClient(name string) bool { return l.homeInName(name) != nil }

// Contents is the names of what each folder of an archive holds, by the folder's path.
type Contents map[string][]string

// Add notes a file, and the folders that lead to it.
func (c Contents) Add(file string) {
	for {
		folder, name := path.Split(file)
		folder = strings.TrimSuffix(folder, "/")
		if folder == "" {
			return
		}
		known := c[folder] != nil
		c[folder] = append(c[folder], name)
		if known {
			return
		}
		file = folder
	}
}

// WantsOf returns Wants for the files of an archive, any of whose folders may be a renamed client folder.
func (l List) WantsOf(contents Contents) func(file string) bool {
	originalNames := map[string]string{}
	for folder, names := range contents {
		originalNames[folder] = path.Base(l.AsOriginal(folder, names))
	}
	return func(file string) bool {
		var parts []string
		for i := range len(file) {
			if file[i] == '/' {
				parts = append(parts, originalNames[file[:i]])
			}
		}
		return l.Wants(strings.Join(append(parts, path.Base(file)), "/"))
	}
}

// HiddenFolderIn returns the part of a path that ends with the first folder that is left out for being hidden, or "".
func (l List) HiddenFolderIn(file string) string {
	for i := range len(file) {
		if file[i] != '/' {
			continue
		}
		folder := file[:i]
		if !l.Enters(folder) {
			// Inside a client's folder it is not the dot that keeps a folder out.
			if strings.HasPrefix(path.Base(folder), ".") && l.homeNamed(path.Base(path.Dir(folder))) == nil {
				return folder
			}
			return ""
		}
	}
	return ""
}
