package cost

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// priceUnit is what vendors' pages and currency formats put around a price: "$3 / MTok", "3,00 USD".
	priceUnit = regexp.MustCompile(`(?i)^(us)?\$|^usd|((us)?\$|usd)?\pZ*(/ *(mtok|1?m( tokens)?))?$`)
	// groupedByComma and groupedByPoint are 1,250 and 1.250, which are 1250 or 1.25 by the writer's custom.
	groupedByComma = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`)
	groupedByPoint = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
	commaDecimal   = regexp.MustCompile(`^\d+,\d+([eE][-+]?\d+)?$`)
	groupedCount   = regexp.MustCompile(`^[1-9]\d{0,2}([,.'’\pZ]\d{3})+$`)
	anyNumber      = regexp.MustCompile(`^[-+]?\pZ*\p{Sc}?\pZ*[.,]?\d[\d.,\pZ]*([eE][-+]?\d+|\p{Sc}|[%x×])?$`)
)

// isLeftOut reports whether a cell is empty, or says so.
func isLeftOut(cell string) bool {
	return slices.Contains([]string{"", "-", "–", "—", "n/a", "N/A"}, cell)
}

// looksNumeric reports whether a person would call a cell a number, be it 20% or €4.
func looksNumeric(cell string) bool {
	return strings.ContainsAny(cell, "0123456789") && anyNumber.MatchString(withoutUnit(cell))
}

func withoutUnit(cell string) string {
	if strings.Trim(cell, "0123456789.,-") == "" {
		return cell
	}
	return strings.TrimSpace(priceUnit.ReplaceAllString(strings.TrimSpace(cell), ""))
}

// hasDecimalComma reports whether a cell's comma can only be a decimal one, as in 0,125 and 12,5.
func hasDecimalComma(cell string) bool {
	if !strings.Contains(cell, ",") {
		return false
	}
	number := withoutUnit(cell)
	return commaDecimal.MatchString(number) && !groupedByComma.MatchString(number)
}

// notation is what a table shows of how its numbers are written.
type notation struct {
	semicolons    bool // they separate the cells, as they do where the comma is the decimal mark
	decimalCommas bool // some price has one
}

func (n notation) price(cell string) (float64, error) {
	number := withoutUnit(cell)
	commaIsDecimal := n.semicolons || n.decimalCommas
	if !commaIsDecimal && groupedByComma.MatchString(number) {
		return 0, errors.New("where the comma may mark decimals or thousands: write it as 1.25 or 1250")
	}
	if n.decimalCommas && groupedByPoint.MatchString(number) {
		return 0, errors.New("where the point may mark decimals or thousands: write it as 1,25 or 1250")
	}
	price, ok := parseNumber(strings.Replace(number, ",", ".", 1))
	if !ok {
		return 0, errors.New("not a number of dollars such as 1.25")
	}
	return price, nil
}

// parseCount reads a number of tokens: 200000, 200,000, 200.000 or 200K.
func parseCount(cell string) (float64, error) {
	if groupedCount.MatchString(cell) {
		cell = strings.Map(keepDigit, cell)
	}
	if thousands, ok := strings.CutSuffix(strings.ToLower(cell), "k"); ok {
		cell = thousands + "e3"
	}
	count, ok := parseNumber(cell)
	if !ok {
		return 0, errors.New("not a number of tokens such as 200000")
	}
	return count, nil
}

func keepDigit(r rune) rune {
	if r < '0' || r > '9' {
		return -1
	}
	return r
}

func parseNumber(text string) (float64, bool) {
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && n >= 0 && n <= 1e9
}
