package report

import (
	"slices"
	"sort"

	"banyan/core/analysis"
	"banyan/core/transcript"
)

// Activity is how many agents worked at once.
type Activity struct {
	Gaps [][2]transcript.Time `json:"gaps,omitempty"` // long stretches in which none did
	Peak int                  `json:"peak"`
	Mean float64              `json:"mean"`
}

// Activity counts the agents at work over the run.
func (r *Run) Activity() Activity {
	c := r.concurrency()
	return Activity{Gaps: idleGaps(c.Levels), Peak: c.Peak, Mean: c.Mean}
}

// idleGaps returns the stretches worth shrinking: no agent worked for two minutes or more, and for at
// least a twentieth of the time in which any did.
func idleGaps(levels []analysis.Level) [][2]transcript.Time {
	var gaps [][2]transcript.Time
	var busy int64
	for i := 1; i < len(levels); i++ {
		from, to := levels[i-1].Time, levels[i].Time
		if levels[i-1].Agents == 0 {
			gaps = append(gaps, [2]transcript.Time{from, to})
		} else {
			busy += to - from
		}
	}
	shortest := max(2*60*1000, busy/20)
	return slices.DeleteFunc(gaps, func(gap [2]transcript.Time) bool { return gap[1]-gap[0] < shortest })
}

// Viewport is the stretch of time that is on screen.
type Viewport struct {
	From  transcript.Time `json:"from"`
	To    transcript.Time `json:"to"`
	Grain int64           `json:"grain"` // milliseconds that one pixel covers
}

// Bar holds flat lists of starts and ends, or of moments, in milliseconds after Bars.Origin.
type Bar struct {
	Model       []int64 `json:"model,omitempty"`
	Tool        []int64 `json:"tool,omitempty"`
	BackOff     []int64 `json:"backOff,omitempty"`
	Waiting     []int64 `json:"waiting,omitempty"`
	Critical    []int64 `json:"critical,omitempty"`
	Errors      []int64 `json:"errors,omitempty"`
	Compactions []int64 `json:"compactions,omitempty"`
}

// Bars is how some rows of the tree spent their time.
type Bars struct {
	Origin transcript.Time `json:"origin"`
	Bars   map[string]Bar  `json:"bars"`
	Levels []int64         `json:"levels,omitempty"` // pairs a time with how many agents are at work from then on
}

// Bars draws some rows of the tree with no more detail than their pixels can show.
func (r *Run) Bars(nodes []string, v Viewport) Bars {
	out := Bars{Origin: v.From, Bars: map[string]Bar{}, Levels: v.levels(r.concurrency().Levels)}
	for _, id := range nodes {
		b := r.branches()[id]
		if b == nil {
			continue
		}
		var bar Bar
		for _, a := range b.agents() {
			v.paint(&bar, v.visible(r.timeline().Segments(a)))
			v.mark(&bar, a)
			for _, leg := range v.visible(r.legs()[a]) {
				bar.Critical = v.extend(bar.Critical, leg.Start, leg.End)
			}
		}
		out.Bars[id] = bar
	}
	return out
}

func legsByAgent(path []analysis.Leg) map[*transcript.Agent][]analysis.Segment {
	legs := map[*transcript.Agent][]analysis.Segment{}
	for _, leg := range path {
		legs[leg.Agent] = append(legs[leg.Agent], leg.Segment)
	}
	return legs
}

func (v Viewport) visible(segments []analysis.Segment) []analysis.Segment {
	segments = segments[sort.Search(len(segments), func(i int) bool { return segments[i].End > v.From }):]
	return segments[:sort.Search(len(segments), func(i int) bool { return segments[i].Start > v.To })]
}

// extend adds a stretch to a list, joining it to the last if they touch.
func (v Viewport) extend(list []int64, start, end transcript.Time) []int64 {
	if n := len(list) - 1; n > 0 && list[n] == start-v.From {
		list[n] = end - v.From
		return list
	}
	return append(list, start-v.From, end-v.From)
}

// paint gathers segments that are thinner than a pixel, and gives each such pixel to the state that had most of it.
func (v Viewport) paint(bar *Bar, segments []analysis.Segment) {
	const waiting = analysis.BackOff + 1
	lists := [...]*[]int64{
		analysis.Model: &bar.Model, analysis.Tool: &bar.Tool, analysis.BackOff: &bar.BackOff, waiting: &bar.Waiting,
	}
	var spent [len(lists)]int64
	from := 0
	for i, segment := range segments {
		spent[min(segment.State, waiting)] += segment.End - segment.Start
		start := segments[from].Start
		nextIsThin := i+1 < len(segments) && segments[i+1].End-segments[i+1].Start < v.Grain
		if segment.End-start < v.Grain && nextIsThin {
			continue
		}
		list := lists[slices.Index(spent[:], slices.Max(spent[:]))]
		*list = v.extend(*list, start, segment.End)
		from = i + 1
		clear(spent[:])
	}
}

func (v Viewport) mark(bar *Bar, a *transcript.Agent) {
	add := func(list []int64, at transcript.Time) []int64 {
		if n := len(list) - 1; n >= 0 && at-v.From >= list[n] && at-v.From-list[n] < 2*v.Grain {
			return list
		}
		return append(list, at-v.From)
	}
	for i := range a.Steps {
		switch step := &a.Steps[i]; {
		case step.Time < v.From || step.Time > v.To || step.Flags.Has(transcript.Inherited):
		case step.Kind == transcript.Compaction:
			bar.Compactions = add(bar.Compactions, step.Time)
		case step.IsError():
			bar.Errors = add(bar.Errors, step.Time)
		}
	}
}

// levels keeps the highest level of each pixel.
func (v Viewport) levels(levels []analysis.Level) []int64 {
	var list []int64
	for i, level := range levels {
		next := levels[min(i+1, len(levels)-1)].Time
		if next < v.From {
			continue
		}
		n := len(list) - 2
		if n >= 0 && next-v.From-list[n] < v.Grain && i+1 < len(levels) {
			list[n+1] = max(list[n+1], int64(level.Agents))
		} else {
			list = append(list, level.Time-v.From, int64(level.Agents))
		}
		if level.Time > v.To {
			break
		}
	}
	return list
}
