package transcript

import (
	"context"
	"fmt"
	"iter"
	"strings"
	"unsafe"

	"banyan/core/jsonl"
	"banyan/core/source"
)

// OutputName tells one saved output from all others.
type OutputName struct {
	// Folder is that of the session that saved it. It is "" for a file that was copied out of its folder.
	Folder string
	File   string
}

// Overflow is what a record says of the file that holds its whole text.
type Overflow struct {
	OutputName
	Start string // the first few bytes of that text
}

// SavedOutput is a file that holds a tool's output.
type SavedOutput struct {
	OutputName
	Path   string
	Size   int64
	Source *source.File
}

// Records is the JSON that a step is made from: its Span, then each of its Detail.More.
type Records struct {
	Texts []string
	Err   error
}

// Raw reads the records that the step is made from.
func (s *Step) Raw() ([]string, error) {
	var records []string
	for span := range s.spans() {
		record := make([]byte, span.Length)
		if err := source.ReadFull(s.Thread.File.Source, record, span.Offset); err != nil {
			return nil, unreadable(s.Thread.File.Path, err)
		}
		records = append(records, string(record))
	}
	return records, nil
}

func unreadable(path string, cause error) error {
	return fmt.Errorf("%s can no longer be read: %w", path, cause)
}

// Body reads and decodes the step's content.
func (s *Step) Body() (Body, error) {
	records, err := s.Raw()
	if err != nil {
		return Body{}, err
	}
	return s.Decode(records)
}

// Decode makes the step's content from its records. It reads a file only if the step has a saved output.
func (s *Step) Decode(records []string) (Body, error) {
	if s.Kind == Damage && s.Part == 0 {
		return Body{Title: s.Name, Text: records[0]}, nil
	}
	body := s.Thread.File.Format.Decode(s.Event, records)
	output := s.SavedOutput()
	if output == nil || output.Size > jsonl.MaxRecord {
		return body, nil
	}
	whole := make([]byte, output.Size)
	if err := source.ReadFull(output.Source, whole, 0); err != nil {
		return Body{}, unreadable(output.Path, err)
	}
	// Outside its folder, a file of the right name may be another session's.
	if output.Folder != "" || strings.HasPrefix(string(whole), s.Detail.Overflow.Start) {
		body.Text = string(whole)
	}
	return body, nil
}

// SavedOutput returns the file that holds the whole of the step's text, or nil if its records do.
func (s *Step) SavedOutput() *SavedOutput {
	if s.Links == nil {
		return nil
	}
	return s.Links.Output
}

func (s *Step) spans() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		if !yield(s.Span) || s.Detail == nil {
			return
		}
		for _, span := range s.Detail.More {
			if !yield(span) {
				return
			}
		}
	}
}

// extent covers all the records of a step.
func (s *Step) extent() source.Range {
	from := s.Span.Offset
	to := from
	for span := range s.spans() {
		from = min(from, span.Offset)
		to = max(to, span.Offset+span.Length)
	}
	return source.Range{File: s.Thread.File.Source, Offset: from, Length: to - from}
}

// ReadRecords yields the records of many steps in turn, reading them in batches. The texts lie in a buffer that
// is used again: whoever keeps one past its turn must copy it.
func ReadRecords(ctx context.Context, steps iter.Seq[StepRef]) iter.Seq2[StepRef, Records] {
	extents := func(yield func(StepRef, source.Range) bool) {
		for ref := range steps {
			if !yield(ref, ref.Step().extent()) {
				return
			}
		}
	}
	return func(yield func(StepRef, Records) bool) {
		var texts []string
		for ref, piece := range source.ReadEach(ctx, extents) {
			step := ref.Step()
			start := step.extent().Offset
			all := unsafe.String(unsafe.SliceData(piece.Bytes), len(piece.Bytes))
			texts = texts[:0]
			for span := range step.spans() {
				texts = append(texts, all[span.Offset-start:][:span.Length])
			}
			records := Records{Texts: texts}
			if piece.Err != nil {
				records = Records{Err: unreadable(step.Thread.File.Path, piece.Err)}
			}
			if !yield(ref, records) {
				return
			}
		}
	}
}

// EachBody gives visit the content of every step of the session in turn, and stops at the first error.
func (s *Session) EachBody(ctx context.Context, visit func(StepRef, Body) error) error {
	steps := func(yield func(StepRef) bool) {
		for ref := range s.Steps() {
			if !yield(ref) {
				return
			}
		}
	}
	for ref, records := range ReadRecords(ctx, steps) {
		if records.Err != nil {
			return records.Err
		}
		for i, record := range records.Texts {
			records.Texts[i] = strings.Clone(record)
		}
		body, err := ref.Step().Decode(records.Texts)
		if err != nil {
			return err
		}
		if err := visit(ref, body); err != nil {
			return err
		}
	}
	return nil
}
