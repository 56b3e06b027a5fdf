package query

import (
	"bytes"
	"fmt"

	"banyan/core/library"
)

func init() { register("warm", warm) }

// warm indexes the small records of the transcript in the request's Data over and over, and keeps nothing.
// A browser optimises a function only once it has run a while, which takes a second of processor time
// that would otherwise compete with the first drop.
func warm(c *Call, _ struct{}) (struct{}, error) {
	const records, small, files = 40_000, 4 << 10, 10
	sample := library.New(c)
	if err := sample.Add(c, library.Input{Size: int64(len(c.Data)), Source: bytes.NewReader(c.Data)}); err != nil {
		return struct{}{}, err
	}
	var lines []byte
	count := 1
	for _, s := range sample.Sessions() {
		for _, step := range s.Steps() {
			if raw, err := step.Raw(); err == nil && len(raw[0]) < small {
				lines, count = append(append(lines, raw[0]...), '\n'), count+1
			}
		}
	}
	for range records / count / files {
		scratch := library.New(c)
		for i := range files {
			if err := c.Pause(c); err != nil {
				return struct{}{}, err
			}
			_ = scratch.Add(c, library.Input{ID: fmt.Sprint(i), Size: int64(len(lines)), Head: lines}) // Pause reports cancelling
			scratch.Sessions()
		}
	}
	return struct{}{}, nil
}
