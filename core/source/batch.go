package source

import (
	"context"
	"iter"
	"slices"
)

const (
	batchBytes = 6 << 20
	// Reading through a gap of this size costs a browser less than opening the file again.
	gapBytes = 1 << 20
	// batchesAhead is how many batches are on their way while one is used.
	batchesAhead = 3
)

// Range is some bytes of a file.
type Range struct {
	File           *File
	Offset, Length int64
}

// Wait waits for the ranges that a Fetch began to read, and puts their bytes one after another.
type Wait func(into []byte) error

// Fetch starts to read some ranges. Without a Host they are read only when they are waited for.
func Fetch(ctx context.Context, ranges []Range) Wait {
	if host, ok := ctx.Value(hostKey{}).(Host); ok {
		wait := host.Fetch(ranges)
		return func(into []byte) error {
			err := wait(into)
			if slices.ContainsFunc(ranges, func(r Range) bool { return r.File.isRewritten() }) {
				return ErrRewritten
			}
			return err
		}
	}
	return func(into []byte) error {
		for _, r := range ranges {
			if err := ReadFull(r.File, into[:r.Length], r.Offset); err != nil {
				return err
			}
			into = into[r.Length:]
		}
		return nil
	}
}

// Piece is the bytes of one item's range, or why they could not be read. Bytes is valid only until the next piece.
type Piece struct {
	Bytes []byte
	Err   error
}

// ReadEach yields the bytes of each item's range, in order. It reads many ranges at once and ahead of their use,
// which in a browser is far quicker than one by one.
func ReadEach[T any](ctx context.Context, items iter.Seq2[T, Range]) iter.Seq2[T, Piece] {
	return func(yield func(T, Piece) bool) {
		var buffer []byte
		for b := range fetchAhead(ctx, batches(items)) {
			buffer = slices.Grow(buffer[:0], int(b.size))[:b.size]
			// One changed file fails its whole batch. Reading each range alone finds which.
			failed := b.wait(buffer) != nil
			var broken *File
			var cause error
			for _, m := range b.members {
				piece := Piece{Bytes: buffer[m.at : m.at+m.Length]}
				if failed && m.File == broken {
					piece.Err = cause
				} else if failed {
					piece.Err = ReadFull(m.File, piece.Bytes, m.Offset)
				}
				if piece.Err != nil {
					broken = m.File
					cause = piece.Err
				}
				if !yield(m.item, piece) {
					return
				}
			}
		}
	}
}

// batch is the ranges to read at once, and the items that lie in them.
type batch[T any] struct {
	ranges  []Range
	size    int64
	members []member[T]
	wait    Wait
}

type member[T any] struct {
	item T
	Range
	at int64 // where its range starts in the batch's bytes
}

func batches[T any](items iter.Seq2[T, Range]) iter.Seq[*batch[T]] {
	return func(yield func(*batch[T]) bool) {
		b := &batch[T]{}
		for item, r := range items {
			if b.size > 0 && b.size+r.Length > batchBytes {
				if !yield(b) {
					return
				}
				b = &batch[T]{}
			}
			b.add(item, r)
		}
		if len(b.members) > 0 {
			yield(b)
		}
	}
}

func (b *batch[T]) add(item T, r Range) {
	if len(b.ranges) == 0 || !b.ranges[len(b.ranges)-1].reaches(r) {
		b.ranges = append(b.ranges, Range{File: r.File, Offset: r.Offset})
	}
	last := &b.ranges[len(b.ranges)-1]
	lastStart := b.size - last.Length
	b.members = append(b.members, member[T]{item, r, lastStart + r.Offset - last.Offset})
	last.Length = max(last.Length, r.Offset+r.Length-last.Offset)
	b.size = lastStart + last.Length
}

// reaches reports whether r is worth stretching over next.
func (r Range) reaches(next Range) bool {
	return next.File == r.File && next.Offset >= r.Offset && next.Offset <= r.Offset+r.Length+gapBytes
}

// fetchAhead yields each batch once the reading of the next few has begun.
func fetchAhead[T any](ctx context.Context, all iter.Seq[*batch[T]]) iter.Seq[*batch[T]] {
	return func(yield func(*batch[T]) bool) {
		var queue []*batch[T]
		for b := range all {
			b.wait = Fetch(ctx, b.ranges)
			queue = append(queue, b)
			if len(queue) <= batchesAhead {
				continue
			}
			if !yield(queue[0]) {
				return
			}
			queue = queue[1:]
		}
		for _, b := range queue {
			if !yield(b) {
				return
			}
		}
	}
}
