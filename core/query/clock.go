package query

import (
	"slices"

	"banyan/core/analysis"
	"banyan/core/transcript"
)

// A stretch is a start and an end.
type stretch [2]transcript.Time

// sessionClock is how the agents of one session spent their time.
type sessionClock struct {
	*analysis.Timeline
	concurrency analysis.Concurrency
}

func clockOf(c *Call, s *transcript.Session) (sessionClock, error) {
	return cached(c, s, "clock", func() (sessionClock, error) {
		timeline := analysis.NewTimeline(s.Agents)
		return sessionClock{timeline, timeline.Concurrency()}, nil
	})
}

// idleGaps returns the stretches worth shrinking: no agent worked for two minutes or more, and for at
// least a twentieth of the time in which any did.
func idleGaps(levels []analysis.Level) []stretch {
	var gaps []stretch
	var busy int64
	for i := 1; i < len(levels); i++ {
		if from, to := levels[i-1].Time, levels[i].Time; levels[i-1].Agents == 0 {
			gaps = append(gaps, stretch{from, to})
		} else {
			busy += to - from
		}
	}
	return slices.DeleteFunc(gaps, func(gap stretch) bool { return gap[1]-gap[0] < max(2*60*1000, busy/20) })
}

func treeInTime(c *Call, id string) (*transcript.Session, branches, sessionClock, error) {
	s, err := c.Library.Session(id)
	if err != nil {
		return nil, nil, sessionClock{}, err
	}
	all, err := branchesOf(c, s)
	if err != nil {
		return nil, nil, sessionClock{}, err
	}
	clock, err := clockOf(c, s)
	return s, all, clock, err
}

// analysed builds something from a session's timeline, once.
func analysed[T any](c *Call, session, key string, build func(*transcript.Session, sessionClock) (T, error)) (T, error) {
	s, err := c.Library.Session(session)
	if err != nil {
		return *new(T), err
	}
	return cached(c, s, key, func() (T, error) {
		clock, err := clockOf(c, s)
		if err != nil {
			return *new(T), err
		}
		return build(s, clock)
	})
}
