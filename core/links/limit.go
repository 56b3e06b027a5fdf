package links

import (
	"net/http"
	"net/netip"
	"sync"
	"time"
)

// Limiter counts a request by a client, and reports whether it may go ahead.
type Limiter func(client string) (bool, error)

// PerMinute returns a Limiter in memory that allows each client n requests a
// minute. It forgets everyone each minute, which bounds its size.
func PerMinute(n int, now func() time.Time) Limiter {
	var (
		mu     sync.Mutex
		start  time.Time
		counts map[string]int
	)
	return func(client string) (bool, error) {
		mu.Lock()
		defer mu.Unlock()
		t := now()
		if t.Sub(start) >= time.Minute {
			start = t
			counts = map[string]int{}
		}
		counts[client]++
		return counts[client] <= n, nil
	}
}

// limited counts a request before its token is checked, so guessing is limited too.
func limited(allow Limiter, next endpoint) endpoint {
	if allow == nil {
		return next
	}
	return func(w http.ResponseWriter, r *http.Request) error {
		ok, err := allow(clientOf(r))
		if err != nil {
			return err
		}
		if !ok {
			return ErrRateLimited
		}
		return next(w, r)
	}
}

// clientOf takes an IPv6 /64 as one client, since one subscriber holds all of it.
func clientOf(r *http.Request) string {
	name := hostname(r.RemoteAddr)
	address, err := netip.ParseAddr(name)
	if err == nil && address.Unmap().Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return name
}
