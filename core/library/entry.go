package library

import (
	"bytes"
	"fmt"
	"path"
	"strings"

	"banyan/core/formats"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// entry is one file as far as it has been read.
type entry struct {
	id      string
	file    *transcript.File
	scanner jsonl.Scanner
	reader  transcript.Reader
	family  *family
	inner   []*entry // the files unpacked from it

	read       int64
	head, tail []byte

	strangers int    // records met before one was recognised
	seems     string // what those suggest that the file is
	restart   bool   // the format is known now, and the strangers must be read again
	abandoned bool   // it is no transcript, or its contents are entries of their own
	replaced  bool
	listed    bool

	damaged   int // lines, of which file.Damaged holds the first few
	text      jsonl.Fault
	textLines int
	cut       *jsonl.Fault // a last line that may still be being written
	failure   *transcript.Problem
}

// How much of a file is searched for a known record, and how much of its damage is listed.
const (
	mostStrangers = 200
	mostText      = 4 << 20
	mostDamage    = 100
	damageShown   = 2000
)

func (e *entry) feed(chunk []byte) {
	if len(e.head) < edge && e.read == int64(len(e.head)) {
		e.head = append(e.head, chunk[:min(len(chunk), edge-len(e.head))]...)
	}
	e.tail = append(e.tail, chunk[max(0, len(chunk)-edge):]...)
	e.tail = e.tail[:copy(e.tail, e.tail[max(0, len(e.tail)-edge):])]
	e.read += int64(len(chunk))
	e.cut = nil
	e.scanner.Feed(chunk)
	// Text never holds a NUL, though a crash may pad a transcript with them.
	binary := bytes.IndexByte(bytes.Trim(e.head, "\x00"), 0) >= 0
	e.abandoned = e.file.Format == nil && (binary || e.strangers > mostStrangers || e.text.Length > mostText)
	e.rewindIfAsked()
}

// rewindIfAsked starts again with a reader, once a format is known, so that the records before are not lost.
func (e *entry) rewindIfAsked() bool {
	if !e.restart {
		return false
	}
	e.restart, e.read, e.tail = false, 0, nil
	e.damaged, e.text, e.textLines, e.cut, e.file.Damaged = 0, jsonl.Fault{}, 0, nil, nil
	e.scanner = jsonl.Scanner{OnRecord: e.record, OnFault: e.fault}
	e.reader = e.file.Format.NewReader(e.file)
	return true
}

// finish deals with the end of the bytes that there are so far. It reports whether they must be read again.
func (e *entry) finish() bool {
	if e.abandoned {
		return false
	}
	if fault, left := e.scanner.Flush(); left {
		e.cut = &fault
	}
	if e.file.Format == nil && (e.damaged > 0 || e.textLines > 0 || e.cut != nil || e.strangers > 0) {
		e.recognise(jsonl.Value{})
	}
	if e.rewindIfAsked() {
		return true
	}
	e.settle()
	return false
}

func (e *entry) settle() {
	if e.reader != nil {
		e.reader.Settle()
	}
}

func (e *entry) record(v jsonl.Value, line int) {
	if v.IsArray() {
		for _, element := range v.All() {
			if element.IsObject() {
				e.record(element, line)
			}
		}
		return
	}
	if e.file.Format == nil && e.strangers <= mostStrangers && e.text.Length <= mostText {
		e.recognise(v)
	}
	if e.reader != nil {
		e.reader.Record(v, line)
	}
}

func (e *entry) recognise(v jsonl.Value) {
	for _, format := range formats.All {
		if !format.Recognise(e.file.Path, v) {
			continue
		}
		if e.file.Format, e.restart = format, e.strangers > 0; !e.restart {
			e.reader = format.NewReader(e.file)
		}
		return
	}
	if v.Exists() {
		if e.strangers++; e.seems == "" {
			e.seems = seemsToBe(v)
		}
	}
}

func (e *entry) fault(f jsonl.Fault) {
	damage := transcript.Event{
		Kind: transcript.Damage, Line: int32(f.Line), Name: "not JSON",
		Span: transcript.Span{Offset: f.Offset, Length: min(f.Length, damageShown)}, Size: int32(min(f.Length, damageShown)),
	}
	if f.Err == nil {
		e.text.Length += f.Length
		if e.textLines++; e.textLines > 1 {
			return
		}
		e.text.Line = f.Line
	} else {
		if e.damaged++; e.damaged > mostDamage {
			return
		}
		damage.Name, damage.Flags = f.Err.Error(), transcript.IsError
	}
	damage.ID = transcript.KeyOf(path.Base(e.file.Path)).With(uint64(f.Line)<<8 + uint64(len(e.file.Damaged)))
	e.file.Damaged = append(e.file.Damaged, damage)
}

func (e *entry) problem(kind string, line int, message string) transcript.Problem {
	p := transcript.Problem{Kind: kind, Path: e.file.Path, Line: line, Message: message}
	if len(e.file.Threads) > 0 {
		p.Session = e.file.Threads[0].Session
	}
	return p
}

func (e *entry) fail(kind, message string) { e.failure = new(e.problem(kind, 0, message)) }

func (e *entry) appendProblems(problems []transcript.Problem) []transcript.Problem {
	if e.failure != nil {
		problems = append(problems, *e.failure)
	}
	problems = append(problems, e.file.Problems...)
	for _, d := range e.file.Damaged {
		if strings.Contains(d.Name, jsonl.ErrLimit.Error()) {
			problems = append(problems, e.problem(transcript.TooLarge, int(d.Line), "skipped a record: "+d.Name))
		} else if d.Flags.Has(transcript.IsError) && e.file.Format != nil {
			problems = append(problems, e.problem(transcript.BadLine, int(d.Line), "skipped a damaged record: "+d.Name))
		}
	}
	if e.file.Format == nil {
		if what := e.describe(); what != "" && e.failure == nil && !e.isBystander() {
			problems = append(problems, e.problem(transcript.UnknownFormat, 0, "seems to be "+what+". "+reads()))
		}
		return problems
	}
	if e.damaged > mostDamage {
		last := e.file.Damaged[len(e.file.Damaged)-1]
		problems = append(problems, e.problem(transcript.BadLine, int(last.Line), fmt.Sprintf("skipped %d more damaged records after this one", e.damaged-mostDamage)))
	}
	textLines, firstText := e.textLines, e.text.Line
	switch {
	case e.cut == nil:
	case e.cut.Err != nil:
		problems = append(problems, e.problem(transcript.BadLine, e.cut.Line, "the last record is incomplete: the file was cut off or is still being written"))
	case textLines == 0:
		textLines, firstText = 1, e.cut.Line
	default:
		textLines++
	}
	if textLines == 1 {
		problems = append(problems, e.problem(transcript.BadLine, firstText, "skipped 1 line of text that is not JSON"))
	} else if textLines > 1 {
		problems = append(problems, e.problem(transcript.BadLine, firstText, fmt.Sprintf("skipped %d lines of text that are not JSON, of which this is the first", textLines)))
	}
	return problems
}
