package redact

import (
	"strings"

	"banyan/core/text"
)

var (
	randomText = &cause{kind: Secret, reason: "looks random", isEvident: true}
	linkKey    = sureSecret("key of a shared link")

	runChars = charsOf(alnumChars + "+/_-")
	padding  = charsOf("=")
)

// randomWord replaces a word that has a random part, unless that has a harmless role.
func (s *scanner) randomWord(start, end int) {
	if start >= s.randomEnd && !s.isCovered(start, end) {
		s.random(start, end, randomPart(s.text[start:end]))
	}
}

// base64Run does the same for words that + and / join, if they are one value and not a path.
func (s *scanner) base64Run(start int) {
	s.runEnd = runChars.skip(s.text, start)
	end := s.runEnd
	run := s.text[start:end]
	if len(run) < 20 || s.rules != allRules || start < s.randomEnd || !uppers.some(run) || !lowers.some(run) {
		return
	}
	// A prefix, as in sha512-... or glc_..., is all that base64 shares with a name.
	body := run[strings.LastIndexAny(run, "_-")+1:]
	if len(body) < 20 || len(run)-len(body) > 24 || randomness(body) < barFor(body) || isSequence(body) {
		return
	}
	for piece := range strings.SplitSeq(body, "/") {
		if len(piece) >= shortestHex && isHex(piece) {
			return // owner/Repo/COMMIT
		}
	}
	folder, _, isPath := strings.Cut(run, "/")
	if isPath && len(folder) >= 3 && lowers.all(folder) && byteAt(s.text, end) != '=' && s.inPath(start) {
		return // the random part of example.com/files/... is found as a word
	}
	if c := byteAt(s.text, start-1); c == '+' && start-1 > s.content || c == '/' && !s.inPath(start-1) {
		start--
	}
	s.random(start, end, body)
}

func (s *scanner) inPath(i int) bool {
	c := byteAt(s.text, i-1)
	return c == '/' || c == '.' || alnum[c]
}

func (s *scanner) random(start, end int, part string) {
	if after := padding.skip(upTo(s.text, end, 2), end); !alnum.at(s.text, after) && !quotes.at(s.text, after+1) {
		end = after
	}
	s.randomEnd = end
	word := s.text[start:end]
	before := s.text[max(s.line, start-80):start]
	switch {
	case hasAnySuffix(before, "#k=", "&k="):
		s.add(start, end, linkKey)
	case s.hasHarmlessRole(before, word, part, upTo(s.text[:s.lineEnd], end, 80)[min(end, s.lineEnd):]):
		s.noteHarmless(word)
	default:
		s.add(start, end, randomText)
	}
}

var (
	// The prefixes of the ids that models' and payment APIs give to calls, messages and objects.
	idPrefixes = text.WordSet(`toolu srvtoolu mcptoolu tooluse msg req call resp chatcmpl ses prt rs fc ctc item run ` +
		`thread asst
		file batch cus pi ch evt sub price prod acct org user`)
	digestPrefixes = []string{
		"sha1-", "sha256-", "sha384-", "sha512-",
		"iVBORw0KGgo",                        // an image in PNG
		"AAAAB3Nza", "AAAAC3Nza", "AAAAE2Vj", // public keys of SSH
	}
	digestLeads = []string{
		"h1:", "SHA256:", "sha256:", "sha512:", "sha1:", "md5:", ";base64,", "/nix/store/", "/var/folders/", "/objects/",
	}
	digestWords = text.WordSet(`commit commits committed sha sha1 shasum hash hashes digest digests checksum checksums sum
		integrity md etag rev revision ref refs tree blob parent merge merged head oid fingerprint thumbprint git checkout
		cherry revert reverted rebase index image container layer trace traceparent span build uses resolved contenthash
		compare gist nonce`)
	digestLengths = map[int]bool{24: true, 32: true, 40: true, 56: true, 64: true, 96: true, 128: true}
)

func hasIDPrefix(word string) bool {
	end := strings.IndexAny(word, "_-")
	if end <= 0 || !idPrefixes[word[:end]] || len(word) >= 72 {
		return false
	}
	id := word[strings.LastIndexAny(word, "_-")+1:] // toolu_vrtx_01...
	return !uppers.some(word[:len(word)-len(id)])
}

// hasHarmlessRole judges a random word by what stands before and after it on its line.
func (s *scanner) hasHarmlessRole(before, word, part, after string) bool {
	if hasIDPrefix(word) || hasAnyPrefix(word, digestPrefixes...) || hasAnySuffix(before, digestLeads...) {
		return true
	}
	isIdentifier := s.origin.syntax == source && !strings.ContainsAny(before, "\"'`/#") && after != ""
	if isIdentifier || strings.HasPrefix(after, "(") {
		return true // PFNGLXGETGPUINFOAMDPROC
	}
	if strings.HasPrefix(after, ".") && fileEndings[extensionOf(after[:dotted.skip(after, 0)])] {
		return true // main.3f2a….js
	}
	joined := before[visible.skipBack(before, len(before), len(before)):] // what no blank separates from the word
	if containsAny(joined, "/var/folders/", "sha256-", "sha512-") {
		return true
	}
	prefix, _, _ := strings.Cut(word, part)
	words := wordsOf(before + " " + prefix)
	nearest := words[max(0, len(words)-3):]
	for _, near := range nearest {
		if levelOfWordAfter("", near) >= likely || near == "key" {
			return false
		}
	}
	if (isIDName(before) || isIDName(prefix) && !uppers.some(prefix)) && !strings.HasSuffix(before, "/") {
		return true
	}
	isInFileName := strings.Count(joined, "/") > 1 && !containsAny(joined, "//", "?", "=") ||
		containsAny(joined, "github.com/", "github:", "gitlab.com/") && !strings.Contains(joined, "?") ||
		strings.HasPrefix(after, "/node_modules")
	return isHex(part) && (isInFileName || s.isDigest(before, word, part, after, words))
}

func (s *scanner) isDigest(before, word, hex, after string, wordsBefore []string) bool {
	if s.origin.hashes && !s.origin.isStore() || hasAnySuffix(before, "@", "..", "/s/") {
		return true
	}
	if !digestLengths[len(hex)] {
		return false
	}
	for _, near := range wordsBefore[max(0, len(wordsBefore)-5):] {
		if digestWords[near] {
			return true
		}
	}
	// sha256sum and git put a file, a ref or a subject after it. People write commits out in sentences.
	isListed := strings.Trim(before, " *+-") == "" && hasAnyPrefix(after, "  ", " *", "\t", " refs/", " (")
	isSubject := len(hex) == 40 && before == "" && strings.Count(after, " ") > 1
	return word == hex && (isListed || isSubject || len(hex) == 40 && s.origin.syntax == prose && !mentionsSecret(before))
}
