package redact

import "strings"

// columns are those of a table whose header has a telling name, such as a CSV file or the result of a query.
type columns struct {
	separator string
	names     []*name // nil for a column that does not tell
}

const longestRow = 4096

var (
	headerChars = charsOf(alnumChars + "_- ")
	cellChars   = charsOf(alnumChars + "_- \"'`*")
)

// tableRow replaces the cells of a line that stand below a telling header, or else notes the line as a header.
func (s *scanner) tableRow() {
	line := s.text[s.content:s.lineEnd]
	if len(line) > longestRow || s.origin.syntax == source {
		return
	}
	c := s.columns
	if c.names != nil && !alnum.some(line) {
		return // the rule below the header
	}
	if c.names == nil || strings.Count(line, c.separator) != len(c.names)-1 {
		s.columns = s.header(line)
		return
	}
	start := s.content
	for _, n := range c.names {
		cell, _, _ := strings.Cut(s.text[start:s.lineEnd], c.separator)
		value := strings.Trim(cell, " \r\"'`")
		if n != nil && isSecret(n, value, output) && !isSentence(value) {
			from := start + strings.Index(cell, value)
			s.add(from, from+len(value), n.cause)
		}
		start += len(cell) + len(c.separator)
	}
}

func (s *scanner) header(line string) columns {
	if len(line) > 400 || s.origin.syntax == script {
		return columns{}
	}
	end := cellChars.skip(line, 0)
	if c := byteAt(line, end); c != '|' && c != '\t' && c != ',' {
		return columns{}
	}
	separator := line[end : end+1]
	return columns{separator, s.columnNames(strings.Trim(line, "\r"), separator)}
}

// columnNames is nil unless each cell is a short name, and one of them tells.
func (s *scanner) columnNames(line, separator string) []*name {
	if separator == "," && strings.Contains(line, ", ") {
		return nil // a sentence or a list of arguments
	}
	tells := false
	count := 0
	for cell := range strings.SplitSeq(line, separator) {
		cell = strings.Trim(cell, " \"'`*")
		if !headerChars.all(cell) || strings.Count(cell, " ") > 2 || cell == "" && separator != "|" {
			return nil
		}
		count++
		tells = tells || mayTell(cell) && isTellingColumn(s.nameOf(cell))
	}
	// In a table of Markdown, only a row above a rule is a header.
	if !tells || strings.HasPrefix(line, "|") && s.beginsRow() {
		return nil
	}
	names := make([]*name, 0, count)
	for cell := range strings.SplitSeq(line, separator) {
		n := s.nameOf(strings.Trim(cell, " \"'`*"))
		if !isTellingColumn(n) {
			n = nil
		}
		names = append(names, n)
	}
	return names
}

// A column that is called Secret lists names, and one that is called Token or Pass seldom holds a credential.
func isTellingColumn(n *name) bool {
	return n.level == certain && n.text != "Secret" && n.text != "Secrets" || n.text == "token" || n.text == "pw"
}

// insertion reads INSERT INTO t (name, password) VALUES ('a', '...'), ('b', '...').
func (s *scanner) insertion(wordEnd int) {
	head, _, _ := strings.Cut(upTo(s.text, wordEnd, 512)[wordEnd:], ")")
	_, list, ok := strings.Cut(head, "(")
	if !ok || wordEnd < s.statementEnd || !hasAnyPrefix(head, " INTO ", " into ") {
		return
	}
	names := s.columnNames(strings.Join(strings.Fields(list), ""), ",")
	if names == nil {
		return
	}
	depth := 0
	column := 0
	i := wordEnd + len(head) + 1
	for ; i < len(s.text) && s.text[i] != ';' && (depth > 0 || !quotes[s.text[i]]); i++ {
		switch s.text[i] {
		case '(':
			depth++
		case ')':
			depth--
		case ',':
			switch depth {
			case 0:
				column = 0
			case 1:
				column++
			}
		case '\'', '"':
			end := closingQuoteAsWritten(s.text, i)
			if column < len(names) && names[column] != nil && isSecret(names[column], s.text[i+1:end], config) {
				s.add(i+1, end, names[column].cause)
			}
			i = end
		}
	}
	s.statementEnd = i
}
