package redact

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var everyOrigin = []Origin{
	{}, {syntax: output}, {syntax: source}, {syntax: config}, {syntax: script}, {syntax: commandLine},
	storeOf(variables), storeOf(settings), storeOf(settings | bareValue), storeOf(netrc | pgpass | logins),
	storeOf(variables | settings | services).amidOutput(),
}

// checkAnyText fails if the redactor changes a text without saying so, or misses a token after it.
func checkAnyText(t rapid.TB, text, term string, origin Origin) {
	r := New(Options{Terms: []string{term}})
	r.learnText(text, origin)
	r.learnJSON([]byte(text), origin)
	if got := r.text(text, origin); got != text && len(r.Replacements()) == 0 {
		t.Errorf("%q became %q, and nothing is listed", text, got)
	}
	if got := r.json([]byte(text), origin); json.Valid([]byte(text)) && !json.Valid(got) {
		t.Errorf("%q became invalid: %q", text, got)
	}
	if got := r.text(text+"\n "+github, origin); strings.HasSuffix(got, github) {
		t.Errorf("the token is left in %q", got)
	}
}

func placeLines(t testing.TB) (lines []string) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, strings.SplitAfter(unmark.Replace(string(content)), "\n")...)
	}
	return lines
}

// Rules look ahead and behind, so what breaks them is a text that ends or goes on where they do not expect it.
func TestSplicedPlacesBreakNoRule(t *testing.T) {
	lines := placeLines(t)
	pieces := regexp.MustCompile(`(?s)\w+|.`)
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for range rapid.IntRange(1, 12).Draw(t, "splices") {
			line := pieces.FindAllString(rapid.SampledFrom(lines).Draw(t, "line"), -1)
			from := rapid.IntRange(0, len(line)).Draw(t, "from")
			to := len(line) - rapid.IntRange(0, len(line)-from).Draw(t, "cut")
			text.WriteString(strings.Join(line[from:to], ""))
			text.WriteString(rapid.SampledFrom([]string{"", "", "\n", " ", "\r\n", `"`}).Draw(t, "joint"))
		}
		for _, origin := range everyOrigin {
			checkAnyText(t, text.String(), "", origin)
		}
		new(Origins).ofOutput(text.String())
	})
}

func FuzzRedact(f *testing.F) {
	for i, marked := range cases {
		f.Add(unmark.Replace(marked), "a", uint8(i))
		f.Add(`{"password":[`+quoted(unmark.Replace(marked))+`,1]}`, "é", uint8(i))
	}
	f.Fuzz(func(t *testing.T, text, term string, origin uint8) {
		checkAnyText(t, text, term, everyOrigin[int(origin)%len(everyOrigin)])
	})
}

var hostileUnits = []string{
	"sk-", "eyJ-", "a@", `\`, "\x1b[1", "password=", "token:", `token="`, `token="x" `, "authorization:",
	"authorization:Bearer ", "cookie:", "cookie: a; ", "://", "Bearer ", "/home/", "-home-", keyHead, "--token ", "-u ",
	"-", "aaaaaaaa", "token=token-", "-----BEGIN ", "--token +", "password is ", "<password>", "mysql -p ", "data:\n",
	"A=\"\n", "A=1\n", "password: '''\n", "a = <<EOT\n", "INSERT INTO t (password) ", "password=$(", "a/B+", "```\n",
	"$ env\n", "name: password\n", "password,", "password: [\n\"", "echo a >.env;", "$(", "{ a; ", "?password=a&",
}

// BenchmarkHostileText shows a rule that is not linear: its unit's speed falls as the size grows.
func BenchmarkHostileText(b *testing.B) {
	for _, unit := range hostileUnits {
		text := "PASSWORD=" + strings.Repeat("a", 400) + "1 " + strings.Repeat(unit, 200_000/len(unit))
		b.Run(unit, func(b *testing.B) {
			b.SetBytes(int64(len(text) * len(everyOrigin)))
			for b.Loop() {
				for _, origin := range everyOrigin {
					r := New(Options{})
					r.learnText(text, origin)
					r.text(text, origin)
				}
			}
		})
	}
}

func TestATokenIsFoundAfterHostileText(t *testing.T) {
	for _, unit := range hostileUnits {
		for _, origin := range everyOrigin {
			checkAnyText(t, strings.Repeat(unit, 2_000/len(unit)), "", origin)
		}
	}
}
