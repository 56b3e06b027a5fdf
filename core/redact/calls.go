package redact

import (
	"strings"

	"banyan/core/text"
)

var selectorChars = charsOf(alnumChars + "_-.#:")

// secondArgument reads define("DB_PASSWORD", "...") and getenv("API_KEY", "...").
func (s *scanner) secondArgument(n *name, nameStart, from int) {
	text := s.text[:s.lineEnd]
	nameStart = selectorChars.skipBack(text, nameStart, longestName) // "mail.password", "#password"
	open := blanks.skipBack(text, nameStart-1, 4) - 1
	isCall := byteAt(text, open) == '(' && identifierChars.at(text, blanks.skipBack(text, open, 1)-1)
	from = blanks.skip(text, from)
	if strings.HasPrefix(n.text, "--") && quotes.at(text, from) && byteAt(text, from+1) != '-' && !isCall {
		s.quoted(n, from) // ["redis-server", "--requirepass", "..."]
	}
	if strings.HasPrefix(n.text, "--") {
		s.fallback(n, from) // add_argument("--password", default="...")
		return
	}
	if !isCall {
		return
	}
	for _, keyword := range []string{"default=", "default: ", "default = ", "fallback="} {
		if strings.HasPrefix(text[from:], keyword) {
			from += len(keyword)
		}
	}
	if quote := openingQuote(text, from); quote >= 0 {
		s.quoted(n, quote)
	}
}

// setter reads setPassword("...") and .password("...").
func (s *scanner) setter(n *name, from int) {
	isSetter := n.words[0] == "set" || n.words[0] == "with" || n.level == certain && len(n.words) <= 2
	if quote := openingQuote(s.text[:s.lineEnd], from); isSetter && quote >= 0 && n.level >= likely {
		s.quoted(n, quote)
	}
}

// userAndPassword reads the second of two strings in auth=("ann", "...") and BasicAuth("ann", "...").
func (s *scanner) userAndPassword(n *name, from int) {
	text := upTo(s.text[:s.lineEnd], from, 120)
	user, _, ok := strings.Cut(text[from:], ",")
	if !ok || strings.ContainsAny(user, "()") || !credentialCalls[n.last()] {
		return
	}
	if quote := openingQuote(text, blanks.skip(text, from+len(user)+1)); quote >= 0 {
		s.quoted(n, quote)
	}
}

// lastArgument reads getConnection(url, "ann", "...").
func (s *scanner) lastArgument(from int) {
	text := upTo(s.text[:s.lineEnd], from, 300)
	arguments, _, closed := strings.Cut(text[from:], `")`)
	if closed && strings.HasPrefix(arguments, "(") && strings.Count(arguments, ",") == 2 {
		s.literal(&loginCall, from+strings.LastIndexByte(arguments, '"')+1, from+len(arguments))
	}
}

var credentialCalls = text.WordSet("auth credential credentials login")

var fallbackSigns = []string{
	"||", "??", "?:", " or ", "unwrap_or(", "unwrap_or_else(|_|", "orElse(", "getOrElse(", "default(", "default=", ") {",
	"default ",
}

// fallback finds the literal in an expression that gives a name its value: the default after getenv or ||,
// or the only argument of a conversion such as []byte("...").
func (s *scanner) fallback(n *name, from int) {
	text := upTo(s.text[:s.lineEnd], from, 200)
	if n.level < keyed || from > len(text) {
		return
	}
	if len(text) == s.lineEnd && hasAnySuffix(text, "||", "??") {
		s.continued(n)
	}
	for i := from; i < len(text) && text[i] != ';'; i++ {
		if !quotes[text[i]] {
			continue
		}
		before := strings.TrimRight(text[from:i], " ")
		callee := strings.ToLower(before[:max(0, strings.LastIndexByte(before, '('))])
		isDefault := hasAnySuffix(before+" ", fallbackSigns...) || hasAnySuffix(before, fallbackSigns...) ||
			strings.HasSuffix(before, ",") && containsAny(callee, "env", "getproperty", "config", "cmp.or")
		isConverted := strings.HasSuffix(before, "(") &&
			hasAnySuffix(callee, "byte", "bytes", "string", "str", "::from", "buffer.from", "some", "encoder().encode")
		if isConverted && !containsAny(callee, "get", "env") || isDefault {
			s.quoted(n, i)
			return
		}
		if hasAnySuffix(before, " ?", " :") && strings.Contains(before+" ", " ? ") {
			s.quoted(n, i) // each branch of a ? b : c
		}
		i = closingQuoteAsWritten(text, i)
	}
}

// shellDefault reads ${DB_PASSWORD:-...}, and ${db.password:...} as Spring has it.
func (s *scanner) shellDefault(n *name, nameEnd int) {
	text := upTo(s.text[:s.lineEnd], nameEnd, 256)
	if byteAt(text, nameEnd) != ':' && byteAt(text, nameEnd) != '=' {
		return
	}
	start := nameEnd + 1
	switch byteAt(text, start) {
	case '?', '+':
		return
	case '-', '=':
		start++
	}
	value, _, closed := strings.Cut(text[start:], "}")
	bare := strings.Trim(value, `"'`)
	if closed && !strings.Contains(bare, ":") {
		start += strings.Index(value, bare)
		s.accept(n, start, start+len(bare), script)
	}
}

// shellDefaultIn reads the default in a value, whatever the name of its variable: PASSWORD=${1:-...}.
func (s *scanner) shellDefaultIn(n *name, start, end int) {
	if strings.HasPrefix(s.text[start:end], "${") {
		s.shellDefault(n, memberChars.skip(s.text[:end], start+len("${")))
	}
}
