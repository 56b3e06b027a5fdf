package redact

import "strings"

// sections follows the parts of a text that have an origin of their own: the files of a diff, the lines that grep
// prints after a file's name, fenced code, and what a pasted terminal shows after a command.
type sections struct {
	whole, section Origin
	fenced         bool
	endsAtBlank    bool   // the section was introduced by a sentence
	introduced     Origin // the store that the line before named, if it named one
	variablesEnd   int    // where a run of NAME=value lines ends
	dumpEnd        int    // the same, if the run is a .env file or an environment
	block          block

	// Of the YAML document around the line: where it ends, and whether it is a Kubernetes Secret.
	documentEnd    int
	secretDocument bool

	lastFile   string
	lastOrigin Origin
}

// A block is the lines that are indented below a name, such as data: in a Secret or password: |.
type block struct {
	indent    int
	layouts   layout
	itemsStay bool // a list under secrets: holds names
}

func (s *scanner) blankLine() {
	s.columns = columns{}
	if s.endsAtBlank && !s.introduced.isStore() {
		s.section = s.whole
		s.endsAtBlank = false
	}
}

// enterLine sets the line's origin, and where its content starts.
func (s *scanner) enterLine() {
	s.content = s.afterLineNumber(s.line)
	isHeading := s.heading(s.text[s.content:s.lineEnd])
	if isHeading {
		s.content = s.lineEnd
		s.block = block{}
	}
	s.origin = s.section
	if s.section.isText() || s.section.mixed {
		s.fileBeforeLine()
		s.pastedVariables()
	}
	if strings.HasPrefix(s.text[s.content:s.lineEnd], "@@ ") {
		// Git repeats an earlier line of the file after a hunk's numbers.
		_, context, _ := strings.Cut(s.text[s.content:s.lineEnd], " @@")
		s.content = s.lineEnd - len(context)
	}
	s.enterBlock()
	if s.whole.syntax == prose && !s.fenced {
		s.introduction()
	}
}

// afterLineNumber skips "  12→", "12:" and the like.
func (s *scanner) afterLineNumber(from int) int {
	text := s.text[:s.lineEnd]
	start := blanks.skip(text, from)
	end := digits.skip(text, start)
	if end == start || end-start > 6 || s.columns.names != nil && strings.HasPrefix(text[end:], " | ") {
		return from
	}
	for _, mark := range []string{"→", "\t", "│", "| ", " │ ", " | "} {
		if strings.HasPrefix(text[end:], mark) {
			return end + len(mark)
		}
	}
	mark := byteAt(text, end)
	if (mark == ':' || mark == '-') && start == from && s.section.layouts&bareValue == 0 {
		return end + 1
	}
	return from
}

var fileHeadings = []string{"diff --git ", "+++ ", "--- ", "*** Update File: ", "*** Add File: ", "==> ", "=== "}

var headingStarts = charsOf("d+-*=`$")

// heading starts a section if the line is the heading of one, and reports whether it is.
func (s *scanner) heading(line string) bool {
	if !headingStarts.at(line, blanks.skip(line, 0)) || len(line) > 1024 {
		return false
	}
	if language, ok := strings.CutPrefix(strings.TrimLeft(line, " "), "```"); ok && s.whole.isText() {
		s.fence(strings.TrimSpace(strings.TrimLeft(language, "`")))
		return !strings.Contains(language, " ")
	}
	if command, ok := strings.CutPrefix(line, "$ "); ok && s.whole.isText() && !s.whole.isStore() {
		s.section = new(Origins).ofOutput(command).amidOutput()
		s.endsAtBlank = !s.fenced
		return false
	}
	for _, heading := range fileHeadings {
		rest, ok := strings.CutPrefix(line, heading)
		if !ok {
			continue
		}
		rest, _, _ = strings.Cut(rest, "\t")
		rest = strings.Trim(rest, " <=-\r\"")
		file := rest[strings.LastIndexByte(rest, ' ')+1:]
		if file == "/dev/null" || !looksLikeFile(file) {
			return file == "/dev/null"
		}
		s.section = originOfFile(file)
		s.section.mixed = true
		s.section.hashes = s.section.hashes || s.whole.hashes
		if !s.whole.mixed || heading == "--- " || heading == "=== " {
			s.section.layouts |= s.whole.layouts
		}
		return true
	}
	return false
}

func (s *scanner) fence(language string) {
	s.fenced = !s.fenced
	s.section = s.whole
	s.endsAtBlank = false
	if !s.fenced {
		return
	}
	syntax, known := syntaxOfExtension[strings.ToLower(language)]
	switch {
	case s.introduced.isStore():
		s.section = s.introduced
	case language == "env" || language == "dotenv":
		s.section = storeOf(variables)
	case known:
		s.section.syntax = syntax
	}
	s.section.mixed = true
}

var afterColon = charsOf(" *\r")

