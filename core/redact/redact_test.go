package redact

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// Tokens are put together here so that secret scanners pass this file.
const (
	noise   = "Zq7Lm2Xc9Vb4Nk8Jh3Gf6Ds1Ap5Ow0Ie7UyT"
	github  = "ghp" + "_" + noise
	keyHead = "-----BEGIN RSA " + "PRIVATE KEY-----"
	keyFoot = "-----END RSA " + "PRIVATE KEY-----"
)

// In each case, what stands between « and » is to be replaced, and nothing else.
var cases = []string{
	"use «" + github + "».",
	"«sk-" + "ant-api03-" + noise + "»",
	"id «AKIA" + "Q7LM2XC9VB4NK8JH»",
	"key%3D«AIza" + noise + "»",
	"«xox" + "b-1234-" + noise + "»",
	"«sk_" + "live_" + noise + "»",
	"«ey" + "JhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0." + noise + "»",
	"«" + keyHead + "\n  2→" + noise + "\n  3→Zq==\n" + keyFoot + "»\ndone",
	"«" + keyHead + "\n" + noise + "»\n(cut off)",
	"postgres://app:«p@ss»@db/x",
	"redis://:«swordfish»@cache.example.com:6379",
	"Authorization: Basic «dXNlcjpwYXNz»",
	`curl -H "Authorization: Bearer «` + noise + `»"`,
	"curl -u me:«swordfish» x",
	"Cookie: theme=dark; sid=«" + noise + "»",
	"DB_PASSWORD=«sword&fish;1»\nPORT=80",
	"export API_KEY='«two words»'",
	"password: «swordfish»\nport: 1",
	`{"client_secret": "«abc def»"}`,
	`password: str = "«swordfish»"`,
	"mysql --password «hunter22» db",
	"?access_token=«abc123def»&page=2",
	"AWS_SECRET_ACCESS_KEY = «" + noise + "/x»",
	"MAPS_KEY=«" + noise + "»",
	"PASSWORD=«hunter22», then log in with «hunter22» or xhunter22",
	"POSTGRES_PASSWORD=«postgres» psql postgres",
	"password: «P@ssWord»\npassword: «Swordfish!»\npassword: String!\npassword: @valid_password",
	"Ann <«ann.lee+x@mail.example.org»>.",
	"/Users/«rowan»/code: drwx «rowan» staff, github.com:«Rowan»/x, rowanberry",
	"projects/-home-«rowan»-code by «rowan»",
	`C:\Users\«nancy»\x by «nancy»`,
	`C:\Users\«Ann Lee»\x and C--Users-«Ann-Lee»-x`,
	"/home/«dev»/x: npm run dev",
	"/mnt/c/Users/«zoë»/x «zoë»",

	"commit 9fceb02d0ae598e95dc970b74767f19372d61af8 toolu_01A09q90qw90lq917835lq9 550e8400-e29b-41d4-a716-446655440000",
	"password: string;\ntoken = lexer.next()\napiKey: process.env.API_KEY,\nf(password=password)\nmax_tokens=4096",
	"API_KEY=$API_KEY TOKEN=${TOKEN} PASSWORD=<password> PWD=/srv/app2 SECRET=\nx",
	`password: "Password is required"`,
	"git@github.com:x/y icon@2x.png pkg@1.2.3\n@pytest.fixture",
	"src/home/page /users/me /Users/Shared --home-dir sk-fading-circle-spinner-large",
	"if pem == '" + keyHead + "' {",
	"Bearer authentication, the --password option, docker run -u 1000:1000",
}

func redacted(text string) string {
	r := New(Options{})
	r.Learn(text)
	return r.Text(text)
}

func quoted(text string) string {
	raw, err := json.Marshal(text)
	if err != nil {
		panic(err)
	}
	return string(raw)
}

var unmark = strings.NewReplacer("«", "", "»", "")

