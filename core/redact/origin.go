package redact

import (
	"path"
	"strings"

	"banyan/core/text"
)

// Origin says where a text came from, as far as that changes how it is read. The zero value is prose.
type Origin struct {
	syntax syntax
	// layouts is not zero for the content of a store: a file or an output that exists to hold secrets.
	layouts layout
	// mixed says that other text stands around that of the store, as after `ls; cat .env`.
	mixed bool
	// hashes says that commits and digests are expected, as in a lock file or from git.
	hashes bool
}

// A syntax says what counts as a literal.
type syntax uint8

const (
	prose       syntax = iota // written by a person or a model, who may quote anything
	output                    // printed by a program, or a file of no known kind
	source                    // only quoted text is a literal
	config                    // a value runs to the end of its line
	script                    // a value is a word of the shell
	commandLine               // a script that is parsed first
)

// A layout is a set of ways in which a store writes its values.
type layout uint8

const (
	variables layout = 1 << iota // NAME=value
	settings                     // YAML, JSON, INI, TOML, XML and tables of names and values
	bareValue                    // a value on a line of its own
	netrc                        // machine HOST login NAME password VALUE
	pgpass                       // HOST:PORT:DATABASE:USER:VALUE
	services                     // YAML in which only the values below environment: are a store
	logins                       // the line is a login name, as from whoami
)

func (o Origin) isStore() bool { return o.layouts&^logins != 0 }

func (o Origin) isText() bool { return o.syntax == prose || o.syntax == output }

func (o Origin) with(layouts layout) Origin {
	o.layouts |= layouts
	return o
}

// amidOutput is the origin of a text of which only some lines come from o.
func (o Origin) amidOutput() Origin {
	return Origin{syntax: output, layouts: o.layouts, mixed: true, hashes: o.hashes}
}

// and is the origin of one text that follows another.
func (o Origin) and(other Origin) Origin {
	if o.syntax != other.syntax {
		o.syntax = output
	}
	o.mixed = o.mixed || other.mixed || o.isStore() != other.isStore()
	o.layouts |= other.layouts
	o.hashes = o.hashes || other.hashes
	return o
}

func storeOf(layouts layout) Origin { return Origin{syntax: config, layouts: layouts} }

var syntaxOfExtension = indexOf(map[syntax]string{
	source: `js jsx mjs cjs ts tsx mts cts py pyi rb erb go rs java kt kts scala groovy gradle cs fs vb c h cc cpp hpp
		m mm swift php pl pm lua r dart ex exs erl clj hs ml elm zig nim vue svelte astro css scss sass less html htm
		sql prisma graphql gql proto tf bicep nix javascript typescript python ruby rust golang kotlin csharp`,
	config: `yml yaml json jsonc json5 toml ini cfg conf cnf config properties xml plist hcl service neon xcconfig`,
	script: `sh bash zsh fish ksh ps1 bat cmd mk shell dockerfile containerfile makefile justfile procfile bashrc
		zshrc profile bash_profile zprofile zshenv bash_history zsh_history history`,
	prose: `md mdx markdown rst adoc`,
})

// layoutOfFile is by a file's name, by its folder and name, or by its extension after a *.
var layoutOfFile = indexOf(map[layout]string{
	variables: `.env .envrc .flaskenv .dev.vars .secrets .renviron environ *.env *.secrets etc/environment`,
	settings: `.npmrc .yarnrc .yarnrc.yml .pypirc .my.cnf .mylogin.cnf my.cnf debian.cnf .s3cfg .boto .dockercfg
		.terraformrc .databrickscfg .pg_service.conf .vault.yml vault.yml vault.yaml rclone.conf auth.json auth.toml
		kubeconfig admin.conf k3s.yaml key.properties keystore.properties local.settings.json .sentryclirc .env.json
		.env.yaml .env.yml env.json .kube/config .docker/config.json gh/hosts.yml .config/hub .bundle/config
		.gradle/gradle.properties .snowsql/config kaggle.json service-account.json service_account.json serviceaccount.json
		*.tfvars *.tfstate *.kubeconfig *.jwk *.publishsettings`,
	bareValue: `.git-credentials .vault-token .vault_pass .vault-pass .password .token .erlang.cookie id_rsa id_dsa
		id_ecdsa id_ed25519 *.key *.pem *.p8 *.ppk *.token *.secret *.pass *.password *.pwd`,
	netrc:  `.netrc _netrc netrc .authinfo`,
	pgpass: `.pgpass pgpass pgpass.conf .htpasswd htpasswd etc/shadow .htdigest`,
})

