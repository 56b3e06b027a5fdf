// Package library holds the loaded files, and answers with linked and priced sessions.
package library

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"banyan/core/cost"
	"banyan/core/formats"
	"banyan/core/index"
	"banyan/core/source"
	"banyan/core/transcript"
)

// MaxFiles is how many files a library takes, those inside archives included.
const MaxFiles = 500_000

// Library holds the index of every file that it was given. Add, Skip and Unreadable may run on several goroutines
// at once. The other methods may run beside an Add only while that is in source.Pause.
type Library struct {
	newSpill source.NewSpill
	prices   *cost.Table

	mu       sync.Mutex
	inputs   map[string]*input
	changed  map[*file]bool
	outputs  savedOutputs
	drop     drop
	rewrites int
	accepted int // files, up to MaxFiles
	refused  int // files past it

	// What somebody else shared is never linked with the user's own files, even where it is a copy of them.
	own, received *families
	sessions      []*transcript.Session
	renamed       map[string]string // from a received session's id to the one that apartFrom gave it
}

// Input is a file to read.
type Input struct {
	// ID is the host's identity for the file. Given the same ID again, the library reads only what
	// was appended, or all of it if the file was rewritten.
	ID string
	index.Input
	Received bool // it came as a link or inside an exported page
}

// input is one file that a host handed over, and the files that it proved to hold.
type input struct {
	indexer index.Indexer
	files   []*file
}

// file is an entry of the index in its place in the library.
type file struct {
	index.Entry
	received bool
	family   *family
	replaced bool // the input has been rewritten since
}

// New returns an empty library with the list prices. It unpacks archives into spills.
func New(newSpill source.NewSpill) *Library {
	prices, _ := cost.NewTable(nil)
	return &Library{
		newSpill: newSpill,
		prices:   prices,
		inputs:   map[string]*input{},
		changed:  map[*file]bool{},
		drop:     newDrop(),
		own:      newFamilies(),
		received: newFamilies(),
	}
}

// Add reads a file. Its only error is ctx's: bad input becomes Problems, and the rest loads.
func (l *Library) Add(ctx context.Context, in Input) error {
	held := l.inputNamed(in.ID)
	if held == nil {
		return nil
	}
	grows := held.indexer.Continues(in.Input)
	if !grows {
		l.forget(held)
	}
	return held.indexer.Read(ctx, in.Input, func(entry index.Entry) {
		switch {
		case grows:
			l.update(held.files[0], entry)
			grows = false
		case entry.Skipped:
			l.Skip(path.Base(in.Path) + strings.TrimPrefix(entry.Path, in.Path))
		default:
			l.accept(held, &file{Entry: entry, received: in.Received})
		}
	})
}

// inputNamed returns the input with an id. It makes a new one unless there are too many files.
func (l *Library) inputNamed(id string) *input {
	l.mu.Lock()
	defer l.mu.Unlock()
	if held := l.inputs[id]; held != nil && len(held.files) > 0 {
		l.drop.inputs[held] = true
		return held
	}
	if l.accepted >= MaxFiles {
		l.refused++
		return nil
	}
	held := &input{indexer: index.Indexer{Formats: formats.All, NewSpill: l.newSpill}}
	l.put(id, held)
	return held
}

func (l *Library) put(id string, held *input) {
	delete(l.drop.inputs, l.inputs[id])
	l.inputs[id] = held
	l.drop.inputs[held] = true
}

func (l *Library) accept(held *input, f *file) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.accepted >= MaxFiles {
		l.refused++
		return
	}
	l.accepted++
	held.files = append(held.files, f)
	l.changed[f] = true
}

func (l *Library) update(f *file, entry index.Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	f.Entry = entry
	l.changed[f] = true
}

func (l *Library) forget(held *input) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, f := range held.files {
		if f.File != nil && len(f.File.Threads) > 0 {
			l.rewrites++
		}
		f.replaced = true
		l.changed[f] = true
	}
	l.accepted -= len(held.files)
	held.files = nil
}

// unreadablePrefix starts the ids of those notes. No path does.
const unreadablePrefix = "\x00"

// Unreadable notes a file or folder that the host could not open.
func (l *Library) Unreadable(filePath string, cause error) {
	problem := transcript.Problem{Kind: transcript.Unreadable, Path: filePath, Message: cause.Error()}
	entry := index.Entry{Path: filePath, Problems: []transcript.Problem{problem}, Sort: index.SortUnreadable}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.put(unreadablePrefix+filePath, &input{files: []*file{{Entry: entry}}})
}

// Rewrites counts the times that a transcript was read afresh, which makes void any text taken from it before.
func (l *Library) Rewrites() int { return l.rewrites }

// SetPrices lays a user's table over the list prices. nil goes back to those alone.
func (l *Library) SetPrices(table []byte) error {
	prices, err := cost.NewTable(table)
	if err != nil {
		return err
	}
	l.prices = prices
	l.own.markStale(func(*family) bool { return true })
	l.received.markStale(func(*family) bool { return true })
	return nil
}

// PriceWarning says that the user's table changes no cost, if that is so, and is otherwise "".
func (l *Library) PriceWarning() string {
	models := map[string]bool{}
	for _, s := range l.Sessions() {
		for _, a := range s.Agents {
			for _, paid := range a.Responses {
				models[paid.Model] = true
				for _, charge := range paid.Extra {
					models[charge.Model] = true
				}
			}
		}
	}
	_, warning := l.prices.MatchesAny(slices.Collect(maps.Keys(models)))
	return warning
}

// Sessions returns every session, the latest first. One that no new input touched keeps its pointer.
func (l *Library) Sessions() []*transcript.Session {
	l.takeChanges()
	if len(l.own.stale) == 0 && len(l.received.stale) == 0 {
		return l.sessions
	}
	own := l.own.link(func(s *transcript.Session) {
		l.prices.Account(s)
		l.outputs.attach(s)
	})
	joinWorktrees(own)
	received := l.received.link(func(s *transcript.Session) {
		l.prices.Account(s)
		s.Received = true
	})
	l.sessions = slices.Concat(own, l.apartFrom(own, received))
	slices.SortFunc(l.sessions, func(a, b *transcript.Session) int {
		return cmp.Or(cmp.Compare(b.End, a.End), cmp.Compare(b.Start, a.Start), cmp.Compare(a.ID, b.ID))
	})
	return l.sessions
}

// apartFrom gives another id to a received session that has the id of one of the user's own,
// as when people open a link that they made themselves.
func (l *Library) apartFrom(own, received []*transcript.Session) []*transcript.Session {
	l.renamed = map[string]string{}
	for i, s := range received {
		if slices.ContainsFunc(own, func(other *transcript.Session) bool { return other.ID == s.ID }) {
			renamed := *s
			renamed.ID = "shared-" + s.ID
			received[i] = &renamed
			l.renamed[s.ID] = renamed.ID
		}
	}
	return received
}

// takeChanges puts the files that changed into their families.
func (l *Library) takeChanges() {
	var own, received []*file
	outputsChanged := false
	for f := range l.changed {
		switch {
		case f.Output != nil:
			l.outputs.update(f)
			outputsChanged = true
		case f.File == nil || f.replaced && f.family == nil:
		case f.received:
			received = append(received, f)
		default:
			own = append(own, f)
		}
	}
	clear(l.changed)
	l.own.add(own)
	l.received.add(received)
	if outputsChanged {
		l.own.markStale((*family).overflows)
	}
}
