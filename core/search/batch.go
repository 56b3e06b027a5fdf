package search

import (
	"io"
	"iter"

	"banyan/core/transcript"
)

const (
	batchBytes = 6 << 20
	// Reading through a gap of this size costs a browser less than opening the file again.
	gapBytes = 1 << 20
)

// Range is some bytes of a file.
type Range struct {
	Source io.ReaderAt
	transcript.Span
}

// place is a step in its session.
type place struct {
	session *transcript.Session
	transcript.StepRef
}

// batch is the ranges to read at once, and the steps whose records they hold.
type batch struct {
	ranges []Range
	size   int64
	steps  []located
	wait   func(into []byte) error
}

// located is a step with what must be added to an offset in its file to give the offset in its batch.
type located struct {
	place
	shift int64
}

// places yields the steps to search. Of a history that several threads hold, only its owner's copy is among them.
func places(sessions []*transcript.Session) iter.Seq[place] {
	return func(yield func(place) bool) {
		for _, session := range sessions {
			for ref, step := range session.Steps() {
				ownerIsSearched := len(sessions) > 1 || ref.Agent != session.Root
				if step.Flags.Has(transcript.Omitted) || step.Flags.Has(transcript.Inherited) && ownerIsSearched {
					continue
				}
				if !yield(place{session, ref}) {
					return
				}
			}
		}
	}
}

// batches divides steps, in their order, into batches.
func batches(steps iter.Seq[place]) iter.Seq[*batch] {
	return func(yield func(*batch) bool) {
		b := &batch{}
		var file *transcript.File
		for at := range steps {
			step := at.Step()
			span := extent(step)
			if b.size > 0 && b.size+span.Length > batchBytes {
				if !yield(b) {
					return
				}
				b, file = &batch{}, nil
			}
			if step.Thread.File != file || !b.reaches(span) {
				file = step.Thread.File
				b.ranges = append(b.ranges, Range{file.Source, transcript.Span{Offset: span.Offset}})
			}
			last := &b.ranges[len(b.ranges)-1]
			b.steps = append(b.steps, located{at, b.size - last.Length - last.Offset})
			if more := span.Offset + span.Length - last.Offset - last.Length; more > 0 {
				last.Length += more
				b.size += more
			}
		}
		if len(b.steps) > 0 {
			yield(b)
		}
	}
}

// reaches reports whether the last range can be stretched over a span of its file.
func (b *batch) reaches(span transcript.Span) bool {
	last := b.ranges[len(b.ranges)-1]
	return span.Offset >= last.Offset && span.Offset <= last.Offset+last.Length+gapBytes
}

// extent covers all the records of a step.
func extent(step *transcript.Step) transcript.Span {
	from, to := step.Span.Offset, step.Span.Offset+step.Span.Length
	if step.Detail != nil {
		for _, span := range step.Detail.More {
			from, to = min(from, span.Offset), max(to, span.Offset+span.Length)
		}
	}
	return transcript.Span{Offset: from, Length: to - from}
}

// ReadLater is a Search's Fetch for a host whose reads are quick: it reads the ranges only when waited for.
func ReadLater(ranges []Range) (wait func(into []byte) error) {
	return func(into []byte) error {
		for _, r := range ranges {
			if n, err := r.Source.ReadAt(into[:r.Length], r.Offset); int64(n) < r.Length {
				return err
			}
			into = into[r.Length:]
		}
		return nil
	}
}
