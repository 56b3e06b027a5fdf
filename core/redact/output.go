package redact

import (
	"slices"
	"strings"

	"banyan/core/shell"
	"banyan/core/text"
)

var (
	// These print nothing, or nothing of what their files hold.
	silentPrograms = text.WordSet(`cd pushd popd set export source . cp mv rm mkdir touch chmod chown ln sleep true ` +
		`test [ :
		unset umask`)
	filePrinters = text.WordSet(`cat head tail less more bat batcat nl tac sort uniq strings grep egrep fgrep rg ag sed awk
		gawk cut tr diff sdiff comm paste column jq yq xxd od base64 envsubst type gc Get-Content Select-String
		curl wget unzip zcat tar plutil dotenv`)
	// These pass on the lines that they are given, or some of them.
	linePassers = text.WordSet(`cat head tail less more sort uniq grep egrep fgrep rg tee column nl tac tr xargs`)
	// The first operand of these is a pattern or a program.
	patternTakers = text.WordSet("grep egrep fgrep rg ag sed awk gawk jq yq")
	hashPrinters  = text.WordSet(`git gh jj hg svn docker podman sha1sum sha256sum sha512sum shasum md5sum md5 b2sum ` +
		`nix cargo
		go npm pnpm yarn pip uv crane skopeo helm`)
	gitPrinters = text.WordSet("show diff grep blame cat-file log")
)

// ofOutput returns the origin of what a command line prints, and notes the files into which it copies a store.
func (o *Origins) ofOutput(line string) Origin {
	commands, _ := shell.Parse(line)
	var origins []Origin
	flowing := map[*shell.Command]Origin{}
	captured := layout(0)
	for _, c := range commands {
		if c.Captured {
			captured |= o.printedBy(c, Origin{}).layouts &^ logins
		}
		if program := c.Program(); (program == "source" || program == ".") && len(c.Args) > 1 {
			if o.ofFile(c.Args[1].Value).isStore() {
				captured |= variables | bareValue
			}
		}
	}
	for _, c := range commands {
		if c.RunsScript && c.To == nil {
			continue
		}
		origin := o.printedBy(c, flowing[c.From])
		if isEcho(c) && slices.ContainsFunc(c.Args, func(w shell.Word) bool { return w.Expands }) && captured != 0 {
			origin = storeOf(captured).amidOutput()
		}
		flowing[c] = origin
		o.noteCopies(c, origin)
		printsNothing := len(c.Args) == 0 || silentPrograms[c.Program()] && !origin.isStore()
		if c.To == nil && !c.Captured && !printsNothing && !writesToFile(c) {
			origins = append(origins, origin)
		}
	}
	all := Origin{syntax: output}
	for i, origin := range origins {
		if i > 0 {
			origin = all.and(origin)
		}
		all = origin
	}
	if !all.isStore() && slices.ContainsFunc(commands, mayPrintAnyFile) {
		if named := o.storesNamedIn(line); named != 0 {
			return all.with(named).amidOutput()
		}
	}
	return all
}

// mayPrintAnyFile is true of a script, of the body of a loop, and of cat $file.
func mayPrintAnyFile(c *shell.Command) bool {
	takesVariable := slices.ContainsFunc(c.Args, func(w shell.Word) bool { return w.Expands })
	return interpreters[c.Program()] || c.Program() == "read" || filePrinters[c.Program()] && takesVariable
}

func (o *Origins) storesNamedIn(line string) (layouts layout) {
	for start := 0; start < len(line); start++ {
		end := pathChars.skip(line, start)
		word := line[start:end]
		// process.env is no file.
		if looksLikeFile(word) && len(word) < 256 && (word[0] == '.' || quotes.at(line, end) || strings.Contains(word, "/")) {
			layouts |= o.ofFile(word).layouts
		}
		start = end
	}
	return layouts &^ bareValue
}

func isEcho(c *shell.Command) bool { return c.Program() == "echo" || c.Program() == "printf" }

func writesToFile(c *shell.Command) bool {
	return slices.ContainsFunc(c.Redirects, func(r shell.Redirect) bool {
		return r.Direction == shell.Writes && !strings.HasPrefix(r.Word.Value, "/dev/std")
	})
}

