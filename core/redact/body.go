package redact

import "banyan/core/transcript"

// LearnBody is Learn for a step's content. origin is what Origins gave for the step.
func (r *Redactor) LearnBody(body *transcript.Body, origin Origin) {
	r.LearnID(body.CallID)
	eachText(body, origin, func(text *string, origin Origin) { r.learnText(*text, origin) })
	r.learnJSON(body.Input, origin)
}

// Body replaces in each text of a step's content. It changes the lists that body holds.
func (r *Redactor) Body(body *transcript.Body, origin Origin) {
	eachText(body, origin, func(text *string, origin Origin) { *text = r.text(*text, origin) })
	body.CallID = r.Text(body.CallID)
	if len(body.Input) > 0 {
		body.Input = r.json(body.Input, origin)
	}
}

// eachText gives each text its origin. A field that it does not know is of unknown origin, and is still visited.
func eachText(body *transcript.Body, origin Origin, visit func(*string, Origin)) {
	var edits map[*string]Origin
	if len(body.Edits) > 0 {
		edits = map[*string]Origin{}
	}
	for i := range body.Edits {
		change := &body.Edits[i]
		file := origin
		if change.Path != "" {
			file = originOfFile(change.Path).with(origin.layouts)
		}
		edits[&change.Old] = file
		edits[&change.New] = file
		edits[&change.Patch] = file
	}
	for _, text := range body.Texts() {
		switch {
		case *text == "":
		case text == &body.Text:
			visit(text, origin)
		case text == &body.Command:
			visit(text, Origin{syntax: commandLine})
		default:
			visit(text, edits[text])
		}
	}
}
