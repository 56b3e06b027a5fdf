package export

import (
	"context"
	"slices"

	"banyan/core/redact"
	"banyan/core/source"
	"banyan/core/transcript"
)

// holdBytes bounds the bodies that a Original keeps. The others are read from their files again.
const holdBytes = 96 << 20

// Original is a session that has been read through for what must be replaced.
// Any number of selections can be made from it.
type Original struct {
	Session *transcript.Session

	redactor *redact.Redactor
	origins  map[*transcript.Step]redact.Origin
	held     map[*transcript.Step]*transcript.Body
	noted    map[*transcript.Step]bool // steps with injected context after their text
}

// ReadOriginal learns the login names and secrets of a whole session, whatever part of it will be shared: a password
// may stand bare in an agent's brief, and show what it is only in a step of the parent's that stays behind.
func ReadOriginal(ctx context.Context, s *transcript.Session) (*Original, error) {
	r := &Original{
		Session:  s,
		redactor: redact.New(redact.Options{}),
		origins:  map[*transcript.Step]redact.Origin{},
		held:     map[*transcript.Step]*transcript.Body{},
		noted:    map[*transcript.Step]bool{},
	}
	r.learnNames()
	steps := 0
	for _, a := range s.Agents {
		steps += len(a.Steps)
	}
	var origins redact.Origins
	done := 0
	room := int64(holdBytes)
	err := s.EachBody(ctx, func(ref transcript.StepRef, body transcript.Body) error {
		step := ref.Step()
		origin := origins.Of(ref, &body)
		r.origins[step] = origin
		r.redactor.LearnBody(&body, origin)
		if body.Note != "" {
			r.noted[step] = true
		}
		// A body's strings may keep its whole record alive.
		if size := step.Span.Length + int64(len(body.Text)); size <= room {
			r.held[step] = &body
			room -= size
		}
		done++
		return source.Progress(ctx, float64(done)/float64(steps))
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}

// body returns a step's content for the caller to change, and reports whether the original is held in memory.
func (r *Original) body(step *transcript.Step) (transcript.Body, bool, error) {
	held := r.held[step]
	if held == nil {
		body, err := step.Body()
		return body, false, err
	}
	body := *held
	body.Images = slices.Clone(body.Images)
	body.Edits = slices.Clone(body.Edits)
	body.Todos = slices.Clone(body.Todos)
	body.Questions = slices.Clone(body.Questions)
	for i := range body.Questions {
		body.Questions[i].Options = slices.Clone(body.Questions[i].Options)
	}
	return body, true, nil
}
