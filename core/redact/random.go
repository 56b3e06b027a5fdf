package redact

import "strings"

// letterCosts says in bits how surprising each letter is after each other in the words that programmers use:
// a row for the first letter and a column for the second. They were counted in Go's standard library.
var letterCosts = [26]string{
	"95449759596353959343668769", // a
	"36673799359288479446388949", // b
	"38573873594478278563589979", // c
	"47642679379576479447478769", // d
	"47435569799553857334867589", // e
	"47654389299466369455498969", // f
	"57582854399564369436589988", // g
	"29862999399868389464598979", // h
	"56455559999442469543959795", // i
	"39772699597966369827399999", // j
	"47661758399664667735677879", // k
	"38852779398397379855579949", // l
	"25762998397658439846499989", // m
	"47433638496676479732668979", // n
	"66447569696442549344455899", // o
	"38673886497489349354599979", // p
	"89788795699687877555199998", // q
	"38662669396655379544568969", // r
	"58482874396567449742496959", // s
	"39672784399679469345597759", // t
	"55564569499442749333999798", // u
	"28871779399978579777979899", // v
	"27763873399674369347897999", // w
	"46463486499768729862879669", // x
	"77575898499543529523996988", // y
	"47871998499789579779996964", // z
}

// randomness says in bits how much better chance explains a text than a programmer's naming does.
// It is about 2 for each character of a generated key, and about -2 for each of calculateShippingCost.
func randomness(text string) float64 {
	text = upTo(text, 0, 256)
	isMixed := uppers.some(text) && lowers.some(text)
	byChance := 5.2 // one of 36 characters
	if isMixed {
		byChance = 6
	}
	bits := 0.0
	previous := byte('_')
	for i := range len(text) {
		bits += costInName(previous, text[i], isMixed) - byChance
		previous = text[i]
	}
	return bits
}

func costInName(previous, c byte, isMixed bool) float64 {
	switch {
	case c == '+':
		return 8
	case !alnum[c]:
		return 4
	case digits[c] && digits[previous]:
		return 4.5
	case digits[c] && letters[previous]:
		return 8.5
	case digits[previous], lowers[previous] && uppers[c]:
		return 7.5
	case !alnum[previous]:
		return 5
	}
	cost := float64(letterCosts[previous|0x20-'a'][c|0x20-'a']-'0') + 0.3
	if isMixed && uppers[c] {
		cost += 2
	}
	return cost
}

const (
	shortestRandom = 16
	shortestHex    = 24 // shorter ones are abbreviated commits, and the ids of agents and steps
)

func looksRandom(text string) bool { return randomness(text) > 4 && !isSequence(text) }

// barFor is the randomness that a text with signs in it must have. The longer a path is, the lower is its own.
func barFor(text string) float64 { return max(-2, 18-0.6*float64(len(text))) }

// isSequence is true of alphabets, such as that of base64, and of one character over and over.
func isSequence(text string) bool {
	steps := 0
	text = upTo(text, 0, 256)
	for i := 1; i < len(text); i++ {
		if text[i]-text[i-1] <= 1 {
			steps++
		}
	}
	return steps > len(text)*2/3
}

func isHex(text string) bool {
	return hexChars.all(text) && letters.some(text) && digits.some(text) && (!uppers.some(text) || !lowers.some(text))
}

// looksGenerated is a lower bar than looksRandom, for a value that its name or its place has made suspect.
func looksGenerated(value string) bool {
	if len(value) < 8 || !visible.all(value) || isStandIn(value) || strings.Contains(value, "://") || isPath(value) {
		return false
	}
	isVaried := digits.some(value) && uppers.some(value) && lowers.some(value) && !strings.ContainsAny(value, "/(")
	return isVaried || isHex(value) || holdsUUID(value) || letters.some(value) && looksRandom(value) ||
		len(value) >= shortestRandom && randomPart(value) != ""
}

// holdsUUID reports whether 8-4-4-4-12 hexadecimal digits stand in a word.
func holdsUUID(word string) bool { return uuidIn(word) >= 0 }

const uuidLength = 36

func uuidIn(word string) int {
	for i := 0; i+uuidLength <= len(word); i++ {
		id := word[i : i+uuidLength]
		if id[8] == '-' && id[13] == '-' && id[18] == '-' && id[23] == '-' && uuidChars.all(id) {
			return i
		}
	}
	return -1
}

var uuidChars = charsOf(digitChars + "abcdefABCDEF-")

// randomPart returns the part of a word that looks random, or "". That is all of a key in URL-safe base64,
// or else a long piece between its - and _.
func randomPart(word string) string {
	if at := uuidIn(word); at >= 0 {
		word = longer(word[:at], word[at+uuidLength:])
	}
	longest := ""
	for i := 0; i < len(word); i = nextPiece(word, i) {
		longest = longer(longest, word[i:alnum.skip(word, i)])
	}
	hex := strings.TrimPrefix(longest, "0x")
	isMixed := uppers.some(word) && lowers.some(word)
	switch {
	case hexChars.all(hex) && len(longest) >= shortestRandom:
		if len(hex) >= shortestHex && isHex(hex) && !isSequence(hex) {
			return longest
		}
	case len(longest) >= 20 && looksRandom(longest), len(longest) >= shortestRandom && randomness(longest) > 10:
		if !isSequence(longest) {
			return longest
		}
	case isMixed && len(word) >= 20 && len(longest) >= 6 && randomness(word) > barFor(word)+6 && !isSequence(word):
		return word
	}
	return ""
}

func longer(a, b string) string {
	if len(b) > len(a) {
		return b
	}
	return a
}
