package cost

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// sheet is a price table, cut into cells.
type sheet struct {
	separator rune
	header    line
	lines     []line // those below the header that are not blank
}

type line struct {
	number int
	cells  []string
}

func (l line) cell(place int) string {
	if place >= len(l.cells) {
		return ""
	}
	return l.cells[place]
}

// readFile reads a table as a spreadsheet saved it.
func readFile(file []byte) ([]row, error) {
	isZip := bytes.HasPrefix(file, []byte("PK\x03\x04"))
	isOldExcel := bytes.HasPrefix(file, []byte("\xd0\xcf\x11\xe0"))
	if isZip || isOldExcel {
		return nil, errors.New("this is a workbook, such as an .xlsx file: save the sheet as CSV, and give that")
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(file))
	if err != nil {
		return nil, err
	}
	return readRows(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
}

// readSheet takes the separator with which some line names the required columns. Lines above it are titles.
func readSheet(text string) (sheet, error) {
	hint := ""
	for _, separator := range "\t;," {
		lines, err := readLines(text, separator)
		if err != nil {
			return sheet{}, err
		}
		for i, l := range lines {
			columns := placeColumns(l.cells)
			missing := slices.DeleteFunc([]string{"model", "input", "output"}, columns.has)
			if len(missing) == 0 {
				return sheet{separator: separator, header: l, lines: lines[i+1:]}, nil
			}
			if hint == "" && len(missing) < 3 && len(l.cells) > 1 {
				hint = fmt.Sprintf(": line %d has %s, but no %s",
					l.number, firstFew(l.cells), strings.Join(missing, " or "))
			}
		}
	}
	return sheet{}, errors.New("no line names the columns model, input and output, in dollars for a million tokens" + hint)
}

func readLines(text string, separator rune) ([]line, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.Comment = '#'
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t' // it would swallow the tabs of empty cells
	var lines []line
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return lines, nil
		}
		if err != nil {
			return nil, err
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			number, _ := reader.FieldPos(0)
			lines = append(lines, line{number, cells})
		}
	}
}

// swallowsRows reports whether a cell holds further rows of prices, as a note whose quote is never closed does.
func (s sheet) swallowsRows(cell string) bool {
	_, below, _ := strings.Cut(cell, "\n")
	for text := range strings.Lines(below) {
		numbers := 0
		for part := range strings.SplitSeq(text, string(s.separator)) {
			if looksNumeric(part) {
				numbers++
			}
		}
		if numbers >= 2 {
			return true
		}
	}
	return false
}
