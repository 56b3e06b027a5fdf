package query

import (
	"slices"

	"banyan/core/analysis"
	"banyan/core/render"
	"banyan/core/transcript"
)

func init() {
	register("findings", findings)
	register("findingCases", findingCases)
	register("failures", failures)
}

// citation is a step that the page links to, and what it says in one line.
type citation struct {
	Agent   string `json:"agent"`
	Step    string `json:"step"`
	Label   string `json:"label"`
	Summary string `json:"summary"`
	Time    int64  `json:"time"`
}

// cite returns nil for a reference to no step.
func cite(ref transcript.StepRef) *citation {
	if ref.Agent == nil {
		return nil
	}
	step := ref.Step()
	return &citation{ref.Agent.ID, step.ID.String(), render.Label(step), analysis.Gist(step), step.Time}
}

// firstOf converts the first items of a list. The result is never nil.
func firstOf[T, U any](list []T, limit int, convert func(T) U) []U {
	out := make([]U, max(0, min(len(list), limit)))
	for i := range out {
		out[i] = convert(list[i])
	}
	return out
}

// firstEntries asks for the first entries of one of a session's lists.
type firstEntries struct {
	Session string `json:"session"`
	Limit   int    `json:"limit"`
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

func findingsOf(c *Call, session string) ([]analysis.Finding, error) {
	return analysed(c, session, "findings", func(_ *transcript.Session, t sessionClock) ([]analysis.Finding, error) {
		return t.Findings(func() error { return c.Pause(c) })
	})
}

type findingList struct {
	Findings []findingEntry `json:"findings"`
	Caveat   string         `json:"caveat"`
}

type findingEntry struct {
	Kind    string `json:"kind"`
	Title   string `json:"title"`
	Size    string `json:"size"`
	Message string `json:"message"`
	Advice  string `json:"advice"`
	Cases   int    `json:"cases"`
}

func findings(c *Call, in struct{ Session string }) (findingList, error) {
	all, err := findingsOf(c, in.Session)
	return findingList{firstOf(all, len(all), func(f analysis.Finding) findingEntry {
		return findingEntry{f.Kind, f.Title, f.String(), f.Message, f.Advice, len(f.Cases)}
	}), analysis.Caveat}, err
}

type casesRequest struct {
	firstEntries
	Finding int `json:"finding"`
}

type findingCase struct {
	Step *citation `json:"step"`
	Note string    `json:"note"`
	Size string    `json:"size"`
}

func findingCases(c *Call, in casesRequest) ([]findingCase, error) {
	all, err := findingsOf(c, in.Session)
	if in.Finding < 0 || in.Finding >= len(all) {
		return []findingCase{}, err
	}
	return firstOf(all[in.Finding].Cases, in.Limit, func(c analysis.Case) findingCase {
		return findingCase{cite(c.Step), c.Note, c.String()}
	}), nil
}

type failureList struct {
	Failures []failureEntry `json:"failures"`
	Count    int            `json:"count"`
	Failed   int            `json:"failed"` // of them; the others were stopped or have no end
}

type failureEntry struct {
	Agent     string             `json:"agent"`
	Status    transcript.Status  `json:"status"`
	Time      int64              `json:"time"`
	Last      *citation          `json:"last"`
	Told      *citation          `json:"told"`
	Parent    analysis.Awareness `json:"parent"`
	Unnoticed bool               `json:"unnoticed"`
	Recovered bool               `json:"recovered"`
	Next      []*citation        `json:"next"`
}

func failures(c *Call, in firstEntries) (failureList, error) {
	all, err := analysed(c, in.Session, "failures", func(s *transcript.Session, _ sessionClock) ([]analysis.Failure, error) {
		return analysis.Failures(s.Agents), nil
	})
	failed := slices.DeleteFunc(slices.Clone(all), func(f analysis.Failure) bool { return f.Status != transcript.Failed })
	return failureList{firstOf(all, in.Limit, func(f analysis.Failure) failureEntry {
		return failureEntry{f.Agent.ID, f.Status, f.Time, cite(f.Last), cite(f.Told), f.Parent, f.Unnoticed(), f.Recovered, firstOf(f.Next, len(f.Next), cite)}
	}), len(all), len(failed)}, err
}
