package index

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"banyan/core/formats"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// SortUnreadable is the Sort of a file that could not be read.
const SortUnreadable = "that could not be read"

// How many of a file's damaged lines are listed, and how many bytes of each are shown.
const (
	mostDamage  = 100
	damageShown = 2000
)

// faults counts what lies between a file's records.
type faults struct {
	damagedLines  int // of which File.Damaged holds the first few
	textLines     int
	textBytes     int64
	firstTextLine int
	lastLine      *jsonl.Fault // one with no end, which may still be being written
}

// fault makes an event of each damaged record, and of the first line of plain text.
func (t *textFile) fault(f jsonl.Fault) {
	shown := min(f.Length, damageShown)
	damage := transcript.Event{
		ID:   transcript.KeyOf(path.Base(t.file.Path)).With(uint64(f.Line)<<8 + uint64(len(t.file.Damaged))),
		Kind: transcript.Damage,
		Name: "not JSON",
		Line: int32(f.Line),
		Span: transcript.Span{Offset: f.Offset, Length: shown},
		Size: int32(shown),
	}
	if f.Err == nil {
		t.textBytes += f.Length
		t.textLines++
		if t.textLines > 1 {
			return
		}
		t.firstTextLine = f.Line
	} else {
		t.damagedLines++
		if t.damagedLines > mostDamage {
			return
		}
		damage.Name = f.Err.Error()
		damage.Flags = transcript.IsError
	}
	t.file.Damaged = append(t.file.Damaged, damage)
}

// entry says what has been made of the file so far.
func (t *textFile) entry() Entry {
	e := Entry{Path: t.file.Path, Problems: slices.Clone(t.file.Problems), Sort: "with nothing in it"}
	report := func(kind string, line int, message string) {
		p := transcript.Problem{Kind: kind, Path: t.file.Path, Line: line, Message: message}
		if len(t.file.Threads) > 0 {
			p.Session = t.file.Threads[0].Session
		}
		e.Problems = append(e.Problems, p)
	}
	for _, d := range t.file.Damaged {
		if strings.Contains(d.Name, jsonl.ErrLimit.Error()) {
			report(transcript.TooLarge, int(d.Line), "skipped a record: "+d.Name)
		} else if d.Flags.Has(transcript.IsError) && t.file.Format != nil {
			report(transcript.BadLine, int(d.Line), "skipped a damaged record: "+d.Name)
		}
	}
	if t.file.Format != nil {
		e.File = t.file
		e.Sort = sortOfTranscript(t.file.Format)
		t.reportBadLines(func(line int, message string) { report(transcript.BadLine, line, message) })
	} else if description := t.describe(); description != "" {
		e.Sort = "that may be " + description
		if t.readError == nil && !t.merelyLiesThere() {
			report(transcript.UnknownFormat, 0, "seems to be "+description+". "+t.formats.Sentence())
		}
	}
	if t.readError != nil {
		e.Sort = SortUnreadable
		report(transcript.Unreadable, 0, "could not be read to its end: "+t.readError.Error())
	}
	return e
}

func sortOfTranscript(format *transcript.Format) string {
	return "of " + format.Name + " with no conversation"
}

// reportBadLines sums up the lines that have no problem of their own.
func (t *textFile) reportBadLines(report func(line int, message string)) {
	if t.damagedLines > mostDamage {
		last := t.file.Damaged[len(t.file.Damaged)-1]
		report(int(last.Line), fmt.Sprintf("skipped %d more damaged records after this one", t.damagedLines-mostDamage))
	}
	textLines := t.textLines
	first := t.firstTextLine
	if t.lastLine != nil && t.lastLine.Err != nil {
		report(t.lastLine.Line, "the last record is incomplete: the file was cut off or is still being written")
	} else if t.lastLine != nil {
		textLines++
		if first == 0 {
			first = t.lastLine.Line
		}
	}
	if textLines == 1 {
		report(first, "skipped 1 line of text that is not JSON")
	} else if textLines > 1 {
		report(first, fmt.Sprintf("skipped %d lines of text that are not JSON, of which this is the first", textLines))
	}
}

// describe says what a file of no known format seems to be. It returns "" for an empty one.
func (t *textFile) describe() string {
	if description := formats.DescribeStart(t.file.Source.Head()); description != "" {
		return description
	}
	switch {
	case t.description != "":
		return t.description
	case t.unknownRecords > 0:
		return "JSON of some other kind"
	case t.damagedLines > 0 || t.lastLine != nil && t.lastLine.Err != nil:
		return "JSON that is damaged or cut off"
	case t.isBinary():
		return "binary data"
	case t.textLines > 0 || t.lastLine != nil:
		return "plain text"
	}
	return ""
}

// merelyLiesThere reports whether the file was found in a folder, under a name that does not promise a transcript.
func (t *textFile) merelyLiesThere() bool {
	extension := path.Ext(t.file.Path)
	return t.listed && t.description == "" && (extension == ".txt" || extension == ".log")
}
