package jsonl

import (
	"bytes"
	"errors"
	"sync"
)

// Fault is a stretch of input that is no record.
type Fault struct {
	Line           int
	Offset, Length int64
	Err            error // nil for a line of plain text
}

// Scanner splits chunks of input into records: objects, or arrays of objects. A record lies on one
// line, unless its first line holds nothing but its opening bracket.
type Scanner struct {
	// OnRecord gets each record, which is valid only during the call, and its line from 1.
	OnRecord func(record Value, line int)
	// OnFault gets what lies between records, blank space and NUL padding aside.
	OnFault func(Fault)

	pending    []byte // the start of a record that has not ended
	offset     int64  // of pending, or of the next chunk
	line       int    // lines ended so far
	retry      int    // size that pending must reach before an indented record is tried again
	discarding bool   // inside a line that is too long
	inPrintout bool   // at the start of a line that may be more of a printed object: see isPrintout
}

var tapes = sync.Pool{New: func() any { return new(tape) }}

// Feed takes the next bytes. It keeps no reference to them.
func (s *Scanner) Feed(chunk []byte) {
	if len(s.pending) > 0 || s.discarding {
		chunk = s.finishLine(chunk)
		if len(chunk) == 0 {
			return
		}
	}
	if len(s.pending) > 0 {
		s.pending = append(s.pending, chunk...)
		s.drain(false)
		return
	}
	used := s.lines(chunk[:bytes.LastIndexByte(chunk, '\n')+1], false)
	s.pending = append(s.pending, chunk[used:]...)
	s.retry = 2 * len(s.pending)
	s.bound()
}

// finishLine moves the rest of the current line from chunk to pending, so that the lines after it are not copied.
func (s *Scanner) finishLine(chunk []byte) (rest []byte) {
	end := bytes.IndexByte(chunk, '\n')
	switch {
	case s.discarding && end < 0:
		s.offset += int64(len(chunk))
		return nil
	case s.discarding:
		s.offset = s.offset + int64(end)
		s.discarding = false
		return chunk[end:]
	case end < 0:
		s.pending = append(s.pending, chunk...)
		s.bound()
		return nil
	}
	s.pending = append(s.pending, chunk[:end+1]...)
	s.drain(false)
	return chunk[end+1:]
}

// drain reads the whole lines in pending. An indented record is tried again only when pending has
// doubled, which keeps the work linear.
func (s *Scanner) drain(now bool) {
	if now || len(s.pending) >= s.retry || !indented(s.pending) {
		used := s.lines(s.pending[:bytes.LastIndexByte(s.pending, '\n')+1], false)
		s.pending = s.pending[:copy(s.pending, s.pending[used:])]
		s.retry = min(2*len(s.pending), MaxRecord)
	}
	s.bound()
}

func (s *Scanner) bound() {
	if len(s.pending) > MaxRecord {
		s.OnFault(Fault{Line: s.line + 1, Offset: s.offset, Length: int64(len(s.pending)), Err: errLong})
		s.line += bytes.Count(s.pending, []byte{'\n'})
		s.offset += int64(len(s.pending))
		s.pending = nil
		s.discarding = true
	}
}

// Flush reads the records on a last line that has no end yet. What is left over is returned and not
// passed to OnFault, as more input may complete it.
func (s *Scanner) Flush() (Fault, bool) {
	if len(s.pending) > 0 {
		s.drain(true)
	}
	s.pending = bytes.Clone(s.pending[s.lines(s.pending, true):])
	left := bytes.TrimRight(s.pending, blank)
	fault := Fault{Line: s.line + 1, Offset: s.offset, Length: int64(len(left))}
	if len(left) > 0 && (left[0] == '{' || indented(left)) && !isPrintout(left) {
		fault.Err = errShort
	}
	return fault, len(left) > 0
}

const blank = " \t\r\n\x00"

var bom = []byte("\ufeff")

// indented reports whether data starts with a bracket that is alone on its line.
func indented(data []byte) bool {
	i := skipSpace(data, 1, false)
	return i < len(data) && data[i] == '\n' && (data[0] == '{' || data[0] == '[')
}

// opens reports whether data starts as a record does.
func opens(data []byte) bool {
	if data[0] == '[' {
		i := skipSpace(data, 1, indented(data))
		return i == len(data) || data[i] == '{'
	}
	return data[0] == '{'
}

