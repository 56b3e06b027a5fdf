package shell

import (
	"errors"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	maxScripts = 4    // sh -c inside ssh inside sh -c...
	maxNodes   = 200  // the depth of the syntax tree that is walked
	maxFrames  = 1000 // the depth of the stack while parsing
)

// Parse returns the simple commands of a command line, in the order in which they start.
// If it is not valid Bash or nests too deeply, exact is false, and it was only split at blanks, quotes and operators.
func Parse(line string) (commands []*Command, exact bool) {
	r := reader{source: line}
	r.read()
	return r.commands, !r.inexact
}

// A reader collects the commands of one script.
type reader struct {
	source   string
	script   *Word // what source is the value of, if it is a script inside the command line
	scripts  int   // how many scripts it is inside
	nodes    int
	captured bool
	commands []*Command
	inexact  bool
}

// shallowReader stops the parser before it overflows a browser's stack, which is far smaller than the parser's own
// limit assumes. The parser asks for more input from wherever it is, so that is when its depth can be measured.
type shallowReader struct{ *strings.Reader }

func (r shallowReader) Read(buffer []byte) (int, error) {
	const step = 256
	var frame [1]uintptr
	isUnderWay := r.Size()-int64(r.Len()) >= step && r.Len() > 0
	if isUnderWay && runtime.Callers(maxFrames, frame[:]) > 0 {
		return 0, errors.New("the command nests too deeply")
	}
	return r.Reader.Read(buffer[:min(len(buffer), step)])
}

func (r *reader) read() {
	file, err := syntax.NewParser().Parse(shallowReader{strings.NewReader(r.source)}, "")
	if err == nil {
		r.walk(file)
	}
	if err != nil || r.inexact {
		r.commands = nil
		r.inexact = true
		r.split()
	}
}

// walk finds the statements in a node, or below it.
func (r *reader) walk(root syntax.Node) {
	syntax.Walk(root, func(node syntax.Node) bool {
		if node == nil {
			r.nodes--
			return true
		}
		if r.nodes > maxNodes {
			r.inexact = true
			return false
		}
		switch node := node.(type) {
		case *syntax.Stmt:
			r.list(node)
			return false
		case *syntax.CmdSubst:
			r.capture(node.Stmts)
			return false
		case *syntax.ProcSubst:
			r.capture(node.Stmts)
			return false
		}
		r.nodes++
		return true
	})
}

func (r *reader) capture(statements []*syntax.Stmt) {
	before := r.captured
	r.captured = true
	for _, statement := range statements {
		r.list(statement)
	}
	r.captured = before
}

// list reads a && b | c without recursion, since its tree is as deep as it is long.
func (r *reader) list(root *syntax.Stmt) {
	type item struct {
		statement *syntax.Stmt
		piped     bool
	}
	r.nodes++
	var previous *Command
	pending := []item{{root, false}}
	for len(pending) > 0 {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if binary, ok := next.statement.Cmd.(*syntax.BinaryCmd); ok {
			piped := binary.Op == syntax.Pipe || binary.Op == syntax.PipeAll
			pending = append(pending, item{binary.Y, piped}, item{binary.X, next.piped})
			continue
		}
		first, last := r.statement(next.statement)
		if next.piped {
			pipe(previous, first)
		}
		previous = last
	}
	r.nodes--
}

func pipe(from, to *Command) {
	if from != nil && to != nil {
		from.To = to
		to.From = from
	}
}

// statement returns the commands that take a statement's input and give its output.
func (r *reader) statement(statement *syntax.Stmt) (first, last *Command) {
	redirects := r.redirects(statement.Redirs)
	start := len(r.commands)
	words, simple := r.words(statement.Cmd)
	if simple {
		first = r.add(words, redirects)
		last = first
	}
	if statement.Cmd != nil {
		r.walk(statement.Cmd)
	}
	if !simple && len(r.commands) > start {
		// In { a; b; } < in > out, the first command reads, and each writes.
		first = r.commands[start]
		written := slices.IndexFunc(redirects, func(redirect Redirect) bool { return redirect.Direction == Writes })
		for _, command := range r.commands[start:] {
			switch {
			case command == first:
				command.Redirects = slices.Concat(command.Redirects, redirects)
			case written >= 0 && len(command.Redirects) == 0:
				command.Redirects = redirects[written : written+1]
			}
		}
		last = r.commands[len(r.commands)-1]
	}
	for _, redirect := range statement.Redirs {
		r.walk(redirect)
	}
	return first, last
}

