package redact

import (
	"slices"
	"strings"

	"banyan/core/shell"
	"banyan/core/text"
)

// findInCommand reads a command line as the shell would, and each here-document as the file that it becomes.
func (k *knowledge) findInCommand(line string) []match {
	start := len(line) - len(strings.TrimPrefix(line, "!")) // a person's shell command
	line = line[start:]
	commands, exact := shell.Parse(line)
	var (
		matches   = k.findInArguments(line, commands)
		documents []match // what has been read as a file
		rest      = Origin{syntax: script}
	)
	for _, c := range commands {
		file := destinationOf(c)
		if !exact {
			rest = rest.with(file.layouts)
			rest.mixed = true
		}
		for _, redirect := range c.Redirects {
			word := redirect.Word
			if redirect.Direction == shell.Feeds && word.Value != "" && !c.RunsScript {
				matches = append(matches, k.findInWord(word, 0, file)...)
				from, to := word.Span(0, len(word.Value))
				documents = append(documents, matchAt(from, to, nil))
			}
		}
	}
	slices.SortFunc(documents, func(a, b match) int { return int(a.start - b.start) })
	done := 0
	for _, document := range append(documents, matchAt(len(line), len(line), nil)) {
		if done < int(document.start) {
			matches = appendMoved(matches, k.findAnew(line[done:document.start], rest), done)
		}
		done = max(done, int(document.end))
	}
	return appendMoved(nil, matches, start)
}

// findInArguments finds what the commands of a line take as passwords or write into stores.
func (k *knowledge) findInArguments(line string, commands []*shell.Command) (matches []match) {
	// The shell ends -pab&cd at the &, but the rest of it is a secret all the same.
	if joined := withoutInnerOperators(line); joined != line {
		whole, _ := shell.Parse(joined)
		commands = slices.Concat(commands, whole)
	}
	for _, c := range commands {
		matches = append(matches, k.passwordsOf(c)...)
		matches = append(matches, k.written(c, destinationOf(c))...)
	}
	return matches
}

// withoutInnerOperators makes a letter of each & and ; inside a word that is not a list of name=value.
func withoutInnerOperators(line string) string {
	joined := []byte(line)
	for i, c := range joined {
		if c != '&' && c != ';' || !alnum.at(line, i-1) || !alnum.at(line, i+1) {
			continue
		}
		if !endsField(line, i, false) && !isProgramName(line[i+1:urlSafe.skip(line, i+1)]) {
			joined[i] = 'x'
		}
	}
	return string(joined)
}

// findInWord reads a word's value, from an index on, as a text of its own.
func (k *knowledge) findInWord(word shell.Word, from int, origin Origin) (matches []match) {
	for _, m := range k.find(word.Value[from:], origin) {
		matches = append(matches, matchIn(word, from+int(m.start), from+int(m.end), m.cause))
	}
	return matches
}

func matchIn(word shell.Word, from, to int, c *cause) match {
	start, end := word.Span(from, to)
	return matchAt(start, end, c)
}

var interpreters = text.WordSet("python python3 node ruby perl php deno bun psql mysql sqlite3")

// destinationOf returns the origin of the file that a command writes, or of the text that it or its pipe takes.
func destinationOf(c *shell.Command) Origin {
	for range 4 {
		if files := filesWritten(c); len(files) > 0 {
			return originOfFile(files[0].Value)
		}
		if interpreters[c.Program()] {
			return Origin{syntax: source}
		}
		if c.Program() == "kubectl" {
			return Origin{syntax: config}
		}
		if c.To == nil {
			break
		}
		c = c.To
	}
	return Origin{}
}

// written finds the values that echo, printf or sed put into a store or a file of settings.
func (k *knowledge) written(c *shell.Command, file Origin) (matches []match) {
	operands := operandsOf(c)
	if c.Program() == "sed" && len(operands) > 1 {
		edited := originOfFile(operands[len(operands)-1].Value)
		for _, word := range operands[:len(operands)-1] {
			matches = append(matches, k.substituted(word, edited)...)
		}
	}
	if !isEcho(c) || file.syntax != config {
		return matches
	}
	for _, word := range operands {
		// Each \n becomes a line break, and what takes the place of a %s is a word of its own.
		whole := word.Value
		from := 0
		for line := range strings.SplitSeq(whole, `\n`) {
			word.Value = whole[:from+len(line)]
			if !strings.HasSuffix(line, "%s") {
				matches = append(matches, k.findInWord(word, from, file)...)
			}
			from += len(line) + len(`\n`)
		}
	}
	return matches
}

// substituted reads both sides of s/old/new/ as lines of the file.
func (k *knowledge) substituted(word shell.Word, file Origin) (matches []match) {
	if len(word.Value) < 4 || word.Value[0] != 's' || file.syntax != config {
		return nil
	}
	file.mixed = true
	whole := word.Value
	from := len("s/")
	for _, side := range strings.SplitN(whole[from:], whole[1:2], 3) {
		word.Value = whole[:from+len(side)]
		if !strings.Contains(side, ".*") {
			matches = append(matches, k.findInWord(word, from+len(side)-len(strings.TrimLeft(side, "^")), file)...)
		}
		from += len(side) + 1
	}
	return matches
}
