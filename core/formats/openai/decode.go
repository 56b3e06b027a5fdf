package openai

import (
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/transcript"
)

func decode(e *transcript.Event, records []string) transcript.Body {
	record := gjson.Parse(records[0])
	switch e.Kind {
	case transcript.Unknown:
		return values.Unknown(records[0])
	case transcript.Thinking:
		return values.Decode(values.Pick(record, "reasoning_content", "reasoning"))
	case transcript.Call:
		body := calls.Decode(e.Tool, values.Pick(record, "function.arguments", "arguments"))
		body.CallID = record.Get("id").Str
		return body
	case transcript.Result:
		body := decodeResult(record.Get("content"))
		body.CallID = record.Get("tool_call_id").Str
		return body
	}
	return values.Decode(values.Pick(record, "content", "refusal"))
}

// decodeResult unwraps a result that was encoded as a JSON string, and sets apart the reminder that may follow it.
func decodeResult(output gjson.Result) transcript.Body {
	body := values.Decode(output)
	first := values.Pick(output, "0.text", "@this").Str
	if strings.HasPrefix(first, `"`) && gjson.Valid(first) {
		body.Note = strings.TrimSpace(strings.TrimPrefix(body.Text, first))
		body.Text = gjson.Parse(first).Str
	}
	if answer, framed := strings.CutPrefix(body.Text, answerStart); framed {
		body.Report = answer
	}
	return body
}
