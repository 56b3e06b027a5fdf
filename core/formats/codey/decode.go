package codey

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/transcript"
)

// exitStart opens the last line of a command's output, if the command failed.
const exitStart = "[exit code: "

func decode(e *transcript.Event, records []string) transcript.Body {
	block := gjson.Parse(records[0])
	body := values.Decode(values.Pick(block, "text", "result"))
	switch e.Kind {
	case transcript.Unknown:
		return values.Unknown(records[0])
	case transcript.Compaction, transcript.Interrupt:
		return transcript.Body{}
	case transcript.Call:
		body = calls.Decode(e.Tool, block.Get("params"))
	case transcript.Result:
		switch e.Name {
		case "shell":
			body.Text, body.Exit = cutExit(body.Text)
		case "read_file":
			body.Text, body.FirstLine = values.Unnumber(body.Text)
		case "get_agent":
			if _, answer, finished := strings.Cut(body.Text, "] [Finished]:"); finished {
				body.Report = strings.TrimSpace(answer)
			}
		}
	}
	body.CallID = block.Get("call_id").Str
	return body
}

func cutExit(output string) (string, *int) {
	at := strings.LastIndex(output, exitStart)
	if at < 0 {
		return output, nil
	}
	code, err := strconv.Atoi(strings.TrimSuffix(output[at+len(exitStart):], "]"))
	if err != nil {
		return output, nil
	}
	return output[:at], &code
}
