package query

import (
	"slices"
	"sort"

	"banyan/core/analysis"
	"banyan/core/transcript"
)

func init() { register("bars", timeBars) }

type barsRequest struct {
	Session string          `json:"session"`
	Nodes   []string        `json:"nodes"`
	From    transcript.Time `json:"from"`
	To      transcript.Time `json:"to"`
	Grain   int64           `json:"grain"` // milliseconds that one pixel covers
}

// A timeBar holds flat lists of starts and ends, or of moments, in milliseconds after the answer's Origin.
type timeBar struct {
	Model       []int64 `json:"model,omitempty"`
	Tool        []int64 `json:"tool,omitempty"`
	BackOff     []int64 `json:"backOff,omitempty"`
	Waiting     []int64 `json:"waiting,omitempty"`
	Critical    []int64 `json:"critical,omitempty"`
	Errors      []int64 `json:"errors,omitempty"`
	Compactions []int64 `json:"compactions,omitempty"`
}

type barsAnswer struct {
	Origin transcript.Time     `json:"origin"`
	Bars   map[string]*timeBar `json:"bars"`
	// Levels pairs a time with how many agents are at work from then on.
	Levels []int64 `json:"levels,omitempty"`
}

// timeBars draws some rows of the tree with no more detail than their pixels can show.
func timeBars(c *Call, in barsRequest) (barsAnswer, error) {
	s, all, clock, err := treeInTime(c, in.Session)
	if err != nil {
		return barsAnswer{}, err
	}
	critical, err := cached(c, s, "critical", func() (map[*transcript.Agent][]analysis.Segment, error) {
		legs := map[*transcript.Agent][]analysis.Segment{}
		for _, leg := range clock.CriticalPath() {
			legs[leg.Agent] = append(legs[leg.Agent], leg.Segment)
		}
		return legs, nil
	})
	out := barsAnswer{Origin: in.From, Bars: map[string]*timeBar{}, Levels: in.levels(clock.concurrency.Levels)}
	for _, id := range in.Nodes {
		if all[id] == nil {
			continue
		}
		bar := &timeBar{}
		out.Bars[id] = bar
		for _, a := range all[id].agents() {
			in.paint(bar, in.visible(clock.Segments(a)))
			in.mark(bar, a)
			for _, leg := range in.visible(critical[a]) {
				bar.Critical = in.extend(bar.Critical, leg.Start, leg.End)
			}
		}
	}
	return out, err
}

func (r barsRequest) visible(segments []analysis.Segment) []analysis.Segment {
	segments = segments[sort.Search(len(segments), func(i int) bool { return segments[i].End > r.From }):]
	return segments[:sort.Search(len(segments), func(i int) bool { return segments[i].Start > r.To })]
}

// extend adds a stretch to a list, joining it to the last if they touch.
func (r barsRequest) extend(list []int64, start, end transcript.Time) []int64 {
	if n := len(list) - 1; n > 0 && list[n] == start-r.From {
		list[n] = end - r.From
		return list
	}
	return append(list, start-r.From, end-r.From)
}

// paint gathers segments that are thinner than a pixel, and gives each pixel of them to the state that had most of it.
func (r barsRequest) paint(bar *timeBar, segments []analysis.Segment) {
	const waiting = analysis.BackOff + 1
	lists := [...]*[]int64{analysis.Model: &bar.Model, analysis.Tool: &bar.Tool, analysis.BackOff: &bar.BackOff, waiting: &bar.Waiting}
	var spent [len(lists)]int64
	first := 0
	for i, segment := range segments {
		spent[min(segment.State, waiting)] += segment.End - segment.Start
		start := segments[first].Start
		if next := i + 1; next < len(segments) && segment.End-start < r.Grain && segments[next].End-segments[next].Start < r.Grain {
			continue
		}
		list := lists[slices.Index(spent[:], slices.Max(spent[:]))]
		*list = r.extend(*list, start, segment.End)
		first, spent = i+1, [len(lists)]int64{}
	}
}

func (r barsRequest) mark(bar *timeBar, a *transcript.Agent) {
	add := func(list []int64, at transcript.Time) []int64 {
		if n := len(list) - 1; n >= 0 && at-r.From >= list[n] && at-r.From-list[n] < 2*r.Grain {
			return list
		}
		return append(list, at-r.From)
	}
	for i := range a.Steps {
		switch step := &a.Steps[i]; {
		case step.Time < r.From || step.Time > r.To || step.Flags.Has(transcript.Inherited):
		case step.Kind == transcript.Compaction:
			bar.Compactions = add(bar.Compactions, step.Time)
		case step.Kind == transcript.Failure || step.Flags.Has(transcript.IsError):
			bar.Errors = add(bar.Errors, step.Time)
		}
	}
}

// levels keeps the highest level of each pixel.
func (r barsRequest) levels(levels []analysis.Level) []int64 {
	var list []int64
	for i, level := range levels {
		next := levels[min(i+1, len(levels)-1)].Time
		if next < r.From {
			continue
		}
		n := len(list) - 2
		if n >= 0 && next-r.From-list[n] < r.Grain && i+1 < len(levels) {
			list[n+1] = max(list[n+1], int64(level.Agents))
		} else {
			list = append(list, level.Time-r.From, int64(level.Agents))
		}
		if level.Time > r.To {
			break
		}
	}
	return list
}
