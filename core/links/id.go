package links

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// An id is the expiry in Unix seconds, then 128 bits of a hash of the expiry
// and the random delete token, all in hex. So no record can fall out of step
// with the bytes, and a link can still say that it expired after it is swept.
const (
	expiryDigits = 8
	idDigits     = expiryDigits + 32
)

func expiryPrefix(t time.Time) string { return fmt.Sprintf("%0*x", expiryDigits, t.Unix()) }

func makeID(expires time.Time, deleteToken string) string {
	prefix := expiryPrefix(expires)
	sum := sha256.Sum256([]byte(prefix + deleteToken))
	return fmt.Sprintf("%s%x", prefix, sum[:16])
}

// ValidID reports whether id has the form of a link's id, which also makes it a safe file name.
func ValidID(id string) bool {
	return len(id) == idDigits && strings.Trim(id, "0123456789abcdef") == ""
}

func expiryOf(id string) (expires time.Time, ok bool) {
	if !ValidID(id) {
		return time.Time{}, false
	}
	seconds, err := strconv.ParseInt(id[:expiryDigits], 16, 64)
	return time.Unix(seconds, 0).UTC(), err == nil
}

// sameSecret compares hashes, so that the time taken does not tell the length either.
func sameSecret(a, b string) bool {
	hashOfA := sha256.Sum256([]byte(a))
	hashOfB := sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(hashOfA[:], hashOfB[:]) == 1
}
