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
