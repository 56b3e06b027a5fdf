package redact

import (
	"slices"
	"strings"

	"banyan/core/text"
)

// A level is what a name says about the value that is given to it.
type level uint8

const (
	untelling level = iota
	// vague names, such as key and sig, mostly hold other things: the value must look generated.
	vague
	// keyed names, such as MAPS_KEY, are likely in configuration and shell, and vague in source code.
	keyed
	// likely names, such as token and salt, make any literal a secret but a number or a well-known setting.
	likely
	// certain names, such as password and apiKey, make any literal a secret.
	certain
)

const longestName = 80

// A name is an identifier, an option or a setting.
type name struct {
	text  string
	words []string
	level level
	cause *cause
}

func (n *name) last() string { return n.words[len(n.words)-1] }

var levelOfWord = indexOf(map[level]string{
	certain: `password passwords passwd passphrase passcode pswd psw passwort secret secrets apikey apikeys privkey psk
		pw pword passw scrt requirepass masterauth storepass keypass authorization`,
	likely: `token tkn pass pwd salt pepper pin cred creds credential credentials auth bearer totp mnemonic
		jwt`,
	keyed: "pat", // a personal access token, or in code a pattern
	vague: `key keys tokens sig signature cookie cookies session sessionid sid hmac seed code license dsn otp`,
})

var (
	// Names such as PGPASSWORD and authtoken have no sign between their words.
	gluedEndings = []string{"password", "passwd", "passphrase", "secret", "token", "apikey", "pass", "pwd", "pw", "key"}
	gluedStarts  = []string{"password", "passwd", "secret"}
	gluedBefore  = text.WordSet(`db pg my sql mysql ssh smtp mail ftp ldap redis root admin user bind sudo vnc rpc proxy
		store new old srcstore deststore destkey srckey github gh npm slack`)

	keyQualifiers = text.WordSet(`api access secret private priv signing sign encryption encrypt enc crypto master ` +
		`license licence
		account app application auth deploy hmac jwt service subscription shared preshared admin webhook consumer aes
		client write ingest integration unseal recovery`)
	tokenQualifiers = text.WordSet(`api access auth refresh bearer oauth session secret private personal bot deploy ` +
		`service admin
		security webhook app github gitlab gh npm slack vault id`)
	phraseQualifiers = text.WordSet("pass seed recovery")
	codeQualifiers   = text.WordSet("access auth recovery backup unlock")
	// These make a word mean something else: a row's key, a language model's token, a web server's pass.
	otherMeanings = map[string]map[string]bool{
		"key": text.WordSet(`primary foreign partition sort range hash cache public pub publishable idempotency unique ` +
			`row object
			routing group map index lookup translation message query meta ctrl shift alt hot short restore dedup lock
			parameter tag theme state context config setting settings prop property field column item node entry event
			locale label title name id filter tab section active selected current topology`),
		"token": text.WordSet(`design color colour css next page continuation cancellation cancel eos bos pad unk sep cls mask
			start end stop first last current prev previous`),
		"pass": text.WordSet("first second single multi render fastcgi uwsgi grpc by must should tests"),
		"pin":  text.WordSet("gpio led"),
	}

	// A name that has one of these after its telling word refers to a secret, counts it, or says how it is handled.
	referringWords = text.WordSet(`name names ref refs reference file files filename path paths dir directory folder ` +
		`url uri
		endpoint route host port arn id ids type kind length len size count counts limit limits budget usage used min
		max minimum maximum ttl lifetime age expiry expires expire expiration expired timeout interval duration seconds
		minutes hours days ms rounds cost policy rule rules strength regex regexp pattern format prefix suffix label
		labels placeholder hint help title text description desc error errors err message msg prompt field fields input
		button btn link page form screen modal dialog view component class selector icon header param parameter column
		attr attribute env var variable enabled enable disabled required mode method methods strategy scheme provider
		backend driver engine store storage manager helper command cmd source location algorithm alg encoder encoding
		hasher validator validators validation version status state at date time changed updated reset forgot mismatch
		visible visibility authentication user username login email domain issuer audience scope scopes region namespace
		alias stdin fd from index rate through template schema flow guard config options settings secure samesite
		style`)
	// These say whose secret it is, unless they come right after the telling word: API_KEY_EU_REGION, but AUTH_USER.
	owningWords = text.WordSet(`user username login email domain region env host backend provider store storage ` +
		`manager page
		engine namespace version`)
	countingStarts = text.WordSet("existing max min num number total count")
	// In code, or right before the telling word, these make a name that of a flag or a function: hasPassword.
	verbStarts = text.WordSet(`has is use uses show hide enable disable require requires allow skip no without need ` +
		`needs should
		can get fetch load read ask forgot invalid missing wrong generate validate persist rotate mount automount`)
)

// wordsOf splits dbPassword2, DB_PASSWORD and db-password alike, into words in lower case.
func wordsOf(text string) (words []string) {
	for i := 0; i < len(text); {
		if !letters[text[i]] {
			i++
			continue
		}
		end := uppers.skip(text, i)
		if end-i > 1 && lowers.at(text, end) {
			end-- // APIKey
		} else {
			end = lowers.skip(text, end)
		}
		words = append(words, strings.ToLower(text[i:end]))
		i = end
	}
	return words
}

