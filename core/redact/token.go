package redact

import (
	"slices"
	"strings"
)

// A shape is a well-known kind of token: a prefix, then at least min bytes of a charset.
type shape struct {
	reason   string
	prefixes []string
	body     *charset
	min      int
}

var shapes = [...]shape{
	{"Anthropic key", []string{"sk-ant-"}, urlSafe, 16},
	{"API key", []string{"sk-"}, urlSafe, 20},
	{"API key", []string{"gsk_", "xai-", "pplx-", "r8_", "lin_api_", "ntn_", "sbp_", "dop_v1_", "shpat_", "shpss_", "dapi"}, alnum, 32},
	{"GitHub token", []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, urlSafe, 20},
	{"GitLab token", []string{"glpat-", "glrt-", "gldt-"}, dotted, 20},
	{"AWS access key", []string{"AKIA", "ASIA"}, charsOf(upperChars + digitChars), 16},
	{"Google key", []string{"AIza", "GOCSPX-"}, urlSafe, 28},
	{"Google token", []string{"ya29."}, dotted, 20},
	{"Slack token", []string{"xoxb-", "xoxp-", "xoxa-", "xoxs-", "xoxr-", "xoxc-", "xoxe-", "xapp-"}, urlSafe, 16},
	{"webhook", []string{"hooks.slack.com/services/", "discord.com/api/webhooks/"}, charsOf(alnumChars + "/_-"), 24},
	{"Stripe key", []string{"sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_"}, base64Chars, 16},
	{"npm token", []string{"npm_"}, alnum, 30},
	{"PyPI token", []string{"pypi-Ag"}, urlSafe, 30},
	{"Hugging Face token", []string{"hf_"}, alnum, 30},
	{"SendGrid key", []string{"SG."}, dotted, 40},
	{"service token", []string{"dckr_pat_", "hvs.", "glsa_", "sb_secret_", "tskey-", "AGE-SECRET-KEY-"}, urlSafe, 24},
	{jwtReason, []string{"eyJ"}, dotted, 20},
}

const (
	jwtReason        = "JSON Web Token"
	privateKeyReason = "private key"
)

// shapesByInitial lists the shapes that have a prefix starting with each byte.
var shapesByInitial = func() (table [128][]int) {
	for i, shape := range shapes {
		for _, prefix := range shape.prefixes {
			table[prefix[0]] = slices.Compact(append(table[prefix[0]], i))
		}
	}
	return table
}()

func (s *scanner) token(start int) {
	for _, i := range shapesByInitial[s.text[start]] {
		shape := &shapes[i]
		for _, prefix := range shape.prefixes {
			if prefix[0] != s.text[start] || start < s.shapeEnds[i] || !strings.HasPrefix(s.text[start:], prefix) {
				continue
			}
			from := start + len(prefix)
			s.shapeEnds[i] = shape.body.skip(s.text, from)
			if body := strings.TrimRight(s.text[from:s.shapeEnds[i]], "."); shape.fits(body) {
				s.add(Secret, shape.reason, start, from+len(body))
				return
			}
		}
	}
}

func (s *shape) fits(body string) bool {
	if s.reason == jwtReason && !strings.Contains(body, ".") {
		return false // any JSON in base64 starts like one
	}
	// Lower-case words, as in sk-fading-circle-spinner, are a name.
	return len(body) >= s.min && (digits.some(body) || uppers.some(body) || alnum.all(body))
}

var labelChars = charsOf(upperChars + digitChars + " ")

// privateKey takes a PEM or PGP block, however its lines are numbered or quoted, even if it is cut off.
func (s *scanner) privateKey(begin int) {
	text := s.text
	if begin < s.keyEnd || !strings.HasSuffix(text[:begin], "-----") {
		return
	}
	body := labelChars.skip(text, begin)
	if !strings.Contains(text[begin:body], "PRIVATE KEY") || !strings.HasPrefix(text[body:], "-----") {
		return
	}
	body += len("-----")
	// The key goes on for as long as runs of base64 follow one another closely.
	const shortestLine, longestGap = 16, 200
	end := body
	for i := body; i < len(text) && i-end < longestGap && !strings.HasPrefix(text[i:], "-----BEGIN"); {
		if strings.HasPrefix(text[i:], "-----END") {
			if end > body || digits.some(text[body:i]) {
				end = charsOf("-").skip(text, labelChars.skip(text, i+len("-----")))
			}
			break
		}
		next := base64Chars.skip(text, i)
		if next-i >= shortestLine {
			end = next
		}
		i = max(next, i+1)
	}
	if end > body {
		s.add(Secret, privateKeyReason, begin-len("-----"), end)
		s.keyEnd = end
	}
}

var (
	credentialChars = charsOf(alnumChars + "-._~+/=|:")
	authorityChars  = visibleExcept("/\"'`<>\\")
)

func (s *scanner) bearer(wordEnd int) {
	start := blanks.skip(s.text, wordEnd)
	if start == wordEnd {
		return
	}
	if token := strings.TrimRight(s.text[start:credentialChars.skip(s.text, start)], ".:"); looksRandom(token) {
		s.add(Secret, authorizationReason, start, start+len(token))
	}
}

// urlPassword reads user:password@host from start. A password may hold @ itself.
func (s *scanner) urlPassword(start int) {
	authority := s.text[start:authorityChars.skip(s.text, start)]
	colon, at := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@')
	if at <= colon {
		return
	}
	// With no colon, a token may stand in the place of the user.
	if password := authority[colon+1 : at]; colon >= 0 && !isStandIn(password) || len(password) >= 20 && looksRandom(password) {
		s.add(Secret, "password in a URL", start+colon+1, start+at)
		s.userEnd = start + at
	}
}
