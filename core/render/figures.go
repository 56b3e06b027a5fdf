package render

import (
	"fmt"
	"strconv"
	"strings"

	"banyan/core/transcript"
)

// Dollars gives an amount to the cent: $1,234.50. An amount that would round to nothing is <$0.01.
func Dollars(usd float64) string {
	if usd > 0 && usd < 0.005 {
		return "<$0.01"
	}
	whole, cents, _ := strings.Cut(strconv.FormatFloat(usd, 'f', 2, 64), ".")
	return "$" + grouped(whole) + "." + cents
}

// Cost gives the cost of totals and how sure it is: $1.20, ≥$1.20, "unpriced" or "not recorded".
func Cost(t transcript.Totals) string {
	switch {
	case !t.Recorded:
		return "not recorded"
	case !t.Priced:
		return "unpriced"
	case !t.LowerBound && len(t.Unpriced) == 0:
		return Dollars(t.Cost.Sum())
	case t.Cost.Sum() < 0.005:
		return fmt.Sprintf("≥$%.4f", t.Cost.Sum())
	}
	return "≥" + Dollars(t.Cost.Sum())
}

// Duration gives milliseconds as a person would say them: 12 ms, 4.2 s, 41 s, 9 min 5 s, 41 min, 3 h 20 min, 2 d 4 h.
func Duration(ms int64) string {
	seconds := (ms + 500) / 1000
	minutes := (seconds + 30) / 60
	hours := (minutes + 30) / 60
	switch {
	case ms < 1000:
		return fmt.Sprintf("%d ms", ms)
	case ms < 9950:
		return fmt.Sprintf("%.1f s", float64(ms)/1000)
	case seconds < 60:
		return fmt.Sprintf("%d s", seconds)
	case seconds < 600:
		return twoUnits(seconds/60, "min", seconds%60, "s")
	case minutes < 60:
		return fmt.Sprintf("%d min", minutes)
	case minutes < 48*60:
		return twoUnits(minutes/60, "h", minutes%60, "min")
	}
	return twoUnits(hours/24, "d", hours%24, "h")
}

func twoUnits(large int64, largeUnit string, small int64, smallUnit string) string {
	if small == 0 {
		return fmt.Sprintf("%d %s", large, largeUnit)
	}
	return fmt.Sprintf("%d %s %d %s", large, largeUnit, small, smallUnit)
}

// Tokens gives a count in two or three digits: 90, 1.2k, 34k, 5.6M, 1.2B.
func Tokens(n int64) string {
	return scaled(n, "", "k", "M", "B")
}

// Bytes gives a size in decimal units: 90 B, 1.2 kB, 15 MB.
func Bytes(n int64) string {
	return scaled(n, " B", " kB", " MB", " GB")
}

func scaled(n int64, units ...string) string {
	value, unit := float64(n), 0
	for value >= 999.5 && unit < len(units)-1 {
		value /= 1000
		unit++
	}
	if unit > 0 && value < 9.95 {
		return fmt.Sprintf("%.1f%s", value, units[unit])
	}
	return fmt.Sprintf("%.0f%s", value, units[unit])
}

// Count gives a number with its noun, which takes an s unless the number is 1: 1 agent, 1,200 steps.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(strconv.Itoa(n)) + " " + noun
}

func grouped(digits string) string {
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}
