package library

import (
	"path"
	"slices"
	"strings"
)

// transcriptFolders are the only parts of the clients' folders that are entered: credentials lie beside them.
var transcriptFolders = map[string][]string{
	".claude": {"projects"},
	".codex":  {"sessions", "archived_sessions"},
	".codey":  {"transcripts"},
}

// Enters reports whether a folder met while listing is entered. Its path starts with the name of what was handed over.
func Enters(folder string) bool {
	outer, name := path.Split(folder)
	if only, guarded := transcriptFolders[path.Base(outer)]; guarded {
		return slices.Contains(only, name)
	}
	_, known := transcriptFolders[name]
	return outer == "" || known || !strings.HasPrefix(name, ".") && name != "node_modules" && name != "__MACOSX"
}

// Wants reports whether a file met while listing is read.
func Wants(file string) bool {
	folder, name := path.Split(file)
	if _, guarded := transcriptFolders[path.Base(folder)]; guarded || strings.HasPrefix(name, ".") || name == "auth.json" {
		return false
	}
	for i := range folder {
		if folder[i] == '/' && i > 0 && (!Enters(folder[:i]) || folder[:i] == "__MACOSX") {
			return false
		}
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".jsonl", ".json", ".ndjson", ".txt", ".log", ".gz", ".zst", ".zip":
		return true
	}
	return false
}