// lines reads data, which ends with a line unless it is the tail, and returns how much it used.
func (s *Scanner) lines(data []byte, tail bool) int {
	t := tapes.Get().(*tape)
	i := 0
	for i < len(data) {
		c := data[i]
		if s.inPrintout && (c == ' ' || c == '\t') {
			used := s.printedLine(t, data[i:], s.offset+int64(i))
			if used == 0 {
				break
			}
			i += used
			continue
		}
		s.inPrintout = false
		if c <= ' ' && (c == '\n' || c == '\r' || c == ' ' || c == '\t' || c == 0) {
			if c == '\n' {
				s.line++
			}
			i++
			continue
		}
		if c == bom[0] && bytes.HasPrefix(data[i:], bom) { // files joined with cat keep theirs
			i += len(bom)
			continue
		}
		used := s.next(t, data[i:], s.offset+int64(i), tail)
		if used == 0 {
			break
		}
		i += used
	}
	t.data = nil
	tapes.Put(t)
	s.offset += int64(i)
	return i
}

// next reads the record or the fault at the start of data. It returns 0 if that needs more input.
func (s *Scanner) next(t *tape, data []byte, offset int64, tail bool) int {
	var err error
	end := 0
	multiline := indented(data)
	if opens(data) {
		end, err = t.record(data[:min(len(data), MaxRecord)], multiline)
		if err == nil {
			t.offset = offset
			s.OnRecord(Value{t, 0}, s.line+1)
			if multiline {
				s.line += bytes.Count(data[:end], []byte{'\n'})
			}
			return end
		}
		if errors.Is(err, errShort) && len(data) > MaxRecord {
			err = errLong
		}
	}
	if tail || multiline && errors.Is(err, errShort) {
		return 0
	}
	if errors.Is(err, errSyntax) && isPrintout(data) {
		used := s.printedLine(t, data, offset)
		s.inPrintout = s.inPrintout && multiline
		return used
	}
	// A damaged indented record is given up as far as the line where it went wrong.
	from := 0
	if multiline {
		from = bytes.LastIndexByte(data[:end], '\n') + 1
		if from == end {
			from = max(from-1, 0)
		}
	}
	end = from + bytes.IndexByte(data[from:], '\n')
	if !multiline && !errors.Is(err, ErrLimit) {
		end = spliced(t, data[:end])
	}
	if errors.Is(err, errShort) {
		err = errSyntax
	}
	s.OnFault(Fault{Line: s.line + 1, Offset: offset, Length: int64(len(bytes.TrimRight(data[:end], blank))), Err: err})
	s.line += bytes.Count(data[:end], []byte{'\n'})
	return end
}

// spliced returns where whole records start that run to the end of a damaged line, or the line's length.
// It walks back from the end, matching braces, so that it is linear however the line is made.
func spliced(t *tape, line []byte) int {
	start := len(line)
	for {
		rest := bytes.TrimRight(line[:start], blank)
		at := opening(rest)
		if at <= 0 {
			return start
		}
		end, err := t.record(rest[at:], false)
		if err != nil || at+end != len(rest) {
			return start
		}
		// After a colon, comma or bracket stands a member of the cut record, unless it is shaped like a record.
		before := bytes.TrimRight(rest[:at], " ")
		isMember := len(before) > 0 && bytes.IndexByte([]byte(":,["), before[len(before)-1]) >= 0
		if isMember && !stamped(Value{t, 0}) {
			return start
		}
		start = at
	}
}

// stamped reports whether an object has a type and a time or id of its own, as log records do and their members do not.
func stamped(v Value) bool {
	return v.Get("type").IsString() && (v.Get("timestamp").Exists() || v.Get("uuid").Exists())
}

// opening returns the index of the brace that the last byte of data closes, or -1.
func opening(data []byte) int {
	if len(data) == 0 || data[len(data)-1] != '}' {
		return -1
	}
	depth := 0
	quoted := false
	for i := len(data) - 1; i >= 0; i-- {
		switch c := data[i]; {
		case c == '"':
			j := i
			for j > 0 && data[j-1] == '\\' {
				j--
			}
			quoted = quoted != ((i-j)&1 == 0)
			i = j
		case quoted:
		case c == '}':
			depth++
		case c == '{':
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

// Parse calls use with the object or array that data holds, and reports whether there was one.
func Parse(data []byte, use func(Value)) bool {
	data = bytes.TrimSpace(data)
	if len(data) == 0 || len(data) > MaxRecord || data[0] != '{' && data[0] != '[' {
		return false
	}
	t := tapes.Get().(*tape)
	defer tapes.Put(t)
	end, err := t.record(data, true)
	ok := err == nil && end == len(data)
	t.offset = 0
	if ok {
		use(Value{t, 0})
	}
	t.data = nil
	return ok
}
