// Package disk feeds a library from the command's paths: files, folders and pipes.
package disk

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"banyan/core/index"
	"banyan/core/library"
	"banyan/core/source"
)

// Loader reads some paths into its library, again and again if asked.
type Loader struct {
	Library *library.Library

	roots        []string
	pipes        []*pipe
	handles      handles
	readsKnown   bool
	awaitsClient bool // no client has a folder yet, so there is none to watch
	pipeGrew     chan struct{}

	// What the last Read met.
	listed  map[string]found
	folders map[string]bool

	mu   sync.Mutex
	read map[string]fs.FileInfo // the version of each file that the library has, by found.id
}

func newLoader() *Loader {
	l := &Loader{Library: library.New(newSpill), read: map[string]fs.FileInfo{}, pipeGrew: make(chan struct{}, 1)}
	l.handles.idle = map[*file]*os.File{}
	return l
}

// Open checks the paths, and starts to take in those that are pipes. "-" is standard input.
func Open(paths []string) (*Loader, error) {
	l := newLoader()
	for _, path := range paths {
		if err := l.open(path); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *Loader) open(path string) error {
	if path == "-" {
		return l.addPipe("stdin", os.Stdin)
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.IsDir() || info.Mode().IsRegular() {
		l.roots = append(l.roots, filepath.Clean(path))
		return nil
	}
	from, err := os.Open(path)
	if err != nil {
		return err
	}
	return l.addPipe(path, from)
}

func (l *Loader) addPipe(name string, from *os.File) error {
	if info, err := from.Stat(); err == nil { // standard input may be a file: `banyan export - < FILE`
		l.read["pipe:"+name] = info
	}
	p, err := newPipe(name, from, l.pipeGrew)
	if err != nil {
		return err
	}
	l.pipes = append(l.pipes, p)
	return nil
}

// HasPipes reports whether any input has an end to wait for.
func (l *Loader) HasPipes() bool { return len(l.pipes) > 0 }

// WaitForPipes returns once every pipe has ended.
func (l *Loader) WaitForPipes(ctx context.Context) error {
	for _, p := range l.pipes {
		if err := p.wait(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Files lists every file that was read.
func (l *Loader) Files() []fs.FileInfo { return slices.Collect(maps.Values(l.read)) }

// Read adds what is new or changed since the last time, on every core, and removes what is gone.
// It reports whether there was any such thing.
func (l *Loader) Read(ctx context.Context) (bool, error) {
	if l.readsKnown {
		l.roots = existing(knownPaths())
	}
	l.Library.StartListing()
	files := make(chan found, 256)
	var changed atomic.Bool
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for f := range files {
				added := l.addIfChanged(ctx, f)
				changed.CompareAndSwap(false, added)
			}
		})
	}
	list := listing{ctx: ctx, library: l.Library, files: files, met: map[string]bool{}}
	list.listed = map[string]found{}
	list.folders = map[string]bool{}
	for _, root := range l.roots {
		for _, path := range withCompanions(root) {
			list.add(path)
		}
	}
	close(files)
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return changed.Load(), err
	}
	for id := range l.listed {
		if _, remains := list.listed[id]; !remains {
			l.Library.Remove(id)
			delete(l.read, id)
			changed.Store(true)
		}
	}
	l.listed = list.listed
	l.folders = list.folders
	l.awaitsClient = l.readsKnown && len(l.roots) == 0
	for _, p := range l.pipes {
		if !p.hasMore() {
			continue
		}
		changed.Store(true)
		if err := l.Library.Add(ctx, p.take()); err != nil {
			return true, err
		}
	}
	return changed.Load(), ctx.Err()
}

// attempts is how often a file is read that is rewritten each time.
const attempts = 3

// addIfChanged reads a file if it is new or has changed, and reports whether it was.
func (l *Loader) addIfChanged(ctx context.Context, f found) bool {
	added := false
	for range attempts {
		version := l.newVersion(f)
		if version == nil || ctx.Err() != nil {
			break
		}
		reader := &file{path: f.path, version: version, handles: &l.handles}
		in := index.Input{Path: filepath.ToSlash(f.path), Listed: f.listed, Version: version.ModTime().UnixNano()}
		in.Contents = source.Contents{Reader: reader, Size: version.Size()}
		err := l.Library.Add(ctx, library.Input{ID: f.id, Input: in})
		added = err == nil
		if !reader.rewritten.Load() {
			break
		}
	}
	return added
}

// newVersion notes and returns the file's version, or returns nil if there is nothing new to read.
func (l *Loader) newVersion(f found) fs.FileInfo {
	info, err := os.Stat(f.path)
	if err != nil {
		l.Library.Unreadable(f.path, errors.Unwrap(err))
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	before := l.read[f.id]
	l.read[f.id] = info
	if !info.Mode().IsRegular() || before != nil && sameVersion(before, info) {
		return nil
	}
	return info
}
