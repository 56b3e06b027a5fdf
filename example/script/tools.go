package script

import (
	"fmt"
	"path"
	"strings"
	"time"
)

// Quick is how long Read, Write and Edit take.
const Quick = 20 * time.Millisecond

// Call adds a tool call to the response and returns its id. Several calls in a row run in parallel.
func (a *Agent) Call(tool string, input Object) string {
	id := "toolu_" + a.session.hex()
	a.add(`{"type":"tool_use","id":"` + id + `","name":` + encode(tool) + `,"input":` + encode(input) + `}`)
	return id
}

// Result answers a call now.
func (a *Agent) Result(call, text string) { a.result(call, text, false, nil) }

// Error answers a call with an error now.
func (a *Agent) Error(call, text string) { a.result(call, text, true, "Error: "+text) }

// Tool is a call and its result.
func (a *Agent) Tool(tool string, input Object, result string, took time.Duration) {
	call := a.Call(tool, input)
	a.Wait(took)
	a.Result(call, result)
}

// Bash runs a command, which fails unless exit is 0.
func (a *Agent) Bash(command, output string, exit int, took time.Duration) {
	call := a.Call("Bash", Object{"command": command})
	a.Wait(took)
	if exit != 0 {
		a.Error(call, fmt.Sprintf("Exit code %d\n%s", exit, output))
		return
	}
	a.result(call, output, false, Object{"stdout": output, "stderr": "", "interrupted": false})
}

// Read reads a file that holds content. A relative path lies in the project.
func (a *Agent) Read(file, content string) {
	file = a.session.resolve(file)
	a.session.disk[file] = content
	call := a.Call("Read", Object{"file_path": file})
	a.Wait(Quick)
	var numbered strings.Builder
	count := 0
	for line := range strings.Lines(content) {
		count++
		fmt.Fprintf(&numbered, "%d\t%s", count, line)
	}
	a.result(call, numbered.String(), false, Object{
		"type": "text",
		"file": Object{"filePath": file, "content": content, "numLines": count, "startLine": 1, "totalLines": count},
	})
}

// Write creates a file.
func (a *Agent) Write(file, content string) {
	file = a.session.resolve(file)
	a.session.disk[file] = content
	call := a.Call("Write", Object{"file_path": file, "content": content})
	a.Wait(Quick)
	a.result(call, "Created "+file, false, Object{
		"type": "create", "filePath": file, "content": content, "structuredPatch": []Object{},
	})
}

// Edit replaces from with to. Its result has line numbers if the file was read or written before.
func (a *Agent) Edit(file, from, to string) {
	file = a.session.resolve(file)
	call := a.Call("Edit", Object{"file_path": file, "old_string": from, "new_string": to})
	a.Wait(Quick)
	detail := Object{"filePath": file, "oldString": from, "newString": to}
	if before, after, found := strings.Cut(a.session.disk[file], from); found {
		a.session.disk[file] = before + to + after
		detail["structuredPatch"] = []Object{hunk(before+from+after, before+to+after)}
	}
	a.result(call, "Updated "+file, false, detail)
}

// hunk describes the one run of lines in which two texts differ.
func hunk(before, after string) Object {
	const context = 3
	from := strings.Split(strings.TrimSuffix(before, "\n"), "\n")
	to := strings.Split(strings.TrimSuffix(after, "\n"), "\n")
	head := 0
	tail := 0
	shorter := min(len(from), len(to))
	for head < shorter && from[head] == to[head] {
		head++
	}
	for head+tail < shorter && from[len(from)-1-tail] == to[len(to)-1-tail] {
		tail++
	}
	first := max(0, head-context)
	cut := max(0, tail-context)
	var lines []string
	mark := func(sign string, texts []string) {
		for _, text := range texts {
			lines = append(lines, sign+text)
		}
	}
	mark(" ", from[first:head])
	mark("-", from[head:len(from)-tail])
	mark("+", to[head:len(to)-tail])
	mark(" ", from[len(from)-tail:len(from)-cut])
	return Object{
		"oldStart": first + 1, "oldLines": len(from) - cut - first, "newStart": first + 1, "newLines": len(to) - cut - first,
		"lines": lines,
	}
}

func (s *Session) resolve(file string) string {
	if path.IsAbs(file) {
		return file
	}
	return path.Join(s.Project, file)
}

func (a *Agent) result(call, text string, failed bool, detail any) {
	more := ""
	if detail != nil {
		more = `,"toolUseResult":` + encode(detail)
	}
	a.user(
		fmt.Sprintf(`[{"tool_use_id":"%s","type":"tool_result","content":%s,"is_error":%t}]`, call, encode(text), failed),
		len(text), more,
	)
}
