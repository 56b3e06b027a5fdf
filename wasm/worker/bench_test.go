//go:build workerd && linux

package main_test

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

var unknownLink = "/api/links/" + strings.Repeat("f", 40)

// processorTime is that of workerd's main thread, which runs the Worker and also speaks HTTP.
func (i isolate) processorTime() time.Duration {
	// The kernel brings the count up to date when the thread goes to sleep.
	time.Sleep(5 * time.Millisecond)
	var spent time.Duration
	must(fmt.Sscan(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/schedstat", i.pid)))), &spent))
	return spent
}

func (i isolate) measure(b *testing.B, status int, line string) time.Duration {
	before := i.processorTime()
	i.want(b, status, line)
	return i.processorTime() - before
}

func report(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(slices.Max(times).Seconds()*1000, "max-ms")
}

// inFreshIsolates reports on one measurement in each of several isolates.
func inFreshIsolates(b *testing.B, name string, measure func(*testing.B, isolate) time.Duration) {
	b.Run(name, func(b *testing.B) {
		var times []time.Duration
		for b.Loop() {
			fresh := startIsolate(b)
			times = append(times, measure(b, fresh))
			fresh.stop()
		}
		report(b, times)
	})
}

func BenchmarkProcessorTime(b *testing.B) {
	inFreshIsolates(b, "start of workerd", func(_ *testing.B, i isolate) time.Duration {
		return i.processorTime()
	})
	inFreshIsolates(b, "first page", func(b *testing.B, i isolate) time.Duration {
		return i.measure(b, http.StatusOK, "GET /")
	})
	inFreshIsolates(b, "first upload", func(b *testing.B, i isolate) time.Duration {
		return i.measure(b, http.StatusCreated, "POST /api/links?days=7")
	})
	inFreshIsolates(b, "first download", func(b *testing.B, i isolate) time.Duration {
		return i.measure(b, http.StatusNotFound, "GET "+unknownLink)
	})
	inFreshIsolates(b, "upload after a kill", func(b *testing.B, i isolate) time.Duration {
		i.send(b, "GET "+unknownLink, "Fault: kill")
		return i.measure(b, http.StatusCreated, "POST /api/links?days=7")
	})
	// Enough of them for Go to collect garbage.
	b.Run("later uploads", func(b *testing.B) {
		running := startIsolate(b)
		running.upload(b)
		var times []time.Duration
		for b.Loop() {
			for range 100 {
				times = append(times, running.measure(b, http.StatusCreated, "POST /api/links?days=7"))
			}
		}
		report(b, times)
	})
}
