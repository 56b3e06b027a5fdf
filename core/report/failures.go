package report

import (
	"banyan/core/analysis"
	"banyan/core/transcript"
)

// Failures is which agents failed, were stopped or have no end.
type Failures struct {
	Failures []Failure `json:"failures"`
	Count    int       `json:"count"`
	Failed   int       `json:"failed"` // of them. The others were stopped or have no end
}

// Failure is one of those, with what its parent knew and did.
type Failure struct {
	Agent     string             `json:"agent"`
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
		if f.Status == transcript.Failed {
			out.Failed++
		}
	}
	return out
}

func failureOf(f analysis.Failure) Failure {
	return Failure{
		Agent:     f.Agent.ID,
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
