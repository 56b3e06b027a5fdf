// Package library is the one entry point: it takes files, and answers with linked and priced sessions.
package library

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"banyan/core/cost"
	"banyan/core/delegation"
	"banyan/core/transcript"
)

// Host supplies what plain Go cannot: temporary storage, and turns for other work.
type Host interface {
	// Spill returns an empty store for input that must be unpacked.
	Spill() (Spill, error)
	// Pause lets other work run if this job has had its turn, and returns ctx's error.
	Pause(ctx context.Context) error
}

// Spill is a store whose written bytes can be read at once.
type Spill interface {
	io.Writer
	io.ReaderAt
}

// Library holds the index of every file that it was given. Add may run on several goroutines at
// once; the other methods may run beside an Add only while that is in Host.Pause.
type Library struct {
	host   Host
	prices *cost.Table

	mu      sync.Mutex
	inputs  map[string]*entry
	outputs map[string]Input // by base name
	skipped map[string]int   // by extension
	changed map[*entry]bool
	refused int // files past MaxFiles

	kin      kinship
	leaves   map[transcript.Key]string
	sessions []*transcript.Session
}

// New returns an empty library with the list prices.
func New(host Host) *Library {
	prices, _ := cost.NewTable(nil)
	return &Library{
		host: host, prices: prices, inputs: map[string]*entry{}, outputs: map[string]Input{}, skipped: map[string]int{},
		changed: map[*entry]bool{}, kin: newKinship(), leaves: map[transcript.Key]string{},
	}
}

// SetPrices lays a user's table over the list prices. nil goes back to those alone.
func (l *Library) SetPrices(table []byte) error {
	prices, err := cost.NewTable(table)
	if err != nil {
		return err
	}
	l.prices = prices
	for f := range l.kin.families {
		l.kin.stale[f] = true
	}
	return nil
}

// Sessions returns every session, the latest first. One that no new input touched keeps its pointer.
func (l *Library) Sessions() []*transcript.Session {
	l.enrol()
	if len(l.kin.stale) == 0 {
		return l.sessions
	}
	for f := range l.kin.stale {
		var files []*transcript.File
		for _, e := range f.members {
			if !e.replaced {
				files = append(files, e.file)
			}
		}
		f.sessions = delegation.Link(files, l.leaves)
		for _, s := range f.sessions {
			l.prices.Account(s)
		}
	}
	clear(l.kin.stale)
	l.sessions = nil
	for f := range l.kin.families {
		l.sessions = append(l.sessions, f.sessions...)
	}
	slices.SortFunc(l.sessions, func(a, b *transcript.Session) int {
		return cmp.Or(cmp.Compare(b.End, a.End), cmp.Compare(b.Start, a.Start), cmp.Compare(a.ID, b.ID))
	})
	return l.sessions
}

// enrol puts the files that changed into their families.
func (l *Library) enrol() {
	newLeaves := map[transcript.Key]bool{}
	for e := range l.changed {
		if e.file.Format == nil || e.replaced && e.family == nil {
			continue
		}
		l.kin.enrol(e)
		for _, title := range e.file.Titles {
			if title.Leaf != 0 && title.Text > l.leaves[title.Leaf] {
				l.leaves[title.Leaf], newLeaves[title.Leaf] = title.Text, true
			}
		}
	}
	clear(l.changed)
	if len(newLeaves) == 0 {
		return
	}
	for f := range l.kin.families {
		if !l.kin.stale[f] && f.holdsAny(newLeaves) {
			l.kin.stale[f] = true
		}
	}
}

// Session finds a session by its id or a unique prefix.
func (l *Library) Session(id string) (*transcript.Session, error) {
	return pick(l.Sessions(), "session", id, func(s *transcript.Session) string { return s.ID })
}

// FindAgent finds an agent of a session by its id or a unique prefix.
func FindAgent(s *transcript.Session, id string) (*transcript.Agent, error) {
	return pick(s.Agents, "agent", id, func(a *transcript.Agent) string { return a.ID })
}

// Select returns the sessions that a command's options name: all of them, one, or the one that
// holds an agent. The agent is nil unless one is named.
func (l *Library) Select(session, agent string) ([]*transcript.Session, *transcript.Agent, error) {
	sessions := l.Sessions()
	if session != "" {
		s, err := l.Session(session)
		if err != nil {
			return nil, nil, err
		}
		sessions = []*transcript.Session{s}
	}
	if agent == "" {
		return sessions, nil, nil
	}
	type place struct {
		session *transcript.Session
		agent   *transcript.Agent
	}
	var places []place
	for _, s := range sessions {
		for _, a := range s.Agents {
			places = append(places, place{s, a})
		}
	}
	found, err := pick(places, "agent", agent, func(p place) string { return p.agent.ID })
	return []*transcript.Session{found.session}, found.agent, err
}

func pick[T any](all []T, noun, prefix string, idOf func(T) string) (found T, err error) {
	var exact, matches []T
	for _, item := range all {
		if id := idOf(item); id == prefix {
			exact = append(exact, item)
		} else if strings.HasPrefix(id, prefix) {
			matches = append(matches, item)
		}
	}
	if exact != nil {
		matches = exact
	}
	switch len(matches) {
	case 0:
		return found, fmt.Errorf("no %s has an id that starts with %q", noun, prefix)
	case 1:
		return matches[0], nil
	}
	return found, fmt.Errorf("%d %ss have an id that starts with %q, such as %s and %s", len(matches), noun, prefix, idOf(matches[0]), idOf(matches[1]))
}

// Totals adds up all sessions.
func (l *Library) Totals() transcript.Totals {
	var sum transcript.Totals
	for _, s := range l.Sessions() {
		cost.Add(&sum, s.Root.Total)
	}
	return sum
}

// Problems lists what was missing, damaged or unknown, by path and line.
func (l *Library) Problems() []transcript.Problem {
	var problems []transcript.Problem
	for _, s := range l.Sessions() {
		problems = append(problems, s.Problems...)
	}
	for e := range maps.Values(l.inputs) {
		problems = e.appendProblems(problems)
	}
	if l.refused > 0 {
		problems = append(problems, transcript.Problem{
			Kind: transcript.TooLarge, Message: fmt.Sprintf("%d files were not read: the limit is %d files", l.refused, MaxFiles),
		})
	}
	slices.SortFunc(problems, func(a, b transcript.Problem) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Agent, b.Agent))
	})
	return slices.Compact(problems)
}
