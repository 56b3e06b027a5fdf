package export

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"banyan/core/transcript"
)

// Options say what an export holds, in every format. The zero value is the safe default.
type Options struct {
	// What is left out unless it is asked for.
	Images    bool `json:"images"`
	Thinking  bool `json:"thinking"`
	System    bool `json:"system"`    // system prompts
	Context   bool `json:"context"`   // what the client or a hook injected
	Inherited bool `json:"inherited"` // history that a fork copied
	Abandoned bool `json:"abandoned"` // branches that the user rewound, with the agents that they started
	Raw       bool `json:"raw"`       // records that no reader knows, and damaged lines

	NoTools    bool `json:"no_tools"`    // leave out tool calls and their results
	AgentsOnly bool `json:"agents_only"` // leave out the steps of the top thread
	MaxDepth   *int `json:"max_depth"`   // leave out the steps of deeper agents
	// Since and Until are a date, a date and time in UTC, or RFC 3339.
	// Until includes all of the day or minute that it names.
	Since string `json:"since"`
	Until string `json:"until"`
	// Drop lists the ids of steps to leave out, together with the steps that repeat them.
	Drop []string `json:"drop"`

	Terms    []string `json:"terms"`     // further text to replace
	Keep     []string `json:"keep"`      // text that is to stay, although it looks like a secret, unless it is a term
	NoRedact bool     `json:"no_redact"` // replace only Terms
}

// Reason says why a step's content is left out.
type Reason string

// The reasons. Those from Images to Raw are the names of the options that bring content back.
const (
	Images    Reason = "images" // of part of a step only
	Thinking  Reason = "thinking"
	System    Reason = "system"
	Context   Reason = "context"
	Inherited Reason = "inherited"
	Abandoned Reason = "abandoned"
	Raw       Reason = "raw"
	Filtered  Reason = "filtered" // by tools, depth or time
	Dropped   Reason = "dropped"
	Absent    Reason = "absent" // the source is a bundle that left it out
)

// Reasons lists every Reason.
var Reasons = []Reason{Images, Thinking, System, Context, Inherited, Abandoned, Raw, Filtered, Dropped, Absent}

// reason decides about a step that lies at the given depth of the selection and at the given time.
func (o *Options) reason(step *transcript.Step, depth int, inWindow bool) Reason {
	kind := step.Kind
	switch {
	case step.Flags.Has(transcript.Inherited) && !o.Inherited:
		return Inherited
	case step.Flags.Has(transcript.Omitted):
		return Absent
	case step.Flags.Has(transcript.Abandoned) && !o.Abandoned:
		return Abandoned
	case !inWindow, o.AgentsOnly && depth == 0, o.MaxDepth != nil && depth > *o.MaxDepth,
		o.NoTools && (kind == transcript.Call || kind == transcript.Result):
		return Filtered
	case kind == transcript.Thinking && !o.Thinking:
		return Thinking
	case kind == transcript.System && !o.System:
		return System
	case isInjected(step) && !o.Context:
		return Context
	case (kind == transcript.Unknown || kind == transcript.Damage) && !o.Raw:
		return Raw
	}
	return ""
}

// isInjected is false for a hook that failed, whose output explains what happened next.
func isInjected(step *transcript.Step) bool {
	return step.Kind == transcript.Context || step.Kind == transcript.Hook && !step.Flags.Has(transcript.IsError)
}

// kept is Keep without the terms: a text that is named as both is replaced.
func (o *Options) kept() []string {
	terms := map[string]bool{}
	for _, term := range o.Terms {
		terms[strings.ToLower(strings.TrimSpace(term))] = true
	}
	return slices.DeleteFunc(slices.Clone(o.Keep), func(text string) bool { return terms[strings.ToLower(text)] })
}

// window is a stretch of time, both ends included.
type window struct{ from, to transcript.Time }

// meets reports whether a stretch may overlap the window. One with no time on record may.
func (w window) meets(start, end transcript.Time) bool {
	return start == 0 || start <= w.to && max(start, end) >= w.from
}

func (o *Options) window() (window, error) {
	w := window{0, math.MaxInt64}
	if o.Since != "" {
		from, _, err := parseTime(o.Since)
		if err != nil {
			return w, err
		}
		w.from = from.UnixMilli()
	}
	if o.Until != "" {
		to, unit, err := parseTime(o.Until)
		if err != nil {
			return w, err
		}
		w.to = to.Add(unit).UnixMilli() - 1
	}
	if w.from > w.to {
		return w, errors.New("the time range ends before it starts")
	}
	return w, nil
}

// parseTime returns the moment that text names, and how long that moment lasts.
func parseTime(text string) (time.Time, time.Duration, error) {
	for layout, unit := range map[string]time.Duration{
		time.DateOnly: 24 * time.Hour, "2006-01-02T15:04": time.Minute, "2006-01-02T15:04Z07:00": time.Minute,
		"2006-01-02T15:04:05": time.Second, time.RFC3339: time.Second,
	} {
		if t, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return t, unit, nil
		}
	}
	const examples = `2026-01-17, "2026-01-17 20:30" (UTC) or 2026-01-17T20:30:00+01:00`
	return time.Time{}, 0, fmt.Errorf("%q is not a time: write %s", text, examples)
}
