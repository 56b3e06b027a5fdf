package query

import (
	"context"
	"time"

	"banyan/core/search"
	"banyan/core/transcript"
)

func init() { register("search", runSearch) }

// hitInterval is the least time between two partial answers after the first.
const hitInterval = 60 * time.Millisecond

type searchRequest struct {
	search.Query
	Session string `json:"session"` // "" for all that is loaded
	Limit   int    `json:"limit"`
}

type searchAnswer struct {
	More       bool     `json:"more"` // the search stopped at the limit
	Unreadable []string `json:"unreadable,omitempty"`
}

// runSearch sends hits as partial answers, as it finds them.
func runSearch(c *Call, in searchRequest) (out searchAnswer, err error) {
	run := search.Search{Sessions: c.Library.Sessions(), Fetch: c.fetch}
	if run.Matcher, err = search.Compile(in.Query); err != nil {
		return out, err
	}
	if in.Session != "" {
		s, err := c.Library.Session(in.Session)
		if err != nil {
			return out, err
		}
		run.Sessions = []*transcript.Session{s}
	}
	var hits []search.Hit
	var sent time.Time
	send := func() error {
		if len(hits) == 0 {
			return nil
		}
		defer func() { hits, sent = hits[:0], time.Now() }()
		return c.Partial(hits)
	}
	run.Found = func(hit search.Hit) bool {
		if out.More = in.Limit == 0; !out.More {
			hits, in.Limit = append(hits, hit), in.Limit-1
		}
		return !out.More
	}
	run.Pause = func(ctx context.Context) error {
		if len(hits) > 0 && time.Since(sent) > hitInterval {
			if err := send(); err != nil {
				return err
			}
		}
		return c.Pause(ctx)
	}
	if out.Unreadable, err = run.Run(c); err != nil {
		return out, err
	}
	return out, send()
}

// fetch starts to read ranges, and gives other requests their turn while it waits for them.
func (e *Engine) fetch(ranges []search.Range) func(into []byte) error {
	wait := e.host.Fetch(ranges)
	return func(into []byte) error {
		e.turn.Unlock()
		defer e.turn.Lock()
		return wait(into)
	}
}
