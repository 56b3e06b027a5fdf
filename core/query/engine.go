// Package query answers the page's requests, as JSON, from a library.
package query

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"banyan/core/export"
	"banyan/core/library"
	"banyan/core/search"
	"banyan/core/transcript"
)

// Host is what the engine needs of the place where it runs.
type Host interface {
	// Spill returns a new store for decoded input.
	Spill() (library.Spill, error)
	// Source returns the bytes of the file that the page handed over under this number.
	Source(number int) io.ReaderAt
	// Fetch starts to read some ranges of sources, and returns a function that waits for their bytes.
	Fetch(ranges []search.Range) (wait func(into []byte) error)
	// Yield lets other work run, if the engine has been busy for a while.
	Yield()
}

// Engine holds what is loaded. Requests take turns, and another runs only while one is in Pause.
type Engine struct {
	Library *library.Library
	host    Host
	turn    sync.Mutex
	adding  sync.Mutex // batches go one at a time: two may hold the same growing file
	caches  map[string]*sessionCache

	reading    *export.Reading // of the session that the share dialog is open on
	sharing    *sharing
	selections int // counts those reviewed for sharing
}

// New returns an engine with nothing loaded.
func New(host Host) *Engine {
	e := &Engine{host: host, caches: map[string]*sessionCache{}}
	e.Library = library.New(e)
	return e
}

// Spill returns a new store for decoded input.
func (e *Engine) Spill() (library.Spill, error) { return e.host.Spill() }

// Pause gives other requests their turn now and then, and returns an error once ctx is cancelled.
func (e *Engine) Pause(ctx context.Context) error {
	e.turn.Unlock()
	e.host.Yield()
	e.turn.Lock()
	return ctx.Err()
}

// Request is one message from the page.
type Request struct {
	Name string
	JSON []byte
	// Data is binary input. It is valid only until the request is answered.
	Data []byte
	// Output takes binary output, which the page receives as a Blob.
	Output io.Writer
	// OnPartial takes each partial result.
	OnPartial func(json []byte)
}

// Call is a request being answered. It is the context that the page cancels.
type Call struct {
	context.Context
	*Engine
	Request
}

// Partial sends progress, or part of the result, ahead of the answer.
func (c *Call) Partial(v any) error {
	text, err := json.Marshal(v)
	if err == nil {
		c.OnPartial(text)
	}
	return err
}

// inSession is a request about one session.
type inSession struct {
	Session string `json:"session"`
}

// Agent finds a session and one of its agents. An empty agent id is the session's own thread.
func (c *Call) Agent(session, agent string) (*transcript.Session, *transcript.Agent, error) {
	s, err := c.Library.Session(session)
	if err != nil {
		return nil, nil, err
	}
	if agent == "" {
		return s, s.Root, nil
	}
	a, err := library.FindAgent(s, agent)
	return s, a, err
}

var queries = map[string]func(*Call) (any, error){}

// register makes a function a query. Each file calls it from init.
func register[In, Out any](name string, answer func(*Call, In) (Out, error)) {
	queries[name] = func(c *Call) (any, error) {
		var in In
		if err := json.Unmarshal(c.JSON, &in); err != nil {
			return nil, fmt.Errorf("bad %s request: %w", name, err)
		}
		return answer(c, in)
	}
}

// Answer runs a request. A panic fails that request alone.
func (e *Engine) Answer(ctx context.Context, r Request) (answer []byte, err error) {
	query, ok := queries[r.Name]
	if !ok {
		return nil, fmt.Errorf("there is no query named %q", r.Name)
	}
	e.turn.Lock()
	defer e.turn.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			answer, err = nil, fmt.Errorf("internal error in %s: %v", r.Name, cause)
		}
	}()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	out, err := query(&Call{ctx, e, r})
	if err != nil {
		return nil, err
	}
	return json.Marshal(out)
}

type sessionCache struct {
	session *transcript.Session
	values  map[string]any
}

// cached builds a value once for each version of a session.
func cached[T any](c *Call, s *transcript.Session, key string, build func() (T, error)) (T, error) {
	cache := c.caches[s.ID]
	if cache == nil || cache.session != s {
		cache = &sessionCache{s, map[string]any{}}
		c.caches[s.ID] = cache
	}
	if value, ok := cache.values[key].(T); ok {
		return value, nil
	}
	value, err := build()
	if err == nil {
		cache.values[key] = value
	}
	return value, err
}
