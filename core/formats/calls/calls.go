// Package calls maps the tool names and arguments that agent frameworks have in common to the model's classes of tool.
package calls

import (
	"strings"

	"banyan/core/formats/values"
	"banyan/core/jsonl"
	"banyan/core/transcript"
)

// What frameworks call each argument, in order of preference.
var (
	commandArgs = []string{"command", "cmd"}
	pathArgs    = []string{"file_path", "filePath", "notebook_path", "path", "dir_path"}
	patternArgs = []string{"pattern", "query"}
	oldArgs     = []string{"old_string", "oldString"}
	newArgs     = []string{"new_string", "newString", "new_source"}
	todoArgs    = []string{"todos", "plan"}
	briefArgs   = []string{"prompt", "task", "instructions", "message", "items"}
	titleArgs   = []string{"description", "label", "task_name"}
	typeArgs    = []string{"subagent_type", "subagentType", "agent_type", "agentType", "subagent_key"}
)

// Classify returns the class that a tool's name suggests, in any case and with or without underscores.
func Classify(name string) transcript.Tool {
	if strings.HasPrefix(name, "mcp__") {
		return transcript.MCP
	}
	switch strings.ReplaceAll(strings.ToLower(name), "_", "") {
	case "bash", "shell", "shellcommand", "execcommand", "localshell", "container.exec", "cmdrunner", "runcommand":
		return transcript.Shell
	case "read", "readfile", "viewimage":
		return transcript.Read
	case "write", "writefile":
		return transcript.Write
	case "edit", "editfile", "multiedit":
		return transcript.Edit
	case "grep", "grepfiles":
		return transcript.Grep
	case "glob":
		return transcript.Glob
	case "websearch":
		return transcript.WebSearch
	case "webfetch", "fetchurl", "fetchhtml":
		return transcript.WebFetch
	case "todowrite", "updateplan":
		return transcript.Todo
	case "askuserquestion", "requestuserinput":
		return transcript.Ask
	case "exitplanmode":
		return transcript.Plan
	case "skill":
		return transcript.Skill
	case "task", "agent", "spawnagent", "spawnsubagent":
		return transcript.Delegate
	case "wait", "waitagent", "getagent", "getbackgroundtask", "taskoutput":
		return transcript.Await
	}
	return transcript.OtherTool
}

// fits reports whether the input has what the class's view needs.
// A name alone may mean anything in a home-made framework.
func fits(tool transcript.Tool, input jsonl.Value) bool {
	switch tool {
	case transcript.Shell:
		return values.First(input, commandArgs...).Exists()
	case transcript.Read:
		return values.First(input, pathArgs...).IsString()
	case transcript.Write:
		return fits(transcript.Read, input) && input.Get("content").IsString()
	case transcript.Edit:
		return fits(transcript.Read, input) && (values.First(input, newArgs...).IsString() || input.Get("edits").IsArray())
	case transcript.Grep, transcript.Glob, transcript.WebSearch:
		return values.First(input, patternArgs...).IsString()
	case transcript.WebFetch:
		return input.Get("url").IsString()
	case transcript.Todo:
		return values.First(input, todoArgs...).IsArray()
	case transcript.Ask:
		return input.Get("questions").IsArray()
	case transcript.Delegate:
		return values.First(input, briefArgs...).Exists()
	}
	return true
}

// Index fills in a call from its input: its Tool, which is the given one if the input fits it, Size, Digest and paths.
func Index(e *transcript.Event, tool transcript.Tool, input jsonl.Value) {
	if !fits(tool, input) {
		tool = transcript.OtherTool
	}
	e.Kind = transcript.Call
	e.Tool = tool
	e.Digest, e.Size = values.Fingerprint(input)
	if tool == transcript.Read || tool == transcript.Write || tool == transcript.Edit {
		if e.Detail == nil {
			e.Detail = new(transcript.Detail)
		}
		e.Detail.Paths = []string{values.First(input, pathArgs...).String()}
	}
}

// Arguments calls use with a call's input, which OpenAI's APIs give as JSON inside a string.
// A string that holds no JSON is passed as it is.
func Arguments(v jsonl.Value, use func(input jsonl.Value)) {
	if !v.IsString() || !jsonl.Parse(v.AppendText(make([]byte, 0, len(v.Bytes()))), use) {
		use(v)
	}
}

// Delegation returns what a Delegate call's input says of the agent that it starts.
func Delegation(call string, input jsonl.Value) (transcript.Request, transcript.Profile) {
	brief := values.First(input, briefArgs...)
	return transcript.Request{Call: call, Brief: values.Digest(brief)}, transcript.Profile{
		Subject:     transcript.Subject{Call: call},
		Type:        values.First(input, typeArgs...).String(),
		Description: values.First(input, titleArgs...).String(),
		Opening:     transcript.FirstLine(values.Opening(brief)),
		Model:       input.Get("model").String(),
	}
}

// MCPLabel turns the name that clients give a server's tool, mcp__github__get_issue, into "github › get_issue".
func MCPLabel(name string) string {
	return strings.ReplaceAll(strings.TrimPrefix(name, "mcp__"), "__", " › ")
}
