package redact

import (
	"slices"
	"strings"

	"banyan/core/text"
)

var (
	keywords = text.WordSet(`null nil none undefined true false yes no on off empty unset required optional inherit ` +
		`include omit
		same-origin redacted masked hidden filtered sensitive todo tbd n/a changeme change-me change_me placeholder
		read write`)
	// In code or prose these are types and operators. In a file of settings they may be somebody's password.
	codeWords = text.WordSet(`string str text int integer number bool boolean bytes any unknown object await new this self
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
	if strings.IndexByte("$<{#%", first) < 0 && len(value) >= 20 && visible.all(value) && randomness(value) > 20 {
		return false // a key of Django's may hold $( by chance
	}
	lower := strings.ToLower(value)
	isPrompt := hasAnyPrefix(lower, "your", "replace", "insert", "enter_", "enter-") && mentionsSecret(value) ||
		hasAnyPrefix(lower, "your-", "your_") || strings.HasSuffix(lower, "xxxx")
	return isPrompt || containsAny(value, "${", "$(", "{{", "#{", "<%", "%(", "%s:", ":%s") ||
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
	if n.text == "--secret" && (mentionsSecret(value) || strings.HasPrefix(value, "id=")) {
		return false // the name of one that Docker or a cloud keeps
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
	case n.level < certain && (len(value) < 6 && n.last() != "pin" || isSentence(value)):
		return false // a parser's token, or a line for a log
	}
	return !codeWords[strings.ToLower(value)] && !isLabel(value) && !isRoute(value) && !repeatsName(n, value)
}

// namesEntry reports whether the value of a name such as CART_KEY is the name of an entry: "cart", "shop:items".
func namesEntry(n *name, value string) bool {
	sharesWord := slices.ContainsFunc(wordsOf(upTo(value, 0, longestName)), func(word string) bool {
		return slices.Contains(n.words, word) || referringWords[word]
	})
	return sharesWord || hasIDPrefix(value) || len(value) < 8 || strings.ContainsAny(value, ":-/")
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

var commonWords = text.WordSet(`
	a about above absent after again all alright also always ambiguous an and any are as at available bad bcrypt be
	because been before being below better between blank bogus both broken but by can cannot case case-sensitive
	characters clear cleartext common complex constant correct could critical current default different do does done down
	each easier easy eight either else empty enough enter equal essential every everywhere fake false faster final fine
	first five for four fresh from generic given global gone good hard harder has have here how identical if important in
	incorrect insecure inside instead into invalid irrelevant is it its just kept known last least left less like long
	longer lost made mandatory match may minimal more most much must my necessary never new next nine no normal not
	nothing now null obvious of ok okay old on once one only opaque open option or other our out over overkill part
	perfect plain plaintext please present private public random rather raw read ready really redundant reset right safe
	safer same secure see sent separate set seven short shorter should shown similar simple simpler six sixteen small so
	some something stale standard static still strong stronger such sufficient taken temporary ten than that the their
	them then there therefore these they this those through thus to too trivial true twelve two under unique unknown
	unsafe until up use valid very via visible vital was weak weaker were what whatever when where whether which while
	who why will with within without work works would written wrong yet you your`)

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
