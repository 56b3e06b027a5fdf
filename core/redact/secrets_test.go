package redact

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// An inventor makes up passwords of each sort that people and programs choose.
type inventor struct{ *rand.Rand }

func (v inventor) pick(alphabet string, n int) string {
	picked := make([]byte, n)
	for i := range picked {
		picked[i] = alphabet[v.IntN(len(alphabet))]
	}
	return string(picked)
}

func (v inventor) word() (word string) {
	for range 4 {
		word += v.pick("bdfgklmnprstvz", 1) + v.pick("aeiou", 1)
	}
	return word
}

func (v inventor) title() string { return v.pick("BDFGKLM", 1) + v.word()[1:] }

func (v inventor) sorts() map[string]func() string {
	const hex = digitChars + "abcdef"
	return map[string]func() string{
		"snake":  func() string { return v.word() + "_" + v.word() },
		"camel":  func() string { return v.title() + v.title() },
		"dotted": func() string { return v.title() + "." + v.title() },
		"mixed":  func() string { return v.title() + v.pick(digitChars, 2) + v.title() },
		"signs": func() string {
			return v.pick(alnumChars, 4) + v.pick("&;", 1) + v.pick(alnumChars, 8) + v.pick("!%*^", 1) + v.pick(alnumChars, 3)
		},
		"alnum":  func() string { return v.pick(alnumChars, 24) },
		"hex":    func() string { return v.pick(hex, 32) },
		"base64": func() string { return v.pick(alnumChars+"+/", 40) },
		"uuid": func() string {
			return v.pick(hex, 8) + "-" + v.pick(hex, 4) + "-" + v.pick(hex, 4) + "-" + v.pick(hex, 4) + "-" + v.pick(hex, 12)
		},
	}
}

// A place that gives up a plain word, the hardest secret to tell, must give up any other sort too.
func TestNoSortOfSecretLeavesItsPlace(t *testing.T) {
	plainWord := regexp.MustCompile(`«[a-z]{6}»`)
	for _, session := range placeSessions(t, "stores", "names", "commands", "spellings") {
		for sort := range (inventor{}).sorts() {
			invent := inventor{rand.New(rand.NewPCG(1, uint64(len(session))))}.sorts()[sort]
			secrets := map[string]string{}
			planted := plainWord.ReplaceAllStringFunc(session, func(word string) string {
				if secrets[word] == "" {
					secrets[word] = invent()
				}
				return secrets[word]
			})
			p := placeOf(t, planted, unmark.Replace)
			p.redact()
			for _, line := range p.lines() {
				for _, secret := range secrets {
					if containsAny(line, secret[:7], secret[len(secret)-7:]) {
						t.Errorf("a %s secret is left in %s", sort, strings.TrimSpace(line))
					}
				}
			}
		}
	}
}
