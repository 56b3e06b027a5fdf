// Package modelname tells which spellings name the same model.
package modelname

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// makers add nothing to a model's name: "Anthropic Claude Opus 4.6" is claude-opus-4-6.
var makers = []string{"anthropic", "openai", "google", "moonshot", "moonshotai", "zai", "xai"}

// Key is the same for names that differ only in case, punctuation, the maker's name and the order of their words.
// Words with digits keep their order, so claude-4.5-opus is claude-opus-4-5 and is not claude-opus-5-4.
func Key(name string) string {
	var plain, numbered []string
	for _, word := range words(name) {
		switch {
		case slices.Contains(makers, word):
		case word == "0" && len(numbered) > 0: // claude-opus-4-0 is claude-opus-4
		case strings.ContainsFunc(word, unicode.IsDigit):
			numbered = append(numbered, word)
		default:
			plain = append(plain, word)
		}
	}
	slices.Sort(plain)
	plain = slices.Compact(plain) // Bedrock writes minimax.minimax-m2
	if len(plain) > 1 {
		// People write "Opus 4.6".
		plain = slices.DeleteFunc(plain, func(word string) bool { return word == "claude" })
	}
	if len(plain)+len(numbered) == 0 {
		return strings.ToLower(name)
	}
	return strings.Join(append(plain, numbered...), " ")
}

func words(name string) []string {
	var found []string
	isPunctuation := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), isPunctuation) {
		// The version of gpt5 is a word of its own. A letter or two, as in o3 and k2, belong to the version.
		digit := strings.IndexFunc(word, unicode.IsDigit)
		if digit > 2 {
			found = append(found, word[:digit])
			word = word[digit:]
		}
		// Fireworks writes kimi-k2.5 as kimi-k2p5.
		major, minor, _ := strings.Cut(word, "p")
		if digit >= 0 && major != "" && minor != "" && strings.Trim(minor, "0123456789") == "" {
			found = append(found, major)
			word = minor
		}
		found = append(found, word)
	}
	return found
}

var (
	// route is the way to the model: openrouter/z-ai/, the region of us.anthropic., or the gateway of azure-gpt-5.
	route = regexp.MustCompile(`^(.*/)?([a-z-]+\.(anthropic|openai|moonshot|moonshotai|zai|minimax)\.|` +
		`(us|eu|apac|global)\.|(aws|azure|bedrock|copilot|databricks|openrouter|vertex)[-_.:, ])?`)
	// deployment is Bedrock's -v1:0, Vertex's @default, or a context size such as [1m].
	deployment = regexp.MustCompile(`(-v\d+(:\w+)+|@default)?(\[\w+\]|-1m)?$`)
	// release is a version, a date or both. Gemini's previews end in -05-20 or -09-2025.
	release = regexp.MustCompile(`(-v\d+)?([@-]\d{8}|-\d{4}-\d\d-\d\d|-[01]\d-\d\d(\d\d)?|-00\d|[@-]latest)?(-v\d+)?$`)
	// effort is a setting that some gateways write into the name. It changes how many tokens are used, not their price.
	effort = regexp.MustCompile(`([-:( ]+(thinking|minimal|low|medium|high|xhigh)\)?)+$`)
)

// Spellings returns the keys under which a model may be listed, the most exact first: as it is written, then without
// its gateway's additions, then without its date. Some dates have their own price, such as gpt-4o-2024-05-13.
func Spellings(model string) []string {
	direct := withoutGateway(model)
	undated := release.ReplaceAllString(direct, "")
	return slices.Compact([]string{Key(model), Key(direct), Key(undated)})
}

// Relatives returns the keys to try when none of a model's Spellings is listed: without an effort such as -high, and
// then with or without -preview. They come last since kimi-k2-thinking and o1-preview are models of their own.
func Relatives(model string) []string {
	name := release.ReplaceAllString(withoutGateway(model), "")
	name = effort.ReplaceAllString(name, "")
	name = release.ReplaceAllString(name, "") // claude-sonnet-4-5-20250929-thinking
	if stable, ok := strings.CutSuffix(name, "-preview"); ok {
		return []string{Key(name), Key(stable)}
	}
	return []string{Key(name), Key(name + "-preview")}
}

func withoutGateway(model string) string {
	name := route.ReplaceAllString(strings.ToLower(model), "")
	return deployment.ReplaceAllString(name, "")
}