// introduction notes a sentence such as "Here is my .env:", which says what follows.
func (s *scanner) introduction() {
	s.introduced = Origin{}
	line := s.text[s.content:s.lineEnd]
	if len(line) > 200 || byteAt(line, afterColon.skipBack(line, len(line), 4)-1) != ':' {
		return
	}
	for word := range strings.FieldsSeq(line) {
		word = strings.TrimRight(strings.Trim(word, "`*\"'(),:"), ".")
		if !looksLikeFile(word) && word != "kubeconfig" {
			continue
		}
		if file := originOfFile(word); file.isStore() {
			s.introduced = file.amidOutput()
			s.section = s.introduced
			s.endsAtBlank = true
		}
	}
}

var (
	pathChars = charsOf(alnumChars + `_-./\@~+[]`)
	fileSigns = charsOf("./")
)

// fileBeforeLine reads what grep puts before a line: path:12:, path-12- or path:.
func (s *scanner) fileBeforeLine() {
	text := upTo(s.text[:s.lineEnd], s.content, 400)
	from := s.content
	if strings.HasPrefix(text[min(from+1, len(text)):], `:\`) {
		from += len("C:")
	}
	end := pathChars.skip(text, from)
	if !fileSigns.some(text[from:end]) {
		return
	}
	content := s.afterLineNumber(min(end+1, len(text)))
	isMatch := byteAt(text, end) == ':'
	for i := from; i < end && content <= end+1; i++ {
		if after := digits.skip(text, i+1); text[i] == '-' && after > i+1 && byteAt(text, after) == '-' && !isMatch {
			s.enterFile(text[s.content:i], after+1)
			return
		}
	}
	// After one blank it is a setting or a sentence: "jwt.key: abc".
	isSetting := content == end+1 && byteAt(text, content) == ' ' && byteAt(text, content+1) != ' '
	if isMatch && !isSetting {
		s.enterFile(text[s.content:end], content)
	} else if dash := strings.LastIndexByte(text[from:end], '-'); dash > 0 && text[s.content:from+dash] == s.lastFile {
		s.enterFile(s.lastFile, from+dash+1)
	}
}

func (s *scanner) enterFile(file string, content int) {
	if file != s.lastFile {
		s.lastFile = file
		s.lastOrigin = originOfFile(file)
		s.lastOrigin.mixed = true
	}
	if s.lastOrigin.syntax != output || s.lastOrigin.isStore() {
		s.origin = s.lastOrigin
		s.content = content
	}
}

var variableChars = charsOf(upperChars + digitChars + "_")

// pastedVariables takes three lines of NAME=value in a row for a .env file or an environment, whatever printed
// them, if one of the names tells of a secret or is one that every environment has.
func (s *scanner) pastedVariables() {
	if s.line >= s.variablesEnd {
		count := 0
		isDump := false
		for at := s.content; at < len(s.text); at = lineEnd(s.text, at) + 1 {
			end := variableChars.skip(s.text, at)
			if end == at || byteAt(s.text, end) != '=' {
				break
			}
			name := s.text[at:end]
			count++
			isDump = isDump || name == "SHLVL" || name == "HOME" || mayTell(name) && levelOf(name) >= keyed
			s.variablesEnd = end
		}
		if count >= 3 && isDump {
			s.dumpEnd = s.variablesEnd
		}
	}
	if s.line < s.dumpEnd && !s.origin.isStore() {
		s.origin = storeOf(variables)
	}
}

// indent is the width of the blanks before the line's content, with the sign of a diff's line among them.
func (s *scanner) indent() int {
	from := s.content
	if c := byteAt(s.text, from); (c == '+' || c == '-') && blanks.at(s.text, from+1) && blanks.at(s.text, from+2) {
		from++
	}
	return blanks.skip(s.text[:s.lineEnd], from) - s.content
}

func (s *scanner) enterBlock() {
	indent := s.indent()
	line := s.text[s.content+indent : s.lineEnd]
	if s.block.layouts != 0 && indent <= s.block.indent && line != "" {
		s.block = block{}
	}
	if s.block.layouts != 0 {
		if !s.block.itemsStay || !strings.HasPrefix(line, "- ") {
			s.origin = storeOf(s.block.layouts)
		}
		return
	}
	isData := hasAnyPrefix(line, "data:", "stringData:", `"data": {`, `"stringData": {`)
	if isData {
		s.enterDocument()
	}
	if isData && s.secretDocument || s.origin.layouts&services != 0 && line == "environment:" {
		s.block = block{indent: indent, layouts: settings}
	}
}

func (s *scanner) enterDocument() {
	if s.line >= s.documentEnd {
		start := s.documentEnd + max(0, strings.LastIndex(s.text[s.documentEnd:s.line], "---\n"))
		document, _, _ := strings.Cut(s.text[s.line:], "---\n")
		s.documentEnd = s.line + len(document)
		document = s.text[start:s.documentEnd]
		s.secretDocument = containsAny(document, "kind: Secret\n", "kind: Secret\r", `"kind": "Secret"`) ||
			strings.HasSuffix(document, "kind: Secret")
	}
}
