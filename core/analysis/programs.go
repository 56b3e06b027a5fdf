package analysis

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"banyan/core/shell"
	"banyan/core/text"
	"banyan/core/transcript"
)

// A role says how likely a command is to be what took a command line's time. The highest names the line.
type role uint8

const (
	setUp   role = iota // cd, export: returns at once, and is never the point
	instant             // git add, cat: returns at once
	pause               // sleep
	chore               // npm install, curl: can be slow, but mostly prepares for something else
	work                // anything else
)

var (
	setUpPrograms = text.WordSet("cd pushd popd export unset source . set echo printf true false : [ [[ test local " +
		"declare " +
		"readonly exit return break continue trap ulimit umask shopt alias for do done if then else fi while until")
	instantPrograms = text.WordSet("ls cat head tail wc pwd which command type date mkdir rmdir touch chmod chown ln mv " +
		"sed awk cut tr sort uniq tee jq basename dirname realpath readlink stat file diff env printenv whoami id " +
		"uname hostname kill pkill pgrep ps seq mktemp clear column nl less")
	instantGit = text.WordSet("add status diff log show branch checkout switch restore reset rev-parse stash tag config " +
		"remote mv rm merge worktree ls-files init")
	chorePrograms = text.WordSet(
		"git rm cp find grep rg du tar unzip curl wget ssh scp rsync lsof pg_isready nvm direnv",
	)
	choreSubcommands = text.WordSet("install i ci add sync deps.get download mod fetch fmt format clean venv activate")

	// withSubcommands are the programs whose first operand says what they do.
	withSubcommands = text.WordSet("git gh glab npm pnpm yarn bun deno cargo go make just task mix docker " +
		"docker-compose " +
		"podman kubectl helm terraform pulumi uv pip pip3 poetry bundle rake rails dotnet mvn mvnw gradle gradlew " +
		"bazel swift flutter brew apt apt-get nix mise composer playwright turbo nx aws gcloud az ruff next vite")
	// valuedOptions take the next word, where they come before a subcommand: git -C shop commit.
	valuedOptions = text.WordSet("-C -c -f -p -R -n -F --file --repo --prefix --filter --cwd --dir --directory " +
		"--git-dir " +
		"--work-tree --namespace --context --manifest-path --workspace --project-name --env-file --profile")
	shellPrograms = text.WordSet("sh bash zsh dash")
	interpreters  = text.WordSet("python python3 node ruby perl php tsx ts-node elixir Rscript")
)

// A program is what a command line is known by.
type program struct {
	name   string // "gh run", "npm run build"; "" if the line is empty
	role   role
	sleeps bool // the line holds a sleep, as one that polls does
	alone  bool // nothing else on the line can be slow
}

// programOf names a command line by what can have taken its time: "chmod +x soak.sh && ./soak.sh" is soak.sh.
// Where two programs can have, it names both.
func programOf(line string) program {
	var result program
	var names []string
	slowPrograms := 0
	for _, p := range programsIn(line, 0) {
		if p.role > instant {
			slowPrograms++
		}
		result.sleeps = result.sleeps || p.role == pause
		if p.role > result.role {
			result.role = p.role
			names = nil
		}
		if p.role == result.role && len(names) < 3 && !slices.Contains(names, p.name) {
			names = append(names, p.name)
		}
	}
	if len(names) > 1 && result.role <= pause {
		names = names[:1]
	} else if len(names) > 2 {
		names[2] = "…"
	}
	result.alone = slowPrograms == 1
	result.name = text.Line(strings.Join(names, ", "), 60)
	return result
}

// programsIn lists the programs of a line that is a script of depth launchers.
func programsIn(line string, depth int) []program {
	const mostDepth = 3
	commands, _ := shell.Parse(line)
	var programs []program
	for _, command := range commands {
		args := command.Launched()
		if len(args) == 0 || command.RunsScript && command.Program() != "ssh" {
			continue
		}
		if script := launchedScript(command, args); script != "" && depth < mostDepth {
			programs = append(programs, programsIn(script, depth+1)...)
			continue
		}
		p := program{name: commandName(args)}
		p.role = roleOf(command, args, p.name)
		programs = append(programs, p)
	}
	return programs
}

