package export

import (
	"context"
	"slices"

	"banyan/core/redact"
	"banyan/core/source"
	"banyan/core/transcript"
)

// holdBytes bounds the bodies that a Reading keeps. The others are read from their files again.
const holdBytes = 96 << 20

// Reading is a session that has been read through for what must be replaced. Any number of selections can be made from it.
type Reading struct {
	Session *transcript.Session

	redactor *redact.Redactor
	held     map[*transcript.Step]*transcript.Body
	noted    map[*transcript.Step]bool // steps with injected context after their text
}

// Read learns the login names and secrets of a whole session, whatever part of it will be shared: a password
// may stand bare in an agent's brief, and show what it is only in a step of the parent's that stays behind.
func Read(ctx context.Context, s *transcript.Session) (*Reading, error) {
	r := &Reading{
		Session: s, redactor: redact.New(redact.Options{}),
		held: map[*transcript.Step]*transcript.Body{}, noted: map[*transcript.Step]bool{},
	}
	r.redactor.Learn(s.Project)
	r.redactor.Learn(s.Title)
	done, steps, room := 0, 0, int64(holdBytes)
	for _, a := range s.Agents {
		r.redactor.Learn(a.Description)
		steps += len(a.Steps)
	}
	var thread *transcript.Thread
	err := s.EachBody(ctx, func(ref transcript.StepRef, body transcript.Body) error {
		step := ref.Step()
		if step.Thread != thread {
			thread = step.Thread
			r.redactor.Learn(thread.Project)
		}
		for _, text := range body.Texts() {
			r.redactor.Learn(*text)
		}
		r.redactor.LearnJSON(body.Input)
		if body.Note != "" {
			r.noted[step] = true
		}
		// A body's strings may keep its whole record alive.
		if size := step.Span.Length + int64(len(body.Text)); size <= room {
			r.held[step], room = &body, room-size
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
func (r *Reading) body(step *transcript.Step) (transcript.Body, bool, error) {
	held := r.held[step]
	if held == nil {
		body, err := step.Body()
		return body, false, err
	}
	body := *held
	body.Images, body.Edits, body.Todos, body.Questions = slices.Clone(body.Images), slices.Clone(body.Edits), slices.Clone(body.Todos), slices.Clone(body.Questions)
	for i := range body.Questions {
		body.Questions[i].Options = slices.Clone(body.Questions[i].Options)
	}
	return body, true, nil
}
