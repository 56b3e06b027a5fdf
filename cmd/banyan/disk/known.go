package disk

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"banyan/core/formats"
)

func knownPaths() []string {
	home, _ := os.UserHomeDir() // without one, only the clients' variables name folders
	return formats.All.KnownPaths(home, os.Getenv)
}

func existing(paths []string) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		_, err := os.Stat(path)
		return os.IsNotExist(err)
	})
}

// OpenKnown returns a loader of the folders in which the clients keep their transcripts.
// Each Read looks for them again, as a client makes its folder when it is first used.
func OpenKnown() *Loader {
	l := newLoader()
	l.readsKnown = true
	l.roots = existing(knownPaths())
	return l
}

// Roots lists the files and folders that are read.
func (l *Loader) Roots() []string { return l.roots }

// NoKnownFolder says where OpenKnown looked in vain.
func NoKnownFolder() error {
	return fmt.Errorf("no client's folder was found, so give a PATH. Banyan looked for %s",
		strings.Join(knownPaths(), ", "))
}
