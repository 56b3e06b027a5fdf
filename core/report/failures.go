package report

import (
	"banyan/core/analysis"
	"banyan/core/transcript"
)

// Failures is which agents failed, were stopped or have no end.
type Failures struct {
	Failures []Failure `json:"failures"`
	Count    int       `json:"count"`
	Failed   int       `json:"failed"` // those that are failures to act on, as analysis.Failure.Stands says
}

// Failure is one of those, with what its parent knew and did.
type Failure struct {
	Agent     string             `json:"agent"`
	OwnThread bool               `json:"ownThread"` // it is the session's, and so has no parent
	Status    transcript.Status  `json:"status"`
	Time      transcript.Time    `json:"time"`
	Last      *Citation          `json:"last"`
	Told      *Citation          `json:"told"`
	Parent    analysis.Awareness `json:"parent"`
	Unnoticed bool               `json:"unnoticed"`
	Recovered bool               `json:"recovered"`
	Next      []Citation         `json:"next"`
}

// Failures lists the first of the run's failures, the unnoticed ones first.
func (r *Run) Failures(limit int) Failures {
	all := r.failures()
	out := Failures{Failures: convert(first(all, limit), failureOf), Count: len(all)}
	for _, f := range all {
		if f.Stands() {
			out.Failed++
		}
	}
	return out
}

func failureOf(f analysis.Failure) Failure {
	return Failure{
		Agent:     f.Agent.ID,
		OwnThread: f.Agent.Parent == nil,
		Status:    f.Status,
		Time:      f.Time,
		Last:      citeIfAny(f.Last),
		Told:      citeIfAny(f.Told),
		Parent:    f.Parent,
		Unnoticed: f.Unnoticed(),
		Recovered: f.Recovered,
		Next:      convert(f.Next, cite),
	}
}
