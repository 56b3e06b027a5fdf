package query

import (
	"fmt"

	"banyan/core/query/library"
)

func init() {
	register("choose", choose)
	register("add", add)
}

type listing struct {
	Folders []string `json:"folders"`
	Files   []string `json:"files"`
}

type choice struct {
	Folders []bool `json:"folders"`
	Files   []bool `json:"files"`
}

// choose says which of the folders met while listing to enter, and which of the files to read.
func choose(c *Call, in listing) (choice, error) {
	out := choice{make([]bool, len(in.Folders)), make([]bool, len(in.Files))}
	for i, path := range in.Folders {
		out.Folders[i] = library.Enters(path)
	}
	for i, path := range in.Files {
		if out.Files[i] = library.Wants(path); !out.Files[i] {
			c.Library.Skip(path)
		}
	}
	return out, nil
}

type batch struct {
	Files []batchFile `json:"files"`
}

type batchFile struct {
	Source int    `json:"source"`
	Path   string `json:"path"`
	Size   int64  `json:"size"`
	Head   int    `json:"head"` // how many of its first bytes come next in the request's Data
	Listed bool   `json:"listed"`
}

// add indexes a batch of files. A source number that comes again is the same file, changed.
func add(c *Call, in batch) (struct{}, error) {
	data := c.Data
	for _, f := range in.Files {
		err := c.Library.Add(c, library.Input{
			ID: fmt.Sprint(f.Source), Path: f.Path, Size: f.Size, Listed: f.Listed,
			Source: c.host.Source(f.Source), Head: data[:f.Head:f.Head],
		})
		if err != nil {
			return struct{}{}, err
		}
		data = data[f.Head:]
	}
	return struct{}{}, nil
}