func TestReplacesWhatIsMarkedAndNothingElse(t *testing.T) {
	for _, marked := range cases {
		for depth := range 3 {
			r := New(Options{})
			text := unmark.Replace(marked)
			r.Learn(text)
			got := r.Text(text)
			for _, each := range r.Replacements() {
				got = strings.ReplaceAll(got, each.Placeholder, "«»")
			}
			parts := strings.Split(strings.ReplaceAll(marked, "»", "«"), "«")
			for i := 1; i < len(parts); i += 2 {
				parts[i] = "«»"
			}
			if want := strings.Join(parts, ""); got != want {
				t.Errorf("escaped %d times: %s\n got %s\nwant %s", depth, text, got, want)
			}
			marked = quoted(marked)
		}
	}
}

func TestNoDisguiseHidesAToken(t *testing.T) {
	disguises := []string{"%c", "%c", "%c", "\x1b[1;31m%c", "%c\x1b[m\x1b[K", `\u%04x`}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "before") + " "
		for _, c := range github {
			format := rapid.SampledFrom(disguises).Draw(t, "format")
			text += fmt.Sprintf(format, c)
		}
		text += " " + rapid.String().Draw(t, "after")
		for range rapid.IntRange(0, 3).Draw(t, "escapes") {
			text = quoted(text)
		}
		got := unescape(redacted(text), false).text
		if containsAny(got, github[:6], noise[30:]) || !strings.Contains(got, "[secret-") {
			t.Fatalf("%q became %q", text, got)
		}
	})
}

func TestNoTermSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		terms := rapid.SliceOfN(rapid.StringMatching("[abAB]{1,5}"), 1, 5).Draw(t, "terms")
		got := strings.ToLower(New(Options{Terms: terms}).Text(rapid.StringMatching("[abAB ]*").Draw(t, "text")))
		for _, term := range terms {
			if strings.Contains(got, strings.ToLower(term)) {
				t.Fatalf("%q is left in %q", term, got)
			}
		}
	})
}

func TestJSONAndThePreview(t *testing.T) {
	raw := []byte(`{"note": "hunter22 for ACME", "/home/rowan": [1.50, null],
		"db": {"password": ["hunter22", 1234], "port": 5432},
		"env": [{"name": "API_KEY", "value": "a\"b c"}], "Authorization": "Basic dXNlcjpwYXNz",
		"to": "ok@example.org", "n": "\u00e9"}`)
	want := `{"note": "[secret-1] for [term-1]", "/home/[user-1]": [1.50, null],
		"db": {"password": ["[secret-1]", "[secret-2]"], "port": 5432},
		"env": [{"name": "API_KEY", "value": "[secret-3]"}], "Authorization": "Basic [secret-4]",
		"to": "ok@example.org", "n": "\u00e9"}`
	r := New(Options{Terms: []string{"Acme", " "}, Keep: []string{"OK@example.org"}})
	r.learnJSON(raw, Origin{})
	if diff := cmp.Diff(want, string(r.json(raw, Origin{}))); diff != "" {
		t.Error(diff)
	}
	first := Replacement{Secret, "value of password", true, "hunter22", "[secret-1]", 2}
	if diff := cmp.Diff(first, r.Replacements()[0]); diff != "" {
		t.Error(diff)
	}
}

func TestReplacementsSayWhatIsSurelyASecret(t *testing.T) {
	text := "RELAY=falomi\nDB_PASSWORD=gusepa\nDB=postgres://app:mibato@db\nCI=" + github + "\n# " + noise
	r := New(Options{})
	r.text(text, storeOf(variables))
	var got []string
	for _, each := range r.Replacements() {
		got = append(got, fmt.Sprint(each.Reason, ": ", each.Sure))
	}
	want := []string{
		"value of RELAY: false", "value of DB_PASSWORD: true", "password in a URL: true", "GitHub token: true",
		"looks random: false",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestALearnedSecretIsReplacedInItsEncodings(t *testing.T) {
	got := redacted("PASSWORD='p@ss w0rd' sent as p%40ss+w0rd and cEBzcyB3MHJk")
	if want := "PASSWORD='[secret-1]' sent as [secret-2] and [secret-3]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func BenchmarkLearnAndRedact(b *testing.B) {
	line := "  12→export function total(cart: Cart): number { const rate = rates[cart.country] ?? 0; // see the docs\n"
	text := strings.Repeat(line, 10_000) + `/Users/rowan/shop: "a\nb" ` + github
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		r := New(Options{})
		r.Learn(text)
		r.Text(text)
	}
}
