package query

import (
	"maps"
	"slices"
	"strconv"

	"banyan/core/library"
	"banyan/core/search"
	"banyan/core/transcript"
)

func init() {
	register("choose", choose)
	register("add", addBatch)
	register("loaded", whatIsLoaded)
	register("paths", sessionPaths)
	register("problems", listProblems)
	register("prices", setPrices)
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

// addBatch indexes a batch of files. A source number that comes again is the same file, changed.
func addBatch(c *Call, in batch) (struct{}, error) {
	c.turn.Unlock()
	c.adding.Lock()
	c.turn.Lock()
	defer c.adding.Unlock()
	data := c.Data
	for _, f := range in.Files {
		err := c.Library.Add(c, library.Input{
			ID: strconv.Itoa(f.Source), Path: f.Path, Size: f.Size, Listed: f.Listed,
			Source: c.host.Source(f.Source), Head: data[:f.Head:f.Head],
			Fetch: func(offset, length int64) func([]byte) error {
				return c.fetch([]search.Range{{Source: c.host.Source(f.Source), Span: transcript.Span{Offset: offset, Length: length}}})
			},
		})
		if err == nil {
			err = c.Pause(c)
		}
		if err != nil {
			return struct{}{}, err
		}
		data = data[f.Head:]
	}
	return struct{}{}, nil
}

type loadedSessions struct {
	Sessions []string `json:"sessions"`
	Steps    int      `json:"steps"`
	Nothing  string   `json:"nothing"` // why there is no session
}

func whatIsLoaded(c *Call, _ struct{}) (loadedSessions, error) {
	out := loadedSessions{Sessions: []string{}}
	for _, s := range c.Library.Sessions() {
		out.Sessions = append(out.Sessions, s.ID)
		for _, a := range s.Agents {
			out.Steps += len(a.Steps)
		}
	}
	if len(out.Sessions) == 0 {
		out.Nothing = c.Library.Nothing()
	}
	return out, nil
}

type filePaths struct {
	Paths []string `json:"paths"`
}

// sessionPaths names the files that a session's steps are read from.
func sessionPaths(c *Call, in inSession) (filePaths, error) {
	s, err := c.Library.Session(in.Session)
	if err != nil {
		return filePaths{}, err
	}
	paths := map[string]bool{}
	var last *transcript.Thread
	for _, step := range s.Steps() {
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
func listProblems(c *Call, in inSession) (problemList, error) {
	problems := c.Library.Problems()
	if in.Session != "" {
		s, err := c.Library.Session(in.Session)
		if err != nil {
			return problemList{}, err
		}
		problems = problemsOf(c, s)
	}
	return problemList{append([]transcript.Problem{}, problems[:min(len(problems), mostProblems)]...), len(problems)}, nil
}

// problemsOf gives those of the session's files as well as those of its agents.
func problemsOf(c *Call, s *transcript.Session) []transcript.Problem {
	return slices.DeleteFunc(c.Library.Problems(), func(p transcript.Problem) bool { return p.Session != s.ID })
}

// setPrices lays the table in the request's Data over the built-in one.
func setPrices(c *Call, _ struct{}) (struct{}, error) {
	return struct{}{}, c.Library.SetPrices(slices.Clone(c.Data))
}
