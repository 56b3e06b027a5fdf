package redact

import (
	"strings"

	"banyan/core/text"
)

var (
	urlPassword   = sureSecret("password in a URL")
	authorization = sureSecret("authorization header")
	cookie        = likelySecret("cookie")
	emailAddress  = &cause{kind: Email, reason: "e-mail address"}

	authSchemes     = text.WordSet("bearer basic token bot apikey negotiate ntlm digest oauth ssws splunk")
	credentialChars = charsOf(alnumChars + "-._~+/=|:")
	userInfoChars   = visibleExcept("\"'`<>\\")
	cookieChars     = visibleExcept("\"'`;\\")
	mailboxChars    = charsOf(alnumChars + "._+-")
	domainChars     = charsOf(alnumChars + ".-")
	// As in icon@2x.png and getty@tty1.service.
	fileEndings = text.WordSet(`png jpg jpeg gif svg webp avif ico js mjs cjs ts tsx jsx css scss json yaml yml toml ` +
		`html txt
		patch tgz gz service map wasm woff woff2 ttf pem crt php vue`)
)

// urlPassword reads user:password@host from start. A password may hold @, / and # itself.
func (s *scanner) urlPassword(start int) {
	rest := s.text[start:userInfoChars.skip(upTo(s.text, start, 600), start)]
	rest, _, _ = strings.Cut(rest, "://")
	first := strings.IndexByte(rest, '@')
	if first < 0 {
		return
	}
	host, _, _ := strings.Cut(rest[first:], "/")
	at := first + strings.LastIndexByte(host, '@')
	user, password, hasPassword := strings.Cut(rest[:at], ":")
	port, _, hasPath := strings.Cut(password, "/")
	switch {
	case strings.ContainsAny(user, "/?["), hasPath && (digits.all(port) || strings.HasPrefix(port, "$")) && port != "":
		return // localhost:3000/@me
	case !hasPassword && len(user) >= 16 && looksGenerated(user): // a token stands in the place of the user
		s.add(start, start+at, urlPassword)
	case hasPassword && !isStandIn(password) && password != "PASS" && password != "PASSWORD":
		s.add(start+len(user)+1, start+at, urlPassword)
	}
	s.userEnd = start + at
}

// addressPassword reads user:password@tcp(host), user:password@host:5432 and Oracle's thin:user/password@host.
func (s *scanner) addressPassword(at int) {
	text := upTo(s.text, at, 80)
	if at <= s.userEnd {
		return
	}
	start := userInfoChars.skipBack(text, at, 128)
	userInfo := text[start:at]
	hostEnd := domainChars.skip(text, at+1)
	isAddress := hasAnyPrefix(text[at:], "@tcp(", "@unix(") ||
		byteAt(text, hostEnd) == ':' && digits.at(text, hostEnd+1) && text[at+1:hostEnd] != "sha256"
	password := ""
	if _, pair, isOracle := strings.Cut(userInfo, ":thin:"); isOracle {
		_, password, _ = strings.Cut(pair, "/")
	} else if isAddress && !strings.Contains(userInfo, "://") {
		_, password, _ = strings.Cut(userInfo, ":")
	}
	if !isStandIn(password) {
		s.add(at-len(password), at, urlPassword)
		s.userEnd = at
	}
}

func (s *scanner) email(at int) {
	text := s.text
	start := mailboxChars.skipBack(text, at, 64)
	if isPercentCode(text, start-1) {
		start += 2
	}
	for start < at && !alnum[text[start]] {
		start++
	}
	if start >= at || text[start:at] == "git" || at == s.userEnd {
		return
	}
	domain := strings.TrimRight(text[at+1:domainChars.skip(text, at+1)], ".-")
	dot := strings.LastIndexByte(domain, '.')
	if ending := domain[dot+1:]; dot > 0 && len(ending) >= 2 && letters.all(ending) && !fileEndings[ending] {
		s.add(start, at+1+len(domain), emailAddress)
	}
}

// credentials takes the secret part of an Authorization header's value.
func (s *scanner) credentials(start int) {
	text := s.text[:s.lineEnd]
	if quotes.at(text, start) {
		start++
	}
	schemeEnd := letters.skip(upTo(text, start, 16), start)
	hasScheme := authSchemes[strings.ToLower(text[start:schemeEnd])] && blanks.at(text, schemeEnd)
	if hasScheme {
		start = blanks.skip(text, schemeEnd)
	}
	end := wordEnd(upTo(text, start, longestJudged), start)
	value := text[start:end]
	if isStandIn(value) || isExpression(value, 0) {
		return
	}
	// After a scheme, only prose ("Bearer authentication") and names (API_TOKEN) are harmless.
	if looksGenerated(value) || hasScheme && !readsAsProse(value) && (lowers.some(value) || digits.some(value)) {
		end = credentialChars.skip(text, end)
		s.add(start, start+len(strings.TrimRight(text[start:end], ".:")), authorization)
		s.valueEnd = end
	}
}

func (s *scanner) credentialsAfterScheme(schemeEnd int) {
	start := blanks.skip(s.text, schemeEnd)
	if start == schemeEnd || start < s.valueEnd {
		return
	}
	token := strings.TrimRight(s.text[start:credentialChars.skip(s.text, start)], ".:")
	if looksGenerated(token) {
		s.add(start, start+len(token), authorization)
	}
}

// cookies reads name=value; name=value.
func (s *scanner) cookies(start int) {
	text := s.text[:s.lineEnd]
	if quotes.at(text, start) {
		start++
	}
	for {
		end := cookieChars.skip(text, start)
		s.valueEnd = end
		name, value, _ := strings.Cut(text[start:end], "=")
		isSession := len(name) <= longestName && levelOf(name) != untelling && len(value) >= 6 && !isStandIn(value)
		if isSession || looksGenerated(value) {
			s.add(end-len(value), end, cookie)
		}
		if byteAt(text, end) != ';' {
			return
		}
		start = blanks.skip(text, end+1)
	}
}
