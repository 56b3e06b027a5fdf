package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A wrapper is a program that runs the command that follows its own arguments.
type wrapper struct {
	valued   string // its options that take the next word
	operands int    // the words between its options and the command, such as a host
	remote   bool   // a shell reads the command again, or else standard input
}

const containerOptions = "-e --env --env-file -u --user -w --workdir -v --volume -p --publish --name --network " +
	"--entrypoint --platform --mount -l --label -h --hostname -m --memory --index"

var wrappers = map[string]wrapper{
	"sudo":    {valued: "-u -g -h -p -C -D -R -T -U --user --group"},
	"doas":    {valued: "-u -C"},
	"env":     {valued: "-u -C --unset --chdir"},
	"time":    {valued: "-f -o"},
	"timeout": {valued: "-s -k --signal --kill-after", operands: 1},
	"xargs":   {valued: "-I -n -P -L -d -E -s -a"},
	"nice":    {valued: "-n"},
	"ionice":  {valued: "-c -n"},
	"stdbuf":  {valued: "-i -o -e"},
	"exec":    {valued: "-a"},
	"sshpass": {valued: "-p -f -d -P"},
	"flock":   {valued: "-w -E", operands: 1},
	"chroot":  {operands: 1},
	"nohup":   {},
	"setsid":  {},
	"command": {},
	"builtin": {},
	"busybox": {},
	"eval":    {remote: true},
	"watch":   {valued: "-n", remote: true},
	"ssh":     {valued: "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w", operands: 1, remote: true},

	"container exec": {valued: containerOptions, operands: 1},
	"cluster exec":   {valued: "-n --namespace -c --container --context --kubeconfig", operands: 1},
}

var shells = []string{"sh", "bash", "zsh", "dash", "ksh", "ash", "fish", "su"}

// unwrap returns the words from the program that really runs, and the script, if that program is a shell.
func unwrap(words []Word, redirects []Redirect) (args []Word, script *Word) {
	for {
		for len(words) > 0 && isAssignment(words[0].Value) {
			words = words[1:]
		}
		if len(words) == 0 {
			return nil, nil
		}
		if slices.Contains(shells, words[0].Base()) {
			return words, scriptOf(words, redirects)
		}
		w, rest, ok := wrapperOf(words)
		if !ok {
			return words, nil
		}
		rest = w.skip(rest)
		switch {
		case w.remote && len(rest) == 0:
			return words, fed(redirects)
		case w.remote && strings.ContainsAny(rest[0].Value, " ;|\n"):
			return words, &rest[0]
		case !slices.ContainsFunc(rest, func(word Word) bool { return !isAssignment(word.Value) }):
			return words, nil // env alone is no wrapper
		}
		words = rest
	}
}

// wrapperOf also returns the words after those that name the wrapper.
func wrapperOf(words []Word) (w wrapper, rest []Word, ok bool) {
	name := words[0].Base()
	rest = words[1:]
	switch name {
	case "command":
		if len(rest) > 0 && strings.EqualFold(rest[0].Value, "-v") {
			return w, nil, false // it only says where the program is
		}
	case "docker", "podman", "nerdctl", "docker-compose":
		general := wrapper{valued: "-f --file -p --project-name --env-file --profile -H --context"}
		rest = general.skip(rest)
		if len(rest) > 0 && (rest[0].Value == "compose" || rest[0].Value == "container") {
			rest = general.skip(rest[1:])
		}
		if len(rest) > 0 && (rest[0].Value == "exec" || rest[0].Value == "run") {
			return wrappers["container exec"], rest[1:], true
		}
	case "kubectl", "oc":
		rest = wrapper{valued: wrappers["cluster exec"].valued}.skip(rest)
		if len(rest) > 0 && rest[0].Value == "exec" {
			return wrappers["cluster exec"], rest[1:], true
		}
	}
	w, ok = wrappers[name]
	return w, rest, ok
}

// skip returns the words after the wrapper's options and operands.
func (w wrapper) skip(words []Word) []Word {
	valued := strings.Fields(w.valued)
	operands := w.operands
	for len(words) > 0 {
		word := words[0].Value
		switch {
		case slices.Contains(valued, word) && len(words) > 1:
			words = words[1:]
		case strings.HasPrefix(word, "-"):
		case operands > 0:
			operands--
		default:
			return words
		}
		words = words[1:]
	}
	return nil
}

// scriptOf finds the word after -c or -lc, or else the here-document.
func scriptOf(words []Word, redirects []Redirect) *Word {
	for i, word := range words[:len(words)-1] {
		options, ok := strings.CutPrefix(word.Value, "-")
		if ok && !strings.HasPrefix(options, "-") && strings.Contains(options, "c") {
			return &words[i+1]
		}
	}
	return fed(redirects)
}

func fed(redirects []Redirect) *Word {
	for i := range redirects {
		if redirects[i].Direction == Feeds {
			return &redirects[i].Word
		}
	}
	return nil
}

func isAssignment(word string) bool {
	name, _, ok := strings.Cut(word, "=")
	return ok && syntax.ValidName(strings.TrimSuffix(name, "+"))
}
