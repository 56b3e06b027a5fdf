package shell

import (
	"slices"
	"strings"
)

// launchers set up a project's environment and run a command in it. They are named by one word or two.
var launchers = map[string]wrapper{
	"direnv exec":    {operands: 1},
	"uv run":         {valued: "--with --python -p --project --directory --extra --group --package --env-file"},
	"uvx":            {valued: "--with --python -p --from"},
	"poetry run":     {},
	"pipenv run":     {},
	"pipx run":       {valued: "--spec"},
	"pdm run":        {},
	"hatch run":      {},
	"pixi run":       {valued: "-e --environment"},
	"conda run":      {valued: "-n --name -p --prefix"},
	"micromamba run": {valued: "-n --name -p --prefix"},
	"bundle exec":    {},
	"asdf exec":      {},
	"rbenv exec":     {},
	"pyenv exec":     {},
	"devbox run":     {},
	"rustup run":     {operands: 1},
	"npx":            {valued: "-p --package"},
	"bunx":           {},
	"npm exec":       {valued: "-w --workspace"},
	"pnpm exec":      {},
	"pnpm dlx":       {},
	"yarn exec":      {},
	"yarn dlx":       {},
	"cross-env":      {},
	"dotenv":         {valued: "-e -f -v"},
	"caffeinate":     {valued: "-t -w"},
	"xvfb-run":       {valued: "-s -n -e -f"},
	"gtimeout":       {valued: "-s -k", operands: 1},
	"taskset":        {operands: 1},
	"unbuffer":       {},
}

// separators are the words after which a launcher's command begins, where any number of operands come before.
var separators = map[string][]string{
	"nix":       {"-c", "--command"},
	"nix-shell": {"--run", "--command"},
	"mise":      {"--"},
	"op":        {"--"},
	"doppler":   {"--"},
	"dotenvx":   {"--"},
	"aws-vault": {"--"},
}

// Launched is Args without the launchers of a project's environment: npm test for "direnv exec . npm test".
// A launcher's script, as in nix-shell --run 'make all', is one word.
func (c *Command) Launched() []Word {
	const mostLaunchers = 8
	args := c.Args
	for range mostLaunchers {
		inner, _ := unwrap(afterLauncher(args), nil)
		if len(inner) == 0 {
			break
		}
		args = inner
	}
	return args
}

// afterLauncher returns the command that args launch, or nil.
func afterLauncher(args []Word) []Word {
	if len(args) < 2 {
		return nil
	}
	name := args[0].Base()
	if launcher, ok := launchers[name]; ok {
		return launcher.skip(args[1:])
	}
	if launcher, ok := launchers[name+" "+args[1].Value]; ok {
		return launcher.skip(args[2:])
	}
	ends := separators[name]
	if strings.HasPrefix(name, "python") && args[1].Value == "-m" {
		return args[2:]
	}
	at := slices.IndexFunc(args, func(word Word) bool { return slices.Contains(ends, word.Value) })
	if at < 0 {
		return nil
	}
	return args[at+1:]
}
