package redact

import (
	"slices"
	"strings"

	"banyan/core/shell"
)

// storePrinters gives the words, in order, of the commands that print secrets. The first is the program.
var storePrinters = phrasesOf(map[layout]string{
	variables: `export -p, declare -p, declare -x, typeset -x, systemctl show-environment, systemctl show Environment,
		tmux show-environment, launchctl export, docker inspect, podman inspect, docker container inspect,
		direnv export, dotenv list, git credential fill, aws configure export-credentials, kubectl set env --list`,
	settings: `heroku config, railway variables, netlify env:list, doppler secrets, infisical secrets, infisical export,
		vault kv get, vault read, vault login, vault token create, vault operator init, bao kv get, chamber read,
		chamber export, chamber env, sops -d, sops --decrypt, sops decrypt, ansible-vault view, op item get,
		bw get item, bw list items, bws secret, aws sts get-session-token, aws sts assume-role,
		aws iam create-access-key, aws configure export-credentials, az ad sp create-for-rbac,
		az ad sp credential reset, az storage account keys, az acr credential, az webapp config appsettings list,
		kubectl config view --raw, kubectl config view --flatten, terraform output, tofu output,
		pulumi config --show-secrets, pulumi stack output --show-secrets, rails credentials:show,
		dotnet user-secrets list, gci env:, Get-ChildItem env:, Get-ChildItem Env:, dir env:, ls env:`,
	settings | bareValue: `aws secretsmanager get-secret-value, aws ssm get-parameter, aws ssm get-parameters,
		aws ssm get-parameters-by-path, az keyvault secret show, az account get-access-token,
		gcloud secrets versions access, pass show, gopass show, gpg -d, gpg --decrypt, age -d, age --decrypt`,
	bareValue: `gh auth token, gcloud print-access-token, gcloud print-identity-token, aws ecr get-login-password,
		heroku auth:token, heroku config:get, fly auth token, flyctl auth token, op read, bw get password, bw unlock,
		security find-generic-password -w, security find-internet-password -w, secret-tool lookup, keyring get,
		vault print token, kubectl create token, oc whoami -t, openssl rand, pwgen, wg genkey, rails secret,
		doppler secrets get --plain, terraform output -raw`,
	services: `docker compose config, docker-compose config, podman compose config`,
	logins:   `whoami, logname, id -un`,
})

var (
	// These print nothing, or nothing of what their files hold.
	silentPrograms = setOf(`cd pushd popd set export source . cp mv rm mkdir touch chmod chown ln sleep true test [ :
		unset umask`)
	filePrinters = setOf(`cat head tail less more bat batcat nl tac sort uniq strings grep egrep fgrep rg ag sed awk
		gawk cut tr diff sdiff comm paste column jq yq xxd od base64 envsubst type gc Get-Content Select-String
		curl wget unzip zcat tar plutil dotenv`)
	// These pass on the lines that they are given, or some of them.
	linePassers = setOf(`cat head tail less more sort uniq grep egrep fgrep rg tee column nl tac tr xargs`)
	// The first operand of these is a pattern or a program.
	patternTakers = setOf("grep egrep fgrep rg ag sed awk gawk jq yq")
	hashPrinters  = setOf(`git gh jj hg svn docker podman sha1sum sha256sum sha512sum shasum md5sum md5 b2sum nix cargo
		go npm pnpm yarn pip uv crane skopeo helm`)
	gitPrinters = setOf("show diff grep blame cat-file log")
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
	if len(origins) == 0 {
		return Origin{syntax: output}
	}
	all := origins[0]
	for _, origin := range origins[1:] {
		all = all.and(origin)
	}
	return all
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

// layoutPrinted returns how a command that prints the environment or a secret store writes it, or else 0.
func layoutPrinted(c *shell.Command) layout {
	program := c.Program()
	operands := operandsOf(c)
	switch program {
	case "env":
		return variables
	case "printenv":
		if len(operands) == 0 {
			return variables
		}
		if slices.ContainsFunc(operands, func(w shell.Word) bool { return !isWellKnownSetting(w.Value) }) {
			return bareValue
		}
	case "set", "export", "declare":
		if len(c.Args) == 1 {
			return variables
		}
	case "echo", "printf":
		if slices.ContainsFunc(operands, expandsSecret) {
			return variables | settings | bareValue
		}
	case "kubectl", "oc":
		if printsClusterSecret(c.Args) {
			return settings | bareValue
		}
	case "node", "python", "python3", "ruby":
		if slices.ContainsFunc(operands, dumpsEnvironment) {
			return variables | settings
		}
	case "aws", "npm", "git":
		if len(operands) > 2 && operands[1].Value == "get" && levelOf(operands[2].Value) >= likely {
			return bareValue
		}
	}
	layouts := layout(0)
	for _, printer := range storePrinters[program] {
		if holdsInOrder(c.Args[1:], printer.words) {
			layouts |= printer.value
		}
	}
	return layouts
}

// expandsSecret reports whether a word holds a variable with a telling name, as "$API_KEY" does.
func expandsSecret(word shell.Word) bool {
	if !word.Expands {
		return false
	}
	for _, rest := range strings.Split(word.Value, "$")[1:] {
		rest = strings.TrimPrefix(rest, "{")
		end := identifierChars.skip(rest, 0)
		if levelOf(rest[:end]) >= keyed && !strings.HasPrefix(rest[end:], ":+") {
			return true
		}
	}
	return false
}

func dumpsEnvironment(word shell.Word) bool {
	return len(word.Value) < 200 && containsAny(word.Value, "(process.env)", "(os.environ)", "os.environ.items()")
}

func printsClusterSecret(args []shell.Word) bool {
	var gets, secret, formats bool
	for _, word := range args {
		resource, _, _ := strings.Cut(word.Value, "/")
		gets = gets || word.Value == "get" || word.Value == "create"
		secret = secret || resource == "secret" || resource == "secrets"
		formats = formats || strings.HasPrefix(word.Value, "-o") || strings.HasPrefix(word.Value, "--output") ||
			strings.HasPrefix(word.Value, "--template")
		if word.Value == "name" || word.Value == "wide" {
			return false
		}
	}
	return gets && secret && formats
}

// A phrase is the words that follow a program's name, in order but with any others between them.
type phrase[T any] struct {
	words []string
	value T
}

// phrasesOf indexes lists of commands, separated by commas, by their programs.
func phrasesOf[T comparable](lists map[T]string) map[string][]phrase[T] {
	phrases := map[string][]phrase[T]{}
	for value, list := range lists {
		for command := range strings.SplitSeq(list, ",") {
			words := strings.Fields(command)
			phrases[words[0]] = append(phrases[words[0]], phrase[T]{words[1:], value})
		}
	}
	return phrases
}

func holdsInOrder(args []shell.Word, words []string) bool {
	for _, arg := range args {
		if len(words) > 0 && arg.Value == words[0] {
			words = words[1:]
		}
	}
	return len(words) == 0
}
