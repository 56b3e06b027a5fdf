package redact

import (
	"slices"
	"strings"

	"banyan/core/shell"
	"banyan/core/text"
)

// A usage is how a program takes a secret. Options whose names tell, such as --password, need none.
type usage struct {
	how     argument
	options string
}

type argument uint8

const (
	following    argument = iota // -p VALUE, -pVALUE or -p=VALUE
	attached                     // -pVALUE only: after a blank comes the database
	userPair                     // -u NAME:VALUE, or NAME%VALUE
	passPhrase                   // openssl's pass:VALUE
	lastOperand                  // the last of at least two operands
	firstOperand                 // the first operand
	assignments                  // each NAME=VALUE, whatever its name
	input                        // what is piped or fed to it
)

//nolint:misspell // Mosquitto is spelled so
var usages = phrasesOf(map[usage]string{
	{attached, "-p"}: `mysql, mysqldump, mysqladmin, mysqlimport, mysqlshow, mysqlcheck, mysqlpump, mysqlsh, mariadb,
		mariadb-dump, mariadb-admin, 7z, 7za, unrar, rar`,
	{following, "-p"}: `sshpass, mongo, mongosh, mongodump, mongorestore, mongoexport, mongoimport, cqlsh, cypher-shell,
		docker login, podman login, nerdctl login, buildah login, skopeo login, oras login, crane login, oc login,
		helm registry login, az login, az acr login, cf login, twine upload, useradd, usermod, sonar-scanner,
		security unlock-keychain, security create-keychain`,
	{following, "-P"}: `sqlcmd, bcp, osql, tsql, mosquitto_pub, mosquitto_sub, ipmitool, zip, unzip, security import`,
	{following, "-a"}: `redis-cli, valkey-cli, keydb-cli, redis-benchmark`,
	{following, "-w"}: `ldapsearch, ldapadd, ldapmodify, ldapdelete, ldapwhoami, ldappasswd,
		security add-generic-password, security add-internet-password`,
	{following, "-N -P"}:                              `ssh-keygen`,
	{following, "-k -K"}:                              `openssl enc, openssl aes-256-cbc`,
	{following, "-hmac"}:                              `openssl`,
	{following, "password"}:                           `nmcli`,
	{following, "-k"}:                                 `nuget push`,
	{following, "-b --body"}:                          `gh secret set`,
	{following, "-v --value"}:                         `az keyvault secret set, aws ssm put-parameter, glab variable set`,
	{following, "-password"}:                          `influx`,
	{following, "-t"}:                                 `influx, vercel`,
	{userPair, "-u --user -U --proxy-user -a --auth"}: `curl, http, xh, smbclient, rpcclient, lftp, etcdctl`,
	{passPhrase, ""}:                                  `openssl`,
	{lastOperand, ""}: `htpasswd -b, htpasswd -bc, htpasswd -cb, htpasswd -nb, htpasswd -bn, htpasswd -Bb, htpasswd -nbB,
		htpasswd -Bbn, htpasswd -Bbc, htpasswd -bB, rabbitmqctl add_user, rabbitmqctl change_password,
		mosquitto_passwd -b, mc alias set, pulumi config set --secret, dotnet user-secrets set, netlify env:set,
		wpa_passphrase, chamber write, net user`,
	{firstOperand, ""}: `vault login, vault operator unseal, openssl passwd, mysqladmin password, redis-cli AUTH,
		redis-cli auth, cargo login, ngrok add-authtoken, ngrok authtoken, snyk auth, mkpasswd,
		ConvertTo-SecureString`,
	{assignments, ""}: `kubectl create secret, oc create secret, fly secrets set, flyctl secrets set, heroku config:set,
		vault kv put, vault kv patch, doppler secrets set, supabase secrets set`,
	{input, ""}: `gh secret set, gh auth login, wrangler secret put, vercel env add, docker secret create, chpasswd,
		gcloud secrets create, gcloud secrets versions add, sudo -S, passwd, kinit, pass insert, secret-tool store,
		cryptsetup`,
})

// inputOptions make any program read a secret from its standard input.
var inputOptions = text.WordSet("--password-stdin --with-token --passphrase-fd --token-stdin --pass-stdin")

var commandPassword = sureSecret("password in a command")

// passwordsOf finds the secrets among the words of a command. A program counts wherever it stands,
// since what comes before it may be a wrapper that nobody has listed, or the start of a sentence.
func (k *knowledge) passwordsOf(c *shell.Command) []match {
	p := passwords{}
	seen := map[string]bool{}
	for i, word := range c.Words {
		p.named(k, c.Words, i)
		if inputOptions[word.Value] && !seen[word.Value] {
			seen[word.Value] = true
			p.input(c)
		}
		program := strings.TrimSuffix(word.Base(), ".exe")
		if len(usages[program]) == 0 || seen[program] {
			continue
		}
		seen[program] = true
		for _, usage := range usages[program] {
			if holdsInOrder(c.Words[i+1:], usage.words) {
				p.use(c, program, c.Words[i+1:], usage)
			}
		}
	}
	return p.matches
}

type passwords struct{ matches []match }

// add takes a word's value from an index on.
func (p *passwords) add(word shell.Word, from int) {
	value := strings.TrimSuffix(word.Value[from:], `\n`)
	if !isStandIn(value) && !keywords[strings.ToLower(value)] {
		p.matches = append(p.matches, matchIn(word, from, from+len(value), commandPassword))
	}
}