// filesWritten lists the files that a command's own output goes to.
func filesWritten(c *shell.Command) (files []shell.Word) {
	for _, redirect := range c.Redirects {
		if redirect.Direction == shell.Writes && !strings.HasPrefix(redirect.Word.Value, "/dev/") {
			files = append(files, redirect.Word)
		}
	}
	if c.Program() == "tee" {
		files = append(files, operandsOf(c)...)
	}
	return files
}

func operandsOf(c *shell.Command) []shell.Word {
	if len(c.Args) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.Args[1:]), func(w shell.Word) bool { return strings.HasPrefix(w.Value, "-") })
}

func (o *Origins) noteCopies(c *shell.Command, printed Origin) {
	targets := filesWritten(c)
	if operands := operandsOf(c); len(operands) == 2 && (c.Program() == "cp" || c.Program() == "mv") {
		printed = o.ofFile(operands[0].Value)
		targets = operands[1:]
	}
	for _, target := range targets {
		if printed.isStore() && o.copies != nil && len(target.Base()) > 1 {
			o.copies[target.Base()] = printed.layouts
		}
	}
}

// printedBy returns the origin of one command's output, given that of what is piped into it.
func (o *Origins) printedBy(c *shell.Command, piped Origin) Origin {
	program := c.Program()
	origin := Origin{syntax: output, hashes: hashPrinters[program] || piped.hashes}
	if layouts := layoutPrinted(c); layouts != 0 {
		origin = storeOf(layouts)
		origin.hashes = hashPrinters[program]
		origin.mixed = program == "docker" || program == "podman"
		return origin
	}
	read, readsFiles := o.filesRead(c)
	switch {
	case readsFiles:
		origin = read
		origin.hashes = origin.hashes || program == "git"
		origin.mixed = origin.mixed || program == "git" || program == "diff"
	case piped.isStore() && program != "wc" && !strings.HasSuffix(program, "sum"):
		origin = piped
	case c.From != nil && linePassers[program]:
		origin = piped
	}
	if origin.isStore() && dropsNames(c) {
		origin.layouts |= bareValue
	}
	return origin
}

// dropsNames reports whether a command may print a store's values without their names, as cut -d= -f2 does.
func dropsNames(c *shell.Command) bool {
	has := func(part string) bool {
		return slices.ContainsFunc(c.Args[1:], func(w shell.Word) bool { return strings.Contains(w.Value, part) })
	}
	switch c.Program() {
	case "cut":
		return has("2")
	case "awk", "gawk":
		return has("$2") || has("$NF")
	case "sed":
		return has("=//") || has(`\1`)
	case "grep", "rg":
		return has(`\K`) || has("(?<=")
	case "jq", "yq":
		return !has("keys")
	case "base64", "xxd", "od":
		return true
	}
	return false
}

// filesRead returns the origin of the files whose content a command prints.
func (o *Origins) filesRead(c *shell.Command) (origin Origin, ok bool) {
	program := c.Program()
	operands := operandsOf(c)
	switch {
	case program == "git" && slices.ContainsFunc(operands, func(w shell.Word) bool { return gitPrinters[w.Value] }):
	case !filePrinters[program]:
		operands = nil
	case patternTakers[program] && len(operands) > 0:
		operands = operands[1:]
	}
	for _, redirect := range c.Redirects {
		if redirect.Direction == shell.Reads && (filePrinters[program] || isEcho(c)) {
			operands = append(operands, redirect.Word)
		}
	}
	// In find . -name .env -exec cat {} + and ls .env* | xargs cat, the names come from elsewhere.
	if program == "find" && slices.ContainsFunc(c.Args, func(w shell.Word) bool { return filePrinters[w.Value] }) {
		operands = operandsOf(c)
	}
	if c.From != nil && filePrinters[program] && c.Words[0].Base() == "xargs" {
		operands = operandsOf(c.From)
	}
	for _, option := range c.Args {
		if glob, found := strings.CutPrefix(option.Value, "--include="); found {
			operands = append(operands, shell.Word{Value: glob})
		}
	}
	for _, operand := range operands {
		if digits.all(operand.Value) || program == "git" && !looksLikeFile(operand.Value) {
			continue // head -n 5, git log secrets
		}
		file := o.ofFile(operand.Value[strings.LastIndexByte(operand.Value, ':')+1:])
		if ok {
			file = origin.and(file)
		}
		origin = file
		ok = true
	}
	return origin, ok
}
