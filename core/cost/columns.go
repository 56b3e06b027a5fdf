package cost

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// columnNames holds every column that has a meaning, with its other names. A header's words may come in any order.
// Each of rateColumns also has a twin for long prompts, such as long_input.
var columnNames = map[string][]string{
	"model":               {"models", "model name", "model id"},
	"input":               {"prompt", "uncached input"},
	"output":              {"completion"},
	"cache_read":          {"cached", "cached input", "cache read input", "cache hit", "cache hit refresh"},
	"cache_write_short":   {"cache write", "cache write input", "cache write 5m"},
	"cache_write_long":    {"cache write 1h"},
	"long_over_tokens":    nil,
	"fast_input":          {"priority input"},
	"fast_output":         {"priority output"},
	"web_search_per_1000": {"web search per 1k"},
	"us_only_factor":      nil,
	"valid_from":          {"effective from"},
	"valid_until":         {"valid to"},
	"hours_utc":           nil,
}

var rateColumns = []string{"input", "output", "cache_read", "cache_write_short", "cache_write_long"}

// remarkColumns are ignored even if they hold numbers, as a source_date of 2026 would be.
var remarkColumns = []string{"provider", "source", "date source", "note", "notes", "comment", "comments"}

// columnsByWords finds a column's name by headerWords.
var columnsByWords = sync.OnceValue(func() map[string]string {
	columns := map[string]string{}
	for column, others := range columnNames {
		for _, name := range append([]string{column}, others...) {
			columns[headerWords(name)] = column
		}
	}
	return columns
})

var (
	headerWord = regexp.MustCompile(`[\pL\pN]+|[€£¥₹%]`)
	// perMillion is the unit that is assumed. Any other, such as "per 1K" or "per token", leaves a header unknown.
	perMillion = regexp.MustCompile(`(\bper |/ *)?\b(1 ?m|m|(1 |one )?million|1[,. ]?000[,. ]?000|mtok)\b( tokens?)?`)
	lifetime   = regexp.MustCompile(`\b(5) ?-?(m)(in|inutes?)?\b|\b(1) ?-?(h)(r|our)?\b`)
	camelCase  = regexp.MustCompile(`(\p{Ll})(\p{Lu}\p{Ll})`)

	fillerWords = []string{"base", "cost", "dollars", "in", "price", "rate", "tokens", "us", "usd"}
	sameWords   = map[string]string{
		"reads": "read", "writes": "write", "creation": "write",
		"hits": "hit", "refreshes": "refresh", "searches": "search",
	}
)

// headerWords returns what a header says, as sorted words: "Cache Writes (5 min, $/MTok)" gives "5m cache write".
func headerWords(header string) string {
	text := camelCase.ReplaceAllString(header, "$1 $2")
	text = strings.ReplaceAll(strings.ToLower(text), "_", " ")
	text = lifetime.ReplaceAllString(text, "$1$2$4$5")
	text = perMillion.ReplaceAllString(text, " ")
	var words []string
	for _, word := range headerWord.FindAllString(text, -1) {
		if same, ok := sameWords[word]; ok {
			word = same
		}
		if !slices.Contains(fillerWords, word) {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

// columnOf returns the column that a header names, or "".
func columnOf(header string) string {
	name := strings.ToLower(header)
	if isColumn(name) {
		return name
	}
	// "Long cache write" is the one-hour rate, as cache_write_long is. long_cache_write is that of long prompts.
	if rate, ok := strings.CutPrefix(name, "long_"); ok && isColumn("long_"+columnOf(rate)) {
		return "long_" + columnOf(rate)
	}
	words := strings.Fields(headerWords(header))
	if column, ok := columnsByWords()[strings.Join(words, " ")]; ok {
		return column
	}
	if i := slices.Index(words, "long"); i >= 0 {
		column := "long_" + columnsByWords()[strings.Join(slices.Delete(words, i, i+1), " ")]
		if isColumn(column) {
			return column
		}
	}
	return ""
}

func isColumn(name string) bool {
	_, ok := columnNames[name]
	rate, isLong := strings.CutPrefix(name, "long_")
	return ok || isLong && slices.Contains(rateColumns, rate)
}

// places holds where in a line each column's cell is.
type places map[string]int

func (p places) has(column string) bool {
	_, ok := p[column]
	return ok
}

// placeColumns reads a header. Of two cells for one column, such as "Model name" and "model", it takes the one with
// the column's own name, or else the first.
func placeColumns(header []string) places {
	const longestHeader = 100 // a file that is no table has long lines, which are slow to take apart
	found := places{}
	for i, cell := range header {
		if len(cell) > longestHeader {
			continue
		}
		column := columnOf(cell)
		earlier, taken := found[column]
		isBetter := taken && strings.EqualFold(cell, column) && !strings.EqualFold(header[earlier], column)
		if column != "" && (!taken || isBetter) {
			found[column] = i
		}
	}
	return found
}

// checkUnusedColumns refuses a column of numbers that no price would come from, such as a discount.
// Ignoring it would give a cost that its author did not mean.
func checkUnusedColumns(s sheet, columns places) error {
	// lead is by how many a column's numbers outnumber its texts.
	lead := make([]int, len(s.header.cells))
	hasNumbers := make([]bool, len(s.header.cells))
	used := make([]bool, len(s.header.cells))
	for _, place := range columns {
		used[place] = true
	}
	for _, l := range s.lines {
		for i, cell := range l.cells[:min(len(l.cells), len(used))] {
			switch {
			case used[i] || isLeftOut(cell):
			case looksNumeric(cell):
				lead[i]++
				hasNumbers[i] = true
			default:
				lead[i]--
			}
		}
	}
	for i, header := range s.header.cells {
		if !hasNumbers[i] || lead[i] < 0 || slices.Contains(remarkColumns, headerWords(header)) {
			continue
		}
		if header == "" {
			return fmt.Errorf("column %d holds numbers and has no name: name it or remove it", i+1)
		}
		if column := columnOf(header); columns.has(column) {
			return fmt.Errorf("the columns %.60q and %.60q both give %s: remove one",
				s.header.cells[columns[column]], header, column)
		}
		return fmt.Errorf("the column %.60q holds numbers and is not understood: remove it, or rename it to one such as "+
			"cache_read, cache_write or cache_write_long, in dollars for a million tokens", header)
	}
	return nil
}
