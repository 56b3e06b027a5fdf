// Package query answers the page's requests, as JSON, from a library. It derives no figure: table.go leads each
// request to the report that answers it.
package query

import (
	"context"
	"fmt"
	"io"
	"sync"

	"banyan/core/export"
	"banyan/core/library"
	"banyan/core/source"
)

// Host is what the engine needs of the place where it runs.
type Host interface {
	source.Host
	// NewSpill returns a new store for unpacked input.
	NewSpill() (source.Spill, error)
	// Source returns the bytes of a version of the file that the page handed over under this number.
	Source(number int, version int64) io.ReaderAt
}

// Engine answers one page. Requests take turns: another runs only while one is in source.Pause or waits for bytes.
type Engine struct {
	*loadedFiles

	original   *export.Original // of the session that the share dialog is open on
	sharing    *sharing
	selections int // counts those reviewed for sharing
}

// loadedFiles is what all the tabs of `banyan open` have in common.
type loadedFiles struct {
	library *library.Library
	host    Host // nil if the command loads the files
	turn    sync.Mutex
	adding  sync.Mutex // batches go one at a time: two may hold the same growing file
	open    *openSessions
}

// New returns an engine with nothing loaded, to which the page hands its files.
func New(host Host) *Engine {
	return &Engine{loadedFiles: &loadedFiles{library: library.New(host.NewSpill), host: host, open: newOpenSessions()}}
}

// NewNative returns an engine that reports on a library which its caller fills, inside Exclusively.
func NewNative(lib *library.Library) *Engine {
	return &Engine{loadedFiles: &loadedFiles{library: lib, open: newOpenSessions()}}
}

// ForTab returns an engine of the same files, with a share dialog of its own.
func (e *Engine) ForTab() *Engine { return &Engine{loadedFiles: e.loadedFiles} }

// Exclusively runs work while no request does.
func (e *Engine) Exclusively(work func()) {
	e.turn.Lock()
	defer e.turn.Unlock()
	work()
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

// call is a request being answered. It is the context that the page cancels.
type call struct {
	context.Context
	*Engine
	Request
}

// Answer runs a request.
func (e *Engine) Answer(ctx context.Context, r Request) ([]byte, error) {
	e.turn.Lock()
	defer e.turn.Unlock()
	return e.answer(ctx, r)
}

// Start is Answer in a goroutine. It returns once the request has its first turn, so that requests start in the
// order of the calls, and those that never pause also end in it.
func (e *Engine) Start(ctx context.Context, r Request, done func(answer []byte, err error)) {
	e.turn.Lock()
	go func() {
		defer e.turn.Unlock()
		done(e.answer(ctx, r))
	}()
}

// answer needs the turn. A panic fails this request alone.
func (e *Engine) answer(ctx context.Context, r Request) (answer []byte, err error) {
	query, ok := queries[r.Name]
	if !ok || query.takesFiles && e.host == nil {
		return nil, fmt.Errorf("there is no query named %q", r.Name)
	}
	defer func() {
		if cause := recover(); cause != nil {
			answer = nil
			err = fmt.Errorf("internal error in %s: %v", r.Name, cause)
		}
	}()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	out, err := query.answer(&call{source.WithHost(ctx, turnTaker{e}), e, r})
	if err != nil {
		return nil, err
	}
	return encode(out)
}

// sendPartial sends progress, or part of the result, ahead of the answer.
func (c *call) sendPartial(part any) {
	text, err := encode(part)
	if err != nil {
		panic(err) // the types of partial results hold only text and finite numbers
	}
	c.OnPartial(text)
}

// turnTaker is the host as a request sees it: other requests run while it yields or waits.
type turnTaker struct{ *Engine }

func (t turnTaker) Yield() {
	t.turn.Unlock()
	defer t.turn.Lock()
	if t.host != nil {
		t.host.Yield()
	}
}

func (t turnTaker) Fetch(ranges []source.Range) source.Wait {
	if t.host == nil { // reading the disk is too quick to be worth a change of turn
		return source.Fetch(context.Background(), ranges)
	}
	wait := t.host.Fetch(ranges)
	return func(into []byte) error {
		t.turn.Unlock()
		defer t.turn.Lock()
		return wait(into)
	}
}
