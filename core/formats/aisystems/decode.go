package aisystems

import (
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/transcript"
)

func decode(e *transcript.Event, records []string) transcript.Body {
	if e.Kind == transcript.Unknown {
		return values.Unknown(records[0])
	}
	block, streamed := merge(records)
	var body transcript.Body
	switch {
	case e.Tool == transcript.Delegate:
		body = calls.Decode(e.Tool, block["task"])
		if body.Text == "" {
			body.Text = block["prompt"].Str
		}
		if body.Title == "" {
			body.Title = block["description"].Str
		}
	case e.Kind == transcript.Call:
		body = calls.Decode(e.Tool, block["input"])
	case e.Kind == transcript.Result:
		body = values.Decode(block["output"])
		if calls.Classify(e.Name) == transcript.Read {
			body.Text, body.FirstLine = values.Unnumber(body.Text)
		}
	default:
		body = values.Decode(block["content"])
		body.Text += streamed
	}
	body.CallID = block["toolUseId"].Str
	return body
}

// merge lays a block's updates over it, and joins its deltas. Members that the shapes name differently get one name.
func merge(records []string) (block map[string]gjson.Result, streamed string) {
	block = map[string]gjson.Result{}
	var deltas strings.Builder
	for _, run := range records {
		gjson.ForEachLine(run, func(record gjson.Result) bool {
			if !record.IsObject() {
				block["output"] = record
				return false
			}
			update := values.Pick(record, "payload", "@this")
			if delta := update.Get("delta"); delta.Exists() {
				deltas.WriteString(delta.Str)
				return true
			}
			values.Pick(update, "block", "updates", "@this").ForEach(func(name, value gjson.Result) bool {
				switch {
				case name.Str == "message" || name.Str == "error":
					name.Str = "content"
				case name.Str == "input" && value.IsObject():
					block["task"] = value
				case name.Str == "input" && value.Str != "":
					block["prompt"] = value
				}
				if value.Type != gjson.Null && value.Raw != `""` {
					block[name.Str] = value
				}
				return true
			})
			return true
		})
	}
	return block, deltas.String()
}
