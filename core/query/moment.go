package query

import (
	"sort"

	"banyan/core/analysis"
	"banyan/core/render"
	"banyan/core/transcript"
)

func init() {
	register("moment", atMoment)
	register("stepTime", stepTime)
}

type momentRequest struct {
	Session string          `json:"session"`
	Nodes   []string        `json:"nodes"`
	Time    transcript.Time `json:"time"`
}

type nodeMoment struct {
	Status transcript.Status `json:"status,omitempty"` // empty before it was started
	Doing  string            `json:"doing,omitempty"`
	Step   string            `json:"step,omitempty"` // the one under way, or else the nearest
}

type momentAnswer struct {
	Counts map[transcript.Status]int `json:"counts"` // of all the session's agents
	Nodes  map[string]nodeMoment     `json:"nodes"`
}

// atMoment says how the agents stood at some time, and what those of some rows were doing.
func atMoment(c *Call, in momentRequest) (momentAnswer, error) {
	s, all, clock, err := treeInTime(c, in.Session)
	if err != nil {
		return momentAnswer{}, err
	}
	statusOf := func(a *transcript.Agent) transcript.Status { return statusAt(a, clock.Segments(a), in.Time) }
	out := momentAnswer{map[transcript.Status]int{}, map[string]nodeMoment{}}
	for _, a := range s.Agents[1:] {
		if status := statusOf(a); status != "" && a.Kind != transcript.Housekeeping {
			out.Counts[status]++
		}
	}
	for _, id := range in.Nodes {
		if b := all[id]; b != nil {
			moment := nodeMoment{Status: groupStatus(b.agents(), statusOf)}
			if b.agent != nil {
				moment.Doing, moment.Step = doingAt(b.agent, clock.Segments(b.agent), in.Time)
			}
			out.Nodes[id] = moment
		}
	}
	return out, nil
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
	segment := segments[min(len(segments)-1, sort.Search(len(segments), func(i int) bool { return segments[i].End > at }))]
	step := &a.Steps[segment.Step]
	if step.Kind == transcript.Result && step.Pair >= 0 {
		step = &a.Steps[step.Pair]
	}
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

type stepName struct {
	Session string `json:"session"`
	Agent   string `json:"agent"`
	Step    string `json:"step"`
}

type stepMoment struct {
	Time transcript.Time `json:"time"` // 0 if the agent has no such step
}

func stepTime(c *Call, in stepName) (stepMoment, error) {
	_, a, err := c.Agent(in.Session, in.Agent)
	if err != nil {
		return stepMoment{}, err
	}
	id := transcript.ParseKey(in.Step)
	for i := range a.Steps {
		if a.Steps[i].ID == id {
			return stepMoment{a.Steps[i].Time}, nil
		}
	}
	return stepMoment{}, nil
}
