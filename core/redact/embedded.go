package redact

import (
	"strings"

	"banyan/core/shell"
)

var listSigns = strings.NewReplacer(`",`, `" `, `',`, `' `, `["`, ` "`, `['`, ` '`, `"]`, `" `, `']`, `' `)

// embeddedCommand reads the command around the program or option at i, in any text: a script,
// a history file, a health check's list of words, or a sentence.
func (s *scanner) embeddedCommand(i, wordEnd int) {
	const longest = 4096
	start := max(s.content, s.commandEnd, i-longest)
	end := s.continuedLineEnd(i+longest, beginsListItem(s.text, s.content, i))
	quote, opened := s.enclosingQuote(i)
	isList := quote != 0 && quote != '`' && byteAt(s.text, wordEnd) == quote
	if quote != 0 && !isList {
		start = max(start, opened+1)
		if length := strings.IndexByte(s.text[i:end], quote); length >= 0 {
			end = i + length
		}
	}
	s.commandEnd = end
	line := s.text[start:end]
	if isList {
		line = listSigns.Replace(line)
	}
	line = joinLines(line)
	commands, _ := shell.Parse(line)
	s.matches = appendMoved(s.matches, s.findInArguments(line, commands), start)
}

// beginsListItem reports whether i begins an item of a YAML list.
func beginsListItem(text string, content, i int) bool {
	return i-content < 64 && strings.HasSuffix(strings.TrimRight(text[content:i], `"' `), "-")
}

// continuedLineEnd takes in the lines after a backslash or a comma, and with isItem the items of a list.
func (s *scanner) continuedLineEnd(limit int, isItem bool) int {
	text := upTo(s.text, limit, 0)
	end := min(s.lineEnd, len(text))
	for end < len(text) {
		last := text[end-1]
		goesOn := last == '\\' || last == ',' && quotes.at(text, end-2)
		if !goesOn && (!isItem || !strings.HasPrefix(text[blanks.skip(text, end+1):], "- ")) {
			break
		}
		end = lineEnd(text, end+1)
	}
	return end
}

// joinLines blanks out line breaks, the dashes of list items and the signs of comments, and keeps every offset.
func joinLines(text string) string {
	line := []byte(text)
	if len(line) > 0 && line[0] == '#' {
		line[0] = ' '
	}
	for i, c := range line {
		if c != '\n' {
			continue
		}
		line[i] = ' '
		if i > 0 && line[i-1] == '\\' {
			line[i-1] = ' '
		}
		if dash := blanks.skip(text, i+1); strings.HasPrefix(text[dash:], "- ") {
			line[dash] = ' '
		}
	}
	return string(line)
}

// mayRun spares most mentions of a program their parsing: its subcommand and an option or a pipe must be near.
func (s *scanner) mayRun(start, end int) bool {
	if start < s.commandEnd || start < s.content {
		return false
	}
	program := s.text[start:end]
	if inputOptions[program] {
		return true
	}
	next := byteAt(s.text, end)
	if next != ' ' && next != '\n' && next != 0 && !quotes[next] {
		return false
	}
	near := upTo(s.text, end, 400)[end:]
	piped := strings.Contains(s.text[max(s.line, start-64):start], "|") || strings.Contains(near, "<<<")
	for _, usage := range usages[program] {
		hasWords := len(usage.words) == 0 || strings.Contains(near, usage.words[0])
		hasOption := usage.value.options == "" || containsAny(near, strings.Fields(usage.value.options)...)
		if hasWords && hasOption && (usage.value.how != input || piped) {
			return true
		}
	}
	return false
}
