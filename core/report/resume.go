package report

import (
	"regexp"
	"strings"
	"unicode"

	"banyan/core/formats"
	"banyan/core/transcript"
)

var (
	// A transcript may be anyone's, and so its id may be an option or a command.
	plainID     = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]*$`)
	windowsPath = regexp.MustCompile(`^([A-Za-z]:|\\\\)`)
)

// resumeCommand is what to paste in a terminal to go on with a session in its client, or "" if there is nothing.
func resumeCommand(s *transcript.Session) string {
	resume := formats.All.Named(s.Format).Resume
	if resume == "" || !isOriginal(s) || !plainID.MatchString(s.ID) {
		return ""
	}
	command := resume + " " + s.ID
	folder := s.Project
	switch {
	case strings.ContainsFunc(folder, func(r rune) bool { return !unicode.IsPrint(r) }):
		return command
	case windowsPath.MatchString(folder) && !strings.ContainsAny(folder, `"&|<>^%!‘’‚‛`):
		// This is PowerShell's. The characters above would end its quotes, or mean something if pasted in cmd.
		return "Set-Location -LiteralPath '" + strings.ReplaceAll(folder, "'", "''") + "'; " + command
	case strings.HasPrefix(folder, "/") && !strings.Contains(folder, `\`): // fish reads a backslash inside quotes
		return "cd '" + strings.ReplaceAll(folder, "'", `'\''`) + "' && " + command
	}
	return command
}
