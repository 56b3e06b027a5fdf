package cost

import "banyan/core/transcript"

// hasGaps reports whether the agent made requests that no line records: its log is missing, damaged,
// without usage or only a copy of its brief, or it was compacted and no housekeeping file holds that request.
func hasGaps(a *transcript.Agent) bool {
	if a.NoLog {
		return a.Kind != transcript.Refused
	}
	childWithoutUsage := len(a.Responses) == 0 && a.Parent != nil
	if childWithoutUsage && len(a.Steps) > 0 && a.Steps[0].Thread.Copy && a.Steps[0].Thread.Origin == "" {
		return true
	}
	compactions := 0
	for i := range a.Steps {
		step := &a.Steps[i]
		unpaid := step.Response == 0 && !step.Flags.Has(transcript.Inherited)
		switch {
		case childWithoutUsage && unpaid && (step.Kind == transcript.Reply || step.Kind == transcript.Call):
			return true
		case step.Kind == transcript.Damage && step.Flags.Has(transcript.IsError):
			return true
		case step.Kind == transcript.Compaction && unpaid:
			compactions++
		}
	}
	for _, child := range a.Children {
		if child.Kind == transcript.Housekeeping && child.LinkedBy != transcript.ByNone {
			compactions--
		}
	}
	return compactions > 0
}
