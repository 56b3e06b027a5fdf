package redact

import (
	"strings"
	"unicode"
)

var (
	// Logins that are also everyday words in code, and are therefore replaced in paths only.
	genericLogins = setOf(`admin administrator agent alpine api app apps azureuser bot build builder circleci claude
		code coder codespace codex data debian default demo deploy dev developer docker ec2-user example foo git guest
		home index jenkins jovyan local main max name node opc owner postgres project python root runner runneradmin
		sandbox server service someone src test tester tests testuser ubuntu user username users vagrant vscode web
		work worker workspace www www-data you your yourname`)
	notLogins = setOf("shared public default linuxbrew")
	// What may stand before the folder of homes, besides nothing: WSL, Git Bash, macOS and Fedora Atomic.
	homeRoots = []string{"/mnt/c", "/mnt/d", "/c", "/Volumes/Data", "/var", "/export", "/usr", "-mnt-c", " -I", " -L"}

	loginChars = visibleExcept("/\\\"'`<>|:;,*?()[]{}$%&=+!@#~^")
)

const longestLogin = 40

func isGenericLogin(name string) bool {
	return len(name) < 3 || genericLogins[strings.ToLower(name)]
}

// dashEncoded spells a name as it appears in a project folder such as -Users-name-code.
func dashEncoded(name string) string {
	return strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && alnum[r] {
			return r
		}
		return '-'
	}, name)
}

// home reads the login name after the word Users or home, if that is a folder at the root of a path.
func (s *scanner) home(start, end int) {
	text := upTo(s.text, end, 2*longestLogin)
	if start == 0 || end == len(text) || text[start-1] != text[end] {
		return
	}
	separator, root := text[end], text[:start-1]
	if separator == '\\' {
		root = text[:backslashes.skipBack(text, start, 16)]
	}
	onDrive := strings.HasSuffix(root, ":") && !alnum.at(root, len(root)-3)
	if text[start] == 'u' && !onDrive || !isRoot(root) {
		return // /users/42 is a route
	}
	from, chars := end+1, loginChars
	switch separator {
	case '/':
	case '\\':
		from = backslashes.skip(text, end)
	case '-':
		if text[start] == 'h' && strings.HasSuffix(root, "-") {
			return // --home-dir
		}
		chars = alnum
	default:
		return
	}
	to := chars.skip(text, from)
	if onDrive && blanks.at(text, to) {
		// Windows allows C:\Users\First Last\.
		if last := chars.skip(text, to+1); last > to+1 && last < len(text) && text[last] == separator {
			to = last
		}
	}
	name := text[from:to]
	if cut := strings.IndexFunc(name, func(r rune) bool { return r > unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsMark(r) }); cut >= 0 {
		name = name[:cut]
	}
	name = strings.TrimRight(name, ".-_")
	if name != "" && len(name) <= longestLogin && name[0] != '.' && !digits.all(name) &&
		!notLogins[strings.ToLower(name)] && !fileEndings[name[strings.LastIndexByte(name, '.')+1:]] {
		s.add(User, "login name", from, from+len(name))
	}
}

// isRoot tells /home/name from src/home/page, by the text before.
func isRoot(before string) bool {
	if last := len(before) - 1; last < 0 || !alnum[before[last]] && !strings.Contains(".}@~", before[last:]) {
		return true
	}
	if n := len(before); n >= 2 && before[n-2] == '\\' {
		return true // after \n, in text that is read as written
	}
	for _, root := range homeRoots {
		if strings.HasSuffix(before, root) {
			return true
		}
	}
	return false
}
