// Package cost prices responses and adds them up over a tree of agents.
package cost

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"banyan/core/transcript"
)

//go:embed prices.tsv
var listPrices []byte

// Table holds prices by model and date. It is not safe for concurrent use.
type Table struct {
	rows  map[string][]row // the user's
	found map[string][]row // by the name as a transcript spells it
}

// rates are dollars for a million tokens. A cache rate is negative where the table has none.
type rates struct{ input, output, writeShort, writeLong, read float64 }

type row struct {
	from, until           transcript.Time // until is exclusive; zero is open
	standard, long        rates
	longOver              int64
	fastInput, fastOutput float64
	search                float64 // for a thousand
	custom                bool    // from the user's table
}

var builtIn = sync.OnceValue(func() map[string][]row {
	rows, err := parse(listPrices)
	if err != nil {
		panic(err)
	}
	return rows
})

// NewTable returns the list prices, with the rows of a user's table, if any, ahead of them.
func NewTable(own []byte) (*Table, error) {
	t := &Table{rows: map[string][]row{}, found: map[string][]row{}}
	if own != nil {
		var err error
		if t.rows, err = parse(own); err != nil {
			return nil, fmt.Errorf("price table: %w", err)
		}
		for _, rows := range t.rows {
			for i := range rows {
				rows[i].custom = true
			}
		}
	}
	return t, nil
}

func parse(table []byte) (map[string][]row, error) {
	table, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), table)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(table))
	reader.FieldsPerRecord, reader.LazyQuotes, reader.Comment = -1, true, '#'
	if header := regexp.MustCompile(`(?i)\bmodel"? *([\t,;])|([\t,;]) *"?model\b`).FindSubmatch(table); header != nil {
		reader.Comma = rune(slices.Concat(header[1], header[2])[0])
	}
	var columns []string
	rows := map[string][]row{}
	for {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for i := range fields {
			fields[i] = strings.ToLower(strings.TrimSpace(fields[i]))
		}
		if columns == nil {
			if slices.Contains(fields, "model") && slices.Contains(fields, "input") && slices.Contains(fields, "output") {
				columns = fields
			}
		} else if strings.Join(fields, "") != "" {
			c := cells{columns: columns, fields: fields}
			model, r := c.text("model"), c.row()
			if line, _ := reader.FieldPos(0); c.err != nil {
				return nil, fmt.Errorf("line %d: %w", line, c.err)
			}
			rows[model] = append(rows[model], r)
		}
	}
	if columns == nil {
		return nil, errors.New("no line names the columns model, input and output")
	}
	return rows, nil
}

// cells reads one line of a table, and keeps the first error.
type cells struct {
	columns, fields []string
	err             error
}

func (c *cells) text(column string) string {
	if i := slices.Index(c.columns, column); i >= 0 && i < len(c.fields) {
		return c.fields[i]
	}
	return ""
}

// number returns -1 for an empty cell.
func (c *cells) number(column string) float64 {
	text := c.text(column)
	if text == "" {
		return -1
	}
	n, err := strconv.ParseFloat(strings.TrimPrefix(text, "$"), 64)
	if err != nil || n < 0 || n > 1e9 || math.IsNaN(n) {
		c.err = cmp.Or(c.err, fmt.Errorf("%s is %q, not a number such as 1.25", column, text))
	}
	return n
}

func (c *cells) day(column string, later int) transcript.Time {
	text := c.text(column)
	if text == "" {
		return 0
	}
	day, err := time.Parse(time.DateOnly, text)
	if err != nil {
		c.err = cmp.Or(c.err, fmt.Errorf("%s is %q, not a date such as 2026-03-13", column, text))
	}
	return day.AddDate(0, 0, later).UnixMilli()
}

func (c *cells) rates(prefix string) rates {
	return rates{
		c.number(prefix + "input"), c.number(prefix + "output"),
		c.number(prefix + "cache_write_short"), c.number(prefix + "cache_write_long"), c.number(prefix + "cache_read"),
	}
}

func (c *cells) row() row {
	r := row{
		from: c.day("valid_from", 0), until: c.day("valid_until", 1), standard: c.rates(""), long: c.rates("long_"),
		longOver: int64(c.number("long_over_tokens")), fastInput: c.number("fast_input"), fastOutput: c.number("fast_output"),
		search: max(c.number("web_search_per_1000"), 0),
	}
	switch {
	case len(c.fields) > len(c.columns) && strings.Join(c.fields[len(c.columns):], "") != "":
		c.err = cmp.Or(c.err, errors.New("it has more cells than the table has columns"))
	case c.text("model") == "" || r.standard.input < 0 || r.standard.output < 0:
		c.err = cmp.Or(c.err, errors.New("model, input and output must be filled in"))
	case r.longOver > 0 && (r.long.input < 0 || r.long.output < 0):
		c.err = cmp.Or(c.err, errors.New("long_over_tokens needs long_input and long_output"))
	}
	return r
}

// Providers put a path or a region before a model's name, and a version, a date or a context size after it.
var (
	before = regexp.MustCompile(`^(.*/)?(([a-z-]+\.)?(anthropic|openai)\.)?`)
	after  = regexp.MustCompile(`(-0)?(-v\d+)?([@-]\d{8}|-\d{4}-\d\d-\d\d|[@-]latest|@default)?(-v\d+(:\w+)*)?(\[\w+\])?$`)
)

// plainName returns the maker's name for a model, without a date.
func plainName(model string) string {
	name := after.ReplaceAllString(before.ReplaceAllString(model, ""), "")
	if strings.HasPrefix(name, "claude") {
		return strings.ReplaceAll(name, ".", "-")
	}
	return name
}

// row returns the prices of a model at a time. With no time they are the latest.
func (t *Table) row(model string, at transcript.Time) *row {
	rows, ok := t.found[model]
	if !ok {
		spelled := strings.ToLower(model)
		plain := plainName(spelled)
		rows = slices.Concat(t.rows[spelled], t.rows[plain], builtIn()[plain])
		t.found[model] = rows
	}
	at = cmp.Or(at, math.MaxInt64)
	for i := range rows {
		if r := &rows[i]; r.from <= at && (r.until == 0 || at < r.until) {
			return r
		}
	}
	return nil
}
