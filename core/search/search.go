package search

import (
	"context"
	"iter"

	"banyan/core/source"
	"banyan/core/transcript"
)

// Search is one run of a query over some sessions.
type Search struct {
	Matcher  *Matcher
	Sessions []*transcript.Session
	// Found takes each hit in the order of sessions, agents and steps, and returns false to end the search.
	Found func(Hit) bool
}

// Run searches. It returns an error for each file that could no longer be read, whose steps it left out.
func (s *Search) Run(ctx context.Context) (unreadable []error, err error) {
	const stepsBetweenPauses = 256
	sessionOf := map[*transcript.Agent]*transcript.Session{}
	steps := 0
	for _, session := range s.Sessions {
		for _, a := range session.Agents {
			sessionOf[a] = session
			steps += len(a.Steps)
		}
	}
	reported := map[string]bool{}
	// A call and its result are shown as one step, and so make one hit.
	resultOfHit := map[transcript.StepRef]bool{}
	seen := 0
	for ref, records := range transcript.ReadRecords(ctx, distinctSteps(s.Sessions)) {
		step := ref.Step()
		fault := records.Err
		decodes := fault == nil && !resultOfHit[ref] && s.Matcher.worthDecoding(step, records.Texts)
		if decodes {
			var body transcript.Body
			body, fault = step.Decode(records.Texts)
			if hit, found := s.Matcher.hit(sessionOf[ref.Agent], ref, &body); found {
				resultOfHit[transcript.StepRef{Agent: ref.Agent, Index: int(step.Pair)}] = true
				wantsMore := s.Found(hit)
				if !wantsMore {
					return unreadable, nil
				}
			}
		}
		if fault != nil && !reported[fault.Error()] {
			reported[fault.Error()] = true
			unreadable = append(unreadable, fault)
		}
		seen++
		if decodes || seen%stepsBetweenPauses == 0 {
			if err := source.Progress(ctx, float64(seen)/float64(steps)); err != nil {
				return unreadable, err
			}
		}
	}
	return unreadable, nil
}

// worthDecoding is always true of a step whose records do not hold its words whole: one with its text in
// another file, or one that was streamed in pieces.
func (m *Matcher) worthDecoding(step *transcript.Step, records []string) bool {
	streamed := len(records) > 1 && step.Kind != transcript.Result
	return streamed || step.SavedOutput() != nil || m.mayMatch(records)
}

// distinctSteps yields each step of some sessions once. History that a fork inherited is searched where its owner
// is. If the owner is not among these sessions, or not loaded at all, it is searched in the first fork.
func distinctSteps(sessions []*transcript.Session) iter.Seq[transcript.StepRef] {
	return func(yield func(transcript.StepRef) bool) {
		ownerless := ownerlessSteps(sessions)
		for _, session := range sessions {
			for ref, step := range session.Steps() {
				if step.Flags.Has(transcript.Omitted) {
					continue
				}
				if step.Flags.Has(transcript.Inherited) {
					if !ownerless[step.ID] {
						continue
					}
					delete(ownerless, step.ID)
				}
				if !yield(ref) {
					return
				}
			}
		}
	}
}

func ownerlessSteps(sessions []*transcript.Session) map[transcript.Key]bool {
	ownerless := map[transcript.Key]bool{}
	for _, session := range sessions {
		for ref, step := range session.Steps() {
			// What an agent repeats is owned in its own session, perhaps under another id.
			ownedHere := step.Flags.Has(transcript.Repeated) && ref.Agent != session.Root
			if step.Flags.Has(transcript.Inherited) && !step.Flags.Has(transcript.Omitted) && !ownedHere {
				ownerless[step.ID] = true
			}
		}
	}
	if len(ownerless) == 0 {
		return nil
	}
	for _, session := range sessions {
		for _, step := range session.Steps() {
			if !step.Flags.Has(transcript.Inherited | transcript.Omitted) {
				delete(ownerless, step.ID)
			}
		}
	}
	return ownerless
}
