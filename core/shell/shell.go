// Package shell reads a command line for what it runs: its simple commands, their words, redirections and pipes.
// It runs and expands nothing.
package shell

import (
	"sort"
	"strings"
)

// Command is one simple command.
type Command struct {
	// Words are all of its words: assignments, wrappers such as sudo, the program and its arguments.
	Words []Word
	// Args is the end of Words, from the program that really runs. It is empty for a bare assignment.
	Args      []Word
	Redirects []Redirect
	// From and To are its neighbours in a pipeline, or nil.
	From, To *Command
	// Captured says that it stands in $(...) or <(...), so that its output goes to another command.
	Captured bool
	// RunsScript says that it only hands a script to a shell, as sh -c does. The script's commands follow it.
	RunsScript bool
}

// Program is the name of the program that really runs, without its folder, or "".
func (c *Command) Program() string {
	if len(c.Args) == 0 {
		return ""
	}
	return c.Args[0].Base()
}

// Direction says what a redirection does.
type Direction uint8

// The directions. Redirections of standard error, and those between descriptors, are not listed.
const (
	Reads  Direction = iota // < file
	Writes                  // > file, >> file and &> file
	Feeds                   // a here-document or a here-string
)

// Redirect is a redirection. Its Word is the file's name or, if it Feeds, the text.
type Redirect struct {
	Direction Direction
	Word      Word
}

// Word is a word of a command.
type Word struct {
	// Value is the word without its quotes and escapes. An expansion, such as $HOME, stays as it was written.
	Value string
	// Expands says that Value holds an expansion.
	Expands bool

	pieces []piece
	script *Word // the argument of sh -c that this word is a part of, or nil
}

// A piece says that the bytes of Value from index on stand at offset in what was parsed.
type piece struct{ index, offset int }

// Base is the word without what comes up to its last slash: env for /usr/bin/env.
func (w Word) Base() string { return w.Value[strings.LastIndexByte(w.Value, '/')+1:] }

// Span returns the byte offsets in the command line of Value[from:to], which must not be empty.
func (w Word) Span(from, to int) (start, end int) { return w.offset(from), w.offset(to-1) + 1 }

func (w Word) offset(index int) int {
	after := sort.Search(len(w.pieces), func(i int) bool { return w.pieces[i].index > index })
	last := w.pieces[after-1]
	offset := last.offset + index - last.index
	if w.script != nil {
		return w.script.offset(offset)
	}
	return offset
}

// A wordBuilder puts a Word together from stretches of a source.
type wordBuilder struct {
	source string
	value  strings.Builder
	word   Word
}

func (b *wordBuilder) add(start, end int) {
	end = min(end, len(b.source))
	if start < end {
		b.word.pieces = append(b.word.pieces, piece{b.value.Len(), start})
		b.value.WriteString(b.source[start:end])
	}
}

// addUnescaped leaves out each backslash that escapes a line break or one of special, or any byte if special is "".
func (b *wordBuilder) addUnescaped(start, end int, special string) {
	end = min(end, len(b.source))
	for i := start; i+1 < end; i++ {
		if b.source[i] != '\\' {
			continue
		}
		next := b.source[i+1]
		if next == '\n' {
			b.add(start, i)
			start = i + 2
		} else if special == "" || strings.IndexByte(special, next) >= 0 {
			b.add(start, i)
			start = i + 1
		}
		i++
	}
	b.add(start, end)
}

func (b *wordBuilder) finish() Word {
	b.word.Value = b.value.String()
	return b.word
}
