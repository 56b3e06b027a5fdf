package analysis

import (
	"slices"

	"banyan/core/transcript"
)

// intervals are stretches of time that may overlap.
type intervals struct{ starts, ends []transcript.Time }

func (c *intervals) add(start, end transcript.Time) {
	c.starts = append(c.starts, start)
	c.ends = append(c.ends, end)
}

// merge joins the stretches that overlap. Starts and ends need not stay paired for that.
func (c *intervals) merge() {
	slices.Sort(c.starts)
	slices.Sort(c.ends)
	n := 0
	for i, start := range c.starts {
		if n == 0 || start > c.ends[n-1] {
			c.starts[n] = start
			n++
		}
		c.ends[n-1] = c.ends[i]
	}
	c.starts = c.starts[:n]
	c.ends = c.ends[:n]
}

// length is the time that any stretch covers.
func (c *intervals) length() int64 {
	c.merge()
	var ms int64
	for i, start := range c.starts {
		ms += c.ends[i] - start
	}
	return ms
}

// within is the time from start to end that the stretches cover. They must be merged.
func (c *intervals) within(start, end transcript.Time) int64 {
	var ms int64
	first, _ := slices.BinarySearch(c.ends, start)
	for i := first; i < len(c.starts) && c.starts[i] < end; i++ {
		ms += min(end, c.ends[i]) - max(start, c.starts[i])
	}
	return ms
}

// beyond is the time that c covers and other does not.
func (c *intervals) beyond(other *intervals) int64 {
	otherMs := other.length()
	both := intervals{slices.Concat(c.starts, other.starts), slices.Concat(c.ends, other.ends)}
	return both.length() - otherMs
}
