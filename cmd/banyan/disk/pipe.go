package disk

import (
	"context"
	"fmt"
	"io"
	"sync/atomic"

	"banyan/core/index"
	"banyan/core/library"
	"banyan/core/source"
)

// pipe copies input that can be read only once, such as standard input, to a temporary file as it comes.
type pipe struct {
	name  string
	spill source.Spill
	size  atomic.Int64
	given int64 // the size that the library has seen
	grew  chan<- struct{}
	done  chan struct{}
	err   error
}

func newPipe(name string, from io.Reader, grew chan<- struct{}) (*pipe, error) {
	spill, err := newSpill()
	if err != nil {
		return nil, err
	}
	p := &pipe{name: name, spill: spill, given: -1, grew: grew, done: make(chan struct{})}
	go func() {
		defer close(p.done)
		if _, err := io.Copy(p, from); err != nil {
			p.err = fmt.Errorf("%s: %w", name, err)
		}
	}()
	return p, nil
}

func (p *pipe) Write(data []byte) (int, error) {
	n, err := p.spill.Write(data)
	p.size.Add(int64(n))
	select {
	case p.grew <- struct{}{}:
	default: // it has been told already
	}
	return n, err
}

func (p *pipe) wait(ctx context.Context) error {
	select {
	case <-p.done:
		return p.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *pipe) hasMore() bool { return p.size.Load() != p.given }

// take returns all that has come so far.
func (p *pipe) take() library.Input {
	p.given = p.size.Load()
	contents := source.Contents{Reader: p.spill, Size: p.given}
	return library.Input{ID: "pipe:" + p.name, Input: index.Input{Path: p.name, Contents: contents}}
}
