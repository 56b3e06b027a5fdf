// Package source reads the bytes that transcripts are made of, and is the one way for long work to pause.
//
// In the page, all requests share one thread, and files are read by the browser. A request's context carries
// that Host. Under the command a context has none: nothing needs a turn, and files are read directly.
package source

import "context"

// Host is the place where a request runs, if others must take turns with it.
type Host interface {
	// Yield lets other work run, if this has had its turn.
	Yield()
	// Fetch starts to read some ranges.
	Fetch(ranges []Range) Wait
}

type (
	hostKey     struct{}
	progressKey struct{}
)

// WithHost returns a context whose pauses and batched reads go to host.
func WithHost(ctx context.Context, host Host) context.Context {
	return context.WithValue(ctx, hostKey{}, host)
}

// Pause lets other work run, and returns an error once ctx is cancelled. Long work calls it every few milliseconds.
func Pause(ctx context.Context) error {
	if host, ok := ctx.Value(hostKey{}).(Host); ok {
		host.Yield()
	}
	return ctx.Err()
}

// WithProgress returns a context that tells show what Progress is told.
func WithProgress(ctx context.Context, show func(done float64)) context.Context {
	return context.WithValue(ctx, progressKey{}, show)
}

// Progress is Pause for work that knows which share of it is done, from 0 to 1.
func Progress(ctx context.Context, done float64) error {
	if show, ok := ctx.Value(progressKey{}).(func(float64)); ok {
		show(done)
	}
	return Pause(ctx)
}
