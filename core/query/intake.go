package query

import (
	"maps"
	"slices"
	"strconv"

	"banyan/core/cost"
	"banyan/core/formats"
	"banyan/core/index"
	"banyan/core/library"
	"banyan/core/source"
	"banyan/core/transcript"
)

type listing struct {
	Folders []string `json:"folders"`
	Files   []string `json:"files"`
}

type choice struct {
	Folders []bool `json:"folders"`
	Files   []bool `json:"files"`
}

// choose says which of the folders met while listing to enter, and which of the files to read.
func choose(c *call, in listing) (choice, error) {
	out := choice{make([]bool, len(in.Folders)), make([]bool, len(in.Files))}
	for i, path := range in.Folders {
		out.Folders[i] = formats.All.Enters(path)
	}
	for i, path := range in.Files {
		out.Files[i] = formats.All.Wants(path)
		if !out.Files[i] {
			c.library.Skip(path)
		}
	}
	return out, nil
}

type batch struct {
	Files []BatchFile `json:"files"`
}

// BatchFile is a file that the page has handed to its worker.
type BatchFile struct {
	Source   int    `json:"source"`
	Path     string `json:"path"`
	Size     int64  `json:"size"`
	Head     int    `json:"head"` // how many of its first bytes come next in the request's Data
	Listed   bool   `json:"listed"`
	Version  int64  `json:"version"` // when it was last changed
	Received bool   `json:"received,omitempty"`
}

// addBatch indexes a batch of files. A source number that comes again is the same file, changed.
func addBatch(c *call, in batch) (nothing, error) {
	c.turn.Unlock()
	c.adding.Lock()
	c.turn.Lock()
	defer c.adding.Unlock()
	data := c.Data
	for _, f := range in.Files {
		contents := source.Contents{Reader: c.host.Source(f.Source, f.Version), Size: f.Size, Head: data[:f.Head:f.Head]}
		file := index.Input{Path: f.Path, Contents: contents, Listed: f.Listed, Version: f.Version}
		if err := c.library.Add(c, library.Input{ID: strconv.Itoa(f.Source), Input: file, Received: f.Received}); err != nil {
			return nothing{}, err
		}
		if err := source.Pause(c); err != nil {
			return nothing{}, err
		}
		data = data[f.Head:]
	}
	return nothing{}, nil
}

type loadedSessions struct {
	Sessions []string `json:"sessions"`
	Steps    int      `json:"steps"`
	Nothing  string   `json:"nothing"` // why there is no session
}

func whatIsLoaded(c *call, _ nothing) (loadedSessions, error) {
	out := loadedSessions{Sessions: []string{}}
	for _, s := range c.library.Sessions() {
		out.Sessions = append(out.Sessions, s.ID)
		for _, a := range s.Agents {
			out.Steps += len(a.Steps)
		}
	}
	if len(out.Sessions) == 0 {
		out.Nothing = c.library.WhyEmpty()
	}
	return out, nil
}

type filePaths struct {
	Paths []string `json:"paths"`
}

// sessionPaths names the files that a session's steps are read from.
func sessionPaths(_ *call, s openSession, _ inSession) (filePaths, error) {
	paths := map[string]bool{}
	var last *transcript.Thread
	for _, step := range s.Session().Steps() {
		if step.Thread != last {
			last = step.Thread
			paths[last.File.Path] = true
		}
	}
	return filePaths{append([]string{}, slices.Sorted(maps.Keys(paths))...)}, nil
}

// A file of garbage has a problem on every line.
const mostProblems = 2000

type problemList struct {
	Problems []transcript.Problem `json:"problems"`
	Count    int                  `json:"count"`
}

// listProblems gives the first problems of a session, or of everything if none is named.
func listProblems(c *call, in inSession) (problemList, error) {
	problems := c.library.Problems()
	if in.Session != "" {
		s, err := c.library.Session(in.Session)
		if err != nil {
			return problemList{}, err
		}
		problems = c.library.ProblemsOf(s)
	}
	shown := append([]transcript.Problem{}, problems[:min(len(problems), mostProblems)]...)
	return problemList{shown, len(problems)}, nil
}

// setPrices lays the table in the request's Data over the built-in one.
func setPrices(c *call, _ nothing) (nothing, error) {
	return nothing{}, c.library.SetPrices(slices.Clone(c.Data))
}

type aboutPrices struct {
	ListDate string `json:"listDate"`
	Warning  string `json:"warning,omitempty"`
}

func priceFacts(c *call, _ nothing) (aboutPrices, error) {
	return aboutPrices{cost.ListDate(), c.library.PriceWarning()}, nil
}
