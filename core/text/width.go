package text

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Width is how many columns of a terminal a line takes. A Chinese character or an emoji takes two.
func Width(line string) int { return uniseg.StringWidth(line) }

// Pad adds spaces to a line until it takes so many columns.
func Pad(line string, columns int) string {
	return line + strings.Repeat(" ", max(columns-Width(line), 0))
}

// Fit is Line with a limit in columns.
func Fit(text string, columns int) string {
	// An emoji may be made of ten characters. More than that cannot fit, and need not be measured.
	line := Line(text, 10*columns)
	if Width(line) <= columns {
		return line
	}
	end := 0
	room := columns - 1
	for characters := uniseg.NewGraphemes(line); characters.Next(); {
		room -= characters.Width()
		if room < 0 {
			break
		}
		_, end = characters.Positions()
	}
	return strings.TrimSuffix(line[:end], " ") + "…"
}
