package query

import (
	"bytes"
	"context"

	"banyan/core/index"
	"banyan/core/library"
	"banyan/core/source"
)

const warmRounds = 40

// warmUp indexes and links the file in the request's Data over and over, and keeps nothing. A browser optimises a
// function only once it has run a while. Doing that while a person looks for their folder takes a fifth off the load.
func warmUp(c *call, _ nothing) (nothing, error) {
	file := index.Input{
		Path: "example", Contents: source.Contents{Reader: bytes.NewReader(c.Data), Size: int64(len(c.Data))},
	}
	for range warmRounds {
		scratch := library.New(source.NewMemorySpill)
		// The request's context would have the browser read these bytes, which it does not hold.
		if err := scratch.Add(context.Background(), library.Input{Input: file}); err != nil {
			return nothing{}, err
		}
		scratch.Sessions()
		if err := source.Pause(c); err != nil {
			return nothing{}, err
		}
	}
	return nothing{}, nil
}