var (
	backupEndings = text.WordSet(
		"bak backup old orig save tmp dec decrypted example sample template dist local prod production",
	)
	// A file of data that has one of these as the last word of its name is a store: prod-secrets.yaml, db_password.txt.
	storeWords = text.WordSet(`secret secrets credential credentials creds password passwords passwd passphrase token ` +
		`apikey
		apikeys serviceaccountkey kubeconfig`)
	storeFolders      = text.WordSet("secrets .secrets credentials .credentials .password-store")
	lockFiles         = text.WordSet("go.sum package-lock.json pnpm-lock.yaml npm-shrinkwrap.json packed-refs sha256sums")
	translationFolder = text.WordSet("locale locales lang i18n l10n translations messages")
)

// originOfFile judges a file by its path alone, which may hold wildcards.
func originOfFile(file string) Origin {
	file = strings.ToLower(strings.ReplaceAll(file, `\`, "/"))
	folders, base := path.Split(strings.TrimRight(file, "*"))
	for len(path.Ext(base)) < len(base) && backupEndings[extensionOf(base)] {
		base = strings.TrimSuffix(base, path.Ext(base))
	}
	base = strings.TrimSuffix(base, "~")
	extension := extensionOf(base)
	if extension == "" || strings.HasPrefix(base, "dockerfile.") {
		extension, _, _ = strings.Cut(base, ".")
	}
	syntax, known := syntaxOfExtension[extension]
	if !known {
		syntax = output
	}
	if layouts := layoutOf(path.Base(folders), base, syntax); layouts != 0 {
		return storeOf(layouts)
	}
	if lockFiles[base] || extension == "lock" || strings.Contains(file, ".git/") && base != "config" {
		return Origin{syntax: source, hashes: true}
	}
	for folder := range strings.SplitSeq(folders, "/") {
		if syntax == config && translationFolder[folder] {
			syntax = source // "password": "Password" is a label there
		}
	}
	return Origin{syntax: syntax}
}

func extensionOf(base string) string { return strings.TrimPrefix(path.Ext(base), ".") }

func layoutOf(folder, base string, syntax syntax) layout {
	for _, key := range []string{base, folder + "/" + base} {
		if layouts := layoutOfFile[key]; layouts != 0 {
			return layouts
		}
	}
	if syntax == source || syntax == prose {
		return 0 // secrets.py is code, and .env.md is about the file
	}
	if layouts := layoutOfFile["*"+path.Ext(base)]; layouts != 0 {
		return layouts
	}
	stem, _, _ := strings.Cut(strings.TrimPrefix(base, "."), ".")
	extension := extensionOf(strings.TrimPrefix(base, "."))
	isData := syntax == config || extension == "" || extension == "txt" || extension == "csv"
	switch {
	case strings.HasPrefix(base, ".env") && !letters.at(base, len(".env")), strings.Contains(base, ".env."):
		if syntax == config {
			return variables | settings
		}
		return variables
	case strings.Contains(base, ".tfvars.") || strings.Contains(base, ".tfstate.") || strings.Contains(base, ".secrets."):
		return settings
	case syntax == script && (stem == "secrets" || stem == "credentials"):
		return variables
	case !isData || base == "passwd" || !isStoreName(stem) && !storeFolders[folder]:
		return 0
	case syntax == config:
		return settings
	}
	return settings | bareValue
}

func isStoreName(stem string) bool {
	words := strings.FieldsFunc(stem, func(r rune) bool { return r == '-' || r == '_' || r == '*' })
	if len(words) == 0 || words[0] == "external" || words[0] == "sealed" {
		return false
	}
	joined := strings.Join(words, "")
	for _, start := range []string{"clientsecret", "serviceaccountkey", "kubeconfig", "secrets", "credentials"} {
		if strings.HasPrefix(joined, start) && !strings.HasPrefix(joined, "secretstore") {
			return true
		}
	}
	last := len(words) - 1
	if last > 0 && words[last] == "token" && otherMeanings["token"][words[last-1]] {
		return false
	}
	isKey := last > 0 && strings.HasPrefix(words[last], "key") && keyQualifiers[words[last-1]]
	return storeWords[words[last]] || isKey || strings.HasSuffix(joined, "accesskeys")
}
