package redact

import (
	"slices"
	"strings"
)

var (
	keywords = setOf(`null nil none undefined true false yes no on off empty unset required optional inherit include omit
		same-origin redacted masked hidden filtered sensitive todo tbd n/a changeme change-me change_me placeholder
		read write`)
	// In code or prose these are types and operators. In a file of settings they may be somebody's password.
	codeWords = setOf(`string str text int integer number bool boolean bytes any unknown object await new this self
		function async lambda not password pass secret token key value varchar char secretstr symbol never`)
	identifierChars = charsOf(alnumChars + "_")
	memberChars     = charsOf(alnumChars + "_.")
	versionChars    = charsOf(digitChars + ".x^~<>=* |")
	routeChars      = charsOf(lowerChars + digitChars + "/-_.:{}[]#?=&")
	fillerChars     = "*xX.•…-_ #?"
)

// isStandIn reports whether value only stands for a secret: a variable, a mask, a reference or a placeholder.
func isStandIn(value string) bool {
	if len(value) < 3 || strings.Trim(value, fillerChars) == "" {
		return true
	}
	first := value[0]
	last := value[len(value)-1]
	switch {
	case first == '$' && memberChars.all(value[1:]) && (!digits.some(value) || !lowers.some(value)),
		first == '<' && last == '>', first == '[' && last == ']', first == '%' && last == '%',
		first == '{' && last == '}' && !strings.Contains(value, `"`):
		return true
	case len(value) > 256:
		return false
	case strings.HasSuffix(value, "...") || strings.HasSuffix(value, "…") || strings.HasSuffix(value, "****"):
		return true
	}
	lower := strings.ToLower(value)
	isPrompt := hasAnyPrefix(lower, "your", "replace", "insert", "enter_", "enter-") && mentionsSecret(value) ||
		hasAnyPrefix(lower, "your-", "your_") || strings.HasSuffix(lower, "xxxx")
	return isPrompt || containsAny(value, "${", "$(", "{{", "#{", "<%", "%(") ||
		hasAnyPrefix(lower, "op://", "arn:", "enc[", "!ref ", "!sub ", "!vault", "!secret ", "$env:", "env(", "env:")
}

// isSecret judges a literal that is given to a name.
func isSecret(n *name, value string, in syntax) bool {
	if len(value) >= 20 && n.level > vague && alnum.all(value) && looksRandom(value) {
		return true
	}
	if isStandIn(value) || keywords[strings.ToLower(value)] || isVersion(value) || isPlainURL(value) || isPath(value) {
		return false
	}
	if !alnum.some(value) && len(value) < 6 {
		return false
	}
	isCode := in != config && in != script
	switch {
	case n.level == vague, n.level == keyed && isCode && namesEntry(n, value):
		return looksGenerated(value) && !isOwnID(n, value)
	case n.level < certain && isHarmlessValue(value) && (n.last() != "pin" || len(value) < 4):
		return false
	case n.level < certain && (repeatsName(n, value) || authSchemes[strings.ToLower(value)]):
		return false
	case !isCode, looksRandom(value):
		return true
	case n.level < certain && in != source && strings.Contains(value, " "):
		return false // "verify that they pass: `make test`"
	}
	return !codeWords[strings.ToLower(value)] && !isLabel(value) && !isRoute(value) && !repeatsName(n, value)
}

// namesEntry reports whether the value of a name such as CART_KEY is the name of an entry: "cart", "shop:items".
func namesEntry(n *name, value string) bool {
	sharesWord := slices.ContainsFunc(wordsOf(upTo(value, 0, longestName)), func(word string) bool {
		return slices.Contains(n.words, word) || referringWords[word]
	})
	return sharesWord || len(value) < 8 || strings.ContainsAny(value, ":-/")
}

// isOwnID reports whether the value of a vague name is an id: a session's UUID is, but a key's is not.
func isOwnID(n *name, value string) bool {
	isKey := slices.Contains(n.words, "key") || slices.Contains(n.words, "cookie") || slices.Contains(n.words, "secret")
	return hasIDPrefix(value) || !isKey && (holdsUUID(value) || len(value) < shortestRandom)
}

// isVersion is true of what a package.json gives to a package such as next-auth.
func isVersion(value string) bool {
	number, _, _ := strings.Cut(strings.TrimPrefix(value, "v"), "-")
	return versionChars.all(number) && strings.Contains(number, ".") && len(number) < 24
}

