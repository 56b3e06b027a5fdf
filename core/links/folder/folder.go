// Package folder stores links as files in one folder, each written whole or not at all.
package folder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"banyan/core/links"
)

const partialPrefix = ".banyan-upload-"

// Store is a links.Store. It touches only files that it named, and several processes may share one.
type Store struct{ dir string }

// Open creates dir if need be, readable by its owner only.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the folder for links: %w", err)
	}
	return &Store{dir}, nil
}

func (s *Store) path(id string) (string, error) {
	if !links.ValidID(id) {
		return "", fmt.Errorf("%q is not a link's id", id)
	}
	return filepath.Join(s.dir, id), nil
}

// Put returns once the file and its name are on disk.
func (s *Store) Put(_ context.Context, id string, body io.Reader, size int64) error {
	path, err := s.path(id)
	if err != nil {
		return err
	}
	partial, err := os.CreateTemp(s.dir, partialPrefix)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial.Name()) }() // or else the sweep does
	fillErr := fill(partial, body, size)
	closeErr := partial.Close()
	if err := errors.Join(fillErr, closeErr); err != nil {
		return err
	}
	// Unlike a rename, a hard link never replaces a file.
	if err := os.Link(partial.Name(), path); err != nil {
		return err
	}
	return s.syncNames()
}

func fill(file *os.File, body io.Reader, size int64) error {
	_, err := io.CopyN(file, body, size)
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	if err != nil {
		return err
	}
	return file.Sync()
}

func (s *Store) syncNames() error {
	if runtime.GOOS == "windows" {
		return nil // a folder cannot be synced there
	}
	dir, err := os.Open(s.dir)
	if err != nil {
		return err
	}
	syncErr := dir.Sync()
	closeErr := dir.Close()
	return errors.Join(syncErr, closeErr)
}

// Get opens a link's file.
func (s *Store) Get(_ context.Context, id string) (io.ReadCloser, int64, error) {
	path, err := s.path(id)
	if err != nil {
		return nil, 0, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, info.Size(), nil
}

// Delete returns once a crash could no longer bring the link back.
func (s *Store) Delete(_ context.Context, id string) error {
	path, err := s.path(id)
	if err != nil {
		return err
	}
	if err := remove(path); err != nil {
		return err
	}
	return s.syncNames()
}

// DeleteBefore also deletes the partial uploads that a crash left behind.
func (s *Store) DeleteBefore(_ context.Context, bound string) error {
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		name := entry.Name()
		expired := links.ValidID(name) && name < bound
		if expired || isStalePartial(entry) {
			err = errors.Join(err, remove(filepath.Join(s.dir, name)))
		}
	}
	return err
}

func isStalePartial(entry fs.DirEntry) bool {
	if !strings.HasPrefix(entry.Name(), partialPrefix) {
		return false
	}
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > 2*links.TransferTimeout
}

func remove(path string) error {
	err := os.Remove(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
