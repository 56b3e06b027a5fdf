package main

import (
	"context"
	"os"
	"sync"

	"banyan/core/library"
)

// host gives the library temporary files.
type host struct{}

var spills struct {
	sync.Mutex
	named []*os.File
}

// Spill returns a file that is gone when the process ends, however it ends, where the system allows that.
func (host) Spill() (library.Spill, error) {
	file, err := os.CreateTemp("", "banyan-")
	if err != nil {
		return nil, err
	}
	if os.Remove(file.Name()) != nil { // Windows keeps an open file
		spills.Lock()
		defer spills.Unlock()
		spills.named = append(spills.named, file)
	}
	return file, nil
}

func (host) Pause(ctx context.Context) error { return ctx.Err() }

func removeSpills() {
	for _, file := range spills.named {
		file.Close()
		os.Remove(file.Name())
	}
}

// diskFile reads a file by its path. A history has more files than may be open at once, so only the
// few that were read last stay open.
type diskFile string

var openFiles = struct {
	sync.Mutex
	files map[diskFile]*os.File
}{files: map[diskFile]*os.File{}}

const mostOpen = 64

func (path diskFile) ReadAt(p []byte, offset int64) (int, error) {
	openFiles.Lock()
	file := openFiles.files[path]
	delete(openFiles.files, path)
	openFiles.Unlock()
	if file == nil {
		var err error
		if file, err = os.Open(string(path)); err != nil {
			return 0, err
		}
	}
	defer path.keep(file)
	return file.ReadAt(p, offset)
}

func (path diskFile) keep(file *os.File) {
	openFiles.Lock()
	defer openFiles.Unlock()
	spare := openFiles.files[path]
	if spare == nil && len(openFiles.files) >= mostOpen {
		for other, f := range openFiles.files {
			spare = f
			delete(openFiles.files, other)
			break
		}
	}
	if openFiles.files[path] = file; spare != nil {
		spare.Close()
	}
}

// forget closes the file, so that one that took its place is seen.
func (path diskFile) forget() {
	openFiles.Lock()
	defer openFiles.Unlock()
	if file := openFiles.files[path]; file != nil {
		file.Close()
		delete(openFiles.files, path)
	}
}
