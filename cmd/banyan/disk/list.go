package disk

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"banyan/core/formats"
	"banyan/core/library"
)

// found is a file to read.
type found struct {
	path   string // as the user would write it
	id     string // the real path, by which a file that is reached two ways is read once
	listed bool
}

// listing is one walk over the paths.
type listing struct {
	ctx     context.Context
	library *library.Library
	files   chan<- found
	met     map[string]bool  // the real paths of files and folders
	listed  map[string]found // by id
	folders map[string]bool  // the real paths of those in which a change matters
}

// withCompanions adds what belongs with a path, such as the folder of agents beside a session's file.
func withCompanions(path string) []string {
	paths := []string{path}
	info, err := os.Stat(path)
	if err != nil {
		return paths
	}
	if base := filepath.Base(path); base == "." || base == ".." {
		path, _ = filepath.Abs(path) // on failure there is no companion to find
	}
	for _, other := range formats.All.Companions(path, info.IsDir()) {
		otherInfo, err := os.Stat(other)
		if err == nil && otherInfo.IsDir() != info.IsDir() {
			paths = append(paths, other)
		}
	}
	return paths
}

func realPath(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	return filepath.Abs(resolved)
}

// add lists a file, or the wanted files in a folder.
func (l *listing) add(path string) {
	resolved, err := realPath(path)
	if err != nil {
		l.library.Unreadable(path, err)
		return
	}
	if !isFolder(path) {
		l.send(found{path, resolved, false})
		return
	}
	// What a folder really is decides what is entered, whatever name it was reached by.
	name := filepath.Base(resolved)
	given := filepath.Base(path)
	isClientFolder := !formats.All.Enters(name + "/x")
	if !isClientFolder && formats.All.NamesClient(given) {
		name = given
	}
	l.walk(path, resolved, name)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// walk lists a folder. name is its path as the formats are asked about it.
func (l *listing) walk(path, resolved, name string) {
	if l.met[resolved] || l.ctx.Err() != nil {
		return
	}
	l.met[resolved] = true
	l.folders[resolved] = true
	entries, err := os.ReadDir(path)
	if err != nil {
		l.library.Unreadable(path, errors.Unwrap(err))
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	name = formats.All.AsOriginal(name, names)
	for _, entry := range entries {
		inside := "/" + entry.Name()
		linksToFolder := entry.Type()&fs.ModeSymlink != 0 && isFolder(path+inside)
		switch {
		case !entry.IsDir() && !linksToFolder:
			l.addFile(found{path + inside, filepath.Join(resolved, entry.Name()), true}, name+inside, entry)
		case !formats.All.Enters(name + inside):
			l.library.SkipFolder(name + inside)
		case linksToFolder:
			l.followLink(path+inside, resolved, name+inside)
		default:
			l.walk(path+inside, filepath.Join(resolved, entry.Name()), name+inside)
		}
	}
}

// followLink lists a linked folder, unless it leads back up: a link to "/" asks for no search of the whole disk.
func (l *listing) followLink(link, from, name string) {
	target, err := realPath(link)
	separator := string(filepath.Separator)
	if err == nil && strings.HasPrefix(from+separator, strings.TrimSuffix(target, separator)+separator) {
		return
	}
	// A link called .claude-work is followed only as a client's folder, and not as one that was handed over.
	if err == nil && strings.HasPrefix(filepath.Base(link), ".") {
		l.walk(link, target, name)
		return
	}
	l.add(link)
}

func (l *listing) addFile(f found, name string, entry fs.DirEntry) {
	if !formats.All.Wants(name) {
		l.library.Skip(name)
		return
	}
	if entry.Type()&fs.ModeSymlink != 0 {
		if target, err := realPath(f.path); err == nil {
			f.id = target
		}
	}
	l.send(f)
}

func (l *listing) send(f found) {
	if !l.met[f.id] {
		l.met[f.id] = true
		l.listed[f.id] = f
		l.folders[filepath.Dir(f.id)] = true
		l.files <- f
	}
}
