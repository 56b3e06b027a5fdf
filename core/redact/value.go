package redact

import "strings"

// sensitivity is what a name says about the value assigned to it.
type sensitivity int

const (
	harmless sensitivity = iota
	// suspect names, such as token, often hold other things: the value must look random.
	suspect
	// sensitive names, such as password, make any literal a secret.
	sensitive
	// header names hold a scheme and then credentials.
	header
)

const authorizationReason = "authorization header"

var nameEndings = []struct {
	level   sensitivity
	endings []string
}{
	{header, []string{"authorization"}},
	{sensitive, strings.Fields(`password passwd passphrase secret apikey accesskey secretkey privatekey secretkeybase
		accesstoken authtoken apitoken refreshtoken accountkey encryptionkey signingkey masterkey`)},
	{suspect, strings.Fields("token credential credentials cookie auth pwd clientkeydata")},
}

// lastLetters spares most names the comparison with every ending.
var lastLetters = charsOf("ndetylsha" + "NDETYLSHA")

func sensitivityOf(name string) sensitivity {
	name = name[:digits.skipBack(name, len(name), 2)]
	name = strings.TrimSuffix(name, "_")
	if len(name) < 3 || !lastLetters[name[len(name)-1]] {
		return harmless
	}
	var buffer [24]byte
	at := len(buffer)
	for i := len(name) - 1; i >= 0 && at > 0; i-- {
		if alnum[name[i]] {
			at--
			buffer[at] = name[i] | 0x20
		}
	}
	folded := string(buffer[at:])
	if !lowers.some(name) {
		switch last := name[strings.LastIndexByte(name, '_')+1:]; {
		case name == "PWD" || name == "OLDPWD" || name == "PASS":
			return harmless
		case last == "PASS" || last == "PWD" || last == "TOKEN":
			return sensitive
		case last == "KEY" && sensitivityOf(strings.ToLower(name)) == harmless:
			return suspect
		}
	}
	for _, group := range nameEndings {
		for _, ending := range group.endings {
			if strings.HasSuffix(folded, ending) {
				return group.level
			}
		}
	}
	return harmless
}

var (
	notValues = setOf(`null nil none undefined true false yes no on off string str text int number bool boolean bytes any
		unknown object required optional await new this self function async password pass secret token key value
		write read include omit same-origin inherit`)
	identifierChars = charsOf(alnumChars + "_.")
	wordChars       = charsOf(upperChars + lowerChars + "_.-/: ")
	authSchemes     = setOf("bearer basic token bot apikey negotiate ntlm")
)

// isStandIn reports whether value only stands for a secret: a variable, a mask, a type or a placeholder.
func isStandIn(value string) bool {
	if len(value) < 3 || strings.Trim(value, "*xX.•…-_ ") == "" || strings.HasSuffix(value, "...") {
		return true
	}
	first, last := value[0], value[len(value)-1]
	if first == '$' && identifierChars.all(value[1:]) && (!digits.some(value) || !lowers.some(value)) ||
		first == '<' && last == '>' || first == '[' && last == ']' || first == '{' && last == '}' || first == '%' && last == '%' {
		return true
	}
	lower := strings.ToLower(value)
	return notValues[lower] || strings.HasPrefix(lower, "your") && !digits.some(value) ||
		strings.Contains(value, "${") || strings.Contains(value, "$(") || strings.Contains(value, "{{")
}

// looksRandom tells a generated value from words and numbers.
func looksRandom(value string) bool {
	if len(value) < 8 || strings.ContainsAny(value, " \n") || isStandIn(value) {
		return false
	}
	capitals := 0
	for i := range len(value) {
		if uppers[value[i]] {
			capitals++
		}
	}
	mixedCase := len(value) >= 16 && capitals > len(value)/3 && lowers.some(value)
	return mixedCase || digits.some(value) && letters.some(value)
}

// isDistinctive reports whether a secret can be replaced everywhere without
// taking ordinary words with it, as the password postgres would.
func isDistinctive(secret string) bool {
	switch n := len(secret); {
	case n < 6 || n > 512 || digits.all(secret):
		return false
	case wordChars.all(secret):
		return n >= 16 || n >= 12 && lowers.all(secret)
	}
	return true
}

// isSecret judges a literal, such as a quoted string, that is assigned to a name.
func isSecret(level sensitivity, value string) bool {
	if level != sensitive {
		return level != harmless && looksRandom(value)
	}
	if isStandIn(value) {
		return false
	}
	// "Password is required" is a label, and "OPENAI_API_KEY" is a name.
	isLabel := strings.Contains(value, " ") && (uppers[value[0]] || !alnum[value[0]]) && !digits.some(value)
	isName := wordChars.all(value) && !lowers.some(value) && sensitivityOf(value) != harmless
	return !isLabel && !isName
}
