package index

import (
	"bytes"
	"context"
	"slices"

	"banyan/core/formats"
	"banyan/core/jsonl"
	"banyan/core/source"
	"banyan/core/transcript"
)

// How much of a file is searched for a record that some format knows.
const (
	mostUnknownRecords = 200
	mostLeadingText    = 4 << 20
)

// textFile is a file of JSON records, as far as it has been read.
type textFile struct {
	file    *transcript.File
	formats formats.List
	listed  bool
	scanner jsonl.Scanner
	reader  transcript.Reader // nil until a format is known

	unknownRecords int    // met before one was recognised
	description    string // what those suggest that the file is
	mustRewind     bool   // the format is known now, and the unknown records must be read again
	finished       bool   // it is no transcript, or must be read afresh if it changes
	handedOut      bool   // an earlier Read gave out the file, so that others may look at it during a pause

	faults
	readError error
}

func newTextFile(in Input, all formats.List) *textFile {
	t := &textFile{
		file:    &transcript.File{Path: in.Path, Source: &source.File{Reader: in.Reader}},
		formats: all,
		listed:  in.Listed,
	}
	t.scanner = jsonl.Scanner{OnRecord: t.record, OnFault: t.fault}
	return t
}

func (t *textFile) isStartOf(in Input) bool {
	indexed := t.file.Source.Indexed()
	// A file that was first seen with only a few bytes may yet prove to be an archive.
	mayBePacked := t.file.Format == nil && indexed < source.LongestMagic && in.Size > indexed
	return in.Size >= indexed && !mayBePacked && t.file.Source.ContinuedBy(in.Contents)
}

func (t *textFile) reopen(in Input) {
	t.file.Source.Reader = in.Reader
	t.readError = nil
	t.handedOut = true
	// The sessions made so far point into the events, and a reader may change earlier ones.
	for _, thread := range t.file.Threads {
		thread.Events = slices.Clone(thread.Events)
	}
}

// scan reads on to the end of the file.
func (t *textFile) scan(ctx context.Context, chunks *source.Chunks, size int64) error {
	for {
		if err := t.feedAll(ctx, chunks, size); err != nil {
			t.settle()
			return err
		}
		if t.finished {
			return nil
		}
		t.flush()
		if !t.mustRewind {
			t.settle()
			return nil
		}
		t.rewind() // its format showed only in its last record
	}
}

func (t *textFile) feedAll(ctx context.Context, chunks *source.Chunks, size int64) error {
	indexed := t.file.Source
	for indexed.Indexed() < size && !t.finished {
		chunk, err := chunks.From(ctx, indexed.Indexed())
		t.feed(chunk)
		if err != nil {
			t.readError = err // reported as a problem of the file: what came before it is still shown
			break
		}
		if indexed.Indexed() == size {
			return nil
		}
		if t.handedOut {
			t.settle()
		}
		if err := source.Pause(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (t *textFile) feed(chunk []byte) {
	t.file.Source.Advance(chunk)
	t.lastLine = nil
	t.scanner.Feed(chunk)
	if t.file.Format == nil && (t.isBinary() || !t.mayRecognise()) {
		t.finished = true
	}
	if t.mustRewind {
		t.rewind()
	}
}

// isBinary goes by a NUL, which text never holds, though a crash may pad a transcript with them.
func (t *textFile) isBinary() bool {
	return bytes.IndexByte(bytes.Trim(t.file.Source.Head(), "\x00"), 0) >= 0
}

func (t *textFile) mayRecognise() bool {
	return t.unknownRecords <= mostUnknownRecords && t.textBytes <= mostLeadingText
}

// rewind starts again with a reader, once a format is known, so that the records before are not lost.
func (t *textFile) rewind() {
	t.mustRewind = false
	t.faults = faults{}
	t.file.Damaged = nil
	t.file.Source.Rewind()
	t.scanner = jsonl.Scanner{OnRecord: t.record, OnFault: t.fault}
	t.reader = t.file.Format.NewReader(t.file)
}

// flush deals with the end of the bytes that there are so far.
func (t *textFile) flush() {
	if fault, left := t.scanner.Flush(); left {
		t.lastLine = &fault
	}
	holdsAnything := t.damagedLines > 0 || t.textLines > 0 || t.lastLine != nil || t.unknownRecords > 0
	if t.file.Format == nil && holdsAnything {
		t.recognise(jsonl.Value{})
	}
}

func (t *textFile) settle() {
	if t.reader != nil {
		t.reader.Settle()
	}
}

func (t *textFile) record(v jsonl.Value, line int) {
	if v.IsArray() {
		for _, element := range v.All() {
			if element.IsObject() {
				t.record(element, line)
			}
		}
		return
	}
	if t.file.Format == nil && t.mayRecognise() {
		t.recognise(v)
	}
	if t.reader != nil {
		t.reader.Record(v, line)
	}
}

func (t *textFile) recognise(v jsonl.Value) {
	for _, format := range t.formats {
		if format.Recognise == nil || !format.Recognise(t.file.Path, v) {
			continue
		}
		t.file.Format = format
		t.mustRewind = t.unknownRecords > 0
		if !t.mustRewind {
			t.reader = format.NewReader(t.file)
		}
		return
	}
	if !v.Exists() {
		return
	}
	t.unknownRecords++
	if t.description == "" {
		t.description = t.formats.DescribeRecord(v)
	}
}
