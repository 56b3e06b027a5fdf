package jsonl

import (
	"bytes"
	"regexp"
)

// printoutStart matches an opening brace whose first key is bare or in single quotes. No JSON record starts so,
// wherever it was cut.
var printoutStart = regexp.MustCompile(`^(\[\s*)?\{\s*([\w$]+:\s|'|\[Symbol)`)

// isPrintout reports whether data starts with an object as console.log or Python's print writes it. Telemetry does
// that between the lines of a stream. It is log text, and no record is lost with it:
//
//	{
//	  body: 'api_request'
//	}
func isPrintout(data []byte) bool {
	if !indented(data) {
		data, _, _ = bytes.Cut(data, []byte{'\n'})
	}
	return printoutStart.Match(data)
}

// printedLine reports a line of a printout as text, and returns how much it used: 0 if the line has not ended.
// A record that another writer put at the end of the line is left to be read, and ends the printout.
func (s *Scanner) printedLine(t *tape, data []byte, offset int64) int {
	line, _, ended := bytes.Cut(data, []byte{'\n'})
	if !ended {
		return 0
	}
	end := spliced(t, line)
	if end < len(line) && !startsStamped(t, line[end:]) {
		end = len(line)
	}
	if text := bytes.TrimRight(line[:end], blank); len(text) > 0 {
		s.OnFault(Fault{Line: s.line + 1, Offset: offset, Length: int64(len(text))})
	}
	s.inPrintout = end == len(line)
	if !s.inPrintout {
		return end
	}
	s.line++
	return end + 1
}

func startsStamped(t *tape, data []byte) bool {
	_, err := t.record(data, false)
	return err == nil && stamped(Value{t, 0})
}
