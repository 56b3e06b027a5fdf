package analysis

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"banyan/core/render"
	"banyan/core/source"
	"banyan/core/text"
	"banyan/core/transcript"
)

// Only the longest commands are read from their files. The rest go under their tool's name.
const (
	maxNamedCommands = 500
	namedCommandMs   = 250
)

// Wait is the wall time that went to one tool or command.
type Wait struct {
	Name    string
	Command bool // Name is a command and not a tool
	Ms      int64
	Calls   []CallTime // longest first
}

// Waits groups calls, which come longest first, by tool or command. The longest group is first.
// Its only error is ctx's.
func (t *Timeline) Waits(ctx context.Context, calls []CallTime) ([]Wait, error) {
	type key struct {
		name    string
		command bool
	}
	var waits []Wait
	indexOf := map[key]int{}
	for i, c := range calls {
		k := key{name: render.Label(c.Call.Step())}
		if step := c.Call.Step(); step.Tool == transcript.Shell && i < maxNamedCommands && took(c.Call) >= namedCommandMs {
			if err := source.Pause(ctx); err != nil {
				return nil, err
			}
			if name := t.program(step); name != "" {
				k = key{name, true}
			}
		}
		if _, ok := indexOf[k]; !ok {
			indexOf[k] = len(waits)
			waits = append(waits, Wait{Name: k.name, Command: k.command})
		}
		w := &waits[indexOf[k]]
		w.Ms += c.Ms
		w.Calls = append(w.Calls, c)
	}
	slices.SortStableFunc(waits, func(x, y Wait) int { return cmp.Compare(y.Ms, x.Ms) })
	return waits, nil
}

// program names a shell call's command, or returns "" if that was left out or cannot be read.
func (t *Timeline) program(call *transcript.Step) string {
	input := cmp.Or(call.Digest, call.ID)
	name, ok := t.programs[input]
	if !ok {
		body, _ := call.Body()
		name = program(body.Command)
		t.programs[input] = name
	}
	return name
}

var (
	// setUpCommands prepare for the command that matters, or only pause before it.
	setUpCommands = []string{"cd", "export", "source", ".", "set", "echo", "sleep", "for", "done", "fi", "#"}
	// wrappers run the command that follows them.
	wrappers = []string{
		"sudo", "time", "timeout", "env", "nice", "exec", "do", "then", "if", "while", "until", "!", "-c", "--command",
	}
	// runners take the name of a script after "run".
	runners = []string{"npm", "pnpm", "yarn", "bun", "uv", "poetry"}
)

// program names a shell command by its program and subcommand: "gh run", "cargo test", "npm run build".
func program(command string) string {
	name := ""
	for part := range strings.FieldsFuncSeq(command[:min(len(command), 2000)], func(r rune) bool {
		return strings.ContainsRune(";&|\n()", r)
	}) {
		words := strings.Fields(part)
		for len(words) > 0 && (slices.Contains(wrappers, words[0]) || strings.Contains(words[0], "=") ||
			words[0][0] >= '0' && words[0][0] <= '9') {
			words = words[1:]
		}
		switch {
		case len(words) == 0:
		case !slices.Contains(setUpCommands, words[0]):
			return text.Line(withSubcommand(words), 60)
		case name != "sleep":
			name = words[0]
		}
	}
	return name
}

func withSubcommand(words []string) string {
	name, count := path.Base(words[0]), 1
	if slices.Contains(runners, name) && len(words) > 1 && words[1] == "run" {
		count = 2
	}
	for _, word := range words[1:min(len(words), 1+count)] {
		if word[0] == '-' || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-:") != "" {
			break
		}
		name += " " + word
	}
	return name
}
