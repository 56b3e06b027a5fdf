// Package seal compresses and encrypts a bundle under a new key, and opens it again.
package seal

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/klauspost/compress/gzip"
)

// Version is the first byte of sealed data; a 12-byte nonce and the ciphertext follow.
const Version = 1

// MaxInflated is the size in bytes of the largest bundle that is sealed or opened.
const MaxInflated = 512_000_000

const (
	checkSize  = 8
	headerSize = 1 + 12
	tagSize    = 16
)

// Error is a reason why data cannot be sealed or opened. Compare with errors.Is.
type Error struct {
	Code    string // stable, for programs
	Message string
}

func (e *Error) Error() string { return e.Message }

// The reasons why data cannot be sealed or opened.
var (
	ErrMissingKey   = &Error{"missing_key", "the link has no key: copy all of it, including the part after #"}
	ErrMalformedKey = &Error{"malformed_key", "the link's key is incomplete or mistyped: copy the whole link again"}
	ErrWrongKey     = &Error{"wrong_key", "the link's key is not the one that this data was encrypted with"}
	ErrChanged      = &Error{"changed", "the encrypted data was changed after it was shared"}
	ErrCutOff       = &Error{"cut_off", "the encrypted data is incomplete: download it again"}
	ErrNewerVersion = &Error{"newer_version", "this was shared by a newer version of Banyan: update to open it"}
	ErrDamaged      = &Error{"damaged", "the data is not a bundle that Banyan sealed"}
	ErrTooLarge     = &Error{
		"inflates_too_far", fmt.Sprintf("the bundle inflates past the limit of %d MB", MaxInflated/1_000_000),
	}
)

var errFinished = errors.New("seal: the writer is already finished")

// Writer seals a bundle that is written piece by piece. It holds only the compressed bytes.
type Writer struct {
	sealed  bytes.Buffer
	gzip    *gzip.Writer // nil once finished
	written int64
}

// NewWriter returns a Writer with nothing written.
func NewWriter() *Writer {
	w := &Writer{}
	w.sealed.Write(make([]byte, headerSize))
	w.gzip = gzip.NewWriter(&w.sealed)
	return w
}

// Write compresses p. Past MaxInflated it returns ErrTooLarge, since nobody could open the result.
func (w *Writer) Write(p []byte) (int, error) {
	if w.gzip == nil {
		return 0, errFinished
	}
	w.written += int64(len(p))
	if w.written > MaxInflated {
		return 0, ErrTooLarge
	}
	return w.gzip.Write(p)
}

// Finish encrypts what was written under a new random key, which it returns as base64url text.
func (w *Writer) Finish() (sealed []byte, keyText string, err error) {
	if w.gzip == nil {
		return nil, "", errFinished
	}
	if w.written > MaxInflated {
		return nil, "", ErrTooLarge
	}
	if err := w.gzip.Close(); err != nil {
		return nil, "", err
	}
	w.gzip = nil
	w.sealed.Grow(tagSize)
	return encrypt(w.sealed.Bytes())
}

// Seal compresses and encrypts bundle under a new random key.
func Seal(bundle []byte) (sealed []byte, keyText string, err error) {
	w := NewWriter()
	if _, err := w.Write(bundle); err != nil {
		return nil, "", err
	}
	return w.Finish()
}

// encrypt works in place on buf, which holds room for the header and then the compressed bundle.
func encrypt(buf []byte) (sealed []byte, keyText string, err error) {
	var k key
	if _, err := rand.Read(k[:]); err != nil {
		return nil, "", err
	}
	gcm, err := k.gcm()
	if err != nil {
		return nil, "", err
	}
	header := buf[:headerSize]
	compressed := buf[headerSize:]
	nonce := k.nonce(len(compressed) + tagSize)
	header[0] = Version
	copy(header[1:], nonce)
	return gcm.Seal(header, nonce, compressed, nil), k.text(), nil
}