func (k *knowledge) nameOf(text string) *name {
	if n, ok := k.names[text]; ok {
		return n
	}
	text = strings.Clone(text)
	n := &name{text: text, words: wordsOf(text), level: levelOf(text)}
	n.cause = &cause{kind: Secret, reason: "value of " + text, sure: n.level == certain}
	if len(k.names) < 1<<14 {
		k.names[text] = n
	}
	return n
}

func levelOf(text string) level {
	words := wordsOf(text)
	if len(words) == 0 || text == "PWD" || text == "OLDPWD" || refersToSecret(text, words) {
		return untelling
	}
	best := untelling
	follows := false // the word before was a telling one
	for i, word := range words {
		found := levelAt(words, i, !lowers.some(text))
		switch {
		case word == "key" && follows && (words[i-1] == "token" || words[i-1] == "password"):
			best = vague // under which it is kept
		case found != untelling:
			best = max(best, found)
		case word == "id" && follows && words[i-1] == "secret":
			best = vague // Vault's is a secret, and AWS's is a name
		case referringWords[word] && (follows || !owningWords[word]):
			best = untelling
		}
		follows = found != untelling
	}
	return best
}

// refersToSecret judges a name by how it starts: existingSecret, max_tokens, hasPassword, or the sentence of a test.
func refersToSecret(text string, words []string) bool {
	isFlag := verbStarts[words[0]] && (len(words) == 2 || lowers.some(text) && uppers.some(text))
	isTest := len(words) >= 5 && slices.ContainsFunc(words, func(word string) bool { return testWords[word] })
	pull := slices.Index(words, "pull")
	isPullSecret := pull >= 0 && pull+1 < len(words) && strings.HasPrefix(words[pull+1], "secret")
	return countingStarts[words[0]] || slices.Contains(words, "existing") || isFlag || isTest || isPullSecret
}

// levelAt is what one word of a name tells, among its neighbours.
func levelAt(words []string, i int, isUpper bool) level {
	word := words[i]
	before := ""
	if i > 0 {
		before = words[i-1]
	}
	found := levelOfWordAfter(before, word)
	if found < certain && i < len(words)-1 {
		found = min(found, levelBefore(word, i > 0, words[i+1:]))
	}
	isWeak := found == likely && word != "auth" && word != "pin" || found == keyed && word == "pat"
	if isWeak && isUpper && len(words) > 1 {
		return certain // GITHUB_TOKEN_CI, DB_PASS
	}
	return found
}

// A long name with one of these is a sentence, as a test's is: login_fails_for_wrong_password.
var testWords = text.WordSet("returns should when rejects accepts fails shows with without is")

var environmentWords = text.WordSet(`prod production staging stage dev development test local live ci qa old new ` +
	`backup value
	primary secondary base b hex data default admin root a v`)

// levelBefore is the most that a weak word tells with others after it: TOKEN_CI tells, and AUTH_SERVICE hardly does.
func levelBefore(word string, isQualified bool, later []string) level {
	switch word {
	case "token", "tkn", "pwd", "salt", "pepper", "cred", "creds", "credential", "credentials":
		return likely
	case "pass", "pat", "key":
		if isQualified {
			return likely // smtp_pass_fallback, but not pass_through
		}
	}
	if slices.ContainsFunc(later, func(word string) bool { return !environmentWords[word] }) {
		return vague
	}
	return likely
}

func levelOfWordAfter(before, word string) level {
	if start, telling := unglue(word); levelOfWord[word] == untelling && telling != word {
		before = start
		word = telling
	}
	found := levelOfWord[word]
	isKey := word == "key" || word == "keys"
	isToken := word == "token" || word == "tokens"
	switch {
	case (word == "pass" || word == "pwd") && (gluedBefore[before] || before == "auth"):
		return certain
	case isKey && keyQualifiers[before], isToken && tokenQualifiers[before]:
		return certain
	case otherMeanings[strings.TrimSuffix(word, "s")][before], otherMeanings[word][before]:
		return untelling
	case (word == "key" || word == "iv") && before != "":
		return keyed
	case word == "phrase" && phraseQualifiers[before]:
		return certain
	case word == "code" && codeQualifiers[before]:
		return likely
	}
	return found
}

// unglue finds the telling word in pgpassword, but not in compass or monkey.
func unglue(word string) (before, telling string) {
	for _, ending := range gluedEndings {
		before, ok := strings.CutSuffix(word, ending)
		if ok && (len(ending) > len("pass") || gluedBefore[before] || keyQualifiers[before]) && before != "jsonweb" {
			return before, ending
		}
	}
	for _, start := range gluedStarts {
		if rest, ok := strings.CutPrefix(word, start); ok && environmentWords[rest] {
			return "", start
		}
	}
	return "", word
}

// mentionsSecret reports whether a text has a word such as password or token in it.
func mentionsSecret(text string) bool {
	return slices.ContainsFunc(wordsOf(text), func(word string) bool {
		return levelOfWordAfter("", word) >= likely || word == "key"
	})
}

// isIDName reports whether a name says that its value identifies something: requestId, commit_sha.
func isIDName(text string) bool {
	words := wordsOf(text)
	return len(words) > 0 && idWords[words[len(words)-1]]
}

var (
	idWords = text.WordSet("id ids uuid guid oid sha hash digest etag checksum commit cursor")
	// The value of one of labelWords is the name for the value of one of valueWords that follows it.
	labelWords = text.WordSet("name key parameterkey optionname variable id")
	valueWords = text.WordSet("value default parametervalue defaultvalue string val content")
)
