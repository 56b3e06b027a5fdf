package formats

import (
	"path/filepath"
)

// KnownPaths lists where the clients keep transcripts for a user, whether or not anything is there.
// A client whose variable is set keeps them there alone.
func (l List) KnownPaths(userHome string, getenv func(string) string) []string {
	var paths []string
	for _, format := range l {
		home := format.Home
		if home.Client == "" {
			continue
		}
		var roots []string
		if home.Variable != "" && getenv(home.Variable) != "" {
			roots = []string{getenv(home.Variable)}
		} else if userHome != "" {
			roots = []string{filepath.Join(userHome, home.Name)}
			if home.InConfig != "" {
				roots = append(roots, filepath.Join(configFolder(userHome, getenv), home.InConfig))
			}
		}
		for _, root := range roots {
			for _, folder := range home.Folders {
				paths = append(paths, filepath.Join(root, folder))
			}
		}
	}
	return paths
}

func configFolder(userHome string, getenv func(string) string) string {
	if folder := getenv("XDG_CONFIG_HOME"); folder != "" {
		return folder
	}
	return filepath.Join(userHome, ".config")
}
