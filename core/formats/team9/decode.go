package team9

import (
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/transcript"
)

func decode(e *transcript.Event, records []string) transcript.Body {
	event := gjson.Parse(records[0])
	eventType := event.Get("type").Str
	known, ok := kinds[eventType]
	switch {
	case e.Kind == transcript.Unknown:
		return values.Unknown(records[0])
	case !ok: // a failed step's error
		return values.Decode(event)
	}
	text := event.Get(known.member)
	body := values.Decode(text)
	switch eventType {
	case "LLM_TOOL_CALL":
		body = calls.Decode(e.Tool, text)
	case "LLM_SKILL_CALL":
		body = calls.Decode(transcript.OtherTool, text)
		body.Title = event.Get("skillName").Str
	case "LLM_SUBAGENT_SPAWN":
		body.Input = calls.Decode(transcript.OtherTool, event.Get("config")).Input
	case "SUBAGENT_RESULT":
		body.Report = values.Pick(text, "lastResponse", "error").String()
	case "TASK_COMPLETED":
		body.Title = event.Get("summary").Str
	case "TOOL_RESULT":
		if failure := text.Get("error").Str; failure != "" && len(text.Map()) == 1 {
			body.Text = failure
		}
	}
	details := values.Pick(
		event, "errorDetails", "partialResult", "neededInfo", "taskContext", "attachments",
	)
	if details.Exists() {
		body.Note = strings.TrimSpace(details.String())
	}
	body.CallID = values.Pick(event, "callId", "subAgentId").Str
	return body
}
