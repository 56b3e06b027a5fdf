// Command example writes the page's built-in example to a zip file or a folder.
package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/zstd"

	"banyan/example/audit"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "example:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("give one argument: the .zip or .zip.zst file, or the folder, to write")
	}
	out, files := args[0], audit.Files()
	if ext := filepath.Ext(out); ext == ".zip" || ext == ".zst" {
		return writeZip(out, files)
	}
	for path, content := range files {
		if err := writeFile(filepath.Join(out, path), []byte(content)); err != nil {
			return err
		}
	}
	return nil
}

// writeZip leaves compression to zstd if out ends in .zst: over all files at once it gives a quarter of the size.
func writeZip(out string, files map[string]string) error {
	var buf bytes.Buffer
	archive := zip.NewWriter(&buf)
	method := zip.Deflate
	if filepath.Ext(out) == ".zst" {
		method = zip.Store
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: path, Method: method})
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, files[path]); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	if method == zip.Deflate {
		return writeFile(out, buf.Bytes())
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
	if err != nil {
		return err
	}
	return writeFile(out, encoder.EncodeAll(buf.Bytes(), nil))
}

func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}
