package query

import (
	"maps"
	"slices"
	"strconv"

	"banyan/core/formats"
	"banyan/core/index"
	"banyan/core/library"
	"banyan/core/report"
	"banyan/core/source"
	"banyan/core/transcript"
)

// listing is what a folder holds, by name.
type listing struct {
	Path    string   `json:"path"`
	Folders []string `json:"folders"`
	Files   []string `json:"files"`
}

type choice struct {
	Folders []bool `json:"folders"`
	Files   []bool `json:"files"`
}

// choose says which of the folders in a folder to enter, and which of its files to read.
func choose(c *call, in listing) (choice, error) {
	out := choice{make([]bool, len(in.Folders)), make([]bool, len(in.Files))}
	folder := formats.All.AsOriginal(in.Path, slices.Concat(in.Folders, in.Files)) + "/"
	for i, name := range in.Folders {
		out.Folders[i] = formats.All.Enters(folder + name)
		if !out.Folders[i] {
			c.library.SkipFolder(folder + name)
		}
	}
	for i, name := range in.Files {
		out.Files[i] = formats.All.Wants(folder + name)
		if !out.Files[i] {
			c.library.Skip(folder + name)
		}
	}
	return out, nil
}

// companions gives the paths that belong with some files: the folder of a session's agents, and its main file.
func companions(_ *call, in filePaths) (filePaths, error) {
	paths := []string{}
	for _, file := range in.Paths {
		paths = append(paths, formats.All.Companions(file, false)...)
		for i := range len(file) {
			if file[i] == '/' {
				paths = append(paths, formats.All.Companions(file[:i], true)...)
			}
		}
	}
	slices.Sort(paths)
	return filePaths{slices.Compact(paths)}, nil
}

type batch struct {
	Files []BatchFile `json:"files"`
}

// BatchFile is a file that the page has handed to its worker.
type BatchFile struct {
	Source    int    `json:"source"`
	Path      string `json:"path"`
	Size      int64  `json:"size"`
	Head      int    `json:"head"` // how many of its first bytes come next in the request's Data
	Listed    bool   `json:"listed"`
	Version   int64  `json:"version"` // when it was last changed
	Received  bool   `json:"received,omitempty"`
	Rewritten bool   `json:"rewritten,omitempty"` // what was read of it before must not be built on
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
		file := index.Input{Path: f.Path, Contents: contents, Listed: f.Listed, Version: f.Version, Rewritten: f.Rewritten}
		input := library.Input{ID: strconv.Itoa(f.Source), Input: file, Received: f.Received}
		if err := c.library.Add(c, input); err != nil {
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
	Received []string `json:"received"` // those of them that somebody else shared
	Steps    int      `json:"steps"`
	Nothing  string   `json:"nothing"` // why the last drop held no session, if it held none
}

// beginDrop says what is loaded before a drop.
func beginDrop(c *call, _ nothing) (loadedSessions, error) {
	c.library.BeginDrop()
	return whatIsLoaded(c, nothing{})
}

func whatIsLoaded(c *call, _ nothing) (loadedSessions, error) {
	out := loadedSessions{Sessions: []string{}, Received: []string{}}
	for _, s := range c.library.Sessions() {
		out.Sessions = append(out.Sessions, s.ID)
		if s.Received {
			out.Received = append(out.Received, s.ID)
		}
		for _, a := range s.Agents {
			out.Steps += len(a.Steps)
		}
	}
	if len(out.Sessions) == 0 || !c.library.DropHasTranscript() {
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

// problems lists them as the page shows and counts them.
func (c *call) problems() []transcript.Problem {
	if c.host == nil { // the command has loaded the files, and has looked beside them
		return c.library.ShortProblems("")
	}
	return c.library.ShortProblems("Drop that folder too, or the whole project: a browser cannot look beside a file.")
}

// listProblems gives the first problems of a session, or of everything if none is named.
func listProblems(c *call, in inSession) (problemList, error) {
	problems := c.problems()
	if in.Session != "" {
		s, err := c.library.Session(in.Session)
		if err != nil {
			return problemList{}, err
		}
		problems = library.OfSession(problems, s)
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
	return aboutPrices{report.ListDate(), c.library.PriceWarning()}, nil
}
