package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"banyan/core/text"

	"github.com/natefinch/atomic"
)

// isStandardOutput also knows /dev/stdout, which may lead to a file that the shell has opened for appending.
func isStandardOutput(path string) bool {
	if path == "" || path == "-" {
		return true
	}
	named, err := os.Stat(path)
	if err != nil {
		return false
	}
	stdout, err := os.Stdout.Stat()
	return err == nil && os.SameFile(named, stdout)
}

// refuseInput fails if path is, under any name, one of the files that were read.
func refuseInput(path string, read []fs.FileInfo) error {
	output, err := os.Stat(path)
	if isStandardOutput(path) {
		path = "standard output"
		output, err = os.Stdout.Stat()
	}
	isFile := err == nil && output.Mode().IsRegular()
	// `banyan export . > run.jsonl` finds the empty file that the shell has just made.
	isOutput := func(input fs.FileInfo) bool { return input.Size() > 0 && os.SameFile(input, output) }
	if isFile && slices.ContainsFunc(read, isOutput) {
		return fmt.Errorf("%s is one of the inputs: write the export elsewhere", text.Line(path, 0))
	}
	return nil
}

// writeOutput writes to standard output, a pipe or a device as it goes, and to a file whole or not at all.
func writeOutput(path string, write func(io.Writer) error) error {
	if isStandardOutput(path) {
		return write(os.Stdout)
	}
	existing, err := os.Stat(path)
	isDescriptor := path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/")
	if isDescriptor || err == nil && !existing.Mode().IsRegular() {
		return writeStream(path, write)
	}
	err = replaceFile(path, write)
	if err != nil {
		return fmt.Errorf("%s was not written: %w", text.Line(path, 0), err)
	}
	return nil
}

func writeStream(path string, write func(io.Writer) error) error {
	stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	err = write(stream)
	return errors.Join(err, stream.Close())
}

// replaceFile writes beside the file and renames, so that Ctrl-C or a full disk leaves the earlier one as it was.
func replaceFile(path string, write func(io.Writer) error) error {
	target, mode, err := findTarget(path)
	if err != nil {
		return err
	}
	content, sink := io.Pipe()
	written := make(chan error, 1)
	go func() {
		err := write(sink)
		sink.CloseWithError(err)
		written <- err
	}()
	fileErr := atomic.WriteFile(target, content)
	content.CloseWithError(fileErr)
	err = cmp.Or(<-written, fileErr)
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted")
	}
	if err != nil {
		return err
	}
	// The library makes a new file private. It stays so on a file system that has no modes.
	_ = os.Chmod(target, mode)
	return nil
}

// findTarget opens path as a plain write would, and so learns where its symbolic links lead, whether it is
// read-only, and the mode that the umask gives it if it is new. It leaves the file as it was, or absent.
func findTarget(path string) (target string, mode fs.FileMode, err error) {
	_, err = os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return "", 0, errors.Unwrap(err)
	}
	info, err := file.Stat()
	if err := errors.Join(err, file.Close()); err != nil {
		return "", 0, err
	}
	target, err = filepath.EvalSymlinks(path)
	if err == nil && isNew {
		err = os.Remove(target)
	}
	return target, info.Mode(), err
}
