package render

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"banyan/core/transcript"
)

// MaxDiff is the most bytes of old and new text that are compared. Past it, all of one replaces all of the other.
const MaxDiff = 1 << 20

// Patch gives a change as the lines of a unified diff, each starting with +, - or a space.
// It has @@ lines only where the change says where in the file it lies.
func Patch(c transcript.Change) string {
	if c.Patch != "" {
		return c.Patch
	}
	before, after := ended(c.Old), ended(c.New)
	if before == after {
		return prefixed(" ", before)
	}
	if len(before)+len(after) <= MaxDiff {
		whole := strings.Count(before, "\n")
		if diff, err := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), whole); err == nil {
			var patch strings.Builder
			for _, hunk := range diff.Hunks {
				for _, line := range hunk.Lines {
					patch.WriteString(diffSigns[line.Kind])
					patch.WriteString(line.Content)
				}
			}
			return patch.String()
		}
	}
	return prefixed("-", before) + prefixed("+", after)
}

var diffSigns = [...]string{udiff.Delete: "-", udiff.Insert: "+", udiff.Equal: " "}

// Changed counts the lines that changes add and remove.
func Changed(changes []transcript.Change) (added, removed int) {
	for _, c := range changes {
		for line := range strings.Lines(Patch(c)) {
			switch line[0] {
			case '+':
				added++
			case '-':
				removed++
			}
		}
	}
	return added, removed
}

func ended(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

func prefixed(sign, text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(sign)
		out.WriteString(line)
	}
	return out.String()
}
