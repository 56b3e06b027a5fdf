package report

import (
	"sort"

	"banyan/core/analysis"
	"banyan/core/render"
	"banyan/core/transcript"
)

// NodeMoment is how one row of the tree stood at some time.
type NodeMoment struct {
	Status transcript.Status `json:"status,omitempty"` // empty before it was started
	Doing  string            `json:"doing,omitempty"`
	Step   string            `json:"step,omitempty"` // the one under way, or else the nearest
}

// Moment is how a run stood at some time.
type Moment struct {
	Counts map[transcript.Status]int `json:"counts"` // of all its agents
	Nodes  map[string]NodeMoment     `json:"nodes"`
}

// Moment says how the agents stood at some time, and what those of some rows were doing.
func (r *Run) Moment(nodes []string, at transcript.Time) Moment {
	statusOf := func(a *transcript.Agent) transcript.Status { return statusAt(a, r.timeline().Segments(a), at) }
	out := Moment{map[transcript.Status]int{}, map[string]NodeMoment{}}
	for _, a := range r.agents[1:] {
		if status := statusOf(a); status != "" && a.Kind != transcript.Housekeeping {
			out.Counts[status]++
		}
	}
	for _, id := range nodes {
		b := r.branches()[id]
		if b == nil {
			continue
		}
		moment := NodeMoment{Status: groupStatus(b.agents(), statusOf)}
		if b.agent != nil {
			moment.Doing, moment.Step = doingAt(b.agent, r.timeline().Segments(b.agent), at)
		}
		out.Nodes[id] = moment
	}
	return out
}

// statusAt takes an agent to be spawning from its call until the first step of its own log.
func statusAt(a *transcript.Agent, segments []analysis.Segment, at transcript.Time) transcript.Status {
	called, began := a.Start, a.Start
	if call := a.Call(); call != nil && call.Time != 0 && (called == 0 || call.Time < called) {
		called = call.Time
	}
	if len(segments) > 0 {
		began = segments[0].Start
	}
	switch {
	case at < called:
		return ""
	case at < began:
		return transcript.Spawning
	case at < a.End:
		return transcript.Running
	}
	return a.Status
}

var stateWords = map[analysis.State]string{
	analysis.Model: "model", analysis.BackOff: "waiting to retry", analysis.User: "waiting for the user",
	analysis.Delegated: "waiting for agents", analysis.Idle: "idle",
}

func doingAt(a *transcript.Agent, segments []analysis.Segment, at transcript.Time) (doing, stepID string) {
	if len(segments) == 0 {
		return "", ""
	}
	current := sort.Search(len(segments), func(i int) bool { return segments[i].End > at })
	segment := segments[min(len(segments)-1, current)]
	step := transcript.StepRef{Agent: a, Index: int(segment.Step)}.Call().Step()
	if at < segment.Start || at >= segment.End {
		return "", step.ID.String()
	}
	doing = stateWords[segment.State]
	if segment.State == analysis.Tool {
		body, _ := step.Body() // a file that can no longer be read still has its tool's name
		doing = render.Label(step) + " " + render.Summary(step, &body)
	}
	return doing, step.ID.String()
}

// StepTime is when a step was logged.
type StepTime struct {
	Time transcript.Time `json:"time"` // 0 if the agent has no such step
}

// TimeOfStep finds one of an agent's steps by its id.
func TimeOfStep(a *transcript.Agent, step string) StepTime {
	id := transcript.ParseKey(step)
	for i := range a.Steps {
		if a.Steps[i].ID == id {
			return StepTime{a.Steps[i].Time}
		}
	}
	return StepTime{}
}
