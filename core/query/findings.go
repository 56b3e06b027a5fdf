package query

import (
	"slices"

	"banyan/core/analysis"
	"banyan/core/transcript"
)

func init() {
	register("findings", findings)
	register("findingCases", findingCases)
	register("failures", failures)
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

func findings(c *Call, in inSession) (findingList, error) {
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