// launchedScript returns "make all" for nix-shell --run 'make all', and for nix develop -c sh -c 'make all'.
func launchedScript(command *shell.Command, args []shell.Word) string {
	switch {
	case len(args) == len(command.Args):
		return ""
	case len(args) == 1 && strings.Contains(args[0].Value, " "):
		return args[0].Value
	case len(args) > 2 && shellPrograms[args[0].Base()] && strings.HasSuffix(args[1].Value, "c"):
		return args[2].Value
	}
	return ""
}

func roleOf(command *shell.Command, args []shell.Word, name string) role {
	base, subcommand, _ := strings.Cut(name, " ")
	has := func(options ...string) bool {
		return slices.ContainsFunc(args[1:], func(word shell.Word) bool { return slices.Contains(options, word.Value) })
	}
	// Under ssh, docker exec or xargs, even ls can be slow.
	wrapped := slices.ContainsFunc(command.Words[:len(command.Words)-len(args)], func(word shell.Word) bool {
		return !strings.Contains(word.Value, "=") && word.Value != "sudo"
	})
	filters := command.From != nil && (base == "grep" || base == "rg")
	returnsAtOnce := instantPrograms[base] || base == "git" && instantGit[subcommand] || filters ||
		has("--help", "--version")
	switch {
	case base == "sleep", base == "wait", base == "tail" && has("-f", "-F"):
		return pause
	case wrapped && (returnsAtOnce || setUpPrograms[base]):
		return chore
	case setUpPrograms[base]:
		return setUp
	case returnsAtOnce:
		return instant
	case name == "git commit":
		return work // it runs hooks, and signs
	case chorePrograms[base], choreSubcommands[subcommand], command.Captured:
		return chore
	}
	return work
}

// commandName gives the program with its subcommand or script: "gh run", "npm run build", "python3 check.py".
func commandName(args []shell.Word) string {
	name := args[0].Base()
	operands := firstOperands(args[1:], withSubcommands[name])
	if len(operands) == 0 {
		return name
	}
	first := operands[0]
	isScript := !strings.ContainsAny(first, " \n(")
	switch {
	case shellPrograms[name] && isScript:
		return path.Base(first)
	case interpreters[name] && isScript && path.Ext(first) != "":
		return name + " " + path.Base(first)
	case !withSubcommands[name] || !isSubcommand(first):
		return name
	}
	runsScript := first == "run" && slices.Contains([]string{"npm", "pnpm", "yarn", "bun", "mise"}, name)
	if (runsScript || first == "compose") && len(operands) > 1 && isSubcommand(operands[1]) {
		return name + " " + first + " " + operands[1]
	}
	return name + " " + first
}

// firstOperands returns the first two words that are neither options nor, if skipValues is set, their values.
func firstOperands(words []shell.Word, skipValues bool) []string {
	var operands []string
	for i := 0; i < len(words) && len(operands) < 2; i++ {
		word := words[i].Value
		if skipValues && valuedOptions[word] {
			i++
		} else if !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "+") {
			operands = append(operands, word)
		}
	}
	return operands
}

func isSubcommand(word string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	return word != "" && strings.Contains(letters, word[:1]) && strings.Trim(word, letters+"0123456789-_:.") == ""
}

// durationLines match the seconds that a test runner gives for its whole run. Those of compiled languages are not
// here: cargo test and go test leave the build out.
var durationLines = map[string]*regexp.Regexp{
	"pytest": regexp.MustCompile(`(?:passed|failed|errors?|warnings?|skipped|deselected) in ([0-9.]+)s`),
	"jest":   regexp.MustCompile(`Time: +([0-9.]+) ?s`),
	"vitest": regexp.MustCompile(`Duration +([0-9.]+)s`),
}

// printedDuration is how long a call's program says that it ran, or 0.
func printedDuration(p program, call transcript.StepRef) int64 {
	line := durationLines[p.name]
	if line == nil || !p.alone {
		return 0
	}
	body, _ := resultOf(call).Body()
	var ms int64
	for _, match := range line.FindAllStringSubmatch(text.StripEscapes(body.Text), -1) {
		if seconds, err := time.ParseDuration(match[1] + "s"); err == nil {
			ms += max(1, seconds.Milliseconds())
		}
	}
	return ms
}
