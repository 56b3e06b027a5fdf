package codex

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"banyan/core/formats/calls"
	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// The names of the notes that are made from several fields.
const (
	goalNote       = "goal"
	assessmentNote = "approval review"
	rerouteNote    = "model changed"
	speechNote     = "voice"
)

const reviewCommand = "/review"

// goalUpdate notes a goal that is new or has a new status. Codex also logs it each time that its counts change.
func (r *reader) goalUpdate(goal jsonl.Value) {
	objective := goal.Get("objective")
	state := values.Join(transcript.KeyOf(objective.Bytes()), transcript.KeyOf(goal.Get("status").Bytes()))
	if state == r.goal || objective.Len() == 0 {
		return
	}
	r.goal = state
	r.note(transcript.Info, goalNote, objective)
	r.name(objective.String(), fromContext)
}

// assessment notes the verdict of the model that answers requests for approval in the user's place.
func (r *reader) assessment(event jsonl.Value) {
	if !event.Get("status").Is("in_progress") {
		r.note(transcript.Info, assessmentNote, event.Get("action"))
	}
}

// reroute notes that the API answered with another model than the one that was asked for.
func (r *reader) reroute(model jsonl.Value) {
	r.note(transcript.Info, rerouteNote, model)
	r.meter.model = cmp.Or(model.String(), r.meter.model)
}

// review notes the command that starts a code review, of which the file has no message.
func (r *reader) review(request jsonl.Value) {
	hint := request.Get("user_facing_hint")
	r.note(transcript.Command, reviewCommand, hint)
	r.name(reviewCommand+" "+hint.String(), fromContext)
}

// speech notes what was said in a voice conversation. The part that reaches the model comes as a message too.
func (r *reader) speech(item jsonl.Value) {
	if transcribed := item.Get("channels").Get("voice_transcript"); transcribed.Exists() {
		item = transcribed
	}
	if text := item.Get("text"); text.Len() > 0 {
		r.note(transcript.Info, speechNote, text)
	}
}

func decodeNote(name string, item gjson.Result) transcript.Body {
	switch name {
	case goalNote:
		return transcript.Body{Title: item.Get("goal.status").Str, Text: item.Get("goal.objective").Str}
	case assessmentNote:
		action := item.Get("action")
		subject := calls.CommandLine(values.Pick(action, "command", "argv", "files", "target", "tool_name", "@this"))
		verdict := strings.ReplaceAll(item.Get("status").Str, "_", " ")
		return transcript.Body{Text: strings.TrimSpace(verdict + ": " + subject + "\n" + item.Get("rationale").Str)}
	case rerouteNote:
		return transcript.Body{Text: item.Get("from_model").Str + " to " + item.Get("to_model").Str}
	case speechNote:
		said := values.Pick(item, "channels.voice_transcript", "@this")
		return transcript.Body{Text: said.Get("role").Str + ": " + said.Get("text").Str}
	}
	return values.Decode(item.Get("message"))
}
