package cost

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"banyan/core/transcript"
)

// readRows reads the text of a table, the list's or a user's.
func readRows(text string) ([]row, error) {
	s, err := readSheet(text)
	if err != nil {
		return nil, err
	}
	columns := placeColumns(s.header.cells)
	numbers := notationOf(s, columns)
	rows := make([]row, 0, len(s.lines))
	for _, l := range s.lines {
		c := cells{sheet: &s, columns: columns, notation: numbers, line: l}
		r := c.row()
		if c.err != nil {
			return nil, fmt.Errorf("line %d, %.60q: %w", l.number, c.name(), c.err)
		}
		rows = append(rows, r)
	}
	return rows, checkUnusedColumns(s, columns)
}

func notationOf(s sheet, columns places) notation {
	n := notation{semicolons: s.separator == ';'}
	for _, place := range columns {
		for _, l := range s.lines {
			n.decimalCommas = n.decimalCommas || hasDecimalComma(l.cell(place))
		}
	}
	return n
}

// cells reads one line of a table, and keeps the first error.
type cells struct {
	sheet    *sheet
	columns  places
	notation notation
	line     line
	err      error
}

func (c *cells) row() row {
	width := len(c.sheet.header.cells)
	if len(c.line.cells) > width && strings.Join(c.line.cells[width:], "") != "" {
		c.fail(errors.New("it has more cells than the table has columns"))
	}
	if slices.ContainsFunc(c.line.cells, c.sheet.swallowsRows) {
		c.fail(errors.New("it opens a quote that takes in the rows below it"))
	}
	r := row{
		model:        c.text("model"),
		from:         c.day("valid_from", 0),
		until:        c.day("valid_until", 1),
		hours:        c.hours("hours_utc"),
		standard:     c.rates(""),
		long:         c.rates("long_"),
		longOver:     c.number("long_over_tokens", parseCount),
		fastInput:    c.price("fast_input"),
		fastOutput:   c.price("fast_output"),
		search:       c.price("web_search_per_1000"),
		usOnlyFactor: c.price("us_only_factor"),
	}
	if r.model == "" || !known(r.standard.input) || !known(r.standard.output) {
		c.fail(errors.New("model, input and output must be filled in"))
	}
	if r.longOver > 0 && (!known(r.long.input) || !known(r.long.output)) {
		c.fail(errors.New("long_over_tokens needs long_input and long_output"))
	}
	return r
}

// name is what an error calls the line: its model, or else what it holds.
func (c *cells) name() string {
	return cmp.Or(c.text("model"), strings.TrimSpace(strings.Join(c.line.cells, " ")))
}

func (c *cells) fail(err error) { c.err = cmp.Or(c.err, err) }

// refuse names a cell by its header, as the table's author wrote it.
func (c *cells) refuse(column string, reason error) {
	header := strings.Join(strings.Fields(c.sheet.header.cells[c.columns[column]]), " ")
	c.fail(fmt.Errorf("%s is %.60q, %w", strings.Map(keepPrintable, header), c.text(column), reason))
}

func keepPrintable(r rune) rune {
	if !unicode.IsPrint(r) {
		return -1
	}
	return r
}

// text returns "" for a cell that is left out.
func (c *cells) text(column string) string {
	place, ok := c.columns[column]
	if !ok || isLeftOut(c.line.cell(place)) {
		return ""
	}
	return c.line.cell(place)
}

func (c *cells) number(column string, parse func(string) (float64, error)) float64 {
	text := c.text(column)
	if text == "" {
		return unknown
	}
	n, err := parse(text)
	if err != nil {
		c.refuse(column, err)
	}
	return n
}

func (c *cells) price(column string) float64 { return c.number(column, c.notation.price) }

func (c *cells) rates(prefix string) rates {
	return rates{
		input:      c.price(prefix + "input"),
		output:     c.price(prefix + "output"),
		writeShort: c.price(prefix + "cache_write_short"),
		writeLong:  c.price(prefix + "cache_write_long"),
		read:       c.price(prefix + "cache_read"),
	}
}

// dayLayouts leave out 1/2/2026, which is in January or February by the writer's custom.
var dayLayouts = []string{time.DateOnly, "2006/1/2", "2.1.2006", "2 Jan 2006", "2-Jan-2006", "Jan 2, 2006"}

// day returns the midnight (UTC) that begins the cell's day, or a later one.
func (c *cells) day(column string, daysLater int) transcript.Time {
	text := c.text(column)
	if text == "" {
		return 0
	}
	for _, layout := range dayLayouts {
		if day, err := time.Parse(layout, text); err == nil {
			return day.AddDate(0, 0, daysLater).UnixMilli()
		}
	}
	c.refuse(column, errors.New("not a date such as 2026-03-13"))
	return 0
}

func (c *cells) hours(column string) hours {
	text := c.text(column)
	if text == "" {
		return hours{}
	}
	first, second, _ := strings.Cut(text, "-")
	from, fromErr := time.Parse("15:04", strings.TrimSpace(first))
	until, untilErr := time.Parse("15:04", strings.TrimSpace(second))
	if fromErr != nil || untilErr != nil || from.Equal(until) {
		c.refuse(column, errors.New("not a part of the day such as 06:00-10:00"))
	}
	midnight := time.Date(0, time.January, 1, 0, 0, 0, 0, time.UTC)
	return hours{from.Sub(midnight), until.Sub(midnight)}
}
