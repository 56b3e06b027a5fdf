package redact

import "strings"

// A shape is a well-known kind of token: one of some prefixes, then at least min bytes of a charset.
// Most would also go for looking random. A shape names the service, and makes the finding sure.
type shape struct {
	reason   string
	prefixes string
	body     *charset
	min      int
}

var (
	tokenChars = charsOf(alnumChars + "_-+/=")
	upperAlnum = charsOf(upperChars + digitChars)
	hookChars  = charsOf(alnumChars + "/_-")
)

var shapes = []shape{
	{"Anthropic key", "sk-ant-", urlSafe, 16},
	{"API key", "sk-", urlSafe, 20},
	{"API key", `gsk_ xai- pplx- r8_ lin_api_ ntn_ sbp_ dapi pnu_ rdme_ rubygems_ ico- api_org_ sgp_ squ_ sqp_ sqa_
		shippo_live_ shippo_test_ EZAK EZTK AKCp CLOJARS_ p8e- key- dp.pt. dp.st.`, alnum, 32},
	{"GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", urlSafe, 20},
	{"GitLab token", "glpat- glrt- gldt-", dotted, 20},
	{"AWS access key", "AKIA ASIA ABIA ACCA", upperAlnum, 16},
	{"AWS Bedrock key", "ABSK bedrock-api-key-", base64Chars, 28},
	{"Alibaba access key", "LTAI", alnum, 20},
	{"Google key", "AIza GOCSPX-", urlSafe, 28},
	{"Google token", "ya29.", dotted, 20},
	{"Slack token", "xoxb- xoxp- xoxa- xoxs- xoxr- xoxc- xoxe- xoxo- xapp-", urlSafe, 16},
	{"webhook", `hooks.slack.com/services/ hooks.slack.com/workflows/ hooks.slack.com/triggers/
		discord.com/api/webhooks/`, hookChars, 24},
	{"Stripe key", "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_", base64Chars, 10},
	{"npm token", "npm_", alnum, 30},
	{"PyPI token", "pypi-Ag", urlSafe, 30},
	{"Hugging Face token", "hf_", alnum, 30},
	{"SendGrid key", "SG.", dotted, 40},
	{"DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", hexChars, 64},
	{"Shopify token", "shpat_ shpss_ shpca_ shppa_", hexChars, 32},
	{"Sentry token", "sntryu_ sntrys_", tokenChars, 40},
	{"Pulumi token", "pul-", hexChars, 40},
	{"Fly.io token", "fo1_ fm1a_ fm1r_ fm2_", tokenChars, 40},
	{"Atlassian token", "ATATT3", tokenChars, 40},
	{"1Password token", "ops_eyJ", tokenChars, 40},
	{"New Relic key", "NRAK- NRII- NRJS-", urlSafe, 19},
	{"service token", `dckr_pat_ hvs. glsa_ sb_secret_ tskey- AGE-SECRET-KEY- pscale_tkn_ pscale_pw_ pscale_oauth_ PMAK-
		xkeysib- sq0atp- sha256~ dnkey- fio-u- tk-us- duffel_live_ duffel_test_`, urlSafe, 22},
	{"Grafana token", "glc_", base64Chars, 32},
	{jwtReason, "eyJ", dotted, 20},
}

const jwtReason = "JSON Web Token"

// A prefixed is one prefix of a shape.
type prefixed struct {
	prefix string
	shape  *shape
	cause  *cause
}

// prefixesByPair lists the prefixes by a hash of their first two bytes, in the order of shapes.
var prefixesByPair = func() *[1 << 10][]prefixed {
	var table [1 << 10][]prefixed
	for i := range shapes {
		c := sureSecret(shapes[i].reason)
		c.isEvident = true
		for prefix := range strings.FieldsSeq(shapes[i].prefixes) {
			table[pairHash(prefix)] = append(table[pairHash(prefix)], prefixed{prefix, &shapes[i], c})
		}
	}
	return &table
}()

func pairHash(text string) uint16 { return startHash(0, text[0], text[1]) }

// nextPiece returns where the next run of letters and digits starts, after the one at i.
func nextPiece(word string, i int) int { return min(len(word), alnum.skip(word, i)+1) }

// startsToken reports whether a token may start in a word, at its beginning or after a - or _.
func startsToken(word string) bool {
	for i := 0; i+2 <= len(word); i = nextPiece(word, i) {
		for _, p := range prefixesByPair[pairHash(word[i:])] {
			inWord := p.prefix[:urlSafe.skip(p.prefix, 0)]
			if word[i:] == inWord || strings.HasPrefix(word[i:], p.prefix) {
				return true
			}
		}
	}
	return false
}

func (s *scanner) tokens(start, end int) {
	for i := start; i+2 <= end; i = nextPiece(s.text[:end], i) {
		if i >= s.shapeEnd {
			s.token(i)
		}
	}
}

func (s *scanner) token(start int) {
	for _, p := range prefixesByPair[pairHash(s.text[start:])] {
		if !strings.HasPrefix(s.text[start:], p.prefix) {
			continue
		}
		// The start of the body decides, so that a long word is not read again for each prefix in it.
		from := start + len(p.prefix)
		end := p.shape.body.skip(upTo(s.text, from, 256), from)
		if p.shape.fits(strings.TrimRight(s.text[from:end], ".")) {
			s.shapeEnd = p.shape.body.skip(s.text, end)
			s.add(start, start+len(strings.TrimRight(s.text[start:s.shapeEnd], ".")), p.cause)
			return
		}
	}
}

func (s *shape) fits(body string) bool {
	if s.reason == jwtReason && !strings.Contains(body, ".") {
		return false // any JSON in base64 starts like one
	}
	// Lower-case words, as in sk-fading-circle-spinner, are a name, and ghp_xxxx... is an example.
	isMask := strings.Trim(body, "xX0_-") == ""
	return len(body) >= s.min && !isMask && (digits.some(body) || uppers.some(body) || alnum.all(body))
}

const armourStart = "-----BEGIN"

var (
	privateKey  = sureSecret("private key")
	armourChars = charsOf(upperChars + digitChars + " ")
	dashes      = charsOf("-")
)

// armoured takes a private key in PEM or PGP, however its lines are numbered or quoted, even if it is cut off.
// A certificate or a public key stays whole.
func (s *scanner) armoured(wordEnd int) {
	text := s.text
	body := armourChars.skip(text, wordEnd)
	if wordEnd < s.keyEnd || !strings.HasPrefix(text[body:], "-----") {
		return
	}
	label := text[wordEnd:body]
	body += len("-----")
	// The block goes on for as long as runs of base64 follow one another closely.
	const shortestLine, longestGap = 16, 200
	end := body
	for i := body; i < len(text) && i-end < longestGap && !strings.HasPrefix(text[i:], armourStart); {
		if strings.HasPrefix(text[i:], "-----END") {
			if end > body || digits.some(text[body:i]) {
				end = dashes.skip(text, armourChars.skip(text, i+len("-----")))
			}
			break
		}
		next := base64Chars.skip(text, i)
		if next-i >= shortestLine {
			end = next
		}
		i = max(next, i+1)
	}
	s.keyEnd = end
	switch {
	case end == body:
	case strings.Contains(label, "PRIVATE KEY"):
		s.add(wordEnd-len(armourStart), end, privateKey)
	case containsAny(label, "CERTIFICATE", "PUBLIC KEY", "SIGNATURE") && text[end-1] == '-':
		s.randomEnd = end
	}
}