func isPlainURL(value string) bool {
	return hasAnyPrefix(value, "http://", "https://") && !strings.ContainsAny(value, "@ ")
}

// isPath reports whether a value names a file: /run/secrets/db does, and a key in base64 that starts with / does not.
func isPath(value string) bool {
	isRooted := hasAnyPrefix(value, "./", "../", "~/", `C:\`, "$HOME/") ||
		strings.HasPrefix(value, "/") && strings.Count(value, "/") > 1
	isFile := fileEndings[extensionOf(value)] && len(value) < 200
	return (isRooted || isFile) && !strings.ContainsAny(value, "+= ") && (!uppers.some(value) || randomness(value) < 0)
}

// isRoute is true of "/reset-password", and of a selector or a variable in CSS.
func isRoute(value string) bool {
	return hasAnyPrefix(value, "/", "#", ".", "--", "var(--", "input[") && routeChars.all(strings.Trim(value, "()"))
}

// isLabel tells "Enter your password" from a passphrase, by a word that only a sentence or a caption has.
func isLabel(value string) bool {
	if !strings.Contains(value, " ") {
		return strings.HasSuffix(value, ":")
	}
	value = upTo(value, 0, 200)
	return mentionsSecret(value) || !lowers[value[0]] && slices.ContainsFunc(strings.Fields(value), isCommonWord)
}

// repeatsName is true of confirm_password: "confirmPassword" and of apiKey: "OPENAI_API_KEY".
func repeatsName(n *name, value string) bool {
	if len(value) > longestName || !wordChars.all(value) {
		return false
	}
	words := wordsOf(value)
	isVariable := !lowers.some(value) && strings.Contains(value, "_") && mentionsSecret(value)
	isPart := !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(n.words, word) })
	holdsName := len(n.words) > 1 && strings.Contains(strings.Join(words, ""), strings.Join(n.words, ""))
	isMessageKey := strings.ContainsAny(value, ".:/") && lowers.at(value, 0) && mentionsSecret(value)
	return isVariable || isPart || holdsName || isMessageKey
}

var commonWords = setOf(`a about above after again all also always an and any are as at available bad be because been
	before being below between blank both broken but by can cannot case characters correct could current default
	different do does done down each either else empty enough enter every fine first for from given gone good has have
	here how identical if in incorrect inside instead into invalid is it its just kept known last least left less like
	long lost made mandatory match may more most much must my necessary never new no not nothing now null of ok okay old
	on once one only option or other our out over part plain plaintext please present public random rather read really
	reset right safe same secure see sent set short should shown similar simple so some something stale still strong
	such taken than that the their them then there these they this those through to too two under unique unknown until
	up use valid very via visible was weak were what whatever when where whether which while who why will with within
	without work works would written wrong yet you your
	absent alright ambiguous bcrypt better bogus case-sensitive clear cleartext common complex constant critical easier
	easy equal essential everywhere fake false faster final fresh generic global hard harder important insecure
	irrelevant longer minimal next normal obvious open opaque overkill perfect private raw ready redundant safer
	separate shorter simpler small standard static stronger sufficient temporary therefore thus trivial true unsafe
	vital weaker`)

func isCommonWord(word string) bool { return commonWords[strings.ToLower(word)] }

var proseChars = charsOf(upperChars + lowerChars + "-'")

// readsAsProse reports whether a word after "the password is" carries the sentence on: wrong, stored, usually.
func readsAsProse(word string) bool {
	if word == "" || !proseChars.all(word) || uppers.some(word[1:]) && lowers.some(word) {
		return false
	}
	lower := strings.ToLower(word)
	return commonWords[lower] || keywords[lower] || codeWords[lower] || referringWords[lower] ||
		hasAnySuffix(lower, "ed", "ing", "ly", "able", "ible", "ive", "tion", "ment", "ness", "less", "ous", "ity", "'t")
}

// looksLikePassword reports whether a word is neither a word of a language nor a plain identifier.
func looksLikePassword(word string) bool {
	if len(word) < 6 || !letters.some(word) || containsAny(word, "&#", "&amp;", "&quot;") {
		return false
	}
	hasSigns := strings.ContainsAny(word[1:len(word)-1], "@#!^%&*$+;")
	return hasSigns || digits.some(word) && !isMeasure(word) || looksRandom(word)
}

var (
	harmlessValues = setOf(`development dev production prod staging stage test testing local localhost debug info warn
		warning error trace verbose silent enabled disabled auto default always never strict lax require disable prefer
		utf-8 utf8 utf8mb4 utc json text yaml http https tcp udp tls ssl smtp file sync log stack cookie array database
		memory redis postgresql pgsql mysql sqlite s3 0.0.0.0 127.0.0.1 ::1 opaque en en-us hs256 rs256 service_account
		value`)
	wellKnownSettings = setOf(`PATH HOME PWD OLDPWD SHELL SHLVL TERM COLORTERM LANG LANGUAGE TZ USER LOGNAME USERNAME
		HOSTNAME EDITOR VISUAL PAGER LESS DISPLAY TMPDIR TEMP TMP MAIL _ LS_COLORS LSCOLORS MANPATH GOPATH GOROOT GOOS
		GOARCH GOFLAGS PYTHONPATH APP_NAME AWS_PROFILE TERM_PROGRAM NODE_OPTIONS RUST_LOG DB_CONNECTION kind apiVersion
		name namespace type creationTimestamp resourceVersion uid cluster current-context command output registry
		Name Type ARN CreatedDate LastModifiedDate VersionId Expiration created_time`)
	// A setting whose name ends in one of these is harmless if its value is a plain word, such as eu-west-1.
	settingEndings = setOf(`env environment level mode region zone locale lang timezone tz driver adapter dialect engine
		provider format encoding charset version protocol scheme algorithm model theme currency port timeout ttl`)
	commitWords  = setOf("commit sha revision")
	settingChars = charsOf(alnumChars + "-_./:")
	units        = setOf("ms s m h d w k kb mb gb ki mi gi g px rem em % min sec")
)

func isMeasure(value string) bool {
	end := charsOfNumbers.skip(value, 0)
	return end > 0 && end <= 8 && units[strings.ToLower(value[end:])]
}

var charsOfNumbers = charsOf(digitChars + "._")

// isHarmlessValue is true of a boolean, a small number, a measure and a well-known word.
func isHarmlessValue(value string) bool {
	lower := strings.ToLower(upTo(value, 0, 32))
	isSmallNumber := len(value) <= 5 && charsOfNumbers.all(strings.TrimPrefix(value, "-"))
	return isSmallNumber || isMeasure(value) || keywords[lower] || harmlessValues[lower]
}

func isWellKnownSetting(name string) bool {
	return wellKnownSettings[name] || hasAnyPrefix(name, "LC_", "XDG_")
}

// isHarmlessSetting reports whether a value may stay although it stands in a store.
func isHarmlessSetting(name, value string) bool {
	if isStandIn(value) && !hasLiteralPart(value) || keywords[strings.ToLower(upTo(value, 0, 32))] {
		return true
	}
	if isPath(value) || isLocalURL(value) {
		return true
	}
	if levelOf(name) == certain || strings.HasSuffix(name, "PIN") {
		return false
	}
	if isHarmlessValue(value) || isVersion(value) && strings.Count(value, ".") < 3 {
		return true
	}
	if isWellKnownSetting(name) {
		return !strings.Contains(value, "=") || name == "LS_COLORS" || name == "NODE_OPTIONS"
	}
	words := wordsOf(name)
	if len(words) > 0 && commitWords[words[len(words)-1]] && isHex(value) && len(value) <= 40 {
		return true
	}
	isSetting := len(words) > 0 && settingEndings[words[len(words)-1]]
	return isSetting && len(value) < 48 && settingChars.all(value) && !looksGenerated(value)
}

// hasLiteralPart tells abc123${SUFFIX} and [a, b], which hold a value, from ${NAME} and [secret-1].
func hasLiteralPart(value string) bool {
	if strings.HasPrefix(value, "[") {
		return strings.ContainsAny(value, `,"'`)
	}
	before, _, expands := strings.Cut(value, "$")
	return expands && len(before) >= 4 && !strings.Contains(before, "/") || strings.Contains(value, ":-")
}

func isLocalURL(value string) bool {
	_, rest, ok := strings.Cut(value, "://")
	return ok && hasAnyPrefix(rest, "localhost", "127.0.0.1", "0.0.0.0") && settingChars.all(rest) && len(rest) < 48
}
