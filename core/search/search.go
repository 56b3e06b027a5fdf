package search

import (
	"context"
	"iter"
	"slices"
	"unsafe"

	"banyan/core/transcript"
)

// readAhead is how many batches are being read while one is searched.
const readAhead = 3

// Fetch starts to read some ranges, and returns a function that waits for their bytes.
type Fetch func(ranges []Range) (wait func(into []byte) error)

// Search is one run of a query over some sessions.
type Search struct {
	Matcher  *Matcher
	Sessions []*transcript.Session
	Fetch    Fetch
	// Pause is called often, so that the host can do other work. Its error ends the search.
	Pause func(ctx context.Context) error
	// Found takes each hit in the order of sessions, agents and steps, and returns false to end the search.
	Found func(Hit) bool
}

// Run searches. It returns the paths of the files that could no longer be read, whose steps it left out.
func (s *Search) Run(ctx context.Context) (unreadable []string, err error) {
	var buffer []byte
	var records []string
	failed := map[*transcript.File]bool{}
	// A call and its result are shown as one step, and so make one hit.
	answered := map[transcript.StepRef]bool{}
	for b := range fetched(places(s.Sessions), s.Fetch) {
		buffer = slices.Grow(buffer[:0], int(b.size))[:b.size]
		// One changed file fails its whole batch, whose steps are then read singly.
		whole := b.wait(buffer) == nil
		// Nothing keeps these strings: a hit's texts are copies.
		data := unsafe.String(unsafe.SliceData(buffer), len(buffer))
		for i, at := range b.steps {
			step := at.Step()
			if file := step.Thread.File; whole {
				records = at.records(data, records[:0])
			} else if failed[file] {
				continue
			} else if records, err = step.Raw(); err != nil {
				failed[file], unreadable = true, append(unreadable, file.Path)
				continue
			}
			candidate := !answered[at.StepRef] && s.Matcher.worthDecoding(step, records)
			if candidate {
				body := step.Decode(records)
				if hit, ok := s.Matcher.hit(at.place, &body); ok {
					if !s.Found(hit) {
						return unreadable, nil
					}
					answered[transcript.StepRef{Agent: at.Agent, Index: int(step.Pair)}] = true
				}
			}
			if candidate || i%256 == 0 {
				if err := s.Pause(ctx); err != nil {
					return unreadable, err
				}
			}
		}
	}
	return unreadable, nil
}

// worthDecoding is always true of a step whose records do not hold its words whole: one with its text in
// another file, or one that was streamed in pieces.
func (m *Matcher) worthDecoding(step *transcript.Step, records []string) bool {
	streamed := len(records) > 1 && step.Kind != transcript.Result
	return streamed || step.Flags.Has(transcript.Overflows) || m.mayMatch(records)
}

// fetched yields each batch once the reading of the next few has begun.
func fetched(steps iter.Seq[place], fetch Fetch) iter.Seq[*batch] {
	return func(yield func(*batch) bool) {
		var queue []*batch
		for b := range batches(steps) {
			b.wait = fetch(b.ranges)
			if queue = append(queue, b); len(queue) > readAhead {
				if !yield(queue[0]) {
					return
				}
				queue = queue[1:]
			}
		}
		for _, b := range queue {
			if !yield(b) {
				return
			}
		}
	}
}

// records appends the step's records, which lie in its batch's data.
func (l located) records(data string, records []string) []string {
	step := l.Step()
	records = append(records, data[step.Span.Offset+l.shift:][:step.Span.Length])
	if step.Detail != nil {
		for _, span := range step.Detail.More {
			records = append(records, data[span.Offset+l.shift:][:span.Length])
		}
	}
	return records
}
