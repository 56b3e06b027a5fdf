package text

import "strings"

// WordSet makes a set of the words that blanks separate, for lists that are written out in the source.
func WordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
