// Package text writes figures and plurals in Banyan's one style, and makes any text safe for a terminal.
//
// The page writes figures itself, in web/src/format.ts. Both must pass the cases in testdata/figures.json.
package text

import (
	"fmt"
	"math"
	"strconv"
)

// halfCent is the least amount that rounds to a cent.
const halfCent = 0.005

// Dollars gives an amount to the cent: $1,234.50. An amount that would round to nothing is <$0.01.
func Dollars(usd float64) string {
	if usd > 0 && usd < halfCent {
		return "<$0.01"
	}
	cents := int64(math.Round(usd * 100))
	return fmt.Sprintf("$%s.%02d", Number(cents/100), cents%100)
}

// AtLeast gives a lower bound: ≥$1.20. A tiny one has more digits, since ≥<$0.01 would say nothing.
func AtLeast(usd float64) string {
	if usd < halfCent {
		return "≥$" + decimals(usd, 4)
	}
	return "≥" + Dollars(usd)
}

// Estimate gives an estimated amount: ~$1.20, and never less than ~$0.01.
func Estimate(usd float64) string { return "~" + Dollars(max(usd, 0.01)) }

// Duration gives milliseconds as a person would say them: 12 ms, 4.2 s, 41 s, 9 min 5 s, 41 min, 3 h 20 min, 2 d 4 h.
func Duration(ms int64) string {
	seconds := (ms + 500) / 1000
	minutes := (seconds + 30) / 60
	hours := (minutes + 30) / 60
	switch {
	case ms < 1000:
		return fmt.Sprintf("%d ms", ms)
	case ms < 9950:
		return decimals(float64(ms)/1000, 1) + " s"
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
func Tokens(n int64) string { return scaled(n, "", "k", "M", "B") }

// Bytes gives a size in decimal units: 90 B, 1.2 kB, 15 MB.
func Bytes(n int64) string { return scaled(n, " B", " kB", " MB", " GB") }

func scaled(n int64, units ...string) string {
	value := float64(n)
	unit := 0
	for value >= 999.5 && unit < len(units)-1 {
		value /= 1000
		unit++
	}
	if unit > 0 && value < 9.95 {
		return decimals(value, 1) + units[unit]
	}
	return decimals(value, 0) + units[unit]
}

// decimals rounds a half upwards, as the page does. fmt would round 1.25 to the even 1.2.
func decimals(value float64, places int) string {
	scale := math.Pow10(places)
	return strconv.FormatFloat(math.Round(value*scale)/scale, 'f', places, 64)
}

// Count gives a number with its noun, which takes an s unless the number is 1: 1 agent, 1,200 steps.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(int64(n)) + " " + noun
}

// Number gives a whole number with its thousands set apart: 1,200.
func Number(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}