// add records a command, and then the commands of the script that it hands to a shell.
func (r *reader) add(words []Word, redirects []Redirect) *Command {
	command := &Command{Words: words, Redirects: redirects, Captured: r.captured}
	r.commands = append(r.commands, command)
	var script *Word
	command.Args, script = unwrap(words, redirects)
	if script == nil || r.scripts == maxScripts {
		return command
	}
	command.RunsScript = true
	inner := reader{source: script.Value, script: script, scripts: r.scripts + 1, nodes: r.nodes, captured: r.captured}
	inner.read()
	r.commands = append(r.commands, inner.commands...)
	return command
}

func (r *reader) words(command syntax.Command) (words []Word, simple bool) {
	switch command := command.(type) {
	case *syntax.CallExpr:
		for _, assignment := range command.Assigns {
			words = append(words, r.assignment(assignment))
		}
		for _, word := range command.Args {
			words = append(words, r.word(word))
		}
		return words, true
	case *syntax.DeclClause:
		words = append(words, r.word(&syntax.Word{Parts: []syntax.WordPart{command.Variant}}))
		for _, assignment := range command.Args {
			words = append(words, r.assignment(assignment))
		}
		return words, true
	}
	return nil, command == nil
}

func (r *reader) redirects(nodes []*syntax.Redirect) (redirects []Redirect) {
	for _, node := range nodes {
		switch {
		case node.N != nil && node.N.Value == "2":
		case node.Hdoc != nil:
			redirects = append(redirects, Redirect{Feeds, r.document(node)})
		case node.Op == syntax.WordHdoc:
			redirects = append(redirects, Redirect{Feeds, r.word(node.Word)})
		case node.Op == syntax.RdrIn:
			redirects = append(redirects, Redirect{Reads, r.word(node.Word)})
		case slices.Contains(writingOperators, node.Op):
			redirects = append(redirects, Redirect{Writes, r.word(node.Word)})
		}
	}
	return redirects
}

var writingOperators = []syntax.RedirOperator{
	syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll,
}

func (r *reader) builder() *wordBuilder {
	return &wordBuilder{source: r.source, word: Word{script: r.script}}
}

func offsets(node syntax.Node) (start, end int) {
	return int(node.Pos().Offset()), int(node.End().Offset())
}

// document gives a here-document as it is written, without its closing line.
func (r *reader) document(node *syntax.Redirect) Word {
	b := r.builder()
	start, end := offsets(node.Hdoc)
	if node.ClosePos.IsValid() {
		end = int(node.ClosePos.Offset())
	}
	b.add(start, end)
	b.word.Expands = len(node.Hdoc.Parts) > 1
	return b.finish()
}

func (r *reader) word(word *syntax.Word) Word {
	b := r.builder()
	b.addParts(word.Parts, "")
	return b.finish()
}

func (r *reader) assignment(assignment *syntax.Assign) Word {
	b := r.builder()
	start, end := offsets(assignment)
	if assignment.Value == nil {
		b.add(start, end)
		return b.finish()
	}
	b.add(start, int(assignment.Value.Pos().Offset()))
	b.addParts(assignment.Value.Parts, "")
	return b.finish()
}

func (b *wordBuilder) addParts(parts []syntax.WordPart, special string) {
	for _, part := range parts {
		start, end := offsets(part)
		switch part := part.(type) {
		case *syntax.Lit:
			b.addUnescaped(start, end, special)
		case *syntax.SglQuoted:
			if part.Dollar {
				start++
			}
			b.add(start+1, end-1)
		case *syntax.DblQuoted:
			b.addParts(part.Parts, "\"\\$`")
		default:
			b.add(start, end)
			b.word.Expands = true
		}
	}
}
