package codex

import (
	"regexp"
	"strings"
)

// injectedTags labels the blocks that Codex and its apps put into messages of the user's role. It is a list, and not
// a pattern, because people wrap their own words in tags such as <task> and <project_context>.
var injectedTags = map[string]string{
	"environment_context":              "environment",
	"user_instructions":                "AGENTS.md",
	"permissions":                      "permissions", // <permissions instructions>
	"permissions_instructions":         "permissions",
	"turn_aborted":                     "turn aborted",
	"skill":                            "skill",
	"skills_instructions":              "skills",
	"user_action":                      "user action",
	"recommended_plugins":              "plugins",
	"plugins_instructions":             "plugins",
	"plugin_instructions":              "plugins",
	"apps_instructions":                "apps",
	"app-context":                      "app",
	"in-app-browser-context":           "browser",
	"ide_context":                      "IDE",
	"ide_opened_file":                  "IDE",
	"ide_selection":                    "IDE",
	"goal_context":                     "goal",
	"codex_internal_context":           "internal context",
	"hook_prompt":                      "hook",
	"heartbeat":                        "automation",
	"collaboration_mode":               "mode",
	"multi_agent_mode":                 "mode",
	"model_switch":                     "model switch",
	"personality_spec":                 "personality",
	"current_time_reminder":            "time",
	"realtime_conversation":            "voice",
	"system-reminder":                  "reminder", // in a session that Codex imported from Claude Code
	"agent_message_board_notification": "message board",
	"subagent_notification":            "notification",
}

// injectedStarts labels the injected texts that have no tag. Each runs to its end mark, or else to the end of its part.
var injectedStarts = []struct{ start, end, label string }{
	{"# AGENTS.md instructions", "</INSTRUCTIONS>", "AGENTS.md"},
	{"Warning: apply_patch was requested via ", "", "warning"},
	{"Warning: The maximum number of unified exec processes", "", "warning"},
	{"Warning: Your account was flagged for potentially high-risk", "", "warning"},
	{"Another language model started to solve this problem", "", "summary"},
}

// attachmentHeadings labels what the IDE extension and the desktop app write above a request.
var attachmentHeadings = []struct{ start, label string }{
	{"# Context from my IDE setup:", "IDE"},
	{"# Files mentioned by the user:", "attached files"},
	{"# Files pasted by the user:", "attached files"},
	{"# Applications mentioned by the user:", "attached apps"},
	{"# Selected text:", "selection"},
	{"# In app browser:", "browser"},
	{"# Chrome tabs:", "browser"},
	{"## Referenced chats with Codex:", "attached chats"},
}

var (
	openingTag     = regexp.MustCompile(`^<([a-z][a-z0-9_-]*)(?: [^<>\n]*)?>`)
	requestHeading = regexp.MustCompile(`(?m)^## My request(?: for Codex)?:`)
	// commentsHeading starts a section above the request that holds the user's own remarks, as "# Diff comments:" does.
	commentsHeading = regexp.MustCompile(`(?m)^#+ [\w ]*(?:[Cc]omments|annotations):`)
	// imageFrame is a part of its own before or after a picture.
	imageFrame = regexp.MustCompile(`^(?:<image(?: name=[^\n]*)?>|</image>)$`)
	// imageMarks stand in the text where pictures were pasted.
	imageMarks = regexp.MustCompile(`^(?:\[Image #\d+\]\s*)+`)
)

var xmlEscapes = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&quot;", `"`, "&apos;", "'", "&amp;", "&")

// tagAtStart returns the name of the tag that a text starts with, or "".
func tagAtStart(text string) string {
	if match := openingTag.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// startsWithMarkup reports whether a text starts with a tag of Codex's own.
func startsWithMarkup(text string) bool {
	tag := tagAtStart(text)
	return tag == delegationTag || injectedTags[tag] != ""
}

// inside returns the trimmed text of an element. One that was cut off runs to the end.
func inside(text, tag string) string {
	_, content, _ := strings.Cut(text, "<"+tag+">")
	if end := strings.LastIndex(content, "</"+tag+">"); end >= 0 {
		content = content[:end]
	}
	return strings.TrimSpace(content)
}

// injectedBlock returns the label and the length of the injected block that a text starts with. Without one, both
// are zero.
func injectedBlock(text string) (label string, length int) {
	for _, known := range injectedStarts {
		if strings.HasPrefix(text, known.start) {
			return known.label, lengthTo(text, known.end)
		}
	}
	tag := tagAtStart(text)
	label = injectedTags[tag]
	if strings.HasPrefix(tag, "external_") { // an app's own context, such as <external_codex_apps_open_page>
		label = "app"
	}
	if label == "" {
		return "", 0
	}
	opening, rest, _ := strings.Cut(text, ">")
	end := "</" + tag
	if !strings.Contains(rest, end) && !strings.HasPrefix(rest, "\n") { // "<skill> tags break my parser"
		return "", 0
	}
	if strings.Contains(opening, `goal"`) { // source="goal" or source="user_goal"
		label = "goal"
	}
	if opening == "<permissions instructions" {
		end += " instructions"
	}
	return label, lengthTo(text, end+">")
}

// lengthTo measures a block up to its closing tag. AGENTS.md may quote that tag, so where a text also ends in it,
// and opens no second block, the block is the whole text.
func lengthTo(text, closing string) int {
	_, rest, closed := strings.Cut(text, closing)
	if !closed || closing == "" {
		return len(text)
	}
	opening := "<" + strings.Trim(closing, "</>")
	if strings.HasSuffix(rest, closing) && !strings.Contains(rest, opening) {
		return len(text)
	}
	return len(text) - len(rest)
}

// findRequestHeading returns where the heading above a request starts and ends, or nil.
func findRequestHeading(text string) []int {
	if !strings.Contains(text, "## My request") { // far quicker than the pattern on a long paste
		return nil
	}
	return requestHeading.FindStringIndex(text)
}

// attachmentLabel names the attachments that a text starts with, or returns "".
func attachmentLabel(text string) string {
	for _, heading := range attachmentHeadings {
		if strings.HasPrefix(text, heading.start) {
			return heading.label
		}
	}
	return ""
}

// firstAttachment returns the name in the first line of the form "## name: path", or "".
func firstAttachment(list string) string {
	_, entries, _ := strings.Cut(list, "\n## ")
	entry, _, _ := strings.Cut(entries, "\n")
	if at := strings.LastIndex(entry, ": "); at >= 0 {
		return entry[:at]
	}
	return ""
}