// named takes NAME=VALUE and --name VALUE to the end of the word, however that is quoted.
func (p *passwords) named(k *knowledge, words []shell.Word, i int) {
	word := words[i]
	text, value, assigns := strings.Cut(word.Value, "=")
	if len(text) > longestName || !dotted.all(text) || word.Expands {
		return
	}
	from := len(text) + 1
	if !assigns {
		if !strings.HasPrefix(text, "--") || i+1 == len(words) || !strings.Contains(words[i+1].Value, " ") {
			return
		}
		word = words[i+1]
		value = word.Value
		from = 0
	}
	n := k.nameOf(text)
	if n.level == certain && !strings.ContainsAny(value, "=\n") && isSecret(n, value, script) {
		p.matches = append(p.matches, matchIn(word, from, len(word.Value), n.cause))
	}
}

func (p *passwords) use(c *shell.Command, program string, args []shell.Word, usage phrase[usage]) {
	switch usage.value.how {
	case following, attached, userPair:
		p.options(args, usage.value, program == "sshpass")
	case passPhrase:
		for _, word := range args {
			if at := strings.Index(word.Value, "pass:"); at >= 0 {
				p.add(word, at+len("pass:"))
			}
		}
	case lastOperand, firstOperand:
		p.operand(args, usage)
	case assignments:
		for _, word := range args {
			pair := strings.TrimPrefix(word.Value, "--from-literal=")
			name, value, ok := strings.Cut(pair, "=")
			if ok && !strings.HasPrefix(name, "-") && !strings.HasPrefix(value, "@") && !isHarmlessSetting(name, value) {
				p.matches = append(p.matches, matchIn(word, len(word.Value)-len(value), len(word.Value), storedValue))
			}
		}
	case input:
		p.input(c)
	}
}

// options with leadingOnly stops at the first operand: in sshpass -e ssh -p 22, the -p is not sshpass's.
func (p *passwords) options(args []shell.Word, u usage, leadingOnly bool) {
	for i, word := range args {
		if leadingOnly && !strings.HasPrefix(word.Value, "-") {
			return
		}
		for option := range strings.FieldsSeq(u.options) {
			rest, ok := strings.CutPrefix(word.Value, option)
			if option == "-u" && isBundleEndingIn(word.Value, 'u') {
				rest = ""
				ok = true
			}
			value := word
			from := len(word.Value) - len(strings.TrimPrefix(rest, "="))
			switch {
			case !ok, len(option) > 2 && rest != "" && rest[0] != '=', rest == "assword":
				continue
			case rest != "":
			case u.how == attached || i+1 == len(args) || strings.HasPrefix(args[i+1].Value, "-"):
				continue
			default:
				value = args[i+1]
				from = 0
			}
			if u.how == userPair {
				p.pair(value, from)
			} else {
				p.add(value, from)
			}
		}
	}
}

// isBundleEndingIn is true of -su, in which only the last option takes a value.
func isBundleEndingIn(word string, option byte) bool {
	return len(word) > 2 && len(word) <= 6 && word[0] == '-' && letters.all(word[1:]) && word[len(word)-1] == option
}

func (p *passwords) pair(word shell.Word, from int) {
	at := strings.IndexAny(word.Value[from:], ":%")
	if at >= 0 && !strings.HasPrefix(word.Value[from+at:], "://") {
		p.add(word, from+at+1)
	}
}

func (p *passwords) operand(args []shell.Word, usage phrase[usage]) {
	if len(usage.words) > 0 {
		last := usage.words[len(usage.words)-1]
		if !strings.HasPrefix(last, "--") {
			args = args[slices.IndexFunc(args, func(w shell.Word) bool { return w.Value == last })+1:]
		}
	}
	args = slices.DeleteFunc(slices.Clone(args), func(w shell.Word) bool {
		return hasAnyPrefix(w.Value, "-", "/add", "/domain")
	})
	switch {
	case usage.value.how == lastOperand && len(args) >= 2 && !isCommonWord(args[len(args)-1].Value):
		p.add(args[len(args)-1], 0)
	case usage.value.how == firstOperand && len(args) >= 1 && len(args) <= 3:
		if last := args[len(args)-1]; !strings.Contains(last.Value, "=") && !isCommonWord(args[0].Value) {
			p.add(last, 0)
		}
	}
}

// input takes a here-string, and what echo or printf pipes into the command.
func (p *passwords) input(c *shell.Command) {
	var words []shell.Word
	for _, redirect := range c.Redirects {
		if redirect.Direction == shell.Feeds {
			words = append(words, redirect.Word)
		}
	}
	if c.From != nil {
		echo := slices.IndexFunc(c.From.Words, func(w shell.Word) bool { return w.Value == "echo" || w.Value == "printf" })
		if echo >= 0 {
			words = append(words, c.From.Words[echo+1:]...)
		}
	}
	takesPairs := slices.ContainsFunc(c.Words, func(w shell.Word) bool { return w.Value == "chpasswd" })
	for _, word := range words {
		word.Value = strings.TrimRight(word.Value, "\n")
		if word.Value == "-n" || word.Value == "-e" || strings.HasPrefix(word.Value, "%s") {
			continue
		}
		from := 0
		if takesPairs {
			from = strings.IndexByte(word.Value, ':') + 1
		}
		p.add(word, from)
	}
}
