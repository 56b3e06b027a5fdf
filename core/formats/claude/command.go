package claude

import (
	"strings"

	"banyan/core/transcript"
)

// A slash command is the user's request if it sets the model to work, as /init and skills do. One that the client
// answers itself, such as /model opus, names only a session that has nothing better. Which sort a command is shows
// in what follows it, since anyone can define one.

// noteCommand remembers a command that was typed before any request.
func (t *thread) noteCommand(command string) {
	t.command = ""
	isShellOrMemory := strings.HasPrefix(command, "!") || strings.HasPrefix(command, "#")
	clears := isClear(command) || command == "clear" // 1.0 logs a command without its slash
	if t.Opening != "" || isShellOrMemory || clears {
		return
	}
	t.command = command
	saysMore := strings.Contains(command, " ") && !strings.Contains(t.Command, " ")
	if t.Command == "" || saysMore {
		t.Command = transcript.FirstLine(command)
	}
}

// isClear recognises the command that opens a session's file only because it ended the one before.
func isClear(command string) bool {
	name, _, _ := strings.Cut(command, " ")
	return name == "/clear" || name == "/reset" || name == "/new"
}

// noteExpansion is called for text that the client wrote in the user's place. Right after a command, that is the
// prompt which the command stands for.
func (t *thread) noteExpansion() {
	if len(t.Events) > 0 && t.Events[len(t.Events)-1].Kind == transcript.Command {
		t.openByCommand()
	}
}

// openByCommand makes the latest command the thread's first request.
func (t *thread) openByCommand() {
	if t.command != "" {
		t.Open([]byte(t.command))
		t.command = ""
	}
}
