package search

import (
	"slices"
	"strings"
	"unsafe"

	"banyan/core/transcript"
)

// EachBody gives visit the content of every step of a session in turn, and stops at the first error.
// It reads as a search does, which in a browser is far quicker than step by step.
func EachBody(session *transcript.Session, fetch Fetch, visit func(*transcript.Step, transcript.Body) error) error {
	steps := func(yield func(place) bool) {
		for ref := range session.Steps() {
			if !yield(place{session, ref}) {
				return
			}
		}
	}
	var buffer []byte
	for b := range fetched(steps, fetch) {
		buffer = slices.Grow(buffer[:0], int(b.size))[:b.size]
		whole := b.wait(buffer) == nil
		for _, at := range b.steps {
			var records []string
			var err error
			if whole {
				records = at.records(unsafe.String(unsafe.SliceData(buffer), len(buffer)), nil)
				for i := range records {
					records[i] = strings.Clone(records[i]) // the buffer is used again
				}
			} else if records, err = at.Step().Raw(); err != nil {
				return err
			}
			if err := visit(at.Step(), at.Step().Decode(records)); err != nil {
				return err
			}
		}
	}
	return nil
}
