package export

import (
	"slices"
	"strings"

	"banyan/core/text"
)

// The functions here make any text inert in any CommonMark or GitHub-flavoured viewer. They never rely on
// a backslash before "<" or a backtick, since a bare address in the text would swallow the backslash.

// languages may label a code block. Viewers draw or run blocks with some other labels.
var languages = strings.Fields(`bash c cpp csharp css diff go html java javascript js json jsx kotlin markdown md
	php py python ruby rust sh shell sql swift text toml ts tsx typescript xml yaml yml`)

// fenced returns text as a code block that nothing in it can close.
func fenced(language, content string) string {
	content = strings.TrimRight(text.Terminal(content), "\n")
	if !slices.Contains(languages, language) {
		language = ""
	}
	fence := strings.Repeat("`", max(3, longestBackticks(content)+1))
	return fence + language + "\n" + content + "\n" + fence
}

// code returns text as a code span on one line.
func code(content string) string {
	content = text.Line(content, 0)
	if content == "" || strings.Contains(content, "|") {
		return plain(content)
	}
	ticks := strings.Repeat("`", longestBackticks(content)+1)
	if len(ticks) > 1 {
		content = " " + content + " "
	}
	return ticks + content + ticks
}

var markup = strings.NewReplacer(
	"<", "&lt;", "&", "&amp;", "`", "&#96;", `\`, `\\`, "*", `\*`, "![", `!\[`, "](", `]\(`, "]:", `]\:`,
)

// plain returns a name or a title as text on one line.
func plain(content string) string { return markup.Replace(text.Line(content, 0)) }

func longestBackticks(content string) (longest int) {
	for at := strings.IndexByte(content, '`'); at >= 0; at = strings.IndexByte(content, '`') {
		n := run(content[at:])
		longest = max(longest, n)
		content = content[at+n:]
	}
	return longest
}

// run counts how often text's first byte repeats.
func run(content string) int { return len(content) - len(strings.TrimLeft(content, content[:1])) }

// prose keeps the Markdown of a prompt or reply, except what could load, run or outlast it.
// Its code blocks move to the margin, where every parser agrees on where they start and end.
func prose(content string) string {
	lines := strings.Split(strings.Trim(text.Terminal(content), "\n"), "\n")
	out := make([]string, 0, len(lines))
	for i := 0; i < len(lines); i++ {
		indent, fence, info := opening(lines[i])
		if fence == "" {
			out = append(out, inline(demoted(lines[i])))
			continue
		}
		start := i + 1
		for i++; i < len(lines) && !closes(lines[i], fence); i++ {
			lines[i] = strings.TrimPrefix(lines[i], indent)
		}
		out = append(out, fenced(info, strings.Join(lines[start:i], "\n")))
	}
	return strings.Join(out, "\n")
}

func opening(line string) (indent, fence, info string) {
	rest := strings.TrimLeft(line, " \t")
	if !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return "", "", ""
	}
	n := run(rest)
	if rest[0] == '`' && strings.Contains(rest[n:], "`") {
		return "", "", ""
	}
	return line[:len(line)-len(rest)], rest[:n], strings.TrimSpace(rest[n:])
}

func closes(line, fence string) bool {
	line = strings.Trim(line, " \t")
	return strings.HasPrefix(line, fence) && run(line) == len(line)
}

// demoted keeps a heading in the text below the speakers' headings.
func demoted(line string) string {
	if rest := strings.TrimLeft(line, " "); len(line)-len(rest) < 4 &&
		(strings.HasPrefix(rest, "# ") || strings.HasPrefix(rest, "## ")) {
		return "##" + rest
	}
	return line
}

// inline disarms one line. It keeps only code spans that open and close in the line, so none can reach into the next.
func inline(line string) string {
	var out strings.Builder
	spans := codeSpans(line)
	// A table splits its cells before it looks for code, which turns the spans after a "|" inside out.
	split := slices.ContainsFunc(spans, func(s [2]int) bool { return strings.Contains(line[s[0]:s[1]], "|") })
	done, seen, inAddress := 0, 0, false
	for _, s := range spans {
		before, span := line[done:s[0]], line[s[0]:s[1]]
		inAddress = endsInAddress(line[seen:s[0]], inAddress)
		seen = s[0]
		if inAddress || done == s[0] && done > 0 || split && strings.ContainsAny(span, "<]") {
			continue
		}
		disarm(&out, before)
		out.WriteString(span)
		done = s[1]
		seen = s[1]
	}
	disarm(&out, line[done:])
	return out.String()
}

// codeSpans pairs the runs of one or two backticks in line, as CommonMark does.
func codeSpans(line string) (spans [][2]int) {
	unclosed := [3]bool{}
	for at := 0; at < len(line); at++ {
		switch line[at] {
		case '\\':
			at++
		case '`':
			n := run(line[at:])
			end := at + n
			if n <= 2 && !unclosed[n] {
				closer := closingRun(line[end:], n)
				unclosed[n] = closer < 0
				if closer >= 0 {
					end += closer + n
					spans = append(spans, [2]int{at, end})
				}
			}
			at = end - 1
		}
	}
	return spans
}

func closingRun(content string, n int) int {
	for at := 0; at < len(content); at++ {
		if content[at] == '`' {
			length := run(content[at:])
			if length == n {
				return at
			}
			at += length
		}
	}
	return -1
}

// endsInAddress reports whether text ends in a bare web address, which would swallow a backtick after it,
// given whether it started in one.
func endsInAddress(content string, started bool) bool {
	space := strings.LastIndexAny(content, " \t")
	word := strings.ToLower(content[space+1:])
	return started && space < 0 || strings.Contains(word, "://") || strings.Contains(word, "www.")
}

// disarm writes text that holds no code span: no tag, image, definition or fence starts in it,
// and a link only if it plainly leads to a web address.
func disarm(out *strings.Builder, content string) {
	for at := 0; at < len(content); at++ {
		c, rest := content[at], content[at+1:]
		switch {
		case c == '\\' && strings.HasPrefix(rest, `\`):
			out.WriteString(`\\`)
			at++
		case c == '\\' && (strings.HasPrefix(rest, "<") || strings.HasPrefix(rest, "`")):
		case c == '<' && !strings.HasPrefix(rest, " ") && !strings.HasPrefix(rest, "= "):
			out.WriteString("&lt;")
		case c == '`':
			out.WriteString("&#96;")
		case c == '~' && strings.HasPrefix(rest, "~~"):
			out.WriteString("&#126;")
		case c == '!' && strings.HasPrefix(rest, "["),
			c == ']' && (strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "(") && !leadsToWeb(rest[1:])):
			out.WriteByte(c)
			out.WriteByte('\\')
		default:
			out.WriteByte(c)
		}
	}
}

// leadsToWeb reports whether text starts with a web address and the bracket that ends a link.
func leadsToWeb(content string) bool {
	end := strings.IndexAny(content, ")( \t<>`\"'\\[]")
	return end >= 0 && content[end] == ')' &&
		(strings.HasPrefix(content, "https://") || strings.HasPrefix(content, "http://"))
}
