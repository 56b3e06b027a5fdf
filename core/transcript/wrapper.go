package transcript

import (
	"cmp"
	"regexp"
	"strings"

	"banyan/core/text"
)

// Clients, plugins and people wrap the parts of a prompt in tags, each in their own:
//
//	<context>The shop is written in Go.</context>
//	<task>Round the totals</task>
//
// So a tag is judged by the words of its name.
var (
	requestWords  = text.WordSet("task request query question prompt message input ask goal objective")
	injectedWords = text.WordSet("system ide environment context reminder plugins skills attached attachments image " +
		"file files selection metadata hook caveat")
)

// mostWrappers is how many tags inside each other are looked through.
const mostWrappers = 4

// unwrapped returns a prompt from where its request starts.
func unwrapped(prompt string) string {
	prompt = strings.TrimSpace(prompt)
	for range mostWrappers {
		inner := requestIn(prompt)
		if len(inner) == len(prompt) {
			break
		}
		prompt = inner
	}
	return prompt
}

// requestIn chooses among the tagged blocks that a text starts with and the words after them. A block that is
// named as a request comes first, then those words, then the first block that was not injected.
func requestIn(text string) string {
	other := ""
	for {
		b, found := leadingBlock(text)
		if !found {
			return cmp.Or(text, other)
		}
		if b.isRequest() && b.body != "" {
			return b.body
		}
		if other == "" && !b.isNamed(injectedWords) {
			other = b.body
		}
		text = b.after
	}
}

// block is a tagged part of a prompt, with the text after it.
type block struct{ tag, body, after string }

var openingTag = regexp.MustCompile(`^<([A-Za-z][\w-]*(?::[A-Za-z][\w-]*)?)(?:\s(?:"[^"\n]*"|[^<>"])*)?>`)

// leadingBlock reads the block that text starts with. A tag in a sentence, as in "<b>Save</b> is too wide" or
// "<div> is not centred", is none.
func leadingBlock(text string) (b block, found bool) {
	match := openingTag.FindStringSubmatch(text[:min(len(text), OpeningBytes)])
	if match == nil {
		return block{}, false
	}
	b.tag = match[1]
	rest := text[len(match[0]):]
	body := ""
	after := rest
	closed := strings.HasSuffix(match[0], "/>")
	if !closed {
		body, after, closed = strings.Cut(rest, "</"+b.tag+">")
	}
	b.body = strings.TrimSpace(body)
	b.after = strings.TrimSpace(after)
	standsAlone := endsLine(rest) || closed && (endsLine(after) || strings.HasPrefix(b.after, "<"))
	hasWrappersName := b.isNamed(requestWords) || b.isNamed(injectedWords) || strings.Contains(b.tag, "_")
	return b, standsAlone || closed && hasWrappersName
}

// endsLine reports whether only spaces are left of the line that rest continues.
func endsLine(rest string) bool {
	rest = strings.TrimLeft(rest, " \t\r")
	return rest == "" || rest[0] == '\n'
}

// isRequest is true of <task> and <user_query>, and false of <system_prompt> and <task_context>.
func (b block) isRequest() bool { return b.isNamed(requestWords) && !b.isNamed(injectedWords) }

func (b block) isNamed(words map[string]bool) bool {
	isSeparator := func(r rune) bool { return r == '_' || r == '-' || r == ':' }
	for word := range strings.FieldsFuncSeq(strings.ToLower(b.tag), isSeparator) {
		if words[word] {
			return true
		}
	}
	return false
}
