package disk

import (
	"io/fs"
	"os"
	"sync"
	"sync/atomic"

	"banyan/core/source"
)

// file reads one version of a file. A client only appends to its transcripts, so one that is changed but no
// longer has been rewritten, and the positions in its index mean nothing.
type file struct {
	path    string
	version fs.FileInfo
	handles *handles

	grown, rewritten atomic.Bool
}

func (f *file) ReadAt(p []byte, offset int64) (int, error) {
	handle, err := f.handles.take(f)
	if err != nil {
		return 0, err
	}
	defer f.handles.giveBack(f, handle)
	n, readErr := handle.ReadAt(p, offset)
	// Looking after the read also catches a rewrite that happened during it.
	now, err := handle.Stat()
	if err != nil {
		return 0, err
	}
	if now.Size() > f.version.Size() {
		f.grown.Store(true)
	} else if !sameVersion(now, f.version) {
		f.rewritten.Store(true)
		return 0, source.ErrRewritten
	}
	return n, readErr
}

// Grown reports whether a read has found the file longer than this version.
func (f *file) Grown() bool { return f.grown.Load() }

func sameVersion(a, b fs.FileInfo) bool {
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// mostOpen is how many files stay open. A history has more than may be open at once.
const mostOpen = 64

// handles keeps open the few files that were read last.
type handles struct {
	mu   sync.Mutex
	idle map[*file]*os.File
}

// take returns a handle that nobody else uses until it is given back.
func (h *handles) take(f *file) (*os.File, error) {
	h.mu.Lock()
	handle := h.idle[f]
	delete(h.idle, f)
	h.mu.Unlock()
	if handle != nil {
		return handle, nil
	}
	return os.Open(f.path)
}

func (h *handles) giveBack(f *file, handle *os.File) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.idle[f] != nil { // two goroutines read it at once
		handle.Close()
		return
	}
	for other, idle := range h.idle {
		if len(h.idle) < mostOpen {
			break
		}
		idle.Close()
		delete(h.idle, other)
	}
	h.idle[f] = handle
}
