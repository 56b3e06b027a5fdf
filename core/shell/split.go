package shell

import "strings"

const wordEnds = " \t\r\n;|&()<>`"

// split reads what the parser refused, such as PowerShell or a command that was cut off.
func (r *reader) split() {
	var (
		words     []Word
		redirects []Redirect
		pending   byte     // the < or > that waits for its file
		piping    *Command // the command before a |
	)
	source := r.source + "\n"
	for i := 0; i < len(source); i++ {
		switch c := source[i]; c {
		case ' ', '\t', '\r':
		case '<', '>':
			pending = c
		case '\n', ';', '|', '&', '(', ')', '`':
			if len(words)+len(redirects) == 0 {
				continue
			}
			command := r.add(words, redirects)
			pipe(piping, command)
			piping = nil
			if c == '|' && source[i+1] != '|' {
				piping = command
			}
			words = nil
			redirects = nil
			pending = 0
		default:
			word, end := r.splitWord(i)
			switch {
			case pending == '<':
				redirects = append(redirects, Redirect{Reads, word})
			case pending == '>':
				redirects = append(redirects, Redirect{Writes, word})
			case word.Value != "":
				words = append(words, word)
			}
			pending = 0
			i = end - 1
		}
	}
}

// splitWord reads one word. A quote that is not closed on its line is an ordinary character.
func (r *reader) splitWord(start int) (word Word, end int) {
	b := r.builder()
	source := r.source
	end = start
	for end < len(source) && strings.IndexByte(wordEnds, source[end]) < 0 {
		c := source[end]
		if c == '\'' || c == '"' {
			length := strings.IndexAny(source[end+1:], string(c)+"\n")
			if length >= 0 && source[end+1+length] == c {
				b.addUnescaped(start, end, " ")
				b.add(end+1, end+1+length)
				end += length + 2
				start = end
				continue
			}
		}
		if c == '\\' && end+1 < len(source) {
			end++
		}
		end++
	}
	b.addUnescaped(start, end, " ")
	word = b.finish()
	word.Expands = strings.HasPrefix(word.Value, "$")
	return word, end
}
