package disk

import (
	"os"
	"sync"

	"banyan/core/source"
)

// namedSpills are the temporary files that could not be removed while open, as on Windows.
var namedSpills struct {
	sync.Mutex
	files []*os.File
}

// newSpill returns a file that is gone when the process ends, however it ends, where the system allows that.
func newSpill() (source.Spill, error) {
	file, err := os.CreateTemp("", "banyan-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		namedSpills.Lock()
		defer namedSpills.Unlock()
		namedSpills.files = append(namedSpills.files, file)
	}
	return file, nil
}

// RemoveSpills removes the temporary files that are left. Nothing that was unpacked can be read afterwards.
func RemoveSpills() {
	namedSpills.Lock()
	defer namedSpills.Unlock()
	for _, file := range namedSpills.files {
		file.Close()
		os.Remove(file.Name())
	}
}
