package codex

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// Codex records no flag for a failed call: what it told the model is all there is.
var (
	failureStarts = []string{
		"Script failed", "apply_patch verification failed", "patch rejected", "failed to parse function arguments",
		"failed in sandbox", "execution error", "exec_command failed", "write_stdin failed", "unsupported call", "collab ",
	}
	refusalStarts = []string{"exec command rejected by user", "patch rejected by user", "rejected by user"}
	headerStarts  = []string{"Exit code: ", "Chunk ID: ", "Wall time", "Script ", "Command: "}
	exitLabels    = []string{"Exit code: ", "Process exited with code "}
)

// wrapperStart opens the JSON in which older versions wrap a command's output.
const wrapperStart = `{"output":`

func startsWithAny(text string, starts []string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}

// unframe takes off the header or the JSON that Codex puts around what a command printed.
func unframe(text string) (printed string, exit *int) {
	if strings.HasPrefix(text, wrapperStart) {
		if code := gjson.Get(text, "metadata.exit_code"); code.Exists() {
			return gjson.Get(text, "output").Str, new(int(code.Int()))
		}
	}
	if !startsWithAny(text, headerStarts) {
		return text, nil
	}
	header, printed, framed := strings.Cut(text, "\nOutput:")
	if !framed {
		return text, nil
	}
	for line := range strings.SplitSeq(header, "\n") {
		for _, label := range exitLabels {
			if digits, ok := strings.CutPrefix(line, label); ok {
				if code, err := strconv.Atoi(digits); err == nil {
					exit = &code
				}
			}
		}
	}
	return strings.TrimLeft(printed, "\n"), exit
}

// outputFlags tells a failure from the two ends of an output, without unescaping the rest.
func outputFlags(output jsonl.Value) transcript.Flags {
	head := values.Head(output, 200)
	if strings.HasPrefix(head, wrapperStart) {
		raw := output.Bytes()
		if _, code, ok := bytes.Cut(raw[max(len(raw)-80, 0):], []byte(`\"exit_code\":`)); ok &&
			!bytes.HasPrefix(bytes.TrimSpace(code), []byte("0")) {
			return transcript.IsError
		}
		return 0
	}
	if startsWithAny(head, refusalStarts) {
		return transcript.IsError | transcript.Denied
	}
	if _, exit := unframe(head); exit != nil && *exit != 0 || startsWithAny(head, failureStarts) {
		return transcript.IsError
	}
	return 0
}

// wallTime is the milliseconds that a command ran by its output's header or wrapper, or 0 if neither says.
func wallTime(output jsonl.Value) int64 {
	text := values.Decode(gjson.ParseBytes(output.Raw())).Text
	var stated string
	if strings.HasPrefix(text, wrapperStart) {
		stated = gjson.Get(text, "metadata.duration_seconds").Raw
	} else if startsWithAny(text, headerStarts) {
		header, _, _ := strings.Cut(text, "\nOutput:")
		_, stated, _ = strings.Cut(header, "Wall time")
		stated, _, _ = strings.Cut(stated, " seconds")
	}
	seconds, err := strconv.ParseFloat(strings.TrimLeft(stated, ": "), 32)
	if err != nil {
		return 0
	}
	return max(1, int64(seconds*1000))
}

// printedDigest leaves out the header, whose wall time differs between two reads of the same text.
func printedDigest(output jsonl.Value) transcript.Key {
	printed, _ := unframe(values.Decode(gjson.ParseBytes(output.Raw())).Text)
	return transcript.KeyOf(strings.TrimSpace(printed))
}

// unquote returns the text of an object's key as written.
func unquote(key []byte) string { return gjson.Parse(`"` + string(key) + `"`).Str }
