package analysis

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"banyan/core/text"
	"banyan/core/transcript"
)

const (
	mostErrorsRead = 100 // of the calls of one finding
	mostErrorLines = 20  // of one result
	errorLength    = 160
)

var errorWords = []string{
	"error", "fatal", "fail", "panic", "denied", "refused", "timed out", "timeout", "not found", "no such", "cannot",
	"can't", "couldn't", "could not", "unable",
}

func tellsOfError(line string) bool {
	lower := strings.ToLower(line)
	if strings.Contains(lower, " 0 fail") || strings.HasSuffix(lower, " ok") {
		return false // a test runner's good news
	}
	return slices.ContainsFunc(errorWords, func(word string) bool { return strings.Contains(lower, word) })
}

// errorLines returns the lines of a failed call's result that tell of an error, or else its last line.
// It returns none if the result was left out or cannot be read.
func errorLines(call transcript.StepRef) []string {
	if call.Step().Kind != transcript.Call {
		return nil
	}
	body, _ := resultOf(call).Body()
	var lines []string
	last := ""
	if body.Exit != nil {
		last = fmt.Sprint("exit status ", *body.Exit)
	}
	for line := range strings.Lines(text.StripEscapes(body.Text)) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		last = line
		if len(lines) < mostErrorLines && tellsOfError(line) {
			lines = append(lines, line)
		}
	}
	if lines == nil && last != "" {
		return []string{last}
	}
	return lines
}

// sharedError finds the error line that most of some failed calls have, numbers aside, and the calls that have it.
// So a line that names a temporary file loses to one that is the same each time.
func sharedError(failed []transcript.StepRef) (line string, calls []transcript.StepRef) {
	var lines []string
	callsWith := map[string][]transcript.StepRef{}
	for _, call := range failed {
		for _, line := range errorLines(call) {
			key := withoutDigits(line)
			if callsWith[key] == nil {
				lines = append(lines, line)
			}
			if known := callsWith[key]; len(known) == 0 || known[len(known)-1] != call {
				callsWith[key] = append(known, call)
			}
		}
	}
	for _, candidate := range lines {
		if with := callsWith[withoutDigits(candidate)]; len(with) > len(calls) {
			line = candidate
			calls = with
		}
	}
	return text.Line(line, errorLength), calls
}

func withoutDigits(line string) string {
	return strings.Join(strings.FieldsFunc(line, unicode.IsDigit), "")
}
