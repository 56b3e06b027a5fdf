package redact

import (
	"slices"
	"strings"
	"unicode"

	"banyan/core/text"
)

var loginName = &cause{kind: User, reason: "login name"}

var (
	// Logins that name nobody, and are therefore replaced in home paths only.
	genericLogins = text.WordSet(`admin administrator agent alpine api app apps azureuser bot build builder circleci claude
		code coder codespace codex data debian default demo deploy dev developer docker ec2-user example foo git guest
		home index jenkins jovyan local main name node opc owner postgres project python root runner runneradmin
		sandbox server service someone src test tester tests testuser ubuntu user username users vagrant vscode web
		work worker workspace www www-data you your yourname`)
	// Logins that are also everyday words, and are therefore replaced only where they name the user.
	wordLogins = text.WordSet(`ace amber angel april archer art ash august autumn baker bar bear bell berry bill bird ` +
		`bishop
		black blue bob book brook brown buck bud carol case chance chase chip clay cliff cloud cook crystal dale dash
		dawn day dean don dot drew duke eve faith field fish ford forest fox frank gene glen gold grace grant gray green
		grey guy hall harmony hazel heath hill holly hope hunter iris ivy jack jade jay job joy june king kit lake lance
		lane law leaf lee light lily link long major man mark mason mat max may mercy miles min moon nick noble olive
		page park pat patch paige pearl penny pip porter price rain ray red reed rich river rob robin rock rod rose ruby
		rust sage sandy shell sky smith snow star stone storm sue summer sun swift ted tiger victor violet wade walker
		ward west white will win winter wolf wood young`)
	notLogins = text.WordSet("shared public default linuxbrew")
	// A folder called home below one of these belongs to a site or a program.
	codeFolders = text.WordSet(`src app apps pages page components views view templates lib features modules public ` +
		`static assets
		routes screens api docs content test tests www html images img css js ui dist build v1 v2 en`)
	// Below these, a folder called users holds homes. Elsewhere it is a route.
	storageRoots = text.WordSet("nfs gpfs lustre afs net mnt export scratch cluster data storage")

	loginChars      = visibleExcept("/\\\"'`<>|:;,*?()[]{}$%&=+!@#~^")
	homeParentChars = charsOf(alnumChars + "_-./@~}")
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

// homes finds the folders of homes in a word: the word itself, or a piece of -Users-name-code.
func (s *scanner) homes(start, end int) {
	for i := start; i < end; i = nextPiece(s.text[:end], i) {
		pieceEnd := alnum.skip(s.text, i)
		switch strings.TrimRight(s.text[i:pieceEnd], digitChars) {
		case "Users", "users", "home", "homes":
			s.home(i, pieceEnd)
		}
	}
}

// home reads the login name after the word Users or home, if that is a folder of homes.
func (s *scanner) home(start, end int) {
	text := upTo(s.text, end, 2*longestLogin)
	if start == 0 || end == len(text) || text[start-1] != text[end] {
		return
	}
	separator := text[end]
	parent := text[:start-1]
	from := end + 1
	chars := loginChars
	switch separator {
	case '/':
	case '\\':
		parent = text[:backslashes.skipBack(text, start, 16)]
		from = backslashes.skip(text, end)
	case '-':
		chars = alnum
	default:
		return
	}
	onDrive := strings.HasSuffix(parent, ":") && !alnum.at(parent, len(parent)-3)
	if !onDrive && !holdsHomes(parent, text[start:end], separator) {
		return
	}
	to := chars.skip(text, from)
	if onDrive && blanks.at(text, to) {
		// Windows allows C:\Users\First Last\.
		if last := chars.skip(text, to+1); last > to+1 && byteAt(text, last) == separator {
			to = last
		}
	}
	s.login(from, to)
}

func (s *scanner) login(start, end int) {
	name := s.text[start:end]
	isSign := func(r rune) bool { return r > unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsMark(r) }
	if cut := strings.IndexFunc(name, isSign); cut >= 0 {
		name = name[:cut]
	}
	name = strings.TrimRight(name, ".-_")
	if name != "" && len(name) <= longestLogin && name[0] != '.' && !digits.all(name) &&
		!notLogins[strings.ToLower(name)] && !fileEndings[extensionOf(name)] {
		s.add(start, start+len(name), loginName)
	}
}

// holdsHomes tells /home, /nfs/home and /mnt/c/Users from src/home and example.com/users, by the text before.
func holdsHomes(before, folder string, separator byte) bool {
	if separator == '-' {
		parent := before[urlSafe.skipBack(before, len(before), 64):]
		isDrive := len(parent) == 2 && parent[1] == '-' && folder == "Users" // C--Users-name
		isMount := parent == "-mnt-c" || strings.HasPrefix(parent, "-") && storageRoots[parent[1:]]
		return folder != "users" && (parent == "" || isDrive || isMount)
	}
	parent := before[homeParentChars.skipBack(before, len(before), 128):]
	if byteAt(before, len(before)-len(parent)-1) == '\\' && parent != "" {
		parent = parent[1:] // after \n, in text that is read as written
	}
	if strings.HasSuffix(before, "file:"+parent) {
		parent = strings.TrimPrefix(parent, "//")
	}
	parent = strings.TrimPrefix(strings.TrimPrefix(parent, "-I"), "-L")
	if parent == "" {
		return folder != "users"
	}
	folders := strings.Split(parent, "/")[1:]
	if parent[0] != '/' || len(folders) > 4 || folders[0] == "" {
		return false
	}
	if folder == "users" {
		return storageRoots[folders[0]]
	}
	return !slices.ContainsFunc(folders, func(name string) bool {
		return codeFolders[name] || name == "home" || name == "Users"
	})
}

// ownLogin reads USER=name, HOME=/anywhere/name and uid=1000(name), as an environment and id print them.
func (s *scanner) ownLogin(start, end int) {
	text := upTo(s.text[:s.lineEnd], end, 256)
	if byteAt(text, end) != '=' {
		return
	}
	from := end + 1
	switch text[start:end] {
	case "uid":
		from = digits.skip(text, from)
		if byteAt(text, from) != '(' {
			return
		}
		from++
	case "HOME":
		value := text[from:pathChars.skip(text, from)]
		if strings.Count(value, "/") < 2 || hasAnyPrefix(value, "/tmp", "/var", "/opt", "/usr", "/app") {
			return
		}
		from += strings.LastIndexByte(value, '/') + 1
	}
	to := loginChars.skip(text, from)
	isPrinted := text[start] == 'u' || start == s.content && to == s.lineEnd && s.origin.isStore()
	if isPrinted && !isGenericLogin(text[from:to]) {
		s.login(from, to)
	}
}

var userWords = text.WordSet("user username login logname owner author account chown su whoami")

// namesUser reports whether a login that is also a word, such as mark, stands for the user at text[start:end].
func namesUser(text string, start, end int) bool {
	before := byteAt(text, start-1)
	after := byteAt(text, end)
	word := text[start:end]
	line := text[max(0, start-48):start]
	line = line[strings.LastIndexByte(line, '\n')+1:]
	previous := strings.TrimRight(line, " \t=:\"'")
	previousWord := strings.ToLower(previous[letters.skipBack(previous, len(previous), 16):])

	inAddress := before == '~' || after == '@' || strings.HasSuffix(line, ".com:")
	inPath := (before == '/' || before == '\\') && !dotted[after] && byteAt(text, start-2) != '<'
	afterNumber := before == '(' && digits.at(text, start-2) // uid=1000(mark)
	withGroup := hasAnySuffix(line, word+":", word+" ") || strings.HasPrefix(text[end:], ":"+word)
	isNamed := len(previous) < len(line) && (userWords[previousWord] || hasAnySuffix(previous, " -u", " -U", " -l")) ||
		previousWord == "as" && containsAny(foldCase(line), "log", "run")
	ownsFile := hasAnyPrefix(strings.TrimLeft(line, " "), "-rw", "-r-", "drw", "dr-", "lrw")
	beginsRow := line == "" && (after == '\n' || after == 0 || hasAnyPrefix(text[end:], "  ", ":x:"))
	return inAddress || inPath || afterNumber || withGroup || isNamed || (ownsFile || beginsRow) && !uppers.some(word)
}
