package export

import (
	"cmp"

	"banyan/core/transcript"
)

// learnNames shows the redactor every text of the session that is not in a step's body.
func (r *Original) learnNames() {
	s := r.Session
	r.redactor.Learn(s.Project)
	r.redactor.Learn(s.Repository)
	r.redactor.Learn(cmp.Or(s.UncutTitle, s.Title))
	var thread *transcript.Thread
	for _, a := range s.Agents {
		r.redactor.LearnID(a.ID)
		r.redactor.LearnID(a.CallID)
		for _, text := range []string{cmp.Or(a.UncutDescription, a.Description), a.Name, a.Type, a.Group, a.Phase} {
			r.redactor.Learn(text)
		}
		for i := range a.Steps {
			step := &a.Steps[i]
			r.redactor.Learn(step.Name)
			if step.Thread != thread {
				thread = step.Thread
				r.redactor.Learn(thread.Project)
				r.redactor.Learn(thread.Repository)
			}
		}
	}
}

// redact replaces in the content of a step of the original session.
func (s *Selection) redact(step *transcript.Step, body *transcript.Body) {
	s.redactor.Body(body, s.original.origins[step])
}
