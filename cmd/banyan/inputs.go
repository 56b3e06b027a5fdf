package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"banyan/core/library"
	"banyan/core/render"
	"banyan/core/transcript"
)

// inputs are the arguments of every command that reads transcripts.
type inputs struct {
	Paths  []string `arg:"" name:"path" help:"A folder, a file, a zip, or - for standard input."`
	Prices string   `placeholder:"FILE" help:"A price table of your own, laid over the list prices."`
}

// load reads the paths, reports the problems, and fails if they hold no session.
func (in *inputs) load(ctx context.Context) (*library.Library, error) {
	lib, _, err := in.loadAndList(ctx)
	return lib, err
}

// loadAndList is load, and also lists every file that was read, so that an export overwrites none.
func (in *inputs) loadAndList(ctx context.Context) (*library.Library, []fs.FileInfo, error) {
	l, err := in.open()
	if err != nil {
		return nil, nil, err
	}
	for _, p := range l.pipes {
		if err := p.wait(ctx); err != nil {
			return nil, nil, err
		}
	}
	if _, err := l.read(ctx); err != nil {
		return nil, nil, err
	}
	read := slices.Collect(maps.Values(l.seen))
	prices, err := os.Stat(in.Prices)
	if err == nil {
		read = append(read, prices)
	}
	stdin, err := os.Stdin.Stat()
	if err == nil && slices.Contains(in.Paths, "-") {
		read = append(read, stdin)
	}
	return l.library, read, report(l.library)
}

// report prints the problems, and returns an error if there is no session.
func report(lib *library.Library) error {
	const most = 20
	problems := lib.Problems()
	for _, p := range problems[:min(len(problems), most)] {
		fmt.Fprintln(os.Stderr, "banyan:", render.Line(describeProblem(p), 0))
	}
	if len(problems) > most {
		fmt.Fprintf(os.Stderr, "banyan: and %s; `banyan tree --json` lists them all\n", render.Count(len(problems)-most, "more problem"))
	}
	if len(lib.Sessions()) == 0 {
		return errors.New(lib.Nothing())
	}
	return nil
}

func describeProblem(p transcript.Problem) string {
	switch {
	case p.Line > 0:
		return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, p.Message)
	case p.Path != "":
		return p.Path + ": " + p.Message
	}
	return p.Message
}

// loader feeds a library from the paths, again and again if asked.
type loader struct {
	library *library.Library
	roots   []string
	pipes   []*pipe
	mu      sync.Mutex
	seen    map[string]fs.FileInfo
}

func (in *inputs) open() (*loader, error) {
	l := &loader{library: library.New(host{}), seen: map[string]fs.FileInfo{}}
	if in.Prices != "" {
		table, err := os.ReadFile(in.Prices)
		if err != nil {
			return nil, err
		}
		if err := l.library.SetPrices(table); err != nil {
			return nil, fmt.Errorf("%s: %w", in.Prices, err)
		}
	}
	for _, path := range in.Paths {
		var from io.Reader = os.Stdin
		if path == "-" {
			path = "stdin"
		} else if info, err := os.Stat(path); err != nil {
			return nil, err
		} else if info.IsDir() || info.Mode().IsRegular() {
			l.roots = append(l.roots, filepath.Clean(path))
			continue
		} else if from, err = os.Open(path); err != nil {
			return nil, err
		}
		p, err := newPipe(path, from)
		if err != nil {
			return nil, err
		}
		l.pipes = append(l.pipes, p)
	}
	return l, nil
}

// found is a file to read.
type found struct {
	path, id string
	listed   bool
}

// read adds what is new or changed since the last time, and reports whether anything was.
func (l *loader) read(ctx context.Context) (changed bool, err error) {
	files := make(chan found, 256)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for f := range files {
				if ctx.Err() == nil && l.add(ctx, f) {
					l.mu.Lock()
					changed = true
					l.mu.Unlock()
				}
			}
		})
	}
	sent := map[string]bool{}
	for _, root := range l.roots {
		for _, path := range withCompanion(root) {
			l.list(ctx, path, func(f found) {
				if !sent[f.id] {
					sent[f.id] = true
					files <- f
				}
			})
		}
	}
	close(files)
	workers.Wait()
	for _, p := range l.pipes {
		if in, grown := p.input(); grown && l.library.Add(ctx, in) == nil {
			changed = true
		}
	}
	return changed, ctx.Err()
}

// withCompanion adds to a session's main file the folder of the same name beside it, and the reverse.
func withCompanion(path string) []string {
	other, isFile := strings.CutSuffix(path, ".jsonl")
	if !isFile {
		if base := filepath.Base(path); base == "." || base == ".." {
			other, _ = filepath.Abs(path)
		}
		other += ".jsonl"
	}
	if info, err := os.Stat(other); err == nil && info.IsDir() == isFile {
		return []string{path, other}
	}
	return []string{path}
}

// list yields a file, or the wanted files in a folder. Links to folders inside it are not followed.
func (l *loader) list(ctx context.Context, root string, yield func(found)) {
	// What a folder really is decides what is entered, whatever name it was reached by.
	resolved, err := filepath.EvalSymlinks(root)
	if err == nil {
		resolved, err = filepath.Abs(resolved)
	}
	if err != nil {
		l.library.Unreadable(root, err)
		return
	}
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		yield(found{root, resolved, false})
		return
	}
	name := filepath.Base(resolved)
	if given := filepath.Base(root); !library.Enters(given + "/x") {
		name = given
	}
	var walk func(below string)
	walk = func(below string) {
		entries, err := os.ReadDir(root + below)
		if err != nil {
			l.library.Unreadable(root+below, errors.Unwrap(err))
		}
		for _, entry := range entries {
			switch path := below + "/" + entry.Name(); {
			case ctx.Err() != nil:
			case entry.IsDir():
				if library.Enters(name + path) {
					walk(path)
				}
			case library.Wants(name + path):
				yield(found{root + path, resolved + path, true})
			default:
				l.library.Skip(path)
			}
		}
	}
	walk("")
}

// add reads a file if it is new or has changed.
func (l *loader) add(ctx context.Context, f found) bool {
	info, err := os.Stat(f.path)
	if err != nil {
		l.library.Unreadable(f.path, errors.Unwrap(err))
		return false
	}
	l.mu.Lock()
	before := l.seen[f.id]
	l.seen[f.id] = info
	l.mu.Unlock()
	if !info.Mode().IsRegular() || before != nil && before.Size() == info.Size() && before.ModTime().Equal(info.ModTime()) {
		return false
	}
	source := diskFile(f.path)
	source.forget()
	return l.library.Add(ctx, library.Input{ID: f.id, Path: filepath.ToSlash(f.path), Size: info.Size(), Source: source, Listed: f.listed}) == nil
}
