package redact

import (
	"strings"

	"banyan/core/text"
)

var (
	harmlessValues = text.WordSet(`development dev production prod staging stage test testing local localhost debug ` +
		`info warn
		warning error trace verbose silent enabled disabled auto default always never strict lax require disable prefer
		utf-8 utf8 utf8mb4 utc json text yaml http https tcp udp tls ssl smtp file sync log stack cookie array database
		memory redis postgresql pgsql mysql sqlite s3 0.0.0.0 127.0.0.1 ::1 opaque en en-us hs256 rs256 service_account
		value string securestring authorized_user`)
	wellKnownSettings = text.WordSet(`PATH HOME PWD OLDPWD SHELL SHLVL TERM COLORTERM LANG LANGUAGE TZ USER LOGNAME ` +
		`USERNAME
		HOSTNAME EDITOR VISUAL PAGER LESS DISPLAY TMPDIR TEMP TMP MAIL _ LS_COLORS LSCOLORS MANPATH GOPATH GOROOT GOOS
		GOARCH GOFLAGS PYTHONPATH APP_NAME AWS_PROFILE TERM_PROGRAM NODE_OPTIONS RUST_LOG DB_CONNECTION kind apiVersion
		name namespace creationTimestamp resourceVersion uid cluster current-context command output registry
		Name ARN CreatedDate LastModifiedDate VersionId Expiration created_time`)
	// A setting whose name ends in one of these is harmless if its value is a plain word, such as eu-west-1.
	settingEndings = text.WordSet(`env environment level mode region zone locale lang timezone tz driver adapter ` +
		`dialect engine
		provider format encoding charset version protocol scheme algorithm model theme currency type port timeout ttl`)
	commitWords  = text.WordSet("commit sha revision")
	settingChars = charsOf(alnumChars + "-_./:")
	units        = text.WordSet("ms s m h d w k kb mb gb ki mi gi g px rem em % min sec")
)

func isMeasure(value string) bool {
	end := measureChars.skip(value, 0)
	return end > 0 && end <= 8 && units[strings.ToLower(value[end:])]
}

var measureChars = charsOf(digitChars + "._")

// isHarmlessValue is true of a boolean, a small number, a measure and a well-known word.
func isHarmlessValue(value string) bool {
	lower := strings.ToLower(upTo(value, 0, 32))
	isSmallNumber := len(value) <= 5 && measureChars.all(strings.TrimPrefix(value, "-"))
	return isSmallNumber || isMeasure(value) || keywords[lower] || harmlessValues[lower]
}

func isWellKnownSetting(name string) bool {
	return wellKnownSettings[name] || hasAnyPrefix(name, "LC_", "XDG_")
}

// isHarmlessSetting reports whether a value may stay although it stands in a store.
func isHarmlessSetting(name, value string) bool {
	if isStandIn(value) && !hasLiteralPart(value) || keywords[strings.ToLower(upTo(value, 0, 32))] {
		return true
	}
	if isPath(value) || isLocalURL(value) {
		return true
	}
	if levelOf(name) == certain || strings.HasSuffix(name, "PIN") {
		return false
	}
	if isHarmlessValue(value) || isVersion(value) && strings.Count(value, ".") < 3 {
		return true
	}
	if isWellKnownSetting(name) {
		return !strings.Contains(value, "=") || name == "LS_COLORS" || name == "NODE_OPTIONS"
	}
	words := wordsOf(name)
	if len(words) > 0 && commitWords[words[len(words)-1]] && isHex(value) && len(value) <= 40 {
		return true
	}
	isSetting := len(words) > 0 && settingEndings[words[len(words)-1]]
	return isSetting && isPlainWord(value)
}

// isPlainWord is true of eu-west-1, HS512, Europe/Paris and en_GB, and not of some_word or Two.Words.
func isPlainWord(value string) bool {
	isOneCase := !uppers.some(value) || !lowers.some(value)
	isSpelledPlainly := isOneCase && !strings.Contains(value, "_") || strings.Contains(value, "/") || len(value) <= 7
	return len(value) < 48 && settingChars.all(value) && isSpelledPlainly && !looksGenerated(value)
}

// hasLiteralPart tells abc123${SUFFIX} and [a, b], which hold a value, from ${NAME} and [secret-1].
func hasLiteralPart(value string) bool {
	if strings.HasPrefix(value, "[") {
		return strings.ContainsAny(value, `,"'`)
	}
	before, _, expands := strings.Cut(value, "$")
	return expands && len(before) >= 4 && !strings.Contains(before, "/") || strings.Contains(value, ":-")
}

func isLocalURL(value string) bool {
	_, rest, ok := strings.Cut(value, "://")
	return ok && hasAnyPrefix(rest, "localhost", "127.0.0.1", "0.0.0.0") && settingChars.all(rest) && len(rest) < 48
}
