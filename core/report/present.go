package report

import (
	"slices"

	"banyan/core/formats"
	"banyan/core/transcript"
)

const day = 24 * 60 * 60 * 1000

// Calendar is the reader's present. Only the page knows their time zone and language.
type Calendar struct {
	Now     transcript.Time `json:"now"`
	Periods []Period        `json:"periods"` // the latest first
}

// Period is a heading such as "Yesterday", for all from its start up to the next period's.
type Period struct {
	Name string          `json:"name"`
	From transcript.Time `json:"from"`
}

func (c Calendar) periodOf(at transcript.Time) string {
	if at == 0 {
		return "No date"
	}
	for _, period := range c.Periods {
		if at >= period.From {
			return period.Name
		}
	}
	return "Earlier"
}

// Presence is what a session is doing now.
type Presence string

// What a session can be doing. One that is over has no Presence.
const (
	AtWork  Presence = "running"
	Waiting Presence = "waiting" // for its user
)

// Presences lists every Presence.
var Presences = []Presence{AtWork, Waiting}

// longestQuestion is how long an unanswered question counts as waiting. It outlasts a night, but the terminal
// in which last month's was asked has been closed.
const longestQuestion = day

func presenceOf(s *transcript.Session, now transcript.Time) Presence {
	quiet := now - s.End
	if s.End == 0 || quiet < -quietAfter || quiet > longestQuestion || !isOriginal(s) {
		return ""
	}
	if asksItsUser(s.Root) {
		return Waiting
	}
	if quiet >= quietAfter {
		return ""
	}
	atWork := func(a *transcript.Agent) bool {
		return !a.Status.Ended() && a.Kind != transcript.Housekeeping && now-a.End < quietAfter
	}
	if !s.Root.Status.Ended() || slices.ContainsFunc(s.Agents, atWork) {
		return AtWork
	}
	return Waiting
}

// asksItsUser reports whether the model's last word is a question or a plan that has no answer.
func asksItsUser(root *transcript.Agent) bool {
	for i := range slices.Backward(root.Steps) {
		step := &root.Steps[i]
		if step.Kind.FromModel() {
			asks := step.Tool == transcript.Ask || step.Tool == transcript.Plan
			return step.Kind == transcript.Call && asks && step.Pair < 0 && !root.Status.Ended()
		}
	}
	return false
}

// isOriginal reports whether the session is read from its client's own files, and not from a bundle.
func isOriginal(s *transcript.Session) bool {
	steps := s.Root.Steps
	return !s.Received && (len(steps) == 0 || steps[len(steps)-1].Thread.Origin == "")
}

// retentionNotice warns of a client that deletes old sessions, once its oldest is about to go.
func retentionNotice(sessions []*transcript.Session, now transcript.Time) string {
	oldest := map[string]transcript.Time{}
	for _, s := range sessions {
		if s.End != 0 && isOriginal(s) && (oldest[s.Format] == 0 || s.End < oldest[s.Format]) {
			oldest[s.Format] = s.End
		}
	}
	for _, format := range formats.All {
		kept := format.Retention
		days := int((now - oldest[format.Name]) / day)
		if kept.Days > 0 && oldest[format.Name] != 0 && days >= kept.Days-3 && days <= kept.Days+3 {
			return kept.Notice
		}
	}
	return ""
}
