package cost

import (
	"math"
	"time"

	"banyan/core/transcript"
)

// unknown stands for a rate that a table leaves out. Whatever is worked out from it is unknown too.
var unknown = math.NaN()

func known(rate float64) bool { return !math.IsNaN(rate) && !math.IsInf(rate, 0) }

func knownOr(rate, fallback float64) float64 {
	if known(rate) {
		return rate
	}
	return fallback
}

// rates are dollars for a million tokens.
type rates struct{ input, output, writeShort, writeLong, read float64 }

// hours are a part of each day in UTC, as the time since midnight. The zero value is the whole day.
type hours struct{ from, until time.Duration }

// row holds a model's prices for some period. Each figure but the standard input and output rates may be unknown.
type row struct {
	model                 string
	from, until           transcript.Time // until is exclusive; zero is open
	hours                 hours
	standard, long        rates
	longOver              float64 // the long rates apply to a prompt of more tokens than this; zero is never
	fastInput, fastOutput float64
	search                float64 // for a thousand
	usOnlyFactor          float64
	custom                bool // from the user's table
}

// validAt reports whether the row applies to a response of that time. One with no time takes the latest all-day row.
func (r *row) validAt(at transcript.Time) bool {
	allDay := r.hours == hours{}
	if at == 0 {
		return r.until == 0 && allDay
	}
	if at < r.from || r.until != 0 && at >= r.until {
		return false
	}
	if allDay {
		return true
	}
	const day = 24 * time.Hour
	clock := time.Duration(at%day.Milliseconds()) * time.Millisecond
	if r.hours.from > r.hours.until { // 16:30-00:30 runs over midnight
		return clock >= r.hours.from || clock < r.hours.until
	}
	return clock >= r.hours.from && clock < r.hours.until
}

// request is what a price depends on, beside the row.
type request struct {
	usage        transcript.Usage
	fast, usOnly bool
}

// perToken returns what one token of each cause cost in a request, or false if the row cannot price it.
// The rate of a cache write is the mean over its two lifetimes.
func (r *row) perToken(q request) (transcript.Cost, bool) {
	tier := r.standard
	if r.longOver > 0 && float64(q.usage.Prompt()) > r.longOver {
		tier = r.long
	}
	if !known(tier.read) && q.usage.CacheRead > 0 {
		return transcript.Cost{}, false
	}
	write := knownOr(tier.writeShort, tier.input) // some makers charge nothing extra for writing
	if known(tier.writeLong) && q.usage.CacheWrite > 0 {
		write += (tier.writeLong - write) * float64(q.usage.CacheWriteLong) / float64(q.usage.CacheWrite)
	}
	in := 1e-6
	out := 1e-6
	if q.fast && r.hasFastRates() {
		in = knownOr(in*r.fastInput/r.standard.input, in)
		out = knownOr(out*r.fastOutput/r.standard.output, out)
	}
	if q.usOnly && known(r.usOnlyFactor) {
		in *= r.usOnlyFactor
		out *= r.usOnlyFactor
	}
	return transcript.Cost{
		Input:      tier.input * in,
		Output:     tier.output * out,
		CacheRead:  knownOr(tier.read, 0) * in,
		CacheWrite: write * in,
		WebSearch:  knownOr(r.search, 0) / 1000,
	}, true
}

// hourRate is the rate of a request's cache writes had they all been kept for an hour, or 0. r may be nil.
func (r *row) hourRate(q request) float64 {
	if r == nil || !known(r.standard.writeLong) || q.usage.CacheWrite == 0 {
		return 0
	}
	q.usage.CacheWriteLong = q.usage.CacheWrite
	rates, _ := r.perToken(q)
	return rates.CacheWrite
}

// hasFastRates is false for rates of zero too, which is how some spreadsheets say "not offered".
func (r *row) hasFastRates() bool { return r.fastInput > 0 && r.fastOutput > 0 }

// understates reports whether a request cost more than perToken says: it was fast, or searched the web, at a price
// that the row lacks. A model that is free stays so.
func (r *row) understates(q request) bool {
	if r.standard.input == 0 && r.standard.output == 0 {
		return false
	}
	return q.fast && !r.hasFastRates() || q.usage.WebSearches > 0 && !known(r.search)
}
