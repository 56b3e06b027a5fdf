package redact

import (
	"encoding/json"
	"path"
	"strings"

	"banyan/core/transcript"
)

// Origins follows a session's steps, in order, to tell where the text of each came from.
// Its zero value is ready for the first step.
type Origins struct {
	results map[*transcript.Step]Origin // by call: what its result will hold
	typed   Origin                      // the output of the command that a person typed last
	// copies are the files into which a store was copied or printed, by their base names.
	copies map[string]layout
	// pending is what the commands that have not been seen to end may still print.
	pending map[*transcript.Agent]layout
}

// Of returns the origin of a step's text.
func (o *Origins) Of(ref transcript.StepRef, body *transcript.Body) Origin {
	if o.results == nil {
		o.results = map[*transcript.Step]Origin{}
		o.copies = map[string]layout{}
		o.pending = map[*transcript.Agent]layout{}
	}
	step := ref.Step()
	switch step.Kind {
	case transcript.Call:
		own, result := o.ofCall(ref, body)
		o.results[step] = result
		return own
	case transcript.Result:
		return o.ofResult(ref, body)
	case transcript.Command:
		o.typed = o.ofOutput(strings.TrimPrefix(body.Command, "!"))
	case transcript.Output:
		return o.typed
	case transcript.Hook:
		return o.ofOutput(body.Command).amidOutput()
	case transcript.Notice:
		return Origin{layouts: o.pending[ref.Agent], mixed: true}
	case transcript.Context, transcript.Unknown:
		return o.ofInput(body.Input).amidOutput() // a file that the client attached
	}
	return Origin{}
}

// ofCall returns the origins of a call's own text and of its result.
func (o *Origins) ofCall(ref transcript.StepRef, body *transcript.Body) (own, result Origin) {
	switch ref.Step().Tool {
	case transcript.Shell:
		result = o.ofOutput(body.Command)
		if body.Command == "" { // it writes to, or polls, a shell that is running
			result = storeOf(o.pending[ref.Agent]).amidOutput()
		}
	case transcript.Read:
		result = o.ofFile(body.Path)
	case transcript.Grep:
		result = o.ofFile(body.Path)
		if !result.isStore() {
			result = result.and(o.ofInput(body.Input))
		}
		result.mixed = true
	case transcript.Write, transcript.Edit:
		own = o.ofFile(body.Path)
		result = own.amidOutput()
	case transcript.Await:
		result = storeOf(o.pending[ref.Agent]).amidOutput()
	case transcript.OtherTool, transcript.MCP:
		own = o.ofInput(body.Input).amidOutput()
		result = o.ofInput(body.Input)
		if isStoreTool(ref.Step().Name) {
			result = result.and(storeOf(variables | settings))
		}
		result.mixed = true
	case transcript.WebFetch:
		result = o.ofFile(body.URL).amidOutput()
	case transcript.Glob, transcript.WebSearch:
		result.syntax = output
	}
	return own, result
}

func (o *Origins) ofResult(ref transcript.StepRef, body *transcript.Body) Origin {
	step := ref.Step()
	if step.Pair < 0 {
		return Origin{syntax: output}
	}
	call := &ref.Agent.Steps[step.Pair]
	origin := o.results[call]
	if !origin.isStore() {
		return origin
	}
	if step.Flags.Has(transcript.IsError | transcript.Denied) {
		origin.mixed = true
	}
	if step.Detail != nil && step.Detail.Overflow != nil {
		o.copies[step.Detail.Overflow.File] = origin.layouts
	}
	if call.Tool == transcript.Shell && body.Exit == nil {
		// It may run in the background, and then its result is a note that names a file for its output.
		o.pending[ref.Agent] |= origin.layouts
		for word := range strings.FieldsSeq(upTo(body.Text, 0, 1024)) {
			if word[0] == '/' && path.Ext(word) != "" {
				o.copies[path.Base(strings.TrimSuffix(word, "."))] = origin.layouts
				origin.mixed = true
			}
		}
	}
	return origin
}

func (o *Origins) ofFile(file string) Origin {
	if layouts := o.copies[path.Base(file)]; layouts != 0 {
		return storeOf(layouts)
	}
	return originOfFile(file)
}

// ofInput finds the stores and commands that the input of a tool of no known class names.
func (o *Origins) ofInput(input []byte) Origin {
	origin := Origin{syntax: output}
	if !json.Valid(input) {
		return origin
	}
	eachScalar(string(input), func(value scalar) {
		switch {
		case isCommandName(value.name):
			origin.layouts |= o.ofOutput(value.text).layouts
		case value.name != "" && len(value.text) < 512 && looksLikeFile(value.text):
			origin.layouts |= o.ofFile(value.text).layouts
		}
	})
	return origin
}

// isStoreTool reports whether a tool's name says that it reads secrets: get_secret_value, list_env_vars.
func isStoreTool(name string) bool {
	for _, word := range wordsOf(name[strings.LastIndex(name, "__")+1:]) {
		if word == "secret" || word == "secrets" || word == "credentials" || word == "env" {
			return true
		}
	}
	return false
}

// looksLikeFile tells ./credentials from the word credentials.
func looksLikeFile(word string) bool {
	return strings.ContainsAny(word, `./\`) && !strings.ContainsAny(word, "\n=(")
}
